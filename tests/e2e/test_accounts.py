"""Roles, sessions and tokens; TLS; and what the server tells its operators."""

import http.client
import json
import re
import socket
import sqlite3
import ssl
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from calls import audited
from postgres import open_cluster
from serving import TOKEN, Client, described_routes, pressing, serving

from demo.desktop import open_desktop
from demo.robot import Robot
from demo.waiting import wait_for

ROLES = ["anyone", "viewer", "operator", "author", "administrator"]
PASSWORD = "très long et secret"


def account(robot, *arguments, typed=f"{PASSWORD}\n"):
    return robot.call("account", *arguments, typed=typed)


@pytest.fixture
def client(robot):
    assert account(robot, "add", "head").returncode == 0
    with serving(robot) as client:
        yield client


def bearing(token):
    return {"Authorization": token and f"Bearer {token}"}


def sign_in(client, name, password=PASSWORD, status=200):
    body = {"name": name, "password": password}
    answer = client.ask("POST", "/sign-in", body, status, **bearing(None))
    return bearing(answer["token"]) if status == 200 else answer["error"]


def token_for(client, role):
    return bearing(client.ask("POST", "/tokens", {"name": role, "role": role})["token"])


def logged(robot):
    return [json.loads(line) for line in robot.log.read_text().splitlines() if line[:1] == "{"]


def test_every_route_against_every_role(client):
    holders = {role: token_for(client, role) for role in ROLES[1:]} | {"anyone": bearing(None)}
    for method, path, least in described_routes():
        for role, header in holders.items():
            # A body that is no JSON is refused after the role, and before anything is done.
            body = b"[" if method == "POST" else None
            status = client.send(method, path.replace("*", "1"), body, **header)[0]
            if ROLES.index(role) >= ROLES.index(least):
                assert status not in (401, 403, 405), (role, method, path)
            else:
                assert status == (401 if role == "anyone" else 403), (role, method, path)


def test_what_ends_a_session(client):
    client.ask("POST", "/accounts", {"name": " Desk ", "role": "operator", "password": PASSWORD})
    first, second = sign_in(client, "desk"), sign_in(client, "DESK", "tre\u0300s long et secret")
    client.ask("DELETE", "/session", **first)
    client.ask("GET", "/session", status=401, **first)
    forged = second["Authorization"].replace("desk:", "head:")
    client.ask("GET", "/session", status=401, Authorization=forged)

    change = {"password": "not the right one", "new_password": PASSWORD * 2}
    client.ask("POST", "/session/password", change, 403, **second)
    changed = client.ask("POST", "/session/password", change | {"password": PASSWORD}, **second)
    third = bearing(changed["token"])
    client.ask("GET", "/session", status=401, **second)
    assert client.ask("GET", "/session", **third)["role"] == "operator"

    assert account(client.robot, "role", "desk", "--role=viewer").returncode == 0
    client.ask("GET", "/session", status=401, **third)
    fourth = sign_in(client, "desk", PASSWORD * 2)
    client.ask("DELETE", "/accounts/desk")
    client.ask("POST", "/accounts", {"name": "desk", "role": "author", "password": PASSWORD})
    client.ask("GET", "/session", status=401, **fourth)


def test_a_request_that_is_held_back_does_not_outlive_its_token(client):
    header = token_for(client, "administrator")

    def slowly():
        yield b'{"name": "back-door",'
        client.ask("DELETE", "/tokens/administrator")
        time.sleep(1.5)
        yield b'"role": "administrator"}'

    client.ask("POST", "/tokens", slowly(), 401, **header)
    assert client.ask("GET", "/accounts")["tokens"] == []


def test_guessing_is_slowed_alike_for_every_name(client):
    told = [
        [sign_in(client, name, "wrong", 401) for _ in range(5)] for name in ("head", "no-such-name")
    ]
    assert told[0] == told[1]
    for name in "head", "no-such-name":
        status, headers, _ = client.send(
            "POST", "/api/sign-in", {"name": name, "password": PASSWORD}
        )
        assert status == 429 and 0 < int(headers["Retry-After"]) <= 180
    refusals = [each for each in audited(client.robot) if each["event"] == "sign-in refused"]
    assert [each["account"] for each in refusals] == ["head"] * 5 + [None] * 5
    client.ask("POST", "/sign-in", b" " * 20_000, 413)


