"""Hears all input on a private desktop through XInput, which rpav itself does not use."""

import re

from demo.waiting import wait_for

EVENT = re.compile(r"\((RawKeyPress|RawButtonPress|RawMotion)\)\n.*\n\s*detail: (\d+)\n")
PAUSE_KEYCODE = "127"
MARK = ("RawKeyPress", PAUSE_KEYCODE)


class Observer:
    def __init__(self, desktop):
        self._desktop = desktop
        self._log = desktop.folder / "xinput.log"
        desktop.start("xinput", "test-xi2", "--root")
        self.forget()

    def forget(self):
        self._catch_up()
        self._start = len(self._events())
        self._pointer = self._pointer_now()

    def heard(self):
        """All presses and moves since `forget`."""
        self._catch_up()
        # Warping the pointer makes no raw event.
        warped = ["pointer moved"] if self._pointer_now() != self._pointer else []
        return [event for event in self._events()[self._start :] if event != MARK] + warped

    def keys_so_far(self):
        """Unlike `heard`, sends nothing, so it may be asked while a robot works."""
        return sum(kind == "RawKeyPress" for kind, _ in self._events()[self._start :])

    def _catch_up(self):
        """Events come in order, so once a key of our own is heard, all before it have been."""
        marks = self._events().count(MARK)

        def answered():
            self._desktop.ask("xdotool", "key", PAUSE_KEYCODE)
            return self._events().count(MARK) > marks

        wait_for("the observer to hear a key", answered)

    def _events(self):
        return EVENT.findall(self._log.read_text())

    def _pointer_now(self):
        return self._desktop.ask("xdotool", "getmouselocation").split()[:2]
