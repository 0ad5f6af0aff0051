"""Precision and recall of the roles that `rpav see` gives, on real applications."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from bench.roles.answers import Answers, Box, Element
from bench.roles.applications import HALVES
from bench.roles.native import Native
from bench.roles.scoring import Outcome, score
from bench.roles.web import Web
from demo.desktop import open_desktop
from demo.robot import BUILD, PROGRAM

SCREENS = BUILD / "roles"
STATES = ("checked", "disabled", "selected", "focused")
GOAL = 0.9


def screens_of(name: str, application: Native | Web) -> list[Path]:
    """The screenshots, each beside its answers. They are taken if the last is missing."""
    paths = [SCREENS / f"{name}-{n}.png" for n in range(len(application.screens))]
    if not paths[-1].exists():
        SCREENS.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as folder, open_desktop(Path(folder) / name) as desktop:
            for path, answers in zip(paths, application.visit(desktop), strict=True):
                path.with_suffix(".json").write_text(answers.to_json())
                desktop.screenshot().save(path)
    return paths


def see(path: Path) -> list[Element]:
    printed = subprocess.check_output([PROGRAM, "see", path, "--json"])
    return [
        Element(each["role"], each["text"], Box(*each["box"]), tuple(s for s in STATES if each[s]))
        for each in json.loads(printed)["elements"]
    ]


def print_line(name: str, outcome: Outcome) -> None:
    count = len(outcome.right) + len(outcome.missed)
    print(f"{name:16} {count:7} {outcome.precision:9.1%} {outcome.recall:7.1%}")


def measure(half: str, show_faults: bool) -> Outcome:
    total = Outcome()
    by_toolkit: dict[str, Outcome] = defaultdict(Outcome)
    for name, application in HALVES[half].items():
        for path in screens_of(name, application):
            # Qt leaves scroll bars out of its tree.
            found = [e for e in see(path) if (application.toolkit, e.role) != ("Qt", "scroll_bar")]
            outcome = score(found, Answers.from_json(path.with_suffix(".json").read_text()))
            total += outcome
            by_toolkit[application.toolkit] += outcome
            for fault, elements in ("wrong", outcome.wrong), ("missed", outcome.missed):
                for each in elements if show_faults else []:
                    print(path.name, fault, each.role, list(each.box), repr(each.text))

    count = sum(len(application.screens) for application in HALVES[half].values())
    print(f"\n{half}, {count} screens\n{'':16} answers precision  recall")
    print_line("all roles", total)
    for toolkit, outcome in by_toolkit.items():
        print_line(f"in {toolkit}", outcome)
    for role in sorted({each.role for each in total.missed + [a for a, _ in total.right]}):
        print_line(role, total.of_role(role))
    for state in STATES:
        print_line(f"is {state}", total.of_state(state))
    return total


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/roles/run", description=__doc__)
    parser.add_argument("--half", choices=HALVES, help="only this half")
    parser.add_argument("--faults", action="store_true", help="list those of the tuning half")
    options = parser.parse_args()
    halves = [options.half] if options.half else list(HALVES)
    totals = [measure(half, options.faults and half == "tuning") for half in halves]
    return 0 if all(min(total.precision, total.recall) >= GOAL for total in totals) else 3


if __name__ == "__main__":
    sys.exit(main())
