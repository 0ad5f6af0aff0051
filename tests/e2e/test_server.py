"""Who may ask `rpav serve`, its limits, and its description."""

import json
import os
import re
import socket
import subprocess
from pathlib import Path

import pytest
from serving import TOKEN, Client, described_routes, pressing, serving

from demo.desktop import open_desktop
from demo.robot import BUILD, PROGRAM, Robot, interrupt
from demo.waiting import wait_for

ROOT = BUILD.parent
MEGABYTE = 1000 * 1000


@pytest.fixture(scope="module")
def client(output):
    with open_desktop(output / "server") as desktop, serving(Robot.on(desktop)) as client:
        yield client


def test_every_route_is_described():
    table = (ROOT / "src/server/routes.c").read_text().replace("WORKFLOW,", 'WORKFLOW "",')
    table = table.replace('WORKFLOW "', '"/api/workflows/*')
    routes = re.findall(r'\{ "([A-Z]+)",\s+"(\S+)",\s+RV_(\w+)', table)
    assert sorted((*route, role.lower()) for *route, role in routes) == sorted(described_routes())


@pytest.fixture
def own_client(folder):
    with open_desktop(folder) as desktop, serving(Robot.on(desktop)) as client:
        yield client


@pytest.mark.skipif("SCHEMATHESIS" not in os.environ, reason="scripts/test installs it")
def test_answers_fit_the_description(own_client):
    client = own_client
    client.save("invoices", pressing("F2"))
    # An id that names nothing, or a box outside its picture, fits the description and is refused.
    options = "--exclude-checks positive_data_acceptance --max-examples 20 --seed 10"
    run = subprocess.run(
        [os.environ["SCHEMATHESIS"], "run", ROOT / "docs/openapi.yaml", "--checks", "all"]
        + [*options.split(), "--url", f"http://127.0.0.1:{client.port}"]
        + ["--header", f"Authorization: Bearer {TOKEN}", "--suppress-health-check", "all"]
        + ["--phases", "examples,coverage,fuzzing"]
        # A made-up address would be called, and a made-up folder's files moved.
        + [
            "--exclude-name",
            "POST /api/webhook",
            "--exclude-name",
            "POST /api/schedules/{schedule}",
        ],
        cwd=client.robot.log.parent,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-6000:]


@pytest.mark.parametrize("given", [None, "Bearer", f"Bearer {TOKEN}x", f"Basic {TOKEN}"])
def test_every_route_needs_the_token(client, given):
    for method, path, role in described_routes():
        status = client.send(method, path.replace("*", "1"), {}, Authorization=given)[0]
        assert (status == 401) == (role != "anyone"), (method, path)


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "example.org"},
        {"Host": "127.0.0.1.example.org"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_other_sites_are_refused(client, header):
    for method, path in ("GET", "/"), ("POST", "/api/screen-capture"), ("OPTIONS", "/api/jobs"):
        status, headers, _ = client.send(method, path, **header)
        assert status == 403
        assert "Access-Control-Allow-Origin" not in headers


def test_pages_have_a_strict_policy_and_only_loopback_is_served(client):
    status, headers, page = client.send("GET", "/", Authorization=None)
    assert status == 200 and TOKEN.encode() not in page
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    listening = re.findall(rf"(\w+):{client.port:04X} \S+ 0A", Path("/proc/net/tcp").read_text())
    assert listening == ["0100007F"]


@pytest.mark.parametrize(
    "path", ["/../rpav.key", "/api/visual-embedding/..%2Frpav.key", "/api/%ff"]
)
def test_no_path_leads_to_a_file(client, path):
    assert client.send("GET", path)[0] == 404


def begin_request(client, length, token=TOKEN):
    connection = socket.create_connection(("127.0.0.1", client.port), timeout=60)
    connection.sendall(
        f"POST /api/visual-embedding HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n"
        f"Authorization: Bearer {token}\r\n\r\n{{".encode()
    )
    return connection


@pytest.mark.parametrize(("token", "status"), [(TOKEN, b"413"), ("another", b"401")])
def test_a_refusal_does_not_wait_for_the_body(client, token, status):
    with begin_request(client, 5000 * MEGABYTE, token) as connection:
        assert connection.recv(100).split()[1] == status


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b" " * 2 * MEGABYTE, 413, "1 MB"),
        ([b" " * MEGABYTE] * 2, 413, "1 MB"),
        (b"[" * 100_000, 400, "deep"),
        (b'{"a":' * 30 + b"1" + b"}" * 30, 400, "deep"),
        (b"{", 400, "not JSON"),
        (b"[]", 400, "object"),
    ],
    ids=["large", "chunked", "endless", "deep", "cut", "list"],
)
def test_bad_body(client, body, status, cause):
    assert cause in client.ask("POST", "/screen-capture", body, status)["error"]


def test_slow_and_vanishing_clients_hold_nobody_up(client):
    stalled = [begin_request(client, 1000) for _ in range(60)]
    for _ in range(20):
        with begin_request(client, 2) as hasty:
            hasty.sendall(b"}")
    assert client.ask("POST", "/screen-capture")["screenshot"]
    for connection in stalled:
        connection.close()
    assert client.ask("GET", "/workflows")


@pytest.mark.parametrize("name", ["--help", "a/b", "é %41 $(x)"])
def test_a_name_stays_a_name(client, name):
    client.save(name, pressing("F2"))
    assert name in [each["name"] for each in client.ask("GET", "/workflows")["workflows"]]
    route = "/workflows/" + "".join(f"%{byte:02x}" for byte in name.encode())
    job = client.follow(
        client.ask("POST", f"{route}/tests", {"version": 1, "step": 2, "manner": "one_step"})
    )
    assert "1 step(s)" in job["job"]["problem"]


def test_a_recording_ends_with_a_server_that_is_killed(own_client):
    client = own_client
    client.follow(client.ask("POST", "/workflows/task/recordings"), "going")
    client.ask("POST", "/workflows/other/recordings", status=409)
    tasks = Path(f"/proc/{client.process.pid}/task")
    [recorder] = " ".join(each.read_text() for each in tasks.glob("*/children")).split()
    client.process.kill()
    client.process.wait()
    wait_for("the recorder to end", lambda: not Path(f"/proc/{recorder}/cwd").exists())


def test_plain_rpav_opens_the_builder_once(folder):
    with open_desktop(folder) as desktop:
        desktop.write("bin/xdg-open", '#!/bin/sh\necho "$1" >>"$HOME/opened"\n')
        (desktop.home / "bin/xdg-open").chmod(0o700)
        robot = Robot.on(desktop)
        robot.environment["PATH"] = f"{desktop.home}/bin:/usr/bin"
        opened = desktop.home / "opened"
        opened.touch()
        first = desktop.start(str(PROGRAM), environment=robot.environment)
        page = Path(wait_for("the browser", opened.read_text).strip())
        assert robot.call().returncode == 0
        wait_for("the browser again", lambda: opened.read_text().split() == [str(page)] * 2)
        assert page.stat().st_mode & 0o077 == 0
        port, token = re.search(r":(\d+)/#token=(\w+)", page.read_text()).groups()
        _, _, answer = Client(robot, first, port).send(
            "GET", "/api/screens", Authorization=f"Bearer {token}"
        )
        assert json.loads(answer)["screens"][0]["is_the_browsers"]
        assert interrupt(first) == 0
