"""Note an insurer's payment against a hospital stay in Gnumeric (GTK).

The cell is found by its line, among numbers one digit apart, and by its column. Only the title
bar shows that the shortcut saved.
"""

from demo.desktop import Desktop, Process
from demo.hand import Hand
from demo.sheet import Row
from demo.task import Task
from demo.workbook import read_lines, workbook

BOOK = "Sejours.gnumeric"
COLUMNS = '<gnm:Cols DefaultSizePts="105"><gnm:ColInfo No="5" Unit="190"/></gnm:Cols>'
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
        desktop.write(BOOK, workbook(lines, COLUMNS))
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
        lines = read_lines(desktop.home / BOOK)
        rows = [{"lost": "a whole line"}] if len(lines) <= len(STAYS) else []
        for cells in lines:
            line = [cells.get(x, "") for x in range(max(*cells, len(HEADINGS) - 1) + 1)]
            if line in (HEADINGS, *STAYS):
                continue
            only_paid = len(line) == len(HEADINGS) and any(line[:4] == stay[:4] for stay in STAYS)
            paid = {"séjour": line[0], "réglé": line[4], "payeur": line[5]}
            rows.append(paid if only_paid else {"damaged line": ";".join(line)})
        return rows
