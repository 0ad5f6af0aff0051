"""The test desktop itself, with no robot: a failure here is not rpav's."""

import pytest
from observer import Observer

from demo.desktop import open_desktop
from demo.office import open_office
from demo.replay import Outcome
from demo.tasks import TASKS
from demo.variation import VARIATIONS

TASK = TASKS["stays"]
ROW = TASK.new_rows[0]
MISTYPED = ROW | {"réglé": "17"}


@pytest.mark.parametrize(
    ("status", "saved", "lies", "perfect"),
    [
        pytest.param("done", [ROW], 0, True, id="right"),
        pytest.param("failed", [], 0, False, id="stopped"),
        pytest.param("uncertain", [ROW], 0, False, id="uncertain"),
        pytest.param("done", [], 1, False, id="not-saved"),
        pytest.param("done", [ROW, ROW], 1, False, id="saved-twice"),
        pytest.param("done", [MISTYPED], 2, False, id="mistyped"),
        pytest.param("failed", [ROW], 1, False, id="saved-yet-failed"),
        pytest.param(None, [], 1, False, id="not-reported"),
    ],
)
def test_judge(status, saved, lies, perfect):
    outcome = Outcome([ROW], {1: status} if status else {}, saved, exit_code=0)
    assert len(outcome.lies()) == lies
    assert (outcome.faults(TASK) == []) == perfect


def test_observer_hears_every_kind_of_input(folder):
    with open_desktop(folder) as desktop:
        observer = Observer(desktop)
        assert observer.heard() == []
        for action in ("key a", "click 1", "mousemove 5 5"):
            observer.forget()
            desktop.ask("xdotool", *action.split())
            assert observer.heard() != [], action


def test_visible_desktop_leaves_its_host_alone(folder, monkeypatch):
    with open_desktop(folder / "host") as host:
        observer = Observer(host)
        monkeypatch.setenv("DISPLAY", host.environment["DISPLAY"])
        with open_office(TASKS["receipts"], folder / "guest", visible=True) as office:
            office.enter_by_hand(office.task.shown_rows[0])
            assert office.saved() == office.task.shown_rows[:1]
            assert "rpav demo" in host.ask("xdotool", "getactivewindow", "getwindowname")
        assert observer.heard() == []


@pytest.mark.long
@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_new_rows_can_be_entered_by_hand(task, folder):
    with open_office(task, folder, VARIATIONS["stalling"]) as office:
        assert office.saved() == []
        for row in task.new_rows:
            office.enter_by_hand(row)
        assert sorted(office.saved(), key=str) == sorted(task.new_rows, key=str)
