"""Walks through a web application in Chromium, and takes each screen with its answers."""

import json
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

import websocket

from bench.roles.answers import Answers, button_or_icon
from demo.desktop import Desktop
from demo.ports import free_port
from demo.waiting import DesktopError, wait_for
from demo.window import wait_for_window

DESCRIBE = (Path(__file__).parent / "dom.js").read_text(encoding="utf-8")
# jQuery UI's examples stay hidden until their scripts have come.
IS_LOADED = "document.readyState === 'complete' && document.body.innerText.trim() !== ''"
HOST = "127.0.0.1"


@dataclass(frozen=True)
class Web:
    """Each screen is the steps from the one before: "/path" is opened, the rest is JavaScript."""

    serve: Callable[[Desktop, str], None]  # at HOST:PORT
    screens: Sequence[Sequence[str]]
    scale: float = 1
    toolkit: str = "Chromium"

    def visit(self, desktop: Desktop) -> Iterator[Answers]:
        return map(answers_of, self.browse(desktop))

    def browse(self, desktop: Desktop) -> Iterator[Any]:
        """Give the connection to the page, as each screen shows."""
        port = free_port()
        self.serve(desktop, f"{HOST}:{port}")
        wait_for("the web server", lambda: listens(port))
        del desktop.environment["FONTCONFIG_FILE"]  # pages choose their fonts
        browser = desktop.start(
            "chromium",
            *("--kiosk", "--no-sandbox", "--test-type", "--no-first-run", "--incognito"),
            *("--disable-gpu", "--disable-background-networking", "--disable-features=Translate"),
            f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}",
            f"--force-device-scale-factor={self.scale}",
            f"--window-size={desktop.size.replace('x', ',')}",
            "--remote-debugging-port=0",
            f"--user-data-dir={desktop.home}/browser",
            "about:blank",
        )
        window = wait_for_window(desktop, browser, "")
        desktop.ask("xdotool", "mousemove", *desktop.size.split("x"))
        with closing(connect(desktop.home / "browser/DevToolsActivePort")) as page:
            for steps in self.screens:
                for step in steps:
                    opens = step.startswith("/")
                    evaluate(page, f"location = 'http://{HOST}:{port}{step}'" if opens else step)
                    window.wait_until_idle()
                    wait_for("the page", lambda: _is_loaded(page))
                window.wait_until_idle()
                yield page


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def connect(port_file: Path) -> Any:
    port = wait_for("Chromium", lambda: port_file.exists() and port_file.read_text().split()[0])
    with build_opener(ProxyHandler({})).open(f"http://{HOST}:{port}/json") as reply:
        page = next(target for target in json.load(reply) if target["type"] == "page")
    # Its own check of the text, in Python, takes longer than a screenshot.
    return websocket.create_connection(
        page["webSocketDebuggerUrl"], suppress_origin=True, skip_utf8_validation=True
    )


def call(page: Any, method: str, **parameters: Any) -> Any:
    page.send(json.dumps({"id": 1, "method": method, "params": parameters}))
    return json.loads(page.recv()).get("result", {})


def evaluate(page: Any, script: str) -> Any:
    reply = call(page, "Runtime.evaluate", expression=script, awaitPromise=True)
    if "exceptionDetails" in reply:
        raise DesktopError(f"A script failed: {reply['result']['description']}")
    return reply.get("result", {}).get("value")


def _is_loaded(page: Any) -> bool:
    return bool(evaluate(page, IS_LOADED))


def answers_of(page: Any, as_drawn: bool = False) -> Answers:
    answers = Answers.from_json(evaluate(page, f"({DESCRIBE})({json.dumps(as_drawn)})"))
    elements = [
        each._replace(role=button_or_icon(each.box)) if each.role == "button" else each
        for each in answers.elements
    ]
    return Answers(answers.area, elements)
