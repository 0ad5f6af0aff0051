"""A picture of the robot at work, for the README."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from demo.office import Office

INTERVAL_SECONDS = 0.1


@contextmanager
def photographing(office: Office, path: Path | None) -> Iterator[None]:
    """Save the last moment at which a dialog was open, so that its form is at its fullest.

    For an application without dialogs it is the last moment of all.
    """
    if path is None:
        yield
        return
    desktop = office.desktop
    over = threading.Event()
    best = desktop.screenshot()

    def in_dialog() -> bool:
        return desktop.ask("xdotool", "getactivewindow", check=False) not in ("", office.window.id)

    def watch() -> None:
        nonlocal best
        pending: Image.Image | None = None
        seen_dialog = False
        while not over.wait(INTERVAL_SECONDS):
            # A picture counts only if the dialog outlived it, or it might show one half closed.
            if in_dialog():
                best, pending, seen_dialog = pending or best, desktop.screenshot(), True
            else:
                best, pending = best if seen_dialog else desktop.screenshot(), None

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
    best.save(path, "PNG", optimize=True)
