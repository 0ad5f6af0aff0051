"""The real `rpav` program, called as a user calls it."""

import json
import signal
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from demo.desktop import Desktop
from demo.waiting import PATIENCE_SECONDS, DesktopError, wait_for

BUILD = Path(__file__).resolve().parent.parent / "build"
PROGRAM = BUILD / "rpav"
HUNG_SECONDS = 600

Argument = str | Path


class Robot:
    """Keeps its data in `folder`/data and all that it prints in `folder`/rpav.log."""

    def __init__(self, folder: Path, environment: Mapping[str, str]) -> None:
        self.data = folder / "data"
        self.report = folder / "report.jsonl"
        self.log = folder / "rpav.log"
        self.environment = {**environment, "RPAV_HOME": str(self.data)}

    @classmethod
    def on(cls, desktop: Desktop) -> "Robot":
        return cls(desktop.folder, desktop.environment)

    def call(self, *arguments: Argument, typed: str = "") -> subprocess.CompletedProcess[str]:
        """Run a command to its end. `typed` is its standard input."""
        done = subprocess.run(
            [PROGRAM, *arguments],
            env=self.environment,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=HUNG_SECONDS,
        )
        with self.log.open("a", encoding="utf-8") as log:
            print("$ rpav", *arguments, file=log)
            print(f"{done.stdout}{done.stderr}[exit {done.returncode}]", file=log)
        return done

    @contextmanager
    def started(self, *arguments: Argument) -> Iterator[subprocess.Popen[bytes]]:
        """Run a command in the background, its standard output in `folder`/COMMAND.out."""
        with self.output_of(arguments[0]).open("wb") as output, self.log.open("ab") as log:
            process = subprocess.Popen(
                [PROGRAM, *arguments],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=log,
            )
        try:
            yield process
        finally:
            process.kill()
            process.wait()

    @contextmanager
    def ready(self, command: str, *arguments: Argument) -> Iterator[subprocess.Popen[bytes]]:
        """As `started`, but enter only once its first line says that it watches, or serves."""
        with self.started(command, *arguments) as process:

            def has_spoken() -> bool:
                if process.poll() is not None:
                    raise DesktopError(f"rpav {command} ended early: {self.log.read_text()}")
                return b"\n" in self.output_of(command).read_bytes()

            wait_for(f"rpav {command} to be ready", has_spoken)
            yield process

    def recording(
        self, name: str, *options: Argument
    ) -> AbstractContextManager[subprocess.Popen[bytes]]:
        return self.ready("record", name, *options)

    def run_command(self, name: str, sheet: Path) -> tuple[Argument, ...]:
        return ("run", name, "--data", sheet, "--report", self.report, "--unattended")

    def reported(self) -> list[Any]:
        """The report's whole lines so far: a reader may meet one that is half written."""
        lines = self.report.read_bytes().split(b"\n")[:-1] if self.report.exists() else []
        return [json.loads(line) for line in lines]

    def statuses(self) -> dict[int, str]:
        """The last status reported for each row, by its number from 1."""
        return {entry["row"]: entry["status"] for entry in self.reported()}

    def output_of(self, command: Argument) -> Path:
        return self.log.with_name(f"{command}.out")


def interrupt(process: subprocess.Popen[bytes], seconds: float = PATIENCE_SECONDS) -> int:
    """Press Ctrl-C on a command, and return its exit code."""
    process.send_signal(signal.SIGINT)
    return process.wait(seconds)