def test_the_command(robot):
    for arguments, typed, code, words in [
        (["add", "head", "--role=viewer"], PASSWORD, 1, "no administrator"),
        (["add", "head"], "short\n", 1, "12 characters"),
        (["add", "hélène"], PASSWORD, 1, "without accents"),
        (["add", "head"], f"\ufeff{PASSWORD}\r\n", 0, ""),
        (["add", "desk"], PASSWORD, 2, "--role"),
        (["add", "HEAD", "--role=viewer"], PASSWORD, 1, "exists already"),
        (["role", "head", "--role=author"], "", 1, "no administrator"),
        (["remove", "head"], "", 1, "no administrator"),
        (["revoke", "head"], "", 1, "no token"),
    ]:
        done = account(robot, *arguments, typed=typed)
        assert done.returncode == code and words in done.stderr, arguments
    token = account(robot, "token", "bot", "--role=viewer").stdout.strip()
    listed = account(robot, "list").stdout.split()
    assert listed == ["account", "head", "administrator", "token", "bot", "viewer"]
    with serving(robot) as client:
        sign_in(client, "head")
        assert client.ask("GET", "/session", **bearing(token))["name"] == "token:bot"
        assert account(robot, "revoke", "bot").returncode == 0
        client.ask("GET", "/session", status=401, **bearing(token))


def test_the_first_account_ends_a_token_that_was_made_up(robot):
    with robot.ready("serve", "--port=0", "--agents=127.0.0.1:0") as process:
        printed = robot.output_of("serve").read_text()
        page = Path(re.search(r"open (\S+) in", printed)[1]).read_text()
        port, token = re.search(r":(\d+)/#token=(\w+)", page).groups()
        client = Client(robot, process, port)
        first = {"name": "head", "role": "administrator", "password": PASSWORD}
        client.ask("POST", "/accounts", first, **bearing(token))
        client.ask("GET", "/accounts", status=401, **bearing(token))
        process.terminate()
        process.wait()


def test_the_audit_log_and_the_history_name_who_acted(client):
    head, viewer = sign_in(client, "head"), token_for(client, "viewer")
    client.ask("POST", "/workflows/w/versions", {"document": pressing("F2"), "after": 0}, **head)
    assert client.ask("GET", "/workflows/w")["versions"][0]["user"] == "head"
    for _ in range(3):
        client.ask("GET", "/jobs", status=403, **viewer)
    named = [(each["user"], each["event"]) for each in audited(client.robot) if "login" in each]
    assert named == [("head", "signed in"), ("head", "edit"), ("token:viewer", "refused")]


def test_a_job_acts_for_whoever_started_it_then_for_whoever_answered(folder):
    with open_desktop(folder) as desktop, serving(Robot.on(desktop)) as client:
        author, operator = token_for(client, "author"), token_for(client, "operator")
        client.save("w", pressing("F2"))
        test = {"version": 1, "manner": "step_by_step"}
        started = client.ask("POST", "/workflows/w/tests", test, **author)
        job = f"/jobs/{started['job']['id']}"
        question = wait_for("a question", lambda: client.ask("GET", job)["job"].get("question"))
        answer = {"order": "yes", "question": question["number"]}
        client.ask("POST", f"{job}/orders", answer, **operator)
        client.follow(started)
        users = {each["event"]: each["user"] for each in audited(client.robot)}
        assert users["run began"] == "token:author"
        assert users["order"] == users["row"] == "token:operator"


def test_health_fails_with_the_store_and_tells_only_the_log_why(client):
    assert client.send("GET", "/healthz", **bearing(None))[::2] == (200, b'{"success":true}')
    database = client.robot.data / "rpav.db"
    database.rename(database.with_name("aside"))
    status, _, body = client.send("GET", "/healthz", **bearing(None))
    assert status == 503 and str(client.robot.data).encode() not in body
    assert "database is missing" in logged(client.robot)[-1]["cause"]
    client.ask("GET", "/jobs")


def test_on_postgresql_and_without_it(robot):
    with open_cluster(fsync="off") as cluster:
        robot.environment["RPAV_DATABASE"] = cluster.url
        assert account(robot, "add", "head").returncode == 0
        with serving(robot) as client:
            head = sign_in(client, "head")
            client.save("w", pressing("F2"))
            cluster.sql(
                "INSERT INTO outcomes (workflow_id, created, status, ms, heals, freezes)"
                " SELECT id, unixepoch(), 'done', 1500, 0, 0 FROM workflows"
            )
            metrics = client.send("GET", "/metrics", **head)[2]
            assert b'rpav_row_seconds_sum{workflow="w"} 1.5\n' in metrics
            cluster.stop()
            for path in "/healthz", "/api/jobs":
                status, _, body = client.send("GET", path, **head)
                assert status == 503 and b"127.0.0.1" not in body
                assert "127.0.0.1" in logged(robot)[-1]["cause"]
            cluster.start()
            client.ask("GET", "/jobs", **head)


