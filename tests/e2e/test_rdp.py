"""A task learned at the desktop is replayed through FreeRDP's shadow server, with NLA."""

import pytest
from far_servers import PASSWORD, learn_then_leave, pin, run_through_cuts, serve_rdp


def test_replay_by_scan_codes(wards):
    _, address = serve_rdp(wards.desktop)
    learn_then_leave(wards, address)
    rows = [["Hélène Noël", "a@B#7"]]
    run = wards.robot.call(*wards.run_command(rows), "--screen", pin(wards, address), "--verbose")
    assert run.returncode == 0, run.stderr
    assert wards.saved() == rows
    assert PASSWORD not in run.stdout + run.stderr


@pytest.mark.long
def test_rdp_link_cut_in_mid_row(wards):
    server, address = serve_rdp(wards.desktop)
    learn_then_leave(wards, address)
    run_through_cuts(wards, pin(wards, address), server.restart, server.restart)
