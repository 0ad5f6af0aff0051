"""An X server of our own, with a window manager, a home folder and a French keyboard.

Programs on it get an environment made from nothing, so they reach neither the user's display, nor
their session bus, nor their settings.
"""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from PIL import Image, ImageGrab

from demo.waiting import DesktopError, wait_for

SIZE = "1440x900"
SETTINGS = Path(__file__).parent / "settings"

Process = subprocess.Popen[bytes]


class Desktop:
    """Made by `open_desktop`, which also ends whatever was started on it."""

    def __init__(self, folder: Path, size: str, cleanup: ExitStack) -> None:
        self.folder = folder
        self.size = size
        self.home = folder / "home"
        self._cleanup = cleanup
        self.environment = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            # Short, because applications put sockets there and a socket's path is limited.
            "XDG_RUNTIME_DIR": cleanup.enter_context(tempfile.TemporaryDirectory()),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "FONTCONFIG_FILE": str(SETTINGS / "fonts.conf"),
            "GSETTINGS_BACKEND": "keyfile",
            "NO_AT_BRIDGE": "1",
        }
        self.environment["TMPDIR"] = self.environment["XDG_RUNTIME_DIR"]

    def start(self, *command: str, environment: Mapping[str, str] | None = None) -> Process:
        """Start a program that lasts until the desktop closes. Its output goes to NAME.log."""
        with (self.folder / f"{command[0]}.log").open("ab") as log:
            process = subprocess.Popen(
                command,
                env=environment or self.environment,
                cwd=self.home,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._cleanup.callback(_end, process)
        return process

    def ask(self, *command: str, check: bool = True) -> str:
        """Run a short command to its end and return what it printed."""
        done = subprocess.run(
            command, env=self.environment, cwd=self.home, capture_output=True, text=True
        )
        if check and done.returncode != 0:
            raise DesktopError(f"{' '.join(command)} failed: {done.stderr.strip()}")
        return done.stdout.strip()

    def write(self, name: str, text: str) -> None:
        """Put a file in the home folder."""
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def screenshot(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.environment["DISPLAY"])


def _end(process: Process) -> None:
    if process.poll() is not None:
        return
    # An X server removes its socket only if it is asked to leave.
    os.killpg(process.pid, signal.SIGTERM)
    os.killpg(process.pid, signal.SIGCONT)
    with suppress(subprocess.TimeoutExpired):
        process.wait(3)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _start_server(desktop: Desktop, visible: bool) -> str:
    """Return the display's name. The server picks a free one, and prints it once it is ready."""
    common = ("-displayfd", "1", "-dpi", "96", "-noreset", "-nolisten", "tcp")
    if visible:
        name = "Xephyr"
        window = ("-screen", desktop.size, "-title", "rpav demo: please do not click or type here")
        server = desktop.start(name, *window, "-no-host-grab", *common, environment=os.environ)
    else:
        name = "Xvfb"
        server = desktop.start(name, "-screen", "0", f"{desktop.size}x24", *common)
    log = desktop.folder / f"{name}.log"

    def announced() -> str | None:
        if server.poll() is not None:
            raise DesktopError(f"{name} did not start: {log.read_text().strip()}")
        return next((f":{line}" for line in log.read_text().splitlines() if line.isdigit()), None)

    return wait_for(f"{name} to start", announced)


@contextmanager
def open_desktop(folder: Path, visible: bool = False, size: str = SIZE) -> Iterator[Desktop]:
    """Open a desktop whose home, logs and last screenshot stay in `folder`, which must be new."""
    folder.mkdir(parents=True)
    with ExitStack() as cleanup:
        desktop = Desktop(folder.resolve(), size, cleanup)
        shutil.copytree(SETTINGS / "config", desktop.home / ".config")
        desktop.environment["DISPLAY"] = _start_server(desktop, visible)
        desktop.ask("setxkbmap", "fr")
        desktop.start("openbox", "--sm-disable", "--startup", "touch .managed")
        wait_for("the window manager", (desktop.home / ".managed").exists)
        desktop.ask("xsetroot", "-solid", "#3b5568")
        try:
            yield desktop
        finally:
            # The server is already gone if its window was closed.
            with suppress(OSError):
                desktop.screenshot().save(folder / "last.png")
