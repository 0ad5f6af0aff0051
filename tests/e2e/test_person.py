"""A person stops, pauses and reviews a run; an application freezes. On a small GTK window."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from calls import printed
from observer import Observer

from demo.robot import PROGRAM
from demo.waiting import PATIENCE_SECONDS, wait_for

NAMES = ["Joly", "Klein", "Morel", "Petit"]
ROWS = [[NAMES[number % 4], f"c{4000 + 7 * number}"] for number in range(260)]
FEW_ROWS = ROWS[:4]
REFUSED = ["Fabre", "zz47"]


@pytest.fixture(scope="module")
def observer(module_wards):
    return Observer(module_wards.desktop)


@pytest.fixture
def wards(taught_wards, observer):
    observer.forget()
    return taught_wards


def start(wards, rows, *options):
    return wards.robot.started(*wards.run_command(rows), *options)


def await_first_row(wards, run):
    wait_for("a row", lambda: run.poll() is not None or wards.robot.statuses())


def await_words(wards, words):
    wait_for(words, lambda: words in wards.robot.log.read_text())


def assert_report_is_true(wards):
    saved = wards.saved()
    for number, status in wards.robot.statuses().items():
        times = {"done": [1], "uncertain": [0, 1]}.get(status, [0])
        assert saved.count(ROWS[number - 1]) in times, status
    assert [record for record in saved if record not in ROWS] == []


def touch_the_mouse(wards):
    for x in range(5, 200, 20):
        wards.desktop.ask("xdotool", "mousemove", str(x), "5", "sleep", "0.02")


def held_keys(wards):
    state = wards.desktop.ask("xinput", "query-state", "Virtual core XTEST keyboard")
    return [line for line in state.splitlines() if line.endswith("=down")]


@pytest.mark.parametrize("way", ["command", "hot-key"])
def test_stop(wards, way):
    with start(wards, ROWS[:20]) as run:
        await_first_row(wards, run)
        if way == "command":
            assert printed(wards.robot, "stop") == "Stopped.\n"
        else:
            touch_the_mouse(wards)
            await_words(wards, "paused")
            wards.desktop.ask("xdotool", "key", "ctrl+shift+F12")
        assert run.wait(PATIENCE_SECONDS) == 3
    assert wards.robot.statuses()[20] == "skipped"
    assert held_keys(wards) == []
    assert_report_is_true(wards)
    refused = wards.robot.call("stop")
    assert (refused.returncode, "No run" in refused.stderr) == (1, True)


@pytest.mark.parametrize("way", ["command", "mouse"])
def test_pause_and_resume(wards, observer, way):
    with start(wards, FEW_ROWS) as run:
        await_first_row(wards, run)
        if way == "command":
            printed(wards.robot, "pause")
        else:
            touch_the_mouse(wards)
        await_words(wards, "paused")
        wards.window.wait_until_idle()
        keys = observer.keys_so_far()
        second = wards.robot.call(*wards.run_command(FEW_ROWS))
        assert (second.returncode, "Another rpav run" in second.stderr) == (1, True)
        assert observer.keys_so_far() == keys
        printed(wards.robot, "resume")
        assert run.wait(PATIENCE_SECONDS) == 0
    assert wards.saved() == FEW_ROWS


@pytest.mark.long
def test_freeze_is_logged_and_outlasted(wards, observer, folder):
    wards.restart("freezing_form")
    log = wards.robot.data / "freeze_events.jsonl"
    restarted = folder / "viewer restarted"
    limits = ("--heartbeat", "1", "--freeze-after", "3", "--restart-viewer", f"touch '{restarted}'")
    with start(wards, ROWS[:2], *limits) as run:
        await_words(wards, "rpav resume --restart-viewer")
        keys = observer.keys_so_far()
        wait_for("the viewer's command", restarted.exists)
        assert observer.keys_so_far() == keys
        wards.window.process.send_signal(signal.SIGCONT)
        assert run.wait(PATIENCE_SECONDS) == 0
    assert wards.saved() == ROWS[:2]
    events = [json.loads(line)["event"] for line in log.read_text().splitlines()]
    assert events == ["frozen_suspected", "still_frozen", "viewer_restarted", "resumed"]
    assert [value for row in ROWS for value in row if value in log.read_text()] == []


def test_review_settles_and_retries(wards, folder):
    def listed():
        return json.loads(printed(wards.robot, "review", "task", "--json"))["rows"]

    assert wards.run(REFUSED, ROWS[0]) == ["uncertain", "done"]
    [row] = listed()
    assert (row["status"], row["lines"]) == ("uncertain", [{"name": "Fabre", "code": "zz47"}])
    assert "A message came up" in printed(
        wards.robot, "review", "task", "--screenshots", folder / "shots"
    )
    assert (folder / "shots" / f"{row['id']}.png").read_bytes().startswith(b"\x89PNG")
    for option, which in ("--drop", row["id"]), ("--saved", "00000000"), ("--saved", ""):
        refused = wards.robot.call("review", "task", option, which)
        assert (refused.returncode, "Nothing was changed" in refused.stderr) == (1, True)

    wards.restart("open_form")
    printed(wards.robot, "review", "task", "--retry", row["id"], "--unattended")
    assert (wards.saved(), listed()) == ([REFUSED], [])
    assert "2 of those done had been entered before" in printed(
        wards.robot, *wards.run_command([ROWS[1], ROWS[0], REFUSED])
    )
    assert wards.saved() == [REFUSED, ROWS[1]]


@pytest.mark.long
def test_review_asks_on_a_terminal(wards):
    def answer(keys):
        keyboard, terminal = os.openpty()
        os.write(keyboard, keys)
        subprocess.run(
            [PROGRAM, "review", "task"],
            env=wards.robot.environment,
            stdin=terminal,
            stdout=terminal,
            timeout=PATIENCE_SECONDS,
            check=True,
        )
        os.close(terminal)
        os.close(keyboard)
        return len(json.loads(printed(wards.robot, "review", "task", "--json"))["rows"])

    assert wards.run(REFUSED) == ["uncertain"]
    assert [answer(keys) for keys in (b"\n", b"d\n", b"save\n", b"S\n")] == [1, 1, 1, 0]
    assert (wards.run(REFUSED), wards.saved()) == (["done"], [])


def test_heal_is_offered_as_a_version(wards):
    wards.restart("renamed_form")
    assert wards.run(ROWS[0]) == ["done"]
    assert 'it is now called "Sauvegarder"' in printed(wards.robot, "review", "task")
    accepted = printed(wards.robot, "review", "task", "--accept")
    assert ("version 2" in accepted, 'Click "Sauvegarder"' in accepted) == (True, True)
    assert wards.run(ROWS[1]) == ["done"]
    assert "heals" not in wards.robot.reported()[-1]
    assert wards.robot.call("review", "task", "--accept").returncode == 1


def test_report_that_cannot_be_written_stops_the_run(wards):
    command = wards.run_command(ROWS)
    done = wards.robot.call(*command, "--report", "/dev/full")
    assert (done.returncode, "No space left" in done.stderr) == (1, True)
    assert len(wards.saved()) <= 1


@pytest.mark.long
def test_long_batch_stays_level(wards):
    def footprint(run):
        folder = Path("/proc", str(run.pid))
        return int((folder / "statm").read_text().split()[1]), len(list((folder / "fd").iterdir()))

    samples = []
    with start(wards, ROWS) as run:
        for reported in range(10, len(ROWS), 10):
            wait_for("ten rows", lambda least=reported: len(wards.robot.statuses()) >= least)
            samples.append(footprint(run))
        assert run.wait(PATIENCE_SECONDS) == 0
    assert wards.saved() == ROWS
    first, last = samples[:5], samples[-5:]
    assert min(pages for pages, _ in last) <= 1.1 * max(pages for pages, _ in first)
    assert min(files for _, files in last) <= max(files for _, files in first)
