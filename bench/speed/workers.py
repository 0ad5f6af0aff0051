"""Starts a driver or a peer. Each times its own job, so starting and decoding are left out."""

import json
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from bench.speed.figure import require
from bench.speed.scenes import FOLDER
from demo.robot import BUILD

Ask = Callable[..., Any]


def driver(name: str, display: str = "") -> AbstractContextManager[Ask]:
    return _start(name, [BUILD / "bench/speed/drivers" / name], display)


def peer(name: str, display: str = "", venv: str = "main") -> AbstractContextManager[Ask]:
    python = BUILD / f"peers-{venv}/bin/python"
    return _start(name, [python, "-m", f"bench.speed.peers.{name}"], display)


@contextmanager
def _start(name: str, command: Sequence[str | Path], display: str) -> Iterator[Ask]:
    # Made from nothing: no setting of the user's, and none of their local models, may count.
    environment = {"DISPLAY": display, "HOME": str(FOLDER), "LANG": "C.UTF-8"}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as worker:

        def ask(**request: object) -> Any:
            assert worker.stdin and worker.stdout
            print(json.dumps(request, default=str), file=worker.stdin, flush=True)
            reply = worker.stdout.readline()
            require(reply != "", f"{name} ended with no answer.")
            return json.loads(reply)

        yield ask
