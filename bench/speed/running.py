"""What `rpav run` costs: its memory, and its share of a core while the screen is still."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.speed.figure import Figure, require
from bench.speed.lesson import TASK, lesson
from bench.speed.scenes import FULL_SCREEN, fresh
from bench.speed.usage import Stopwatch, peak_megabytes
from demo.desktop import Process
from demo.office import Office, open_office
from demo.replay import Outcome, taught_robot
from demo.robot import HUNG_SECONDS
from demo.sheet import Row, write_sheet
from demo.waiting import wait_for

# From the robot's first move: by then it has pressed, and only waits.
PRESSED_SECONDS = 1
# Three heartbeats.
STILL_SECONDS = 15


def measure_memory() -> list[Figure]:
    taught, rows, peak = lesson().folder, TASK.new_rows, 0.0
    with (
        open_office(TASK, fresh("memory"), FULL_SCREEN) as office,
        _entering(office, taught, rows) as run,
    ):

        def has_ended() -> bool:
            nonlocal peak
            peak = max(peak, peak_megabytes(run))
            return run.poll() is not None

        wait_for("the run to end", has_ended, HUNG_SECONDS)
    return [Figure("Peak memory of a run", peak, "under", 250, " MB", f"{len(rows)} rows")]


def measure_waiting() -> list[Figure]:
    taught, stopwatch = lesson().folder, Stopwatch()
    with open_office(TASK, fresh("waiting"), FULL_SCREEN) as office:
        desktop, application = office.desktop, office.window.process
        application.send_signal(signal.SIGSTOP)
        start = desktop.ask("xdotool", "getmouselocation")
        with _entering(office, taught, TASK.new_rows[:1]) as run:
            wait_for("a move", lambda: desktop.ask("xdotool", "getmouselocation") != start)
            time.sleep(PRESSED_SECONDS)
            with stopwatch.watching(run):
                time.sleep(STILL_SECONDS)
            application.send_signal(signal.SIGCONT)
    detail = f"over {stopwatch.seconds:.0f} s"
    return [Figure("Waiting, of a core", stopwatch.percent_of_core, "under", 2, "%", detail)]


@contextmanager
def _entering(office: Office, taught: Path, rows: list[Row]) -> Iterator[Process]:
    """A run, which must end with every row done, and saved once by the application."""
    robot = taught_robot(office, taught)
    sheet = write_sheet(office.desktop.folder / "rows.csv", rows)
    with robot.started(*robot.run_command(TASK.name, sheet)) as run:
        yield run
        exit_code = run.wait(HUNG_SECONDS)
    faults = Outcome(rows, robot.statuses(), office.saved(), exit_code).faults(TASK)
    require(not faults, " ".join(faults))
