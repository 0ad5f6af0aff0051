"""The real `rpav` program, called as a user calls it."""

import json
import signal
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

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

    def call(self, *arguments: Argument) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [PROGRAM, *arguments],
            env=self.environment,
            stdin=subprocess.DEVNULL,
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
        with self._output(arguments[0]).open("wb") as output, self.log.open("ab") as log:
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
    def recording(
        self, name: str, command: str = "record", *options: Argument
    ) -> Iterator[subprocess.Popen[bytes]]:
        """Enter once the command says that it is watching."""
        with self.started(command, name, *options) as process:

            def watching() -> bool:
                if process.poll() is not None:
                    raise DesktopError(f"rpav {command} ended early: {self.log.read_text()}")
                return b"\n" in self._output(command).read_bytes()

            wait_for(f"rpav {command} to watch", watching)
            yield process

    def run_command(self, name: str, sheet: Path) -> tuple[Argument, ...]:
        return ("run", name, "--data", sheet, "--report", self.report, "--unattended")

    def statuses(self) -> dict[int, str]:
        """The last status reported for each row, by its number from 1."""
        lines = self.report.read_text("utf-8").splitlines() if self.report.exists() else []
        return {entry["row"]: entry["status"] for entry in map(json.loads, lines)}

    def _output(self, command: Argument) -> Path:
        return self.log.with_name(f"{command}.out")


def interrupt(process: subprocess.Popen[bytes], seconds: float = PATIENCE_SECONDS) -> int:
    """Press Ctrl-C on a command, and return its exit code."""
    process.send_signal(signal.SIGINT)
    return process.wait(seconds)
