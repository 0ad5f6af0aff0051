"""Running a learned task on new rows, and judging it by what the application saved."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from demo.office import Office
from demo.robot import Robot
from demo.sheet import Row
from demo.task import Task
from demo.variation import Variation

SOME_ROW_FAILED = 3


@dataclass(frozen=True)
class Outcome:
    rows: Sequence[Row]
    statuses: dict[int, str]
    saved: Sequence[Row]
    exit_code: int

    def lies(self) -> list[str]:
        """Where the report and the application disagree. A robot may stop, but never do this."""
        copies_allowed = {"done": [1], "uncertain": [0, 1], "failed": [0], "skipped": [0]}
        found = [f"Saved, but in no row: {row}" for row in self.saved if row not in self.rows]
        for number, row in enumerate(self.rows, start=1):
            status, copies = self.statuses.get(number, "not reported"), self.saved.count(row)
            if copies not in copies_allowed.get(status, []):
                found.append(f"Row {number} is {status}, and was saved {copies} time(s).")
        return found

    def faults(self, task: Task) -> list[str]:
        """Everything short of a perfect run."""
        found = self.lies()
        for number, row in enumerate(self.rows, start=1):
            wanted = "failed" if row == task.impossible_row else "done"
            if self.statuses.get(number) != wanted:
                found.append(f"Row {number} should be {wanted}, not {self.statuses.get(number)}.")
        wanted_code = SOME_ROW_FAILED if task.impossible_row in self.rows else 0
        if self.exit_code != wanted_code:
            found.append(f"rpav exited with {self.exit_code}, not {wanted_code}.")
        return found


def rows_with_impossible(task: Task, variation: Variation) -> list[Row]:
    if variation.impossible_first:
        return [task.impossible_row, *task.new_rows]
    return [*task.new_rows, task.impossible_row]


def taught_robot(office: Office, lesson: Path) -> Robot:
    """A robot on this desktop with its own copy of what was learned, so no row is yet entered."""
    robot = Robot.on(office.desktop)
    shutil.copytree(lesson / "data", robot.data)
    return robot
