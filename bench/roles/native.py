"""Walks through a GTK or Qt application, and takes each screen with its answers."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench.roles.answers import Answers, Box
from demo.desktop import Desktop
from demo.waiting import PATIENCE_SECONDS, DesktopError, wait_for
from demo.window import Window, wait_for_window

PROJECT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Native:
    """A screen is the steps from the one before: "<ctrl+o>" is a key, other words are clicked."""

    toolkit: str
    command: Sequence[str]
    screens: Sequence[Sequence[str]]
    environment: Mapping[str, str] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)

    def open(self, desktop: Desktop) -> Window:
        _start_buses(desktop)
        for name, text in self.files.items():
            desktop.write(name, text)
        process = desktop.start(
            *self.command, environment={**desktop.environment, **self.environment}
        )
        return wait_for_window(desktop, process, "")

    def visit(self, desktop: Desktop) -> Iterator[Answers]:
        window = self.open(desktop)
        for steps in self.screens:
            for step in steps:
                _take(window, step)
            yield look(window)


def _start_buses(desktop: Desktop) -> None:
    bus = Path(desktop.environment["XDG_RUNTIME_DIR"]) / "bus"
    del desktop.environment["NO_AT_BRIDGE"]
    desktop.environment |= {
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={bus}",
        "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        "GTK_OVERLAY_SCROLLING": "0",  # else scroll bars are in the tree but not drawn
        "PYTHONPATH": str(PROJECT),
    }
    desktop.start("dbus-daemon", "--session", f"--address=unix:path={bus}")
    wait_for("the session bus", bus.exists)
    desktop.ask(
        "dbus-send",
        "--print-reply",
        "--dest=org.a11y.Bus",
        "/org/a11y/bus",
        "org.a11y.Bus.GetAddress",
    )


def look(window: Window, patience: float = PATIENCE_SECONDS) -> Answers:
    desktop = window.desktop
    # Tooltips are not in the answers.
    desktop.ask("xdotool", "mousemove", *desktop.size.split("x"))
    window.wait_until_idle()
    command = (sys.executable, "-m", "bench.roles.atspi")
    return Answers.from_json(wait_for("an active window", lambda: desktop.ask(*command), patience))


def press(window: Window, key: str) -> None:
    window.desktop.ask("xdotool", "key", key)
    window.wait_until_idle()


def click(window: Window, box: Box) -> None:
    x, y = box.x + box.width // 2, box.y + box.height // 2
    window.desktop.ask("xdotool", "mousemove", str(x), str(y), "click", "1")
    window.wait_until_idle()


def _take(window: Window, step: str) -> None:
    if step.startswith("<"):
        press(window, step.strip("<>"))
        return
    known = look(window).elements
    box = next((each.box for each in known if each.text.rstrip(".… ") == step), None)
    if box is None:
        raise DesktopError(f'No "{step}" among {[each.text for each in known if each.text]}.')
    click(window, box)
