"""A desktop with a task's application open on its home screen."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from demo.desktop import Desktop, open_desktop
from demo.hand import Hand
from demo.sheet import Row
from demo.task import Task
from demo.variation import SAME, Variation, stalling
from demo.window import Window, wait_for_window


@dataclass(frozen=True)
class Office:
    task: Task
    desktop: Desktop
    window: Window

    def enter_by_hand(self, row: Row) -> None:
        self.task.enter(Hand(self.window), row)

    def saved(self) -> list[Row]:
        """What the application has saved, once it has dealt with all its input."""
        self.window.wait_until_idle()
        return self.task.saved(self.desktop)


@contextmanager
def open_office(
    task: Task, folder: Path, variation: Variation = SAME, visible: bool = False
) -> Iterator[Office]:
    with open_desktop(folder, visible, variation.screen) as desktop:
        # The pointer starts beside the window, where it lights nothing up.
        desktop.ask("xdotool", "mousemove", "20", "450")
        if variation.us_caps_lock:
            desktop.ask("setxkbmap", "us")
            desktop.ask("xdotool", "key", "Caps_Lock")
        desktop.environment.update(variation.environment)
        process = task.launch(desktop, variation.reordered)
        window = wait_for_window(desktop, process, task.title)
        window.place(*variation.place)
        with stalling(process) if variation.stalls else nullcontext():
            yield Office(task, desktop, window)
