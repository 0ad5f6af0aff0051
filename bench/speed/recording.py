"""What `rpav record` costs: through a whole task, and under fast typing."""

import subprocess
import time

from bench.speed.figure import Figure, require
from bench.speed.lesson import lesson
from bench.speed.scenes import FULL_SCREEN, fresh
from bench.speed.usage import MEGABYTE, Stopwatch
from bench.speed.workers import driver
from demo.desktop import Desktop
from demo.office import open_office
from demo.robot import Robot, interrupt
from demo.tasks import TASKS

KEYS_A_SECOND = 20
# A little faster, so that a late last key leaves the pace above that.
SECONDS_A_KEY = 0.048
WORDS = "cardiologie imagerie urgences mutuelle facture acompte virement relance dossier sortie"
# Each word goes into the next cell of a spreadsheet: a Tab is dearer than a letter.
KEYS = [key for word in WORDS.split() * 2 for key in (*word, "Tab")]
# Text from before the recording: each BackSpace is then a step, which needs its own frames.
OLD_TEXT = f"{WORDS} {WORDS}"
ERASURES = ["BackSpace"] * len(OLD_TEXT)


def measure_task() -> list[Figure]:
    _, recorder, stored_bytes, steps = lesson()
    megabytes = stored_bytes / MEGABYTE
    lasted, stored = f"over {recorder.seconds:.0f} s", f"{megabytes:.1f} MB for {steps} steps"
    return [
        Figure("Recording a task, of a core", recorder.percent_of_core, "under", 15, "%", lasted),
        Figure("Recording a task, for each step", megabytes / steps, "under", 2, " MB", stored),
    ]


def measure_typing() -> list[Figure]:
    return [*_measure_keys("keys", KEYS), *_measure_keys("BackSpace", ERASURES, OLD_TEXT)]


def _measure_keys(name: str, keys: list[str], typed_before: str = "") -> list[Figure]:
    stopwatch = Stopwatch()
    with open_office(TASKS["stays"], fresh("typing"), FULL_SCREEN) as office:
        office.desktop.ask("xdotool", "type", typed_before)
        robot = Robot.on(office.desktop)
        with robot.recording("typing") as recorder:
            with stopwatch.watching(recorder):
                _strike_keys(office.desktop, keys)
            require(interrupt(recorder) == 0, f"rpav record failed: see {robot.log}.")
    with driver("events") as ours:
        heard, times = zip(*ours(folder=robot.data, workflow="typing"), strict=True)
    pace = 1000 * (len(keys) - 1) / (times[-1] - times[0])
    require(pace >= KEYS_A_SECOND, f"Only {pace:.1f} keys a second were struck.")
    # A letter that stays in the vault has no text, and counts by its place alone.
    wrong = sum(text not in (key, "") for key, text in zip(keys, heard, strict=False))
    lost = abs(len(keys) - len(heard)) or wrong
    detail = f"{len(keys)} keys, {pace:.1f} a second"
    counts = f"{len(heard)} recorded, of which {heard.count('')} in the vault"
    share = stopwatch.percent_of_core
    return [
        Figure(f"Recording {name}, of a core", share, "under", 15, "%", detail),
        Figure(f"Recording {name}, lost or wrong", lost, "at most", 0, "", counts),
    ]


def _strike_keys(desktop: Desktop, keys: list[str]) -> None:
    """By the clock: xdotool's own delay would add up with the time that each key takes."""
    command, pipe = ["xdotool", "-"], subprocess.PIPE
    with subprocess.Popen(command, env=desktop.environment, stdin=pipe, text=True) as hand:
        start = time.monotonic()
        for count, key in enumerate(keys, start=1):
            time.sleep(max(0, start + count * SECONDS_A_KEY - time.monotonic()))
            print("key --delay 0", key, file=hand.stdin, flush=True)
