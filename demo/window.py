"""An application's window, as the test desktop knows it. The robot is told none of this."""

import time
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops

from demo.desktop import Desktop, Process
from demo.waiting import wait_for

STILL_SECONDS = 0.4
CARET_WIDTH = 3


@dataclass(frozen=True)
class Window:
    desktop: Desktop
    process: Process
    id: str

    def place(self, x: int, y: int, width: int, height: int) -> None:
        self.desktop.ask("xdotool", "windowmove", self.id, str(x), str(y))
        self.desktop.ask("xdotool", "windowsize", self.id, str(width), str(height))
        wanted = f"Geometry: {width}x{height}"
        wait_for(
            wanted, lambda: wanted in self.desktop.ask("xdotool", "getwindowgeometry", self.id)
        )
        self.wait_until_idle()

    def wait_until_idle(self) -> None:
        """Wait until the screen is still and the application is neither busy nor stopped."""
        picture, since = self.desktop.screenshot(), time.monotonic()

        def idle() -> bool:
            nonlocal picture, since
            time.sleep(STILL_SECONDS / 4)
            latest = self.desktop.screenshot()
            if _is_working(self.process) or _differ(picture, latest):
                picture, since = latest, time.monotonic()
            return time.monotonic() - since >= STILL_SECONDS

        wait_for("the application to come to rest", idle)


def wait_for_window(desktop: Desktop, process: Process, title: str) -> Window:
    """Wait until a window whose title holds `title` has the keyboard."""

    def active() -> str | None:
        id = desktop.ask("xdotool", "getactivewindow", check=False)
        name = id and desktop.ask("xdotool", "getwindowname", id, check=False)
        return id if title in name else None

    window = Window(desktop, process, wait_for(f'the window "{title}"', active))
    window.wait_until_idle()
    return window


def _is_working(process: Process) -> bool:
    state = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[0]
    return state in ("R", "D", "T")


def _differ(one: Image.Image, other: Image.Image) -> bool:
    box = ImageChops.difference(one, other).getbbox()
    return box is not None and box[2] - box[0] > CARET_WIDTH
