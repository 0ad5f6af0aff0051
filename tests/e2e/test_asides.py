"""Known errors, calls and tables, on a small GTK window."""

import pytest
from calls import printed

from demo.robot import interrupt

pytestmark = pytest.mark.long

CLOSED = "Ce dossier est déjà clos"


def test_explained_stop_becomes_a_known_error(taught_wards):
    wards = taught_wards
    assert wards.run(["Fabre", "zz47"]) == ["uncertain"]
    screenshot = wards.robot.reported()[-1]["screenshot"]
    refused = wards.robot.call("explain", "task", screenshot, "--click", "Ignorer")
    assert (refused.returncode, "0 times" in refused.stderr) == (1, True)
    refused = wards.robot.call("explain", "task", screenshot)
    assert (refused.returncode, "--click" in refused.stderr) == (1, True)
    printed(wards.robot, "explain", "task", screenshot, "--click", "OK")
    assert f'(business), "{CLOSED}"' in printed(wards.robot, "build", "task", "--same-rows")
    stored = printed(wards.robot, "show", "task", "--json")
    assert ("Fabre" in stored, "zz47" in stored) == (False, False)

    wards.restart()
    assert wards.run(["Joly", "zz47"], ["Klein", "ef56"]) == ["failed", "done"]
    known = wards.robot.reported()[-2]
    assert (known["error"], known["message"]) == ("business", CLOSED)
    assert wards.saved() == [["Klein", "ef56"]]


def test_login_comes_first(taught_wards):
    wards = taught_wards
    wards.restart("login")
    with wards.robot.recording("login") as recorder:
        wards.hand.click(500, 277)
        wards.hand.type("robot")
        wards.hand.click(470, 337)
        assert interrupt(recorder) == 0
    printed(wards.robot, "build", "login")
    printed(wards.robot, "build", "task", "--same-rows", "--first", "login")
    wards.restart("login")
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
    assert 'Type {table.Acte} into "Code :", for each sub-row' in printed(
        wards.robot, "build", "task"
    )
    wards.restart("many_acts")  # more than show at once
    printed(wards.robot, "run", "task", "--unattended")
    names = "Albert Bernard Caron Dumas Evrard Fabre Garnier Hamel Imbert"
    acts = [str(46144 + 3811 * n) for n in range(9)]
    assert wards.saved() == [list(line) for line in zip(names.split(), acts, strict=True)]
