"""A task is shown through the builder's live view of a part of a VNC desktop, then replayed."""

import pytest
from far_servers import keep_password, serve_vnc
from serving import serving

LEFT, TOP = 200, 100


@pytest.mark.long
def test_recording_through_the_live_view(wards):
    _, address = serve_vnc(wards.desktop)
    wards.restart()
    wards.window.place(LEFT + 20, TOP + 20, 800, 500)
    wards.screen = f"{address}?region={LEFT},{TOP},900,600"
    robot = wards.robot
    del robot.environment["DISPLAY"]
    keep_password(robot, address)
    x, y = wards.locate(0, 0)
    left, top = x - LEFT, y - TOP

    with serving(robot, "--screen", wards.screen) as client:

        def send(kind, **details):
            client.ask("POST", "/screens/0/input", {"kind": kind, **details})
            wards.window.wait_until_idle()

        job = client.follow(client.ask("POST", "/workflows/task/recordings"), "going")
        for y, text in [(77, "Benoît"), (127, "ab12"), (197, "")]:
            send("move", x=left + 185, y=top + y)
            send("click", x=left + 185, y=top + y)
            send("type", text=text)
        client.ask("POST", f"/jobs/{job['job']['id']}/orders", {"order": "stop"})
        assert "problem" not in client.follow(job)["job"]
        shown = wards.sheet([{"name": "Benoît", "code": "ab12"}])
        assert robot.call("build", "task", "--data", shown).returncode == 0
        assert wards.run(["Fabre", "cd34"]) == ["done"]
    assert wards.saved() == [["Benoît", "ab12"], ["Fabre", "cd34"]]
