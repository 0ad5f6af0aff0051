"""Who `rpav serve` lets in as an agent, and what it does with what they say."""

import base64
import io
import json
import random
import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import scripted_agent as wire
import websocket
from PIL import Image
from scripted_agent import Line, LineCutError, connect, invite, pair
from serving import serving

from demo.waiting import wait_for


@pytest.fixture
def client(robot):
    with serving(robot) as client:
        yield client


def statuses(robot):
    listed = map(json.loads, robot.call("agent", "list", "--json").stdout.splitlines())
    return {agent["name"]: agent["status"] for agent in listed}


def try_code(address, code):
    line = Line(address)
    line.say(wire.PAIR, 1, tail=code.replace("-", "").encode())
    return line


def test_no_port_is_open_until_an_agent_is_invited(client):
    assert "address" not in client.ask("GET", "/agents")
    client.ask("POST", "/agents", {"name": "a"})
    assert client.ask("GET", "/agents")["address"].startswith("127.0.0.1:")


def test_a_code_proves_the_server_and_works_once(robot, client):
    address, code = invite(robot, " Billing-2 ")
    assert statuses(robot) == {"billing-2": "unpaired"}
    assert Line(address).fits(code)
    assert try_code(address, "0" * 16).hear_number(wire.REFUSED) == wire.BAD_CODE
    secret = try_code(address, code).hear(wire.PAIRED)
    assert try_code(address, code).hear_number(wire.REFUSED) == wire.BAD_CODE
    assert statuses(robot) == {"billing-2": "offline"}
    line = Line(address).greet(secret)
    assert line.hear(wire.WELCOME) == b"billing-2"
    assert statuses(robot) == {"billing-2": "ok"}
    audit = robot.call("audit").stdout
    assert "agent invited" in audit
    assert "agent paired" in audit
    kept = b"".join(file.read_bytes() for file in robot.data.iterdir() if file.is_file())
    assert secret not in kept + robot.log.read_bytes()
    assert b"PRIVATE KEY" not in kept


@pytest.mark.parametrize("name", ["", "poste 2", "é", "a/b", ".a", "a" * 64])
def test_a_bad_name_is_refused(robot, name):
    done = robot.call("agent", "pair", "--", name)
    assert (done.returncode, "no space" in done.stderr) == (1, True)


def test_the_heartbeat_tells_the_status(robot, client):
    line = connect(*pair(robot, "a"))
    for line.status, name in [(1, "frozen_suspected"), (2, "locked"), (0, "ok")]:
        line.hear(wire.PING)
        wait_for(name, lambda name=name: statuses(robot) == {"a": name})
    line.socket.shutdown()
    wait_for("the cut to show", lambda: statuses(robot) == {"a": "offline"})


def test_a_revoked_agent_is_cut_off_for_good(robot, client):
    address, secret = pair(robot, "a")
    line, other = connect(address, secret), connect(*pair(robot, "b"))
    assert robot.call("agent", "revoke", "A").returncode == 0
    with pytest.raises(LineCutError):
        line.hear()
    assert Line(address).greet(secret).hear_number(wire.REFUSED) == wire.STRANGER
    other.hear(wire.PING)
    assert statuses(robot) == {"b": "ok"}
    assert "No agent of that name" in robot.call("see", "--screen", "agent://a").stderr
    assert robot.call("agent", "revoke", "a").returncode == 1


def test_pairing_a_name_again_replaces_its_agent(robot, client):
    address, former = pair(robot, "a")
    line = connect(address, former)
    _, code = invite(robot, "a")
    line.hear(wire.PING)
    secret = try_code(address, code).hear(wire.PAIRED)
    with pytest.raises(LineCutError):
        line.hear()
    assert Line(address).greet(former).hear_number(wire.REFUSED) == wire.STRANGER
    connect(address, secret)


def test_a_pairing_outlasts_the_server_and_the_key(robot):
    with serving(robot):
        _, code = invite(robot, "b")
        _, secret = pair(robot, "a")
        assert robot.call("key", "change").returncode == 0
    with serving(robot) as client:
        assert connect(client.ask("GET", "/agents")["address"], secret).fits(code)


