"""File a clerk's login to an insurer's portal in KeePassXC (Qt, with a style of its own).

The insurer is a line of a tree, among look-alikes; menus open the form and save the file.
"""

import csv

from demo.desktop import Desktop, Process
from demo.hand import Hand
from demo.sheet import Row
from demo.task import Task

SAFE = "Portails.kdbx"
KEY = "Portails.key"
INSURERS = [
    "Caisse 751",
    "Caisse 761",
    "Caisse 771",
    "Mutuelle Armor",
    "Mutuelle Armor Pro",
    "Vita",
]
FIRST_LINE_Y = 137
LINE_HEIGHT = 30

SETTINGS = """[General]
ConfigVersion=2
AutoSaveAfterEveryChange=false
SingleInstance=false
UpdateCheckMessageShown=true

[GUI]
ApplicationTheme=light
CheckForUpdates=false
"""


class Portals(Task):
    name = "portals"
    title = "Portails"
    toolkit = "qt"
    impossible_row = {
        "organisme": "Caisse 781",
        "agent": "Rémi Colas",
        "identifiant": "rcolas",
        "note": "Lecture seule",
    }

    def launch(self, desktop: Desktop, reordered: bool) -> Process:
        insurers = INSURERS[::-1] if reordered else INSURERS
        groups = "".join(f"<Group><Name>{insurer}</Name></Group>" for insurer in insurers)
        desktop.write(
            "first.xml",
            "<KeePassFile><Meta><DatabaseName>Portails</DatabaseName></Meta>"
            f"<Root><Group><Name>Organismes</Name>{groups}</Group></Root></KeePassFile>",
        )
        desktop.write(KEY, "Guards invented data only.")
        desktop.write(".config/keepassxc/keepassxc.ini", SETTINGS)
        desktop.ask(
            "keepassxc-cli", "import", "--set-key-file", KEY, "-t", "100", "first.xml", SAFE
        )
        return desktop.start("keepassxc", "--keyfile", KEY, SAFE)

    def enter(self, hand: Hand, row: Row) -> None:
        hand.click(100, FIRST_LINE_Y + LINE_HEIGHT * INSURERS.index(row["organisme"]))
        hand.click(110, 12)  # Entries
        hand.click(150, 38)  # New Entry
        hand.type(row["agent"])
        hand.press("Tab")
        hand.type(row["identifiant"])
        hand.click(600, 450)  # Notes
        hand.type(row["note"])
        hand.click(940, 615)  # OK
        hand.click(40, 12)  # Database
        hand.click(80, 106)  # Save Database

    def saved(self, desktop: Desktop) -> list[Row]:
        export = desktop.ask(
            "keepassxc-cli", "export", "--no-password", "-k", KEY, "-f", "csv", SAFE
        )
        return [
            {
                "organisme": entry["Group"].removeprefix("Organismes/"),
                "agent": entry["Title"],
                "identifiant": entry["Username"],
                "note": entry["Notes"],
            }
            | {stray: entry[stray] for stray in ("Password", "URL") if entry[stray]}
            for entry in csv.DictReader(export.splitlines(keepends=True))
        ]
