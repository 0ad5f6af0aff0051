"""The demo's receipts, recorded and learned at 1080p, and what the recording cost."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bench.speed.figure import require
from bench.speed.scenes import FULL_SCREEN, fresh
from bench.speed.usage import Stopwatch
from demo.office import open_office
from demo.robot import Robot, interrupt
from demo.tasks import TASKS

TASK = TASKS["receipts"]


class Lesson(NamedTuple):
    folder: Path
    recorder: Stopwatch
    stored_bytes: int
    steps: int  # of all the demonstrations together


@cache
def lesson() -> Lesson:
    folder, stopwatch, rows = fresh("lesson"), Stopwatch(), TASK.shown_rows
    with open_office(TASK, folder, FULL_SCREEN) as office:
        robot = Robot.on(office.desktop)
        for row in rows:
            with robot.recording(TASK.name) as recorder:
                with stopwatch.watching(recorder):
                    office.enter_by_hand(row)
                require(interrupt(recorder) == 0, f"rpav record failed: see {robot.log}.")
        saved = office.saved()
    require(len(saved) == len(rows) and all(row in saved for row in rows), "The hand went wrong.")
    stored_bytes = sum(file.stat().st_size for file in robot.data.rglob("*"))
    built = robot.call("build", TASK.name, "--data", TASK.shown_sheet, "--json")
    require(built.returncode == 0, f"rpav build failed: {built.stderr}")
    steps = len(rows) * len(json.loads(built.stdout)["edges"])
    return Lesson(folder, stopwatch, stored_bytes, steps)