def test_another_version_is_told_so(robot, client):
    address, secret = pair(robot, "a")
    assert Line(address).greet(secret, version=2).hear_number(wire.REFUSED) == wire.OLD_VERSION


def test_a_port_that_is_taken_is_told(robot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with serving(robot, f"--agents=127.0.0.1:{port}") as client:
            assert "--agents" in robot.call("agent", "pair", "a").stderr
            taken.close()
            wait_for("the port", lambda: "address" in client.ask("GET", "/agents"))
    assert robot.call("serve", "--port=0", "--agents=here").returncode == 2


def test_a_stranger_may_only_greet(robot, client):
    address, _ = pair(robot, "a")
    line = Line(address)
    line.say(wire.RECORD, tail=b"task")
    with pytest.raises(LineCutError):
        line.hear()
    assert client.ask("GET", "/jobs")["jobs"] == []

    def never_end_a_message():
        line = Line(address)
        for kind in [websocket.ABNF.OPCODE_BINARY] + [websocket.ABNF.OPCODE_CONT] * 5000:
            line.socket.send_frame(websocket.ABNF.create_frame(bytes(60_000), kind, fin=0))

    with pytest.raises((OSError, websocket.WebSocketException)):
        never_end_a_message()


def test_idle_strangers_do_not_keep_an_agent_out(robot, client):
    address, secret = pair(robot, "a")
    host, port = address.split(":")
    idle = [socket.create_connection((host, int(port)), timeout=30) for _ in range(40)]
    connect(address, secret)
    assert idle[0].recv(1) == b""


def test_damaged_messages_cut_only_their_own_line(robot, client):
    address, secret = pair(robot, "a")
    chance = random.Random(11)
    edges = [0, 1, -1, 200, 16384, 2**31 - 1, -(2**31)]
    for _ in range(150):
        line = connect(address, secret)
        with suppress(OSError, websocket.WebSocketException):
            for _ in range(5):
                numbers = chance.choices(edges, k=chance.randrange(7))
                tail = chance.randbytes(chance.choice([0, 0, 3, 16]))
                line.say(chance.choice([*range(wire.RECORD), 255]), *numbers, tail=tail)
    connect(address, secret).hear(wire.PING)


def test_the_builder_sees_and_drives_a_desktop_left_of_zero(robot, client):
    line = connect(*pair(robot, "a"))
    [_, screen] = client.ask("GET", "/screens")["screens"]
    assert (screen["name"], screen["agent_status"]) == ("agent://a", "ok")
    assert line.hear_number(wire.WANT) == 0
    with ThreadPoolExecutor() as pool:
        looked = pool.submit(client.ask, "GET", "/screens/1/picture")
        line.await_want(wire.PICTURES)
        line.show(Image.new("RGB", (640, 300), "red"), -640, -100)
        shown = Image.open(io.BytesIO(base64.b64decode(looked.result()["screenshot"])))
        assert (shown.size, shown.getpixel((600, 290))) == ((640, 300), (254, 0, 0))
        moved = pool.submit(
            client.ask, "POST", "/screens/1/input", {"kind": "move", "x": 40, "y": 30}
        )
        number, _, *stroke = struct.unpack("<5i", line.hear(wire.ACT))
        line.say(wire.ACK, number, 0, 0)
        assert (moved.result()["success"], stroke) == (True, [0, -600, -70])


def test_the_tray_starts_a_recording(robot, client):
    line = connect(*pair(robot, "a"))
    line.say(wire.RECORD, tail=" Actes d'été ".encode())
    line.await_want(wire.PICTURES)
    line.show(Image.new("RGB", (640, 300), "white"))
    line.await_want(wire.RECORDING | wire.EVENTS)
    [job] = client.ask("GET", "/jobs")["jobs"]
    assert (job["kind"], job["workflow"]) == ("recording", "Actes d'été")
    line.say(wire.RECORD, tail=b"another")
    assert b"screen" in line.hear(wire.NOTICE)
