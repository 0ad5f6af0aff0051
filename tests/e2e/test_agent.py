"""A task is recorded and replayed through the real rpav-agent.exe, under Wine."""

import base64
import hashlib
import re
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from scripted_agent import invite
from serving import serving
from windows_desk import AGENT, SCREEN, open_windows

from demo.desktop import open_desktop
from demo.robot import BUILD
from demo.waiting import wait_for

WEBSOCKET_SALT = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
WEBSOCKET_CLOSE = b"\x88"
ROWS = [["Fabre", "cd34"], ["Dumas", "ef56"], ["Leroy", "gh78"]]


@pytest.fixture(scope="module")
def taught(output):
    """The primary monitor is the right one, so the form is shown left of zero."""
    with open_desktop(output / "agent") as desktop:
        desktop.ask("xrandr", "--setmonitor", "*right", "640/160x700/175+800+0", "screen")
        desktop.ask("xrandr", "--setmonitor", "left", "800/200x800/200+0+100", "none")
        with open_windows(desktop) as wards:
            wards.start_agent()
            wards.steps = wards.learn_form(("René Lefèvre", "ab12"))
            yield wards


@pytest.fixture
def windows(taught):
    taught.restart()
    taught.screen = SCREEN
    taught.robot.report.unlink(missing_ok=True)
    return taught


def test_the_builder_offers_that_program(windows):
    status, _, program = windows.client.send("GET", "/api/rpav-agent.exe")
    assert (status, program) == (200, (BUILD / "rpav-agent.exe").read_bytes())
    assert len(program) < 2_000_000


def test_self_test(windows):
    done = windows.wine(AGENT, "--self-test")
    assert done.returncode == 0, done.stdout
    assert "GDI" in done.stdout


def test_replay_through_cuts(windows):
    assert "Type {name}" in windows.steps
    rows = [["Élodie Roux", "a@b7"], ["Dumas", "cd34"], ["Lefèvre", "ef56"]]
    typed = sum(map(len, rows[0])) + len(rows[0])
    windows.cable.cuts += [
        lambda: windows.keys.stat().st_size > typed,
        lambda: windows.file.read_text().count("\n") == len(rows),
    ]
    assert windows.run(*rows) == ["done"] * len(rows)
    assert windows.saved() == rows
    assert windows.cable.cuts == []


def rows_of(tag):
    """A row that was entered once is never entered again."""
    return [[name, f"{tag}{code}"] for name, code in ROWS]


def test_monitors_come_in_physical_pixels(windows):
    with serving(windows.robot, "--screen", SCREEN) as second:
        [screen] = second.ask("GET", "/screens")["screens"]
    assert screen["monitors"] == [[800, 0, 640, 700], [0, 100, 800, 800]]


def test_the_hot_key_stops_a_run(windows):
    with windows.robot.started(*windows.run_command(rows_of("h"))) as run:
        wait_for("a key", lambda: windows.keys.stat().st_size > 0)
        windows.desktop.ask("xdotool", "key", "ctrl+shift+F12")
        assert run.wait(60) == 3
    statuses = list(windows.robot.statuses().values())
    assert statuses[-1] == "skipped"
    assert len(windows.saved()) <= statuses.count("done") + statuses.count("uncertain")


def test_a_row_that_the_clerk_saves_in_a_cut_is_not_entered_again(windows):
    row = ["Fabre", "cut34"]

    def unplug():
        if windows.keys.stat().st_size > len(row[0]):
            windows.cable.is_plugged.clear()
        return not windows.cable.is_plugged.is_set()

    windows.cable.cuts.append(unplug)
    with windows.robot.started(*windows.run_command([row]), "--resume-after", "1") as run:
        wait_for("the cut", lambda: not windows.cable.cuts)
        windows.window.wait_until_idle()
        windows.hand.click(185, 197)
        windows.cable.is_plugged.set()
        assert run.wait(120) == 3
    assert (windows.robot.statuses(), windows.saved()) == ({1: "uncertain"}, [row])


def overhear(door, context):
    """Plays the server up to the WebSocket's opening, and returns the first byte that follows."""
    with context.wrap_socket(door.accept()[0], server_side=True) as peer:
        request = b""
        while not request.endswith(b"\r\n\r\n"):
            request += peer.recv(1)
        key = re.search(rb"Sec-WebSocket-Key: (\S+)", request)[1]
        accept = base64.b64encode(hashlib.sha1(key + WEBSOCKET_SALT).digest())
        peer.sendall(
            b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Accept: %s\r\n\r\n" % accept
        )
        with suppress(ConnectionError, ssl.SSLError):
            return peer.recv(1)
        return b""


def test_another_server_gets_neither_secret_nor_code(windows):
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=rpav -out cert -keyout key"
    windows.desktop.ask(*request.split())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(windows.desktop.home / "cert", windows.desktop.home / "key")
    own, code = invite(windows.robot, "desk")
    pairing = AGENT, "--pair", windows.cable.address, code
    with socket.create_server(("127.0.0.1", 0)) as door, ThreadPoolExecutor() as pool:
        door.settimeout(60)
        windows.cable.lead_to(f"127.0.0.1:{door.getsockname()[1]}")
        windows.cable.cuts.append(lambda: True)
        heard = [overhear(door, context)]
        refused = pool.submit(windows.wine, *pairing)
        heard.append(overhear(door, context))
    windows.cable.lead_to(own)
    assert windows.wine(*pairing).returncode == 0
    wait_for("the agent to connect", lambda: windows.status() == "ok")
    assert refused.result().returncode == 1
    assert set(heard) <= {b"", WEBSOCKET_CLOSE}


@pytest.mark.long
def test_scan_codes(windows):
    windows.screen = f"{SCREEN}?keys=scancodes"
    rows = [["Hélène Roy", "Ab-12"]]
    assert windows.run(*rows) == ["done"]
    assert windows.saved() == rows


@pytest.mark.long
def test_the_local_picture_stands_in_for_an_agent_that_died(windows):
    windows.screen = f"{SCREEN}|x11:{windows.display}?region=50,150,700,600"
    rows = rows_of("v")
    with windows.robot.started(*windows.run_command(rows)) as run:
        wait_for("the second row", lambda: windows.keys.stat().st_size > len("".join(rows[0])) + 3)
        windows.agent.kill()
        code = run.wait(300)
    windows.start_agent()
    assert (code, windows.saved()) == (0, rows)
    assert "other way" in windows.robot.report.read_text()


@pytest.mark.long
def test_another_server_takes_over_in_mid_row(windows):
    """The last test, as it leaves no server."""
    rows = rows_of("s")
    with (
        serving(windows.robot) as second,
        windows.robot.started(*windows.run_command(rows)) as run,
    ):
        wait_for("the second row", lambda: windows.keys.stat().st_size > len("".join(rows[0])) + 3)
        windows.client.process.kill()
        windows.client.process.wait()
        address = wait_for("the takeover", lambda: second.ask("GET", "/agents").get("address"))
        windows.cable.lead_to(address)
        assert (run.wait(300), windows.saved()) == (0, rows)
