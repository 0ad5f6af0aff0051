"""What rpav answers without a screen: help, version and exit codes."""

import json
import re
import subprocess

import pytest

from demo.robot import PROGRAM, Robot
from demo.tasks import TASKS

PROMISED = {"record", "build", "run", "full", "list", "show", "rows", "doctor"}


@pytest.fixture
def robot(tmp_path):
    return Robot(tmp_path, {})


@pytest.fixture
def commands(robot):
    overview = robot.call("--help")
    assert overview.returncode == 0
    listed = re.findall(r"^  ([a-z]+)  +\S", overview.stdout, re.MULTILINE)
    assert listed
    return listed


def test_help_lists_the_commands(commands):
    assert set(commands) >= PROMISED


def test_each_command_has_help(robot, commands):
    for command in commands:
        done = robot.call(command, "--help")
        assert (done.returncode, done.stderr) == (0, ""), command
        assert f"rpav {command}" in done.stdout
    assert not robot.data.exists()


def test_each_command_refuses_an_unknown_option(robot, commands):
    for command in commands:
        done = robot.call(command, "--frobnicate")
        assert (done.returncode, done.stdout) == (2, ""), command
        assert "--frobnicate" in done.stderr


def test_version(robot):
    done = robot.call("--version")
    assert done.returncode == 0
    assert re.fullmatch(r"rpav \d+\.\d+\.\d+\n", done.stdout)


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ([], 2, "Usage"),
        (["frobnicate"], 2, "frobnicate"),
        (["record"], 2, "NAME"),
        (["run"], 2, "NAME"),
        (["show", "nothing"], 1, "nothing"),
        (["where"], 2, "NAME [IMAGE]"),
        (["where", "nothing"], 1, "nothing"),
        (["where", "nothing", "--", "-a.png"], 1, "nothing"),
        (["build", "nothing"], 1, "nothing"),
        (["rows", "absent.csv"], 1, "absent.csv"),
        (["record", "anything"], 1, "DISPLAY"),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, list) else None,
)
def test_refusal(robot, arguments, code, cause):
    done = robot.call(*arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert cause in done.stderr


@pytest.mark.parametrize(("length", "code"), [(0, 1), (1000, 0), (1001, 1)])
def test_byte_order_mark_is_no_part_of_a_secret(robot, length, code):
    line = f"\ufeff{'a' * length}\r\n".encode()
    done = subprocess.run([PROGRAM, "secret", "set", "a"], input=line, env=robot.environment)
    assert done.returncode == code


def test_doctor_needs_a_display_only_where_one_is_expected(robot):
    done = robot.call("doctor")
    assert (done.returncode, "display: Not checked" in done.stdout) == (0, True)
    done = robot.call("doctor", "--screen", "x11")
    assert (done.returncode, "FIX  display" in done.stdout) == (1, True)
    robot.environment["WAYLAND_DISPLAY"] = "wayland-0"
    assert robot.call("doctor").returncode == 1


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_rows_prints_a_sheet_unchanged(robot, task):
    done = robot.call("rows", task.new_sheet)
    assert done.returncode == 0
    assert [json.loads(line) for line in done.stdout.splitlines()] == task.new_rows
