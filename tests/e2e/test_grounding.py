"""The real grounding worker, around a stand-in for its model, by each of its three ways."""

import json
import re
import socket
import struct
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest
from scripted_models import pointing, saying
from test_think import FIRST, assert_found, assert_missed, find, robot, server  # noqa: F401

ROOT = Path(__file__).parents[2]
STAND_IN = f"""
import sys, time
sys.path.insert(0, {str(ROOT)!r})
from grounding import worker

class StandIn(worker.Model):
    def load(self):
        print("Loading")
        self.network = self

    def unload(self):
        self.network = None

    def ground(self, system, prompt, images, tokens):
        self.load()
        time.sleep(60 if "slow" in self.name else 0)
        assert "resolution is 812x252" in prompt and "broken" not in self.name, "Zq7"
        return {{"text": '[{{"point_2d": [76, 69]}}]', "seen": [406, 112], "cut": False}}

worker.main(StandIn)
"""


@contextmanager
def started_worker(command, folder):
    path = folder / "grounding.sock"
    command = [*command, "--socket", path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = re.search(r":(\d+)$", process.stdout.readline())[1]
            yield path, f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.fixture
def command(tmp_path):
    script = tmp_path / "stand in.py"
    script.write_text(STAND_IN)
    return [sys.executable, script]


def by_socket(path, request):
    with socket.socket(socket.AF_UNIX) as link:
        link.connect(str(path))
        link.sendall(struct.pack(">I", len(request)) + request)
        with link.makefile("rb") as answer:
            return json.loads(answer.read(struct.unpack(">I", answer.read(4))[0]))


@pytest.mark.parametrize("way", ["socket", "http", "command"])
@pytest.mark.parametrize(
    ("model", "words"),
    [("InfiGUI-G1-3B", None), ("infigui-slow", "in time"), ("infigui-broken", "its own log")],
)
def test_each_way(find, command, tmp_path, way, model, words):  # noqa: F811
    with started_worker([*command, "--model", model], tmp_path) as (path, url):
        settings = {
            "socket": {"GROUNDING_URL": f"unix:{path}"},
            "http": {"GROUNDING_URL": url},
            "command": {"GROUNDING_COMMAND": f"{command[0]} '{command[1]}' --once"},
        }[way]
        timeout = "1" if "slow" in model else "30"
        done = find(
            VLM_PROVIDERS="grounding", GROUNDING_MODEL=model, VLM_TIMEOUT=timeout, **settings
        )
    if words:
        assert_missed(done, words)
    else:
        assert_found(done)


def test_it_answers_a_ping_and_outlives_nonsense(command, tmp_path):
    with started_worker(command, tmp_path) as (path, url):
        for nonsense in b"", b"[1]", b'{"images": ["*"]}', b'{"model": "another"}':
            assert by_socket(path, nonsense)["ok"] is False
        assert by_socket(path, b'{"action": "ping"}')["model"] == "InfiX-ai/InfiGUI-G1-3B"
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert json.load(opener.open(f"{url}/ping"))["ok"]
        with pytest.raises(urllib.error.HTTPError, match="403"):
            opener.open(urllib.request.Request(f"{url}/ground", b"{}", {"Origin": "null"}))


def test_a_command_that_reads_nothing_or_is_absent(find, robot):  # noqa: F811
    for command in "/bin/true", "/nowhere/worker":
        assert_missed(find(VLM_PROVIDERS="grounding", GROUNDING_COMMAND=command), "(grounding)")
    assert "only from the environment" in robot.call("models", "set", "GROUNDING_COMMAND=x").stderr


def test_models_take_turns_at_a_gpu(find, server):  # noqa: F811
    server.shown |= {"qwen2.5vl:7b": {}, "gemma4:e4b": {}, "far": {"remote_host": "https://x"}}
    replies = [{}, {}, saying("No."), {}, pointing(*FIRST)]
    settings = {"VLM_PROVIDERS": "grounding ollama", "OLLAMA_MODEL": "far qwen2.5vl:7b"}
    assert_found(find(*replies, VLM_SHARE_GPU="true", **settings))
    assert [
        (each.body.get("model"), each.body.get("action", each.body.get("keep_alive")))
        for each in server.requests
    ] == [
        ("qwen2.5vl:7b", 0),
        ("gemma4:e4b", 0),
        ("InfiX-ai/InfiGUI-G1-3B", "ground"),
        (None, "unload"),
        ("qwen2.5vl:7b", None),
    ]
