"""A draft runs only under a person's eyes, until it is tested and deployed."""

import json

import pytest
from serving import serving


@pytest.fixture
def wards(taught_wards):
    return taught_wards


def test_only_a_tested_draft_is_deployed(wards):
    robot = wards.robot
    row = ("--set", "name=Caron", "--set", "code=ef56")

    def shown():
        return json.loads(robot.call("show", "task", "--json").stdout)

    def refusal(*arguments):
        done = robot.call(*arguments)
        assert done.returncode == 1
        return done.stderr

    document = shown()
    next(step for step in document["edges"] if step["action"] == "type")["capitals"] = True
    with serving(robot) as client:
        client.save("task", document, after=1)
        client.save("task", document, after=1, status=409)
        client.save("task", document | {"business_key": ["name"]}, after=2)
        client.ask("POST", "/workflows/task/deployment", {"version": 3}, 409)
        client.save("other", document)
        client.ask("POST", "/workflows/other/runs", {"unattended": True}, 404)
    assert shown()["version"] == 1
    assert "only drafts" in refusal("run", "other", *row, "--unattended")
    assert "Only the deployed" in refusal("run", "task", *row, "--version=3", "--unattended")
    assert "Only the deployed" in refusal("run", "task", *row, "--version=3")
    assert "never ran" in refusal("rollback", "task", "--to=2")
    assert robot.call("run", "task", *row, "--version=3", "--step=1").returncode == 0
    assert "passed no test" in refusal("deploy", "task")
    assert robot.call("run", "task", *row, "--unattended").returncode == 0
    assert robot.call("run", "task", *row, "--version=3", "--dry-run").returncode == 0
    assert wards.saved() == [["Caron", "ef56"]]

    assert robot.call("deploy", "task").returncode == 0
    rows = wards.sheet([{"name": name, "code": "gh78"} for name in ("Dumas", "Evrard")])
    wards.restart()
    assert robot.call("run", "task", "--data", rows, "--row=2", "--unattended").returncode == 0
    assert wards.saved() == [["EVRARD", "gh78"]]
    assert robot.call("rollback", "task").returncode == 0
    assert "rolled back to version 1" in robot.call("history", "task").stdout


def test_shown_rows_and_a_drafts_key_do_not_slip_into_a_run(wards):
    robot = wards.robot
    with serving(robot) as client:
        document = client.ask("GET", "/workflows/task/versions/1")["document"]
        client.save("task", document | {"business_key": ["code"]}, after=1)
    built = json.loads(robot.call("build", "task", "--same-rows", "--json").stdout)
    assert "business_key" not in built

    shown = {"name": "Martin", "code": "ab12"}
    rows = wards.sheet([shown | {"jour": "lundi"}, shown | {"jour": "mardi"}])
    assert "row 1 has the values of a demo" in robot.call("check", "task", "--data", rows).stderr
    assert robot.call("run", "task", "--data", rows, "--skip-shown", "--unattended").returncode == 0
    assert wards.saved() == [["Martin", "ab12"]]
