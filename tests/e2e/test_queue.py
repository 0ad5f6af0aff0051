"""The queue, a worker, schedules and the webhook, on both databases. The workflow only decides: a
row that gives its answer is done, a wrong answer is the row's fault, and none needs a model."""

import base64
import hmac
import json
import queue
import threading
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from calls import json_lines
from postgres import open_cluster
from serving import serving
from test_model_steps import T2A

from demo.desktop import open_desktop
from demo.robot import Robot, interrupt
from demo.waiting import wait_for

HEADER = "passage;heures;compte_rendu;facturation;patient\n"
QUICK = "--retry-after=1", "--rest=1"


def visits(*answers, first=1):
    lines = (f"U-{n};2;Zq7;{answer};Zq7 {n % 2}\n" for n, answer in enumerate(answers, first))
    return HEADER + "".join(lines)


@pytest.fixture(scope="module")
def desktop(output):
    with open_desktop(output / "queue") as desktop:
        yield desktop


@pytest.fixture(params=["sqlite", "postgres"])
def robot(request, desktop, tmp_path):
    robot = Robot(tmp_path, desktop.environment | {"VLM_PROVIDERS": "none"})
    with ExitStack() as stack:
        if request.param == "postgres":
            robot.environment["RPAV_DATABASE"] = stack.enter_context(open_cluster()).url
        assert robot.call("import", "t2a", T2A / "workflow.json").returncode == 0
        yield robot


def add(robot, text, *options):
    file = robot.log.with_name("rows.csv")
    file.write_text(text)
    return robot.call("queue", "add", "t2a", "--data", file, "--json", *options)


def batches(robot):
    return json_lines(robot, "queue", "list", "--json")


def await_batches(robot, *states):
    wait_for(f"batches {states}", lambda: [each["state"] for each in batches(robot)] == [*states])
    return batches(robot)


def counts(batch):
    return {status: count for status, count in batch["rows"].items() if count}


