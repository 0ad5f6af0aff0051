"""The real `rpav serve`, and a client for it."""

import base64
import http.client
import io
import json
import re
from contextlib import contextmanager
from urllib.parse import quote

from demo.robot import BUILD, interrupt
from demo.waiting import wait_for

TOKEN = "a-token-for-tests"


def described_routes():
    """Each one's method, pattern and least role."""
    text = (BUILD.parent / "docs/openapi.yaml").read_text()
    for path, block in re.findall(r"^  (/\S+):\n((?:    .*\n)+)", text, re.MULTILINE):
        for method, rest in re.findall(
            r"^    (get|post|delete):(.*\n(?:      .*\n)*)", block, re.M
        ):
            role = re.search(r"x-role: (\w+)", rest)
            assert role, f"{method} {path} has no x-role"
            yield method.upper(), re.sub(r"\{\w+\}", "*", path), role[1]


class Client:
    def __init__(self, robot, process, port):
        self.robot, self.process, self.port = robot, process, port

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def send(self, method, path, body=None, **headers):
        """The status, the headers and the bytes. A header that is None is left out."""
        headers = {"Authorization": f"Bearer {TOKEN}", **headers}
        connection = self.connect()
        connection.request(
            method,
            path,
            json.dumps(body) if isinstance(body, dict) else body,
            {name: value for name, value in headers.items() if value},
        )
        answer = connection.getresponse()
        return answer.status, answer.headers, answer.read()

    def ask(self, method, route, body=None, status=200, **headers):
        got, _, content = self.send(method, f"/api{route}", body, **headers)
        answer = json.loads(content)
        assert (got, answer["success"]) == (status, status == 200), answer
        assert status == 200 or answer["error"]
        return answer

    def follow(self, started, state="ended"):
        def reached():
            answer = self.ask("GET", f"/jobs/{started['job']['id']}")
            return answer if answer["job"]["state"] in (state, "ended") else None

        return wait_for(f"the job to be {state}", reached)

    def save(self, name, document, after=0, status=200):
        body = {"document": document, "after": after}
        return self.ask("POST", f"/workflows/{quote(name, safe='')}/versions", body, status)


@contextmanager
def serving(robot, *options):
    robot.environment |= {"RPAV_TOKEN": TOKEN, "G_DEBUG": "fatal-criticals"}
    with robot.ready("serve", "--port=0", "--agents=127.0.0.1:0", *options) as process:
        port = re.search(r":(\d+)/", robot.output_of("serve").read_text())[1]
        yield Client(robot, process, int(port))
        assert process.returncode is not None or interrupt(process) == 0


def encoded(picture, format="PNG"):
    file = io.BytesIO()
    picture.save(file, format)
    return base64.b64encode(file.getvalue()).decode()


def pressing(chord):
    """A workflow of one key."""
    effect = {"change": "none", "answer_buttons": 0}
    step = {"id": "s", "from": "n", "to": "n", "action": "key", "chord": chord, "effect": effect}
    return {
        "format": 1,
        "name": "",
        "demonstrations": 2,
        "nodes": [{"id": "n", "name": ""}],
        "edges": [step | {"possible_write": True}],
    }
