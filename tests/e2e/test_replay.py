"""Record, build, run: real applications, judged by what they saved."""

import pytest

from demo.office import open_office
from demo.replay import Outcome, rows_with_impossible, taught_robot
from demo.sheet import write_sheet
from demo.tasks import TASKS
from demo.variation import VARIATIONS

IN_CI = {
    ("receipts", "same"),
    ("stays", "dark"),
    ("stays", "moved"),
}
CASES = [
    pytest.param(
        task,
        variation,
        id=f"{task.name}-{variation.name}",
        marks=() if (task.name, variation.name) in IN_CI else pytest.mark.long,
    )
    for task in TASKS.values()
    for variation in VARIATIONS.values()
    if task.toolkit in variation.toolkits
]


@pytest.mark.parametrize(("task", "variation"), CASES)
def test_new_rows(task, variation, lesson_of, folder):
    lesson = lesson_of(task)
    rows = rows_with_impossible(task, variation)
    with open_office(task, folder, variation) as office:
        robot = taught_robot(office, lesson)
        run = robot.call(*robot.run_command(task.name, write_sheet(folder / "rows.csv", rows)))
        outcome = Outcome(rows, robot.statuses(), office.saved(), run.returncode)
    assert outcome.faults(task) == [], run.stdout + run.stderr
    if (task.name, variation.name) == ("receipts", "same"):
        tiers = [{step.get("tier") for step in entry["steps"]} for entry in robot.reported()]
        assert tiers[0] == {"smart", None}
        assert "fast" in tiers[1]


def test_set_enters_one_row(lesson_of, folder):
    task = TASKS["stays"]
    lesson = lesson_of(task)
    row = task.new_rows[0] | {"payeur": "Étoile; tiers=100 %"}
    settings = [word for name, value in row.items() for word in ("--set", f"{name}={value}")]
    with open_office(task, folder) as office:
        run = taught_robot(office, lesson).call("run", task.name, *settings, "--unattended")
        assert run.returncode == 0, run.stdout + run.stderr
        assert office.saved() == [row]
