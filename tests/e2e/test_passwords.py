"""A far desktop's password is tried again only if it is new, or was not the trouble."""

from contextlib import closing
from itertools import count

import pytest
from cable import Cable
from far_servers import keep_password, pin, serve_rdp, serve_vnc
from serving import serving

from demo.waiting import wait_for

pytestmark = pytest.mark.long


def test_a_new_password_reaches_the_server_that_holds_the_link(wards):
    robot = wards.robot
    server, address = serve_vnc(wards.desktop)
    keep_password(robot, address)
    with serving(robot, "--screen", address) as client:
        client.ask("GET", "/screens/0/picture")
        wards.desktop.ask("x11vnc", "-storepasswd", "another", "passwd")
        server.restart()
        look = "doctor", "--screen", address
        wait_for("the refusal", lambda: "did not accept" in robot.call(*look).stdout)
        keep_password(robot, address, "another")
        assert robot.call(*look).returncode == 0
        client.ask("GET", "/screens/0/picture")


def test_a_cut_after_the_logon_is_not_a_wrong_password(wards):
    pieces_before_the_picture = 18  # NLA is over after about 10, and the set-up after 25
    server, _ = serve_rdp(wards.desktop)
    with closing(Cable(f"127.0.0.1:{server.port}")) as cable:
        address = f"rdp://lea@{cable.address}"
        keep_password(wards.robot, address)
        screen = pin(wards, address)
        pieces = count()
        cable.cuts.append(lambda: next(pieces) == pieces_before_the_picture)
        looked = wards.robot.call("doctor", "--screen", screen)
    assert (looked.returncode, cable.cuts) == (0, []), looked.stdout
