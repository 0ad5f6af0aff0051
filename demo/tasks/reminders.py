"""Plan a reminder for an unpaid invoice in TkRemind (Tk).

The day is a bare number in a calendar that has a clock; the dialog's button writes at once.
"""

import re
from pathlib import Path

from demo.desktop import Desktop, Process
from demo.hand import Hand
from demo.sheet import Row
from demo.task import Task

DIARY = ".reminders"
FIRST_DAY_COLUMN = 5  # 1 March 2025 is a Saturday
DAY_WIDTH = 154
WEEK_HEIGHT = 97.5


class Reminders(Task):
    name = "reminders"
    title = "TkRemind on"
    toolkit = "tk"
    impossible_row = {"jour": "32", "relance": "Facture F25-10377"}

    def launch(self, desktop: Desktop, reordered: bool) -> Process:
        desktop.write(DIARY, "")
        desktop.write(".config/tkremindrc", "ShowTodaysReminders 0\n")
        # The calendar opens on today's month, so today is always the same day.
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
        march = {"LD_PRELOAD": str(library), "FAKETIME": "@2025-03-03 08:00:00"}
        monday_first = [] if reordered else ["-m"]
        return desktop.start("tkremind", *monday_first, environment=desktop.environment | march)

    def enter(self, hand: Hand, row: Row) -> None:
        week, weekday = divmod(FIRST_DAY_COLUMN + int(row["jour"]) - 1, 7)
        hand.click(77 + DAY_WIDTH * weekday, round(54 + WEEK_HEIGHT * week))
        hand.work_in("Add Reminder")
        hand.type(row["relance"])
        hand.click(300, 509)  # Add to reminder file
        hand.work_in(self.title)

    def saved(self, desktop: Desktop) -> list[Row]:
        rows = []
        for line in (desktop.home / DIARY).read_text(encoding="utf-8").splitlines():
            if plain := re.fullmatch(r"REM TAG \w+ (\d+) March 2025 MSG (.*)", line):
                rows.append({"jour": plain[1], "relance": plain[2]})
            elif line:
                rows.append({"other reminder": line})
        return rows
