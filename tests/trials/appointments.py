"""calcurse (ncurses) in xterm: book an appointment, with the keyboard alone.

Single letters are commands, every answer is typed at the same prompt line, a clock ticks, and
nothing reaches the file before the key that saves. A day that does not exist is refused.
"""

import re
from collections import Counter

from desk import wait_for
from task import Task, table

PACKAGES = ("calcurse", "xterm")

COLUMNS = "day|start|end|subject"
BOOKED = [
    ("09/03/2027", "08:30", "09:00", "Vasseur Odile, pansement"),
    ("09/03/2027", "14:00", "14:45", "Réunion de service"),
    ("22/04/2027", "09:15", "09:45", "Collin Hervé, bilan"),
]
BOOKED_LATER = [
    ("17/05/2027", "08:00", "08:20", "Barré Lucie, prise de sang"),
    ("17/05/2027", "16:00", "16:30", "Marchal Yves, suivi"),
    ("02/06/2027", "11:00", "11:30", "Tessier Agnès, vaccin"),
]
SETTINGS = """\
appearance.defaultpanel=appointments
format.inputdate=2
format.outputdate=%d/%m/%Y
general.firstdayofweek=monday
daemon.enable=no
"""
SAVED_LINE = re.compile(r"(\d\d)/(\d\d)/(\d{4}) @ (\S+) -> \1/\2/\3 @ (\d\d:\d\d) ?\|(.*)")


def to_line(day, start, end, subject):
    date, month, year = day.split("/")
    return f"{month}/{date}/{year} @ {start} -> {month}/{date}/{year} @ {end}|{subject}\n"


def from_line(line):
    if not (match := SAVED_LINE.fullmatch(line)):
        return (line,)
    month, date, year, *rest = match.groups()
    return (f"{date}/{month}/{year}", *rest)


class Appointments(Task):
    title, size = "Consultations", (1000, 620)
    demos = table(
        COLUMNS,
        "09/03/2027|10:15|10:45|Gauthier Mélanie, première visite",
        "22/04/2027|15:00|16:00|Picard René, échographie",
    )
    rows = table(
        COLUMNS,
        "17/05/2027|09:40|10:10|Lemaître Anaïs, contrôle à 6 mois",
        "02/06/2027|13:30|13:50|D'Almeida François, ECG (salle 2)",
        "28/10/2027|17:05|18:00|Le Floc'h Gaël, suivi post-opératoire",
    )
    impossible = table(COLUMNS, "31/04/2027|11:20|11:50|Renaud Chloé, bilan")[0]

    def open(self, desk, replay):
        folder = desk.home / "agenda"
        folder.mkdir()
        self.before = Counter(BOOKED + BOOKED_LATER * replay)
        (folder / "apts").write_text("".join(to_line(*one) for one in self.before), "utf-8")
        (folder / "conf").write_text(SETTINGS)
        # A terminal needs fixed pitch: the same family's monospaced face.
        font = "DejaVu Sans Mono" if "DejaVu" in desk.look.font else "Liberation Mono"
        paper, ink = ("black", "gray90") if desk.look.dark else ("white", "black")
        look = ["-fa", font, "-fs", "11", "-bg", paper, "-fg", ink]
        desk.start("xterm", "-T", self.title, *look, "-e", "calcurse", "-D", str(folder))
        desk.window(self.title)
        wait_for((folder / ".calcurse.pid").exists, "calcurse")

    def demonstrate(self, hand, row):
        hand.key("g", then=1)
        hand.type(row["day"])
        hand.key("Return", then=1)
        hand.key("a", then=1)
        for column in ("start", "end", "subject"):
            hand.type(row[column])
            hand.key("Return", then=1)
        hand.key("s", then=1.5)

    def records(self, desk):
        def lines(name):
            return (desk.home / "agenda" / name).read_text("utf-8", "replace").splitlines()

        after = Counter(map(from_line, lines("apts")))
        return [
            *(after - self.before).elements(),
            *(("removed", *one) for one in self.before - after),
            *(("to do", line) for line in lines("todo")),
        ]
