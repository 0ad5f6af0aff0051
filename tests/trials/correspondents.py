"""Alpine's address book (its own full-screen text mode) in xterm: add a correspondent.

There is no pointer: single letters are commands, the form is five labelled lines without boxes,
one of which stays empty, and saving asks a question on the status line. A nickname that is
already taken is refused when the cursor leaves it, and later keys pile up in that line.
"""

import re
import time
from collections import Counter
from email.header import decode_header, make_header

from task import Task, table

PACKAGES = ("alpine", "xterm")

COLUMNS = "nickname|name|comment|address"
KNOWN = [
    ("abrunet", "Brunet, Alice", "Pédiatre", "a.brunet@cabinet-tilleuls.example"),
    ("jmartin", "Martin, Jacques", "Généraliste", "j.martin@msp-duport.example"),
    ("jmartin2", "Martin, Josée", "Sage-femme", "josee.martin@perinat.example"),
    ("pvidal", "Vidal, Pascal", "Pharmacien", "officine@vidal-centre.example"),
]
KNOWN_LATER = [
    ("cadam", "Adam, Cécile", "Dermatologue", "c.adam@derma-ouest.example"),
    ("hlefevre", "Lefèvre, Hugo", "Ambulancier", "contact@ambu-lefevre.example"),
    ("sroche", "Roche, Solène", "Orthophoniste", "s.roche@ortho35.example"),
]
# A known version and a far pruning date keep the greeting and the monthly questions away.
# Stray keys can write a message: it must go nowhere.
SETTINGS = """\
personal-name=Secretariat
user-domain=hopital.example
sendmail-path=/bin/false
inbox-path={0}/inbox
address-book=Correspondants {0}/correspondants
last-version-used=6.26
last-time-prune-questioned=199.12
display-character-set=UTF-8
keyboard-character-set=UTF-8
initial-keystroke-list=a
feature-list=quell-maildomain-warning,quell-lock-failure-warnings,combined-addrbook-display,
	expanded-view-of-addressbooks
"""


def read_entry(line):
    fields = [str(make_header(decode_header(f))) if "=?" in f else f for f in line.split("\t")]
    nickname, name, address, fcc, comment, *more = fields + [""] * (5 - len(fields))
    # A field that should have stayed empty lengthens the record, so that it matches no row.
    return (nickname, name, comment, address, *filter(None, [fcc, *more]))


class Correspondents(Task):
    title, size = "Carnet d'adresses", (1000, 600)
    demos = table(
        COLUMNS,
        "mgirard|Girard, Mylène|Cardiologue, le mardi|m.girard@cardio-loire.example",
        "rfaure|Faure, Rémi|Kiné à domicile|remi.faure@kine44.example",
    )
    rows = table(
        COLUMNS,
        "blecoz|Le Coz, Benoît|Néphrologue (dialyse)|b.lecoz@rein-armor.example",
        "jmartin3|Martin, Joëlle|Remplaçante jusqu'en août|joelle.martin@msp-duport.example",
        "adherve|D'Hervé, Anaïs|Infirmière, 02 61 91 40 17|idel_dherve@soins29.example",
    )
    impossible = table(COLUMNS, "pvidal|Vidal, Perrine|Diététicienne|p.vidal@nutri.example")[0]

    def open(self, desk, replay):
        # The book sorts itself by name, so only other lines can move the entries.
        known = sorted(KNOWN + KNOWN_LATER * replay, key=lambda entry: entry[1])
        lines = [f"{nick}\t{name}\t{address}\t\t{note}\n" for nick, name, note, address in known]
        (desk.home / "correspondants").write_text("".join(lines), "utf-8")
        (desk.home / ".pinerc").write_text(SETTINGS.format(desk.home))
        (desk.home / "inbox").touch()
        (desk.home / "mail").mkdir()
        self.before = Counter(known)
        font = "DejaVu Sans Mono" if "DejaVu" in desk.look.font else "Liberation Mono"
        paper, ink = ("black", "gray90") if desk.look.dark else ("white", "black")
        look = ["-fa", font, "-fs", "11", "-bg", paper, "-fg", ink]
        desk.start("xterm", "-T", self.title, *look, "-e", "alpine")
        desk.window(self.title)
        time.sleep(3)

    def demonstrate(self, hand, row):
        hand.type("@", then=2.5)
        hand.type(row["nickname"])
        hand.key("Down")
        hand.type(row["name"])
        hand.key("Down")
        hand.key("Down")
        hand.type(row["comment"])
        hand.key("Down")
        hand.type(row["address"])
        hand.key("ctrl+x", then=2)
        hand.key("y", then=3)

    def records(self, desk):
        book = (desk.home / "correspondants").read_text("utf-8", "replace")
        lines = re.sub(r"\n :|\n +", "", book).splitlines()  # long entries are folded
        after = Counter(read_entry(line) for line in lines if not line.startswith("#DELETED"))
        folders = [desk.home / "inbox", *(desk.home / "mail").iterdir()]
        return [
            *(after - self.before).elements(),
            *(("removed", *entry) for entry in self.before - after),
            *(("mail", f.name) for f in folders if f.is_file() and b"\nTo:" in f.read_bytes()),
        ]
