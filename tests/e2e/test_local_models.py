"""`rpav models pull`, `list` and `remove`, against a scripted hub and with no ONNX Runtime."""

import hashlib
import json
import random
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from calls import audited, call

from demo.robot import PROGRAM, Robot
from demo.waiting import wait_for

WEIGHTS = random.Random(1).randbytes(900_000)
FILES = {"inference.onnx": WEIGHTS, "inference.yml": b"character_dict: [a, b]\n"}
REPOSITORY = "/PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/main/"
HALF = len(WEIGHTS) // 2


def sha256(content):
    return hashlib.sha256(content).hexdigest()


class Handler(BaseHTTPRequestHandler):
    """As the real hub: a large file is in a store of its own, and a small one is Git's."""

    protocol_version = "HTTP/1.1"

    def answer(self, status, headers=(), body=b""):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | dict(headers)).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def do_GET(self):
        hub, path = self.server, urlsplit(self.path).path
        name = path.rsplit("/", 1)[1]
        content = hub.files[name]
        hub.paths.append(self.path)
        if hub.status:
            self.answer(hub.status, body=b"<html>")
        elif path == REPOSITORY + "inference.onnx":
            linked = {"X-Linked-ETag": f'"{sha256(content)}"', "X-Linked-Size": len(content)}
            self.answer(302, linked | {"Location": f"{hub.address}/store/{name}"} | hub.headers)
        elif path == REPOSITORY + name:
            self.answer(307, {"Location": f"/cache/{name}"}, b"Redirecting")
        elif path == f"/cache/{name}":
            blob = hashlib.sha1(b"blob %d\0%s" % (len(content), content)).hexdigest()
            self.answer(200, {"ETag": f'W/"{blob}"'}, hub.spoil(content))
        else:
            self.send_weights(hub, hub.spoil(content))

    do_HEAD = do_GET  # noqa: N815

    def send_weights(self, hub, content):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.resumes else 0
        hub.starts.append(start)
        headers = {"Content-Length": len(content) - start, "ETag": f'"{"0" * 64}"'}
        self.answer(206 if start else 200, headers, content[start : hub.cut])
        if hub.cut:
            hub.goes_on.wait(30)
            self.close_connection = True

    def log_message(self, *_):
        pass


class Hub(ThreadingHTTPServer):
    status = cut = None
    resumes = True
    spoil = staticmethod(bytes)

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files, self.headers, self.starts, self.paths = dict(FILES), {}, [], []
        self.goes_on = threading.Event()
        self.goes_on.set()


@pytest.fixture
def hub():
    with Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        yield hub
        hub.goes_on.set()
        hub.shutdown()


@pytest.fixture
def robot(tmp_path, hub):
    runtime = str(tmp_path / "libonnxruntime.so")
    return Robot(
        tmp_path,
        {
            "HF_ENDPOINT": f"{hub.address}/",
            "RPAV_ONNXRUNTIME": runtime,
            "G_DEBUG": "fatal-warnings",
        },
    )


def pull(robot, *options, exits=0):
    return call(robot, "models", "pull", "ppocr", *options, exits=exits)


def listed(robot):
    return json.loads(robot.call("models", "list", "--json").stdout)[2]


def installed(robot):
    folder = robot.data / "models/ppocr"
    return {name: (folder / name).read_bytes() for name in FILES if (folder / name).exists()}


def model_events(robot):
    return [entry for entry in audited(robot) if entry["event"].startswith("model")]


def test_pull_list_and_remove(robot, hub):
    assert listed(robot)["state"] == "absent"
    assert "model" not in call(robot, "doctor").replace(str(robot.data), "")
    said = pull(robot)
    assert "Apache-2.0" in said and "100% of 0.9 MB" in said and "RPAV_ONNXRUNTIME" in said
    assert installed(robot) == FILES
    subprocess.run(["sha256sum", "-c", "SHA256SUMS"], cwd=robot.data / "models/ppocr", check=True)
    assert listed(robot)["state"] == "unusable"
    assert "RPAV_ONNXRUNTIME" in call(robot, "models", "list")
    assert "FIX  model ppocr: PP-OCRv6 cannot be used" in call(robot, "doctor", exits=1)
    pull(robot)
    assert hub.starts == [0] and installed(robot) == FILES
    call(robot, "models", "remove", "ppocr")
    assert listed(robot)["state"] == "absent"
    assert "not installed" in call(robot, "models", "remove", "ppocr", exits=1)
    first, _, last = model_events(robot)
    assert (first["event"], first["sha256"]) == ("model installed", sha256(WEIGHTS))
    assert (last["event"], last["model"]) == ("model removed", "ppocr")


@pytest.mark.parametrize(
    ("resumes", "weights", "start"),
    [(True, WEIGHTS, HALF), (False, WEIGHTS, 0), (True, WEIGHTS[::-1], 0)],
    ids=["resumed", "hub-ignores-ranges", "file-changed-meanwhile"],
)
def test_cut_download_is_not_installed_and_is_taken_up(robot, hub, resumes, weights, start):
    hub.cut = HALF
    assert "resume" in pull(robot, exits=1)
    assert (listed(robot)["state"], model_events(robot)) == ("partial", [])
    hub.cut, hub.resumes, hub.files["inference.onnx"] = None, resumes, weights
    pull(robot)
    assert (hub.starts, installed(robot)) == ([0, start], hub.files)


