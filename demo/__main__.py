"""Show a task twice in a real application, learn it, and enter a spreadsheet of new rows."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from demo.lesson import demonstrate, learn
from demo.office import open_office
from demo.replay import Outcome, rows_with_impossible, taught_robot
from demo.robot import BUILD, HUNG_SECONDS, PROGRAM
from demo.sheet import read_sheet, write_sheet
from demo.task import Task
from demo.tasks import TASKS
from demo.variation import SAME, VARIATIONS
from demo.waiting import DesktopError


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("--task", choices=TASKS, default="receipts")
    parser.add_argument(
        "--variation",
        choices=VARIATIONS,
        help="change the desktop before the run, and add a row that cannot be entered",
    )
    parser.add_argument("--reuse", action="store_true", help="learn from the last demonstrations")
    return parser.parse_args()


def teach(task: Task, lesson: Path, reuse: bool, visible: bool) -> None:
    if not (reuse and (lesson / "data").exists()):
        print("\n1. A scripted clerk does the task twice while `rpav record` watches.", flush=True)
        shutil.rmtree(lesson, ignore_errors=True)
        demonstrate(task, lesson, visible)
    print("\n2. `rpav build` works out the steps.\n", flush=True)
    print(learn(task, lesson), end="")


def replay(task: Task, lesson: Path, options: argparse.Namespace, visible: bool) -> Outcome:
    variation = VARIATIONS.get(options.variation, SAME)
    folder = lesson.with_name(variation.name)
    shutil.rmtree(folder, ignore_errors=True)
    with open_office(task, folder, variation, visible) as office:
        sheet = task.new_sheet
        if options.variation:
            sheet = write_sheet(folder / "rows.csv", rows_with_impossible(task, variation))
        print(f"\n3. `rpav run` enters {os.path.relpath(sheet)}.\n", flush=True)
        robot = taught_robot(office, lesson)
        # Not captured: on a terminal, rpav shows its own progress.
        command = [PROGRAM, *robot.run_command(task.name, sheet)]
        run = subprocess.run(command, env=robot.environment, timeout=HUNG_SECONDS)
        return Outcome(read_sheet(sheet), robot.statuses(), office.saved(), run.returncode)


def main() -> int:
    options = parse_options()
    task = TASKS[options.task]
    lesson = BUILD / "demo" / task.name / "lesson"
    visible = bool(os.environ.get("DISPLAY"))
    try:
        teach(task, lesson, options.reuse, visible)
        outcome = replay(task, lesson, options, visible)
    except (DesktopError, OSError, subprocess.TimeoutExpired) as error:
        faults = [str(error)]
    else:
        print("\n4. The application's own file now holds:\n")
        for row in outcome.saved:
            print("   " + " | ".join(row.values()))
        faults = outcome.faults(task)
    if faults:
        where = f"Logs and screenshots are in {os.path.relpath(lesson.parent)}."
        print("", *faults, where, sep="\n", file=sys.stderr)
        return 1
    print("\nEvery row is as it should be.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