def test_metrics_and_logs(client):
    client.save('a"b\\c', pressing("F2"))
    with closing(sqlite3.connect(client.robot.data / "rpav.db")) as database, database:
        database.executemany(
            "INSERT INTO outcomes (workflow_id, created, status, ms, heals, freezes)"
            " SELECT id, unixepoch() - ?, ?, ?, 1, 0 FROM workflows",
            [(9000, "done", 5000), (0, "done", 5001), (0, "failed", 70)],
        )
    head = sign_in(client, "head")
    for _ in range(30):
        client.ask("GET", "/jobs/MARTIN?after=48213", status=404, **head)
    for _ in range(2):
        lines = client.send("GET", "/metrics")[2].decode().splitlines()
        workflow = r'workflow="a\"b\\c"'
        assert {
            f'rpav_rows_total{{{workflow},status="done"}} 2',
            f'rpav_rows_total{{{workflow},status="failed"}} 1',
            f'rpav_row_seconds_bucket{{{workflow},le="5"}} 1',
            f'rpav_row_seconds_bucket{{{workflow},le="10"}} 2',
            f"rpav_row_seconds_sum{{{workflow}}} 10.001",
            f"rpav_heals_total{{{workflow}}} 3",
            'rpav_jobs{kind="run"} 0',
            'rpav_http_requests_total{method="GET",route="/api/jobs/*",status="404"} 30',
        } <= set(lines)
    polls = [each["user"] for each in logged(client.robot) if each.get("route") == "/api/jobs/*"]
    assert polls == ["head"]
    for secret in "MARTIN", "after", "long et secret", TOKEN, head["Authorization"][-20:]:
        assert secret not in client.robot.log.read_text() + "".join(lines)


def certify(robot, name):
    certificate, key = robot.log.with_name(f"{name}.pem"), robot.log.with_name(f"{name}.key")
    subprocess.run(
        ["openssl", "req", "-x509", "-nodes", "-subj", "/CN=rpav", "-out", certificate]
        + ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-keyout", key]
        + ["-addext", "subjectAltName=IP:127.0.0.1"],
        check=True,
        capture_output=True,
    )
    return certificate, key


def test_beyond_loopback_needs_tls_and_an_account(robot):
    certificate, key = certify(robot, "own")
    tls = [f"--tls-cert={certificate}", f"--tls-key={key}"]

    def refusal(*options):
        done = robot.call("serve", "--port=0", "--listen=0.0.0.0", *options)
        assert done.returncode != 0
        return done.stderr

    assert "rpav account add" in refusal(*tls)
    account(robot, "add", "head")
    assert "--tls-cert" in refusal()
    assert "go together" in refusal(tls[0])
    assert "and its key" in refusal(tls[0], f"--tls-key={certify(robot, 'other')[1]}")
    assert "IP address" in refusal("--listen=localhost")

    context = ssl.create_default_context(cafile=certificate)
    with serving(robot, "--listen=0.0.0.0", *tls) as client:
        client.connect = lambda: http.client.HTTPSConnection(
            "127.0.0.1", client.port, timeout=60, context=context
        )
        client.ask("GET", "/workflows", status=401)
        head = sign_in(client, "head") | {"Host": "rpav.example"}
        status, headers, _ = client.send("GET", "/api/jobs", Origin="https://rpav.example", **head)
        assert status == 200 and "max-age" in headers["Strict-Transport-Security"]
        for origin in "http://rpav.example", "https://other.example":
            client.ask("GET", "/jobs", status=403, Origin=origin, **head)
        client.ask("POST", "/screen-capture", [b" " * 1_000_000] * 2, 413, **head)
        plain = socket.create_connection(("127.0.0.1", client.port), timeout=60)
        with context.wrap_socket(plain, server_hostname="127.0.0.1") as connection:
            connection.sendall(
                b"POST /api/sheets HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\n{"
            )
            assert connection.recv(100).split()[1] == b"401"
