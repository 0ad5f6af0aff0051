"""LibreOffice Calc (its own widgets, in GTK): fill three cells on a patient's line of a sheet.

Hard: patient numbers a digit apart, empty cells known only by their line and heading, a date
that the sheet rewrites, and a save by Ctrl+S that shows almost nothing.
"""

from pathlib import Path
from xml.etree import ElementTree

from desk import Desk, Hand
from task import Record, Row, Task, table

PACKAGES = ("libreoffice-calc", "libreoffice-gtk3")

BOOK = "admissions.fods"
HEADINGS = ["N° patient", "Nom", "Prénom", "Chambre", "Entrée le", "Médecin"]
PATIENTS = [
    line.split("|")
    for line in (
        "2604518|GIRARD|Léon", "2604581|GIRARD|Léone", "2604513|GIRAUD|Léon|108|02/03/27|Dr Weber",
        "2617730|MOREL|Cécile", "2617780|MOREL|Cécile", "2617703|MOREAU|Céline",
        "2630962|BRUN|Gaëtan|215|01/03/27|Dr Aubry", "2630926|LEBRUN|Gaëtan", "2639062|BRUN|Gaël",
        "2655104|COLIN|Inès", "2655140|COLLIN|Inès", "2655704|COLIN|Agnès|121|03/03/27|Dr Weber",
        "2688239|ROCHE|André", "2688293|ROCHER|Andrée", "2683239|ROCHE|Andréa",
    )
]  # fmt: skip
COLUMNS = "patient|room|admitted|doctor"

ODF = "urn:oasis:names:tc:opendocument:xmlns"
TABLE, TEXT = f"{{{ODF}:table:1.0}}", f"{{{ODF}:text:1.0}}"
SHEET = Path(__file__).with_suffix(".xml").read_text()
SETTINGS = [
    ("Setup/Office", "ooSetupInstCompleted", "true"),
    ("Setup/Product", "ooSetupLastVersion", "99.9"),
    ("Setup/L10N", "ooSetupSystemLocale", "fr-FR"),
    ("Office.Common/Misc", "FirstRun", "false"),
    ("Office.Common/Misc", "ShowTipOfTheDay", "false"),
    ("Office.Recovery/AutoSave", "Enabled", "false"),
]
DARK = ("Office.UI/ColorScheme", "CurrentColorScheme", "LibreOffice Dark")


def line_of(values: list[str], style: str = "Default") -> str:
    start = f'<table:table-cell table:style-name="{style}" office:value-type="string"><text:p>'
    cells = "".join(f"{start}{value}</text:p></table:table-cell>" for value in values)
    return f"<table:table-row>{cells}</table:table-row>\n"


def read_cells(desk: Desk) -> dict[tuple[int, int, int], str]:
    """The text of every filled cell, by sheet, line and column."""
    cells = {}
    for sheet, lines in enumerate(ElementTree.parse(desk.home / BOOK).iter(f"{TABLE}table")):
        y = 0
        for line in lines.iter(f"{TABLE}table-row"):
            x, height = 0, int(line.get(f"{TABLE}number-rows-repeated", 1))
            for cell in line:
                width = int(cell.get(f"{TABLE}number-columns-repeated", 1))
                for space in cell.iter(f"{TEXT}s"):
                    space.text = " "
                if text := "\n".join("".join(p.itertext()) for p in cell.iter(f"{TEXT}p")):
                    for offset in range(width * height):
                        cells[sheet, y + offset // width, x + offset % width] = text
                x += width
            y += height
    return cells


class Admissions(Task):
    title, size = BOOK, (1100, 700)
    demos = table(COLUMNS, "2617780|204|08/03/2027|Dr Lefèvre", "2688239|117|09/03/2027|Dr Kaplan")
    rows = table(
        COLUMNS,
        "2604581|312 B|10/03/2027|Dr Maître",
        "2655104|9|11/03/2027|Pr Noël-Besançon",
        "2630926|230|01/04/2027|Dr Da Sousa",
    )
    impossible = table(COLUMNS, "2688289|126|12/03/2027|Dr Hamon")[0]

    def open(self, desk: Desk, replay: bool) -> None:
        patients = sorted(PATIENTS, key=lambda patient: patient[2]) if replay else PATIENTS
        lines = line_of(HEADINGS, "Titre") + "".join(map(line_of, patients))
        (desk.home / BOOK).write_text(SHEET.format(font=desk.look.font, lines=lines))
        self.before = read_cells(desk)
        items = "".join(
            f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse">'
            f"<value>{value}</value></prop></item>\n"
            for path, name, value in SETTINGS + [DARK] * desk.look.dark
        )
        profile = desk.home / ".config/libreoffice/4/user"
        profile.mkdir(parents=True)
        (profile / "registrymodifications.xcu").write_text(
            f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">\n{items}</oor:items>'
        )
        env = {**desk.env, "SAL_USE_VCLPLUGIN": "gtk3", "TMPDIR": str(desk.home / "run")}
        desk.start("localc", "--nologo", "--norestore", BOOK, env=env)
        desk.window(self.title)

    def demonstrate(self, hand: Hand, row: Row) -> None:
        line = [patient[0] for patient in PATIENTS].index(row["patient"])
        hand.click(566, 267 + 17 * line, then=1)
        for column, key in (("room", "Tab"), ("admitted", "Tab"), ("doctor", "Return")):
            hand.type(row[column])
            hand.key(key, then=0.8)
        hand.key("ctrl+s", then=3.5)

    def expect(self, row: Row) -> Record:
        date = row["admitted"]
        return row["patient"], row["room"], date[:6] + date[8:], row["doctor"]

    def records(self, desk: Desk) -> list[Record]:
        after, changes = read_cells(desk), []
        changed = {place for place, _ in after.items() ^ self.before.items()}
        for sheet, y in sorted({place[:2] for place in changed}):
            asked = [(sheet, y, x) for x in (3, 4, 5)]
            stray = [f"{p}: {after.get(p)}" for p in changed - set(asked) if p[:2] == (sheet, y)]
            patient = self.before.get((sheet, y, 0), f"line {y + 1}")
            changes.append((patient, *(after.get(place, "") for place in asked), *stray))
        return changes
