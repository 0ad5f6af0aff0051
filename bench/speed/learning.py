"""`rpav build` from 50 demonstrations against 5. Each is a real recording, of another amount."""

import json
import shutil
import time
from pathlib import Path

from bench.speed.figure import Figure, require
from bench.speed.scenes import FULL_SCREEN, fresh, kept
from demo.office import Office, open_office
from demo.robot import Robot, interrupt
from demo.sheet import Row, write_sheet
from demo.tasks.stays import FIRST_LINE_Y, LINE_HEIGHT, STAYS, Stays

FEW, MANY = 5, 50
NAME = "amounts"
ROWS = [{"séjour": STAYS[n % len(STAYS)][0], "réglé": str(1207 + 53 * n)} for n in range(MANY)]
AMOUNT_X = 670
# The demo's hand waits for a still screen after each gesture, which would take minutes here.
PAUSE_SECONDS = 0.2


def measure() -> list[Figure]:
    recordings = kept("demonstrations", _record)
    few, many = (_build(recordings, count) for count in (FEW, MANY))
    name, detail = f"{MANY} demonstrations against {FEW}", f"{many:.1f} s against {few:.1f} s"
    return [
        Figure(name, many / few, "at most", 12, " times", detail),
        Figure(f"Building from {FEW}", few, "under", 60, " s", "while a clerk waits"),
    ]


def _record(folder: Path) -> None:
    with open_office(Stays(), folder, FULL_SCREEN) as office:
        robot = Robot.on(office.desktop)
        for count, row in enumerate(ROWS, start=1):
            with robot.recording(NAME) as recorder:
                _enter(office, row)
                require(interrupt(recorder) == 0, f"rpav record failed: see {robot.log}.")
            if count in (FEW, MANY):
                shutil.copytree(robot.data, folder / str(count))


def _enter(office: Office, row: Row) -> None:
    y = FIRST_LINE_Y + LINE_HEIGHT * [stay[0] for stay in STAYS].index(row["séjour"])
    move = ("mousemove", "--window", office.window.id, str(AMOUNT_X), str(y))
    for gesture in move, ("click", "--delay", "0", "1"), ("type", row["réglé"]):
        office.desktop.ask("xdotool", *gesture)
        time.sleep(PAUSE_SECONDS)
    office.desktop.ask("xdotool", "key", "Return")


def _build(recordings: Path, count: int) -> float:
    """In seconds."""
    folder = fresh(f"build-{count}")
    robot = Robot(folder, {})
    shutil.copytree(recordings / str(count), robot.data)
    sheet = write_sheet(folder / "shown.csv", ROWS[:count])
    start = time.monotonic()
    built = robot.call("build", NAME, "--data", sheet, "--json")
    seconds = time.monotonic() - start
    require(built.returncode == 0, f"rpav build failed: {built.stderr}")
    workflow = json.loads(built.stdout)
    steps = [edge["action"] for edge in workflow["edges"]]
    is_right = workflow["demonstrations"] == count and steps == ["click", "type", "key"]
    is_bound = all(
        f"{{{column}}}" in json.dumps(edge, ensure_ascii=False)
        for column, edge in zip(ROWS[0], workflow["edges"], strict=False)
    )
    require(is_right and is_bound, f"rpav build learned another task: see {robot.log}.")
    return seconds
