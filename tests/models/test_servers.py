"""The clients, against real llama-server and Ollama, with real models too small to be right."""

import json
import os
import subprocess
import sys
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download
from pictures import BOX, draw_window
from test_model_steps import load, question, read_variables

from demo.desktop import open_desktop
from demo.ports import free_port
from demo.robot import BUILD, Robot
from demo.waiting import wait_for

TOOLS = Path(sys.executable).parent
OLLAMA = BUILD / "model-ollama/bin/ollama"
READER, LOOKER = "HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolVLM-256M-Instruct"
NOTE = "The patient has a broken ankle. She goes home today."
fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def gguf(model, *options):
    path = BUILD / "gguf" / f"{Path(model).name}{''.join(options)}.gguf"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        folder = snapshot_download(model, allow_patterns=["*.json", "*.txt", "model.safetensors"])
        part = path.with_suffix(".part")
        convert = [sys.executable, TOOLS / "convert_hf_to_gguf.py", folder, "--outtype", "q8_0"]
        subprocess.run([*convert, *options, "--outfile", part], check=True, capture_output=True)
        part.rename(path)
    return path


@contextmanager
def started(command, url, environment=None):
    def answers():
        with suppress(OSError):
            return fetch(url).status == 200

    with subprocess.Popen(command, env=environment) as process:
        try:
            wait_for(f"{command[0]} to answer", answers)
            yield
        finally:
            process.terminate()


@contextmanager
def llama_server(*options):
    port = str(free_port())
    command = [TOOLS / "llama-server", "--port", port, "--ctx-size", "8192", "--offline", *options]
    with started(command, f"http://127.0.0.1:{port}/health"):
        yield {"VLM_PROVIDERS": "vllm", "VLLM_PORT": port, "VLLM_MODEL": "smol"}


@pytest.fixture(scope="module")
def llama():
    with llama_server("--model", gguf(READER)) as settings:
        yield settings


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    home, url = tmp_path_factory.mktemp("ollama"), f"http://127.0.0.1:{free_port()}"
    environment = {"HOME": home, "OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1", "PATH": os.defpath}
    (home / "Modelfile").write_text(f"FROM {gguf(READER)}\n")
    with started([OLLAMA, "serve"], url, environment):
        subprocess.run([OLLAMA, "create", "smol"], env=environment, cwd=home, check=True)
        yield {"VLM_PROVIDERS": "ollama", "OLLAMA_URL": url, "OLLAMA_TEXT_MODEL": "absent smol"}


@pytest.fixture
def robot(tmp_path):
    with open_desktop(tmp_path / "desktop") as desktop:
        robot = Robot.on(desktop)
        robot.environment["VLM_TIMEOUT"] = "300"
        yield robot


def take(robot, step, note=NOTE):
    variables = [{"name": "note"}, *read_variables("said")]
    document = {"format": 1, "name": "", "demonstrations": 0, "nodes": [{"id": "n", "name": ""}]}
    load(robot, "task", document | {"variables": variables, "edges": [step]})
    done = robot.call("run", "task", f"--set=note={note}", "--unattended", "--again", "--json")
    return json.loads(done.stdout)


ASK = question("ask", prompt="What is broken, in {note}? One word.", into="said")


@pytest.mark.parametrize("service", ["llama", "ollama"])
def test_answers_fit_their_schema(robot, request, service):
    robot.environment |= request.getfixturevalue(service)
    row = take(robot, ASK)
    assert (row["status"], bool(row["values"]["said"])) == ("done", True), row

    prompt = "Does the patient of {note} go home, or stay?"
    row = take(robot, question("decide", prompt=prompt, into="said", choices=["home", "stay"]))
    [ruling] = row["rulings"]
    assert (row["status"], ruling["state"]) == ("failed", "pending")
    assert ruling.get("answer") in ("home", "stay", "?"), row


@pytest.mark.parametrize("service", ["llama", "ollama"])
def test_a_text_beyond_the_context_is_refused_and_not_shortened(robot, request, service):
    robot.environment |= request.getfixturevalue(service)
    row = take(robot, ASK, "1234567890" * 1200)
    assert (row["status"], "smol (" in row["reason"]) == ("failed", True)
    assert "answered with status 400" in row["reason"]


def test_ollama_gives_way_to_another_server(robot, ollama, llama):
    def loaded_after_a_question():
        assert take(robot, ASK)["status"] == "done"
        return [
            each["name"] for each in json.load(fetch(f"{ollama['OLLAMA_URL']}/api/ps"))["models"]
        ]

    robot.environment |= ollama
    assert loaded_after_a_question() == ["smol:latest"]
    robot.environment |= llama | {"VLM_PROVIDERS": "vllm ollama"}
    assert loaded_after_a_question() == ["smol:latest"]
    robot.environment["VLM_SHARE_GPU"] = "true"
    assert loaded_after_a_question() == []


def look(robot, folder):
    draw_window(["Imprimer", "Archiver"]).save(folder / "taught.png")
    draw_window(["Lancer", "Archiver"]).save(folder / "screen.png")
    like = "--like", folder / "taught.png", "--box", BOX
    return robot.call("find", folder / "screen.png", *like, "--think")


def assert_it_was_seen(done):
    """A model this small seldom points at anything."""
    assert done.returncode == 0 or any(
        words in done.stderr for words in ("gave no place", "did not pass the checks", "cut off")
    ), done.stderr


def test_llama_server_takes_our_pictures_if_its_model_can(robot, llama, tmp_path):
    robot.environment |= llama
    assert "answered with status 500" in look(robot, tmp_path).stderr
    with llama_server("--model", gguf(LOOKER), "--mmproj", gguf(LOOKER, "--mmproj")) as settings:
        robot.environment |= settings
        assert_it_was_seen(look(robot, tmp_path))
