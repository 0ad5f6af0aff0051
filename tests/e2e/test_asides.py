"""Known errors, calls and tables, on a small GTK window."""

import json

import pytest

from demo.robot import interrupt
from demo.sheet import write_sheet

pytestmark = pytest.mark.long

CLOSED = "Ce dossier est déjà clos"


def learn_form(wards):
    rows = [{"name": "Martin", "code": "ab12"}, {"name": "Roux", "code": "cd34"}]
    wards.learn(["name", "code"], wards.fill_form, *(r.values() for r in rows))
    return write_sheet(wards.desktop.folder / "shown.csv", rows)


def call(wards, *arguments):
    done = wards.robot.call(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def reported(wards):
    return [json.loads(line) for line in wards.robot.report.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("wards", ["form"], indirect=True)
def test_explained_stop_becomes_a_known_error(wards):
    shown = learn_form(wards)
    assert wards.run(["Fabre", "zz47"]) == ["uncertain"]
    screenshot = reported(wards)[-1]["screenshot"]
    refused = wards.robot.call("explain", "task", screenshot, "--click", "Ignorer")
    assert (refused.returncode, "0 times" in refused.stderr) == (1, True)
    refused = wards.robot.call("explain", "task", screenshot)
    assert (refused.returncode, "--click" in refused.stderr) == (1, True)
    call(wards, "explain", "task", screenshot, "--click", "OK")
    assert f'(business), "{CLOSED}"' in call(wards, "build", "task", "--data", shown)
    stored = call(wards, "show", "task", "--json")
    assert ("Fabre" in stored, "zz47" in stored) == (False, False)

    wards.restart()
    assert wards.run(["Joly", "zz47"], ["Klein", "ef56"]) == ["failed", "done"]
    assert (reported(wards)[-2]["error"], reported(wards)[-2]["message"]) == ("business", CLOSED)
    assert wards.saved() == [["Klein", "ef56"]]


@pytest.mark.parametrize("wards", ["form"], indirect=True)
def test_login_comes_first(wards):
    shown = learn_form(wards)
    wards.restart("login")
    with wards.robot.recording("login") as recorder:
        wards.hand.click(500, 277)
        wards.hand.type("robot")
        wards.hand.click(470, 337)
        assert interrupt(recorder) == 0
    call(wards, "build", "login")
    call(wards, "build", "task", "--data", shown, "--first", "login")
    wards.restart()
    assert wards.run(["Joly", "gh78"], ["Klein", "ef56"]) == ["done", "done"]
    assert wards.saved() == [["Joly", "gh78"], ["Klein", "ef56"]]


@pytest.mark.parametrize("wards", ["few_acts"], indirect=True)
def test_each_line_of_a_table_is_entered(wards):
    wards.restart()
    with wards.robot.recording("task") as recorder:
        wards.point(500, 252)
        wards.hand.press("ctrl+shift+F8")
        for name, act in ("Albert", "69010"), ("Bernard", "72821"), ("Caron", "76632"):
            wards.fill_form(name, act)
        assert interrupt(recorder) == 0
    assert 'Type {table.Acte} into "Code :", for each sub-row' in call(wards, "build", "task")
    wards.restart("many_acts")  # more than show at once
    call(wards, "run", "task", "--unattended")
    names = "Albert Bernard Caron Dumas Evrard Fabre Garnier Hamel Imbert"
    acts = [str(46144 + 3811 * n) for n in range(9)]
    assert wards.saved() == [list(line) for line in zip(names.split(), acts, strict=True)]
