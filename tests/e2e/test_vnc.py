"""A task learned at the desktop is replayed through x11vnc."""

import subprocess

import pytest
from far_servers import PASSWORD, learn_then_leave, run_through_cuts, serve_vnc

from demo.robot import BUILD


@pytest.mark.long
def test_replay_on_another_layout_under_caps_lock(wards):
    _, address = serve_vnc(wards.desktop)
    learn_then_leave(wards, address)
    wards.desktop.ask("setxkbmap", "us")
    wards.hand.press("Caps_Lock")
    rows = [["Élodie Noël", "a@B#7"]]
    run = wards.robot.call(*wards.run_command(rows), "--screen", address, "--verbose")
    assert run.returncode == 0, run.stderr
    assert wards.saved() == rows
    assert PASSWORD not in run.stdout + run.stderr


@pytest.mark.long
def test_view_only_session_does_nothing_and_says_so(wards):
    _, address = serve_vnc(wards.desktop, "-viewonly")
    learn_then_leave(wards, address)
    command = wards.run_command([["Fabre", "cd34"], ["Dumas", "ef56"]])
    limits = "--freeze-after", "3", "--give-up-after", "10"
    run = wards.robot.call(*command, "--screen", address, *limits)
    assert run.returncode == 3
    assert "The connection may be view-only" in run.stdout
    assert wards.robot.statuses() == {1: "failed", 2: "skipped"}
    assert wards.saved() == []


@pytest.mark.long
def test_vnc_link_cut_in_mid_row(wards):
    server, address = serve_vnc(wards.desktop)
    learn_then_leave(wards, address)
    run_through_cuts(wards, address, server.restart, server.restart)


@pytest.mark.long
def test_run_takes_over_the_link_of_a_killed_process(wards):
    _, address = serve_vnc(wards.desktop)
    learn_then_leave(wards, address)
    with wards.robot.recording("other", "--screen", address) as holder:
        run_through_cuts(wards, address, holder.kill)


@pytest.mark.long
@pytest.mark.parametrize("program", ["tests/screen/test_far", "tests/screen/test_trust"])
def test_slow_cases_of_the_screens(program):
    subprocess.run(["ninja", "-C", BUILD, program], check=True)
    subprocess.run([BUILD / program, "-m", "slow"], check=True)
