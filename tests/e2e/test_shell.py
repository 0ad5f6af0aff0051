"""The manual page as man shows it, and the completion as a real Bash applies it."""

import json
import re
import subprocess

import pytest
from serving import pressing

from demo.robot import BUILD, PROGRAM, Robot

PACKAGING = BUILD.parent / "packaging"
NAMES = [
    "Recettes du soir",
    "Régie d'Arcy",
    'a "b" \\c & d!e',
    "b $(touch ran) `touch ran` *",
    "c:d=e 1 2",
    "ends'",
    "f g",
    "f'h",
]


@pytest.fixture(scope="module")
def robot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shell")
    robot = Robot(folder, {"PATH": f"{BUILD}:/usr/bin:/bin", "LANG": "C.UTF-8"})
    for name in NAMES:
        (folder / "flow.json").write_text(json.dumps(pressing("Tab") | {"name": name}))
        assert robot.call("import", name, folder / "flow.json").returncode == 0
    return robot


def complete(robot, keys):
    """The arguments that rpav would get, after these keys."""
    to_line_start = "\x01"
    script = f"source '{PACKAGING}/completion.bash'\nrpav {keys}{to_line_start}printf '%s\\0' \n"
    done = subprocess.run(
        ["bash", "--norc", "-i"],
        input=script,
        env=robot.environment | {"TERM": "dumb", "INPUTRC": "/dev/null", "HISTFILE": ""},
        cwd=robot.data.parent,
        capture_output=True,
        encoding="utf-8",
        start_new_session=True,
        timeout=60,
    )
    assert not (robot.data.parent / "ran").exists()
    return done.stdout.split("\0")[1:-1]


@pytest.mark.parametrize(
    ("keys", "arguments"),
    [
        ("thr\t", ["thresholds"]),
        ("--v\t", ["--version"]),
        ("run --dry\t", ["run", "--dry-run"]),
        ("run --data fl\tRec\t", ["run", "--data", "flow.json", NAMES[0]]),
        (
            "run --verbose Recettes\\ d\t--data=fl\t",
            ["run", "--verbose", NAMES[0], "--data=flow.json"],
        ),
        ("run --sheet Rec\t", ["run", "--sheet", "Rec"]),
        ("build x --then=Ré\t", ["build", "x", f"--then={NAMES[1]}"]),
        ("export Rec\tfl\t", ["export", NAMES[0], "flow.json"]),
        ("show c:d=\t", ["show", NAMES[4]]),
        ("show f\t\t'\t", ["show", "f'h"]),
        ("secret rem\tRec\t", ["secret", "remove", "Rec"]),
        ("audit \t", ["audit", "verify"]),
        ("frobnicate --\t", ["frobnicate", "--"]),
    ],
)
def test_completion(robot, keys, arguments):
    assert complete(robot, keys) == arguments


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize("name", NAMES[:6])
def test_a_completed_name_stays_text(robot, name, quote):
    start = name[:2].strip()
    assert complete(robot, f"show {quote}{start}\t") == ["show", name]


def test_completion_makes_no_data_folder(robot, tmp_path):
    newcomer = Robot(tmp_path, robot.environment)
    assert complete(newcomer, "sho\t\t") == ["show"]
    assert not newcomer.data.exists()


def test_manual_page_holds_all_the_help(robot):
    page = subprocess.check_output([PACKAGING / "manual-page", PROGRAM, "/doc"])
    shown = subprocess.run(
        ["man", "--warnings", "--no-hyphenation", "--local-file", "-"],
        input=page,
        env=robot.environment | {"MANWIDTH": "1000"},
        capture_output=True,
    )
    assert (shown.returncode, shown.stderr) == (0, b"")
    text = " ".join(shown.stdout.decode().split())
    commands = re.findall(r"^  ([a-z]\S*)", robot.call("--help").stdout, re.MULTILINE)
    assert "run" in commands
    for command in commands:
        for line in robot.call(command, "--help").stdout.replace("…", "...").splitlines():
            if not re.match(r"Usage:|\w+ Options:|  -h, ", line):
                assert " ".join(line.split()) in text
