"""A run or a recording that is killed outright."""

import json
import signal

import pytest
from observer import Observer

from demo.office import open_office
from demo.replay import SOME_ROW_FAILED, Outcome, taught_robot
from demo.robot import Robot
from demo.sheet import write_sheet
from demo.tasks import TASKS
from demo.waiting import wait_for

# Entering a row twice makes two records here, where a spreadsheet would hide it.
TASK = TASKS["receipts"]


def kill(process):
    process.kill()
    assert process.wait() == -signal.SIGKILL, "it had already ended"


@pytest.mark.parametrize(
    "keys_after_saving",
    [
        pytest.param(0, id="as-row-1-is-saved"),
        pytest.param(6, id="typing-row-2", marks=pytest.mark.long),
    ],
)
def test_killed_run_enters_no_row_twice(keys_after_saving, lesson_of, folder):
    lesson = lesson_of(TASK)
    with open_office(TASK, folder) as office:
        observer = Observer(office.desktop)
        robot = taught_robot(office, lesson)
        command = robot.run_command(TASK.name, TASK.new_sheet)
        with robot.started(*command) as first:
            wait_for("row 1", lambda: first.poll() is not None or TASK.saved(office.desktop))
            keys = observer.keys_so_far() + keys_after_saving
            wait_for("row 2", lambda: first.poll() is not None or observer.keys_so_far() >= keys)
            kill(first)
        again = robot.call(*command)
        outcome = Outcome(TASK.new_rows, robot.statuses(), office.saved(), again.returncode)
    assert outcome.lies() == [], again.stdout + again.stderr
    assert outcome.statuses[len(TASK.new_rows)] == "done", "the run did not resume"
    all_done = set(outcome.statuses.values()) == {"done"}
    assert again.returncode == (0 if all_done else SOME_ROW_FAILED)


def test_killed_recording_keeps_what_it_had(folder):
    row = TASK.shown_rows[0]
    with open_office(TASK, folder) as office:
        robot = Robot.on(office.desktop)
        with robot.recording(TASK.name) as recorder:
            office.enter_by_hand(row)
            kill(recorder)
    listed = json.loads(robot.call("list", "--json").stdout)
    assert [(entry["name"], entry["demonstrations"]) for entry in listed] == [(TASK.name, 1)]
    built = robot.call("build", TASK.name, "--data", write_sheet(folder / "rows.csv", [row]))
    assert built.returncode == 0, built.stderr
    assert [name for name in row if f"{{{name}}}" not in built.stdout] == []
