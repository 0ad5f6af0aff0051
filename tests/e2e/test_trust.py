"""Questions, refusals and versions, on a small GTK window. test_autonomy.py has the ladder."""

import json

import calls
import pytest
from coach import coached_run, count_overlay_pixels
from observer import Observer
from PIL import Image

from demo.waiting import wait_for

ROWS = [{"name": "Joly", "code": "c4000"}, {"name": "Klein", "code": "c4007"}]


@pytest.fixture
def wards(taught_wards):
    return taught_wards


def call(wards, command, *options, exits=0):
    return calls.call(wards.robot, command, "task", *options, exits=exits)


def status(wards):
    return json.loads(wards.robot.call("status", "task", "--json").stdout)


def test_nothing_is_sent_with_nobody_to_ask(wards):
    observer = Observer(wards.desktop)
    assert "nobody to ask" in call(wards, "run", "--data", wards.sheet(ROWS), exits=1)
    assert observer.heard() == []
    assert status(wards)["state"] == "COACHING"
    call(wards, "run", "--data", wards.sheet(ROWS), "--dry-run")
    assert wards.saved() == []
    call(wards, "run", "--data", wards.sheet(ROWS[:1]), "--unattended")
    assert "1 row(s) were run with --unattended" in call(wards, "history")
    assert status(wards)["rows"] == 0


def test_refused_write_is_not_sent_and_counts_as_wrong(wards, folder):
    call(wards, "thresholds", "--coached-rows", "0", "--supervised-rows", "2")
    with coached_run(wards.desktop, wards.robot, "task", ROWS) as coach:
        for answer, _ in zip([coach.refuse, coach.nod], coach.questions(), strict=True):
            assert count_overlay_pixels(wards.desktop.screenshot()) > 0
            assert "Wards" in wards.desktop.ask("xdotool", "getwindowfocus", "getwindowname")
            answer()
        assert coach.exit_code() == 3
    assert (wards.robot.statuses(), wards.saved()) == (
        {1: "failed", 2: "done"},
        [["Klein", "c4007"]],
    )
    assert count_overlay_pixels(Image.open(folder / "report.jsonl.screenshots/row-1.png")) == 0
    assert "1 wrong" in call(wards, "approve", exits=1)


def test_typing_during_a_question_pauses(wards):
    call(wards, "thresholds", "--coached-rows", "0")
    with coached_run(wards.desktop, wards.robot, "task", ROWS[:1]) as coach:
        questions = coach.questions()
        next(questions)
        wards.desktop.ask("xdotool", "key", "F2")
        wait_for("the card to go", lambda: count_overlay_pixels(wards.desktop.screenshot()) == 0)
        assert wards.saved() == []
        coach.nod()
        next(questions)
        coach.nod()
        assert (list(questions), coach.exit_code()) == ([], 0)
    assert wards.saved() == [["Joly", "c4000"]]


def test_export_comes_back_whole_and_bad_files_change_nothing(wards, folder):
    path = folder / "task.json"
    assert "may show patients" in call(wards, "export", path)
    text = path.read_text("utf-8")
    document = json.loads(text)
    before = call(wards, "history")
    for cause, bad in [
        ("damaged", text[: len(text) // 2]),
        ("larger than", text + " " * 16_000_000),
        ("names a path", json.dumps(document | {"name": "../../etc/task"})),
        ("names a path", json.dumps(document | {"calls": [{"name": "/tmp/login"}]})),
    ]:
        (folder / "bad.json").write_text(bad, "utf-8")
        assert cause in call(wards, "import", folder / "bad.json", exits=1)
    assert call(wards, "history") == before
    call(wards, "import", path)
    assert "nothing that it does has changed" in call(wards, "diff")
    assert "no version 7" in call(wards, "rollback", "--to", "7", exits=1)


def test_rollback_keeps_the_business_key(wards, folder):
    call(wards, "export", folder / "task.json")
    document = json.loads((folder / "task.json").read_text("utf-8"))
    (folder / "keyed.json").write_text(json.dumps(document | {"business_key": ["code"]}), "utf-8")
    call(wards, "import", folder / "keyed.json")
    call(wards, "rollback")
    assert json.loads(call(wards, "show", "--json"))["business_key"] == ["code"]