@contextmanager
def receiving():
    calls = queue.Queue()

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            calls.put((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/hook", calls
        finally:
            server.shutdown()


def test_a_worker_enters_a_batch_and_the_webhook_hears_of_it(robot):
    rows = visits("UHCD", "Gratuit", "", "Forfait", "UHCD")
    assert "nobody to ask" in add(robot, rows).stderr
    assert "Missing column" in add(robot, rows, "--unattended", "--order-by=ipp").stderr
    with receiving() as (url, calls), robot.started("worker", "--name=Poste 1", *QUICK) as worker:
        secret = robot.call("queue", "webhook", url).stdout.strip()
        assert add(robot, rows, "--unattended", "--order-by=Patient").returncode == 0
        headers, body = calls.get(timeout=60)
        assert json_lines(robot, "queue", "workers", "--json")[0]["name"] == "Poste 1"
        [batch] = batches(robot)
        listed = json_lines(robot, "queue", "rows", batch["id"][:8])
        assert [(row["status"], row["setbacks"]) for row in listed] == [
            ("done", 0),
            ("failed", 0),
            ("failed", 3),
            ("held", 0),
            ("held", 0),
        ]
        assert listed[0]["values"] == {"facturation": "UHCD"}

        mended = add(robot, visits("UHCD", "UHCD", "UHCD"), "--unattended", "--order-by=patient")
        assert json.loads(mended.stdout)["left_out"] == 1
        wait_for("the held rows", lambda: sum(each["rows"]["done"] for each in batches(robot)) == 5)
        assert interrupt(worker) == 0
    assert json_lines(robot, "queue", "workers", "--json") == []

    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    digest = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    assert headers["webhook-signature"] == f"v1,{base64.b64encode(digest).decode()}"
    assert (json.loads(body)["type"], json.loads(body)["data"]) == ("batch.ended", batch)
    assert "Zq7" not in body.decode() + robot.log.read_text() + robot.call("audit").stdout


def test_a_worker_with_no_screen_spends_no_row(robot):
    add(robot, visits("UHCD"), "--unattended")
    del robot.environment["DISPLAY"]
    with robot.started("worker"):
        wait_for("its trouble", lambda: "troubled" in robot.call("queue", "workers").stdout)
    [row] = json_lines(robot, "queue", "rows", batches(robot)[0]["id"])
    assert (row["status"], row["setbacks"]) == ("waiting", 0)


def test_what_a_plain_run_entered_meanwhile_is_left_out(robot):
    add(robot, visits("UHCD", "UHCD", "UHCD"), "--unattended")
    robot.log.with_name("hand.csv").write_text(visits("UHCD", "Forfait"))
    json_lines(
        robot, "run", "t2a", "--data", robot.log.with_name("hand.csv"), "--unattended", "--json"
    )
    with robot.started("worker"):
        [batch] = await_batches(robot, "ended")
    listed = json_lines(robot, "queue", "rows", batch["id"])
    assert [row["status"] for row in listed] == ["done", "skipped", "done"]


def test_a_correction_of_a_waiting_row_is_not_dropped(robot):
    add(robot, visits("UHCD", "UHCD"), "--unattended")
    corrected = visits("UHCD", "Forfait", "UHCD")
    assert "Row 2 has the key of a row" in add(robot, corrected, "--unattended").stderr
    [batch] = batches(robot)
    json_lines(robot, "queue", "cancel", batch["id"], "--json")
    assert json.loads(add(robot, corrected, "--unattended").stdout)["size"] == 3


@pytest.mark.parametrize("robot", ["sqlite"], indirect=True)
def test_a_restored_queue_waits_for_a_person(robot, tmp_path):
    add(robot, visits("UHCD"), "--unattended")
    json_lines(robot, "schedule", "set", "night", "--workflow=t2a", "--cron=0 3 * * *")
    assert robot.call("backup", tmp_path / "backup").returncode == 0
    robot.environment["RPAV_HOME"] = str(tmp_path / "restored")
    assert robot.call("restore", tmp_path / "backup").returncode == 0
    assert "from a backup" in await_batches(robot, "paused")[0]["reason"]
    assert json_lines(robot, "schedule", "list")[0]["paused"]


def test_the_api_takes_a_key_once(robot):
    row = {"passage": "U-1", "heures": "2", "compte_rendu": "Zq7"}
    later_day = f"{datetime.now(UTC) + timedelta(days=2):%a}"
    body = {"rows": [row], "unattended": True, "hours": later_day, "zone": "UTC"}
    with serving(robot) as client:

        def post(status=200, key="k-1", **change):
            route = "/workflows/t2a/batches"
            return client.ask("POST", route, body | change, status, **{"Idempotency-Key": key})

        batch = post()["batch"]
        assert (post()["batch"], batch["opens"] > batch["created"]) == (batch, True)
        post(409, priority=1)
        operator = client.ask("POST", "/tokens", {"name": "feed", "role": "operator"})["token"]
        for route, given in ("batches", body), ("runs", {"unattended": True, "screen": 0}):
            bearer = f"Bearer {operator}"
            client.ask("POST", f"/workflows/t2a/{route}", given, 403, Authorization=bearer)
        assert post(key="k-2")["batch"]["left_out"] == 1
        for wrong in {"rows": [row | {"heures": 2}]}, {"zone": "UTC+1"}, {"hours": "la nuit"}:
            post(400, None, **wrong)
        metrics = client.send("GET", "/metrics")[2].decode()
        assert 'rpav_queue_rows{workflow="t2a",status="waiting"} 1\n' in metrics
        order = client.ask("POST", f"/batches/{batch['id']}/orders", {"order": "cancel"})
        assert (order["batch"]["state"], counts(order["batch"])) == ("ended", {"skipped": 1})


def test_a_watched_folder_takes_each_file_once(robot, tmp_path):
    inbox = tmp_path / "inbox"
    inbox.mkdir()
    options = "--workflow=t2a", f"--data={inbox}", "--settle=0", "--unattended"
    json_lines(robot, "schedule", "set", "Boîte", *options)
    (inbox / "a Zq7.CSV").write_text(visits("UHCD", "UHCD"))
    (inbox / "b.csv").write_text("ipp\n12\n")
    (inbox / "c Zq7.csv").write_bytes(b"passage\n\xe9\n")
    for left_alone in "~$a.xlsx", "d.csv.part":
        (inbox / left_alone).write_text(visits("UHCD", first=9))
    with serving(robot):
        wait_for("the problem", lambda: "problem" in json_lines(robot, "schedule", "list")[0])
    [batch] = batches(robot)
    assert (batch["size"], batch["terms"]["source"]) == (2, "schedule Boîte")
    assert [file.name for file in inbox.glob("queued/*/*")] == ["a Zq7.CSV"]
    assert len(list(inbox.glob("refused/*/*.csv"))) == 2
    assert "Missing column" in "".join(file.read_text() for file in inbox.glob("refused/*/why.log"))
    assert (inbox / "d.csv.part").exists()
    assert '"event": "schedule failed"' in robot.log.read_text()
    assert "Zq7" not in robot.log.read_text()


@pytest.mark.long
def test_a_schedule_fires_once_among_several(robot, tmp_path):
    file = tmp_path / "rows.csv"
    file.write_text(visits("UHCD"))
    minute = (datetime.now(UTC) + timedelta(seconds=70)).minute
    options = f"--data={file}", f"--cron={minute} * * * *", "--zone=UTC", "--settle=0"
    json_lines(robot, "schedule", "set", "night", "--workflow=t2a", "--unattended", *options)
    [before] = json_lines(robot, "schedule", "list")
    with serving(robot), robot.started("worker"):
        wait_for("it to fire", lambda: json_lines(robot, "schedule", "list") != [before], 120)
        [batch] = await_batches(robot, "ended")
    assert (batch["created"] >= before["due"], counts(batch)) == (True, {"done": 1})
    assert json_lines(robot, "schedule", "list")[0]["due"] == before["due"] + 3600
