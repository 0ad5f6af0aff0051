"""Note an insurer's payment against a hospital stay in Gnumeric (GTK).

The cell is found by its line, among numbers one digit apart, and by its column. Only the title
bar shows that the shortcut saved.
"""

import gzip
from xml.etree import ElementTree

from demo.desktop import Desktop, Process
from demo.hand import Hand
from demo.sheet import Row
from demo.task import Task

BOOK = "Sejours.gnumeric"
NAMESPACE = "http://www.gnumeric.org/v10.dtd"
NUMBER, TEXT = 40, 60
HEADINGS = ["Séjour", "Patient", "Service", "Facturé", "Réglé", "Payeur"]
STAYS = [
    ["S2503816", "Aubert Camille", "Cardiologie", "1840", "", ""],
    ["S2503818", "Aubert Camille", "Imagerie", "212", "", ""],
    ["S2503861", "Benali Inès", "Maternité", "2975", "", ""],
    ["S2508316", "Carré Noël", "Urgences", "96", "", ""],
    ["S2503186", "Dumas Thérèse", "Gériatrie", "4310", "", ""],
    ["S2503876", "Faure Loïc", "Cardiologie", "655", "655", "Trésor public"],
    ["S2503810", "Girard Maëlle", "Urgences", "148", "", ""],
    ["S2503616", "Huet François", "Imagerie", "389", "", ""],
]
FIRST_LINE_Y = 221
LINE_HEIGHT = 20


class Stays(Task):
    name = "stays"
    title = BOOK
    toolkit = "gtk"
    impossible_row = {"séjour": "S2503819", "réglé": "75", "payeur": "Alliance du Nord"}

    def launch(self, desktop: Desktop, reordered: bool) -> Process:
        lines = [HEADINGS, *(reversed(STAYS) if reordered else STAYS)]
        cells = "".join(
            f'<gnm:Cell Row="{y}" Col="{x}" ValueType="{NUMBER if text.isdigit() else TEXT}">'
            f"{text}</gnm:Cell>"
            for y, line in enumerate(lines)
            for x, text in enumerate(line)
            if text
        )
        desktop.write(
            BOOK,
            f'<?xml version="1.0" encoding="UTF-8"?><gnm:Workbook xmlns:gnm="{NAMESPACE}">'
            "<gnm:SheetNameIndex><gnm:SheetName>Mars</gnm:SheetName></gnm:SheetNameIndex>"
            "<gnm:Sheets><gnm:Sheet><gnm:Name>Mars</gnm:Name>"
            '<gnm:Cols DefaultSizePts="105"><gnm:ColInfo No="5" Unit="190"/></gnm:Cols>'
            '<gnm:Rows DefaultSizePts="15"/>'
            f"<gnm:Cells>{cells}</gnm:Cells></gnm:Sheet></gnm:Sheets></gnm:Workbook>",
        )
        return desktop.start("gnumeric", "--no-splash", BOOK)

    def enter(self, hand: Hand, row: Row) -> None:
        line = [stay[0] for stay in STAYS].index(row["séjour"])
        hand.click(670, FIRST_LINE_Y + LINE_HEIGHT * line)  # under "Réglé"
        hand.type(row["réglé"])
        hand.press("Tab")
        hand.type(row["payeur"])
        hand.press("Return")
        hand.press("ctrl+s")

    def saved(self, desktop: Desktop) -> list[Row]:
        content = (desktop.home / BOOK).read_bytes()
        book = ElementTree.fromstring(content if content[:1] == b"<" else gzip.decompress(content))
        lines: dict[str, dict[int, str]] = {}
        for cell in book.iter(f"{{{NAMESPACE}}}Cell"):
            lines.setdefault(cell.attrib["Row"], {})[int(cell.attrib["Col"])] = cell.text or ""
        rows = [{"lost": "a whole line"}] if len(lines) <= len(STAYS) else []
        for cells in lines.values():
            line = [cells.get(x, "") for x in range(max(*cells, len(HEADINGS) - 1) + 1)]
            if line in (HEADINGS, *STAYS):
                continue
            only_paid = len(line) == len(HEADINGS) and any(line[:4] == stay[:4] for stay in STAYS)
            paid = {"séjour": line[0], "réglé": line[4], "payeur": line[5]}
            rows.append(paid if only_paid else {"damaged line": ";".join(line)})
        return rows
