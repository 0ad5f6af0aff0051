"""Measures speed and memory, each beside its peer or its target. See docs/performance.md."""

import argparse
import subprocess
import sys

from bench.speed import capture, finding, learning, reading, recording, running
from bench.speed.figure import WrongAnswerError
from bench.speed.scenes import FOLDER
from demo.waiting import DesktopError

LINES = {
    "capture": capture.measure,
    "waiting": running.measure_waiting,
    "known": finding.measure_known,
    "scaled": finding.measure_scaled,
    "read": reading.measure_whole,
    "reread": reading.measure_again,
    "4k": reading.measure_4k,
    "demonstrations": learning.measure,
    "memory": running.measure_memory,
    "recording": recording.measure_task,
    "typing": recording.measure_typing,
}


def holds(line: str) -> bool:
    try:
        figures = LINES[line]()
    except (WrongAnswerError, DesktopError, subprocess.TimeoutExpired) as error:
        print(f"{'NO FIGURE':12}{line}: {error}", flush=True)
        return False
    print(*figures, sep="\n", flush=True)
    return all(figure.holds for figure in figures)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("lines", nargs="*", metavar="LINE", help=f"of: {', '.join(LINES)}")
    lines = parser.parse_args().lines or list(LINES)
    if unknown := [line for line in lines if line not in LINES]:
        parser.error(f'there is no line "{unknown[0]}". Choose from: {", ".join(LINES)}.')
    FOLDER.mkdir(exist_ok=True)
    failed = [line for line in lines if not holds(line)]
    print(f"{len(lines) - len(failed)} of {len(lines)} lines hold.", end="")
    print(f" These do not: {', '.join(failed)}." if failed else "")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