def test_one_pull_at_a_time_and_a_kill_loses_nothing(robot, hub):
    hub.cut = HALF
    hub.goes_on.clear()
    part = robot.data / "models/ppocr.partial/inference.onnx"
    with robot.started("models", "pull", "ppocr"):
        wait_for("half of it", lambda: part.exists() and part.stat().st_size == HALF)
        assert "being pulled" in pull(robot, exits=1)
        assert "being pulled" in call(robot, "models", "remove", "ppocr", exits=1)
    hub.cut = None
    pull(robot)
    assert (hub.starts, installed(robot)) == ([0, HALF], FILES)


@pytest.mark.parametrize("name", FILES)
def test_spoilt_download_leaves_what_was_installed(robot, hub, name):
    pull(robot)
    hub.files[name] += b"newer"
    hub.spoil = bytes.swapcase
    assert f"{name} does not match its checksum" in pull(robot, exits=1)
    assert installed(robot) == FILES
    hub.spoil = bytes
    pull(robot)
    assert installed(robot) == hub.files


@pytest.mark.parametrize(
    ("status", "headers", "cause"),
    [
        (403, {}, "refuses to give this model (status 403)"),
        (404, {}, "does not have this model (status 404)"),
        (503, {}, "status 503"),
        (200, {}, "no checksum"),
        (None, {"X-Linked-Size": 1 << 40}, "over 2 GB"),
        (None, {"X-Linked-ETag": "../x", "Location": "inference.onnx"}, "no checksum"),
        (None, {"X-Linked-ETag": "", "Location": "file:///x"}, "not safe"),
    ],
)
def test_refusals_name_their_cause(robot, hub, status, headers, cause):
    hub.status, hub.headers = status, headers
    assert cause in pull(robot, exits=1)
    assert listed(robot)["state"] == "absent"


def test_hub_out_of_reach_then_through_a_proxy(robot, hub):
    robot.environment["HF_ENDPOINT"] = "hub"
    assert "https://" in pull(robot, exits=1)
    with Hub() as closed:
        robot.environment["HF_ENDPOINT"] = closed.address
    assert "cannot be reached" in pull(robot, exits=1)
    robot.environment["http_proxy"] = hub.address
    pull(robot)
    assert hub.paths[0].startswith(closed.address) and installed(robot) == FILES


def test_full_disk_does_not_wait_for_the_rest(robot, hub):
    hub.cut = len(WEIGHTS) - 1
    hub.goes_on.clear()
    command = ["prlimit", f"--fsize={HALF}", PROGRAM, "models", "pull", "ppocr"]
    done = subprocess.run(command, env=robot.environment, capture_output=True, timeout=20)
    assert done.returncode == 1 and b"too full" in done.stderr
    call(robot, "models", "remove", "ppocr")
    assert listed(robot)["state"] == "absent"


def test_pull_from_a_folder(robot, hub, tmp_path):
    stick = tmp_path / "clé USB"
    assert "There is no inference.onnx in" in pull(robot, "--from", stick, exits=1)
    pull(robot)
    shutil.move(robot.data / "models/ppocr", stick)
    (stick / "inference.onnx").write_bytes(WEIGHTS[:HALF])
    assert "checksum" in pull(robot, "--from", stick, exits=1)
    (stick / "inference.onnx").write_bytes(WEIGHTS)
    (stick / "SHA256SUMS").unlink()
    assert "so it was tried" in pull(robot, "--from", stick, exits=1)
    assert listed(robot)["state"] == "absent"
    lines = [f"{sha256(content).upper()} *./{name}\r\n" for name, content in FILES.items()]
    (stick / "SHA256SUMS").write_text("".join(lines), "utf-8-sig")
    pull(robot, "--from", stick)
    pull(robot, "--from", robot.data / "models/ppocr")
    assert (installed(robot), hub.starts) == (FILES, [0])


@pytest.mark.parametrize("lost", [False, True], ids=["altered", "checksums-lost"])
def test_damaged_file_is_told_and_pulled_again(robot, lost):
    pull(robot)
    if lost:
        (robot.data / "models/ppocr/SHA256SUMS").unlink()
    else:
        (robot.data / "models/ppocr/inference.onnx").write_bytes(WEIGHTS.swapcase())
    assert "inference.onnx is damaged" in listed(robot)["trouble"]
    pull(robot)
    assert installed(robot) == FILES


def test_backups_leave_models_out_and_a_restore_leaves_them_be(robot, tmp_path):
    pull(robot)
    call(robot, "backup", tmp_path / "backup")
    assert (tmp_path / "backup").stat().st_size < len(WEIGHTS)
    for file in robot.data.glob("rpav.*"):
        file.unlink()
    call(robot, "restore", tmp_path / "backup")
    assert installed(robot) == FILES


@pytest.mark.parametrize("words", ["pull", "remove", "list clip", "list --from x", "test --json"])
def test_wrong_usage(robot, words):
    assert "pull NAME" in call(robot, "models", *words.split(), exits=2)


def test_unknown_name(robot):
    assert "rpav models list" in call(robot, "models", "remove", "..", exits=1)
