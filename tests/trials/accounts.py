"""Password Gorilla (Tk): file a newcomer's account under their ward.

Hard: wards that read alike in a tree, a context menu, a form that opens away from the main
window and masks the password, and a save from the menu that takes seconds.
"""

import time

from desk import Desk, Hand, TrialError, wait_for
from task import Record, Row, Task, table

PACKAGES = ("password-gorilla", "tcl-ttkthemes")

SAFE, PHRASE = "comptes.psafe3", "essai"
WARDS = ["Cardiologie A", "Cardiologie B", "Néphrologie", "Neurologie", "Urologie", "Pédiatrie"]
# The tree sorts itself, so only other wards can shift its lines.
LATER_WARDS = ["Accueil", "Cardiologie C", "Neurochirurgie"]
COLUMNS = "ward|name|login|password|note"
# Menus and the notes are older widgets, which the theme does not reach.
DARK = "*TkTheme: black\n*background: #424242\n*foreground: white\n*insertBackground: white\n"

# The safe is encrypted: the application's own library fills it and reads it back.
LIBRARY = f"""
namespace eval gorilla {{
    set Dir /usr/share/password-gorilla
    array set extension {{stretchkey 0 twofish 0}}
    proc if-platform? args {{}}
}}
lappend auto_path $gorilla::Dir
package require msgcat
namespace import msgcat::mc
package require pwsafe
lassign {{{SAFE} {PHRASE}}} safe phrase
"""
FILL = """
set db [namespace which [pwsafe::db #auto $phrase]]
foreach {name value} {IsUTF8 1 LockOnIdleTimeout 0 IdleTimeout 0 SaveImmediately 0} {
    $db setPreference $name $value
}
foreach line [split [read -nonewline stdin] \\n] {
    set record [$db createRecord]
    foreach field {2 3 4 6 5 13} value [split $line |] {$db setFieldValue $record $field $value}
}
pwsafe::writeToFile $db $safe 3
"""
READ = """
set db [pwsafe::createFromFile $safe $phrase]
foreach record [$db getAllRecordNumbers] {
    puts [join [lmap field {2 3 4 6 5 13} {
        if {[$db existsField $record $field]} {
            string map {\\n \\\\n} [$db getFieldValue $record $field]
        }
    }] |]
}
"""


def tcl(desk: Desk, script: str, lines: str = "") -> list[str]:
    (desk.home / "safe.tcl").write_text(f"{LIBRARY}{script}puts finished\n")
    *output, last = desk.call("tclsh", "safe.tcl", stdin=lines).splitlines() or [""]
    if last != "finished":
        raise TrialError(f"the safe could not be used: see {desk.log.name}")
    return output


class Accounts(Task):
    title, size = SAFE, (700, 600)
    demos = table(
        COLUMNS,
        "Neurologie|Roussel Agnès|aroussel|Tilleul-4821|Interne, badge 3307",
        "Cardiologie A|Faure Benoît|bfaure|Orme-90355|Aide-soignant de nuit",
    )
    rows = table(
        COLUMNS,
        "Néphrologie|Lemaître Zoé|zlemaitre|Sapin!7140|Secrétaire à 80%",
        "Cardiologie B|N'Diaye François|fndiaye2|Cyprin_0062|CDD jusqu'au 31/08",
        "Urologie|Vidal-Roy Maëlle|mvidalroy|Aulne+5519|Cadre (poste 4412)",
    )
    impossible = table(COLUMNS, "Cardiologie D|Perrin Hugo|hperrin|Buis-2276|Stagiaire")[0]

    def open(self, desk: Desk, replay: bool) -> None:
        self.before = [
            f"{ward}|Poste de soins|soins{number}|Lierre-{number}|Compte commun|"
            for number, ward in enumerate(WARDS + LATER_WARDS * replay, 210)
        ]
        tcl(desk, FILL, "\n".join(self.before))
        if desk.look.dark:
            desk.call("xrdb", "-nocpp", "-merge", stdin=DARK)
        desk.start("password-gorilla", SAFE)
        desk.window("Open Password Database")
        time.sleep(2)
        Hand(desk).type(PHRASE)
        Hand(desk).key("Return")
        desk.window(self.title)
        wait_for(lambda: desk.call("wmctrl", "-l").count("\n") == 1, "the safe to be unlocked")

    def demonstrate(self, hand: Hand, row: Row) -> None:
        line = 160 + 20 * sorted(WARDS).index(row["ward"])
        hand.click(185, line, button=3, then=1.2)
        hand.click(225, line + 16, then=3)
        hand.click(900, 770)
        hand.type(row["name"])
        hand.click(900, 830)
        hand.type(row["login"])
        for column in ("password", "note"):
            hand.key("Tab")
            hand.type(row[column])
        hand.click(1180, 762, then=2.5)
        hand.click(119, 113, then=1.2)
        hand.click(124, 202, then=6)

    def expect(self, row: Row) -> Record:
        return (*row.values(), "")  # and no URL

    def records(self, desk: Desk) -> list[Record]:
        saved, gone = tcl(desk, READ), []
        for line in self.before:
            if line in saved:
                saved.remove(line)
            else:
                gone.append(("lost", line))
        return gone + [tuple(line.split("|")) for line in saved]
