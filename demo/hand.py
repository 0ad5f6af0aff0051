"""A scripted clerk on a French keyboard: acts, then looks at the result before going on."""

import time
import unicodedata
from itertools import pairwise

from demo.window import Window, wait_for_window

KEY_DELAY_MS = "70"
AIM_SECONDS = 0.25
DEAD_KEYS = {"\u0302": "dead_circumflex", "\u0308": "dead_diaeresis"}
CAPS_LOCKED = "ÉÈÇÀÙ"


class Hand:
    """Points are in pixels from the corner of the window that the hand is working in."""

    def __init__(self, window: Window) -> None:
        self.desktop = window.desktop
        self._window = window

    def work_in(self, title: str) -> None:
        """Wait for a window to open, or to get the keyboard back."""
        self._window = wait_for_window(self.desktop, self._window.process, title)

    def click(self, x: int, y: int, times: int = 1) -> None:
        self._xdotool("mousemove", "--window", self._window.id, str(x), str(y))
        time.sleep(AIM_SECONDS)
        self._xdotool("click", "--repeat", str(times), "--delay", "90", "1")
        self._window.wait_until_idle()

    def press(self, chord: str) -> None:
        self._xdotool("key", chord)
        self._window.wait_until_idle()

    def type(self, text: str) -> None:
        keys = [key for character in text for key in _keys_for(character)]
        # In Qt a composed letter overtakes the keys still queued, so each dead key waits for them.
        stops = [at for at, key in enumerate(keys) if at > 0 and key in DEAD_KEYS.values()]
        for start, end in pairwise([0, *stops, len(keys)]):
            self._xdotool("key", "--delay", KEY_DELAY_MS, *keys[start:end])
            self._window.wait_until_idle()

    def _xdotool(self, *arguments: str) -> None:
        self.desktop.ask("xdotool", *arguments)


def _keys_for(character: str) -> list[str]:
    """The keys that a person presses. Left to itself, xdotool would type É as é."""
    if character in CAPS_LOCKED:
        return ["Caps_Lock", _keysym(character.lower()), "Caps_Lock"]
    parts = unicodedata.normalize("NFD", character)
    if dead_key := DEAD_KEYS.get(parts[1:]):
        return [dead_key, _keysym(parts[0])]
    return [_keysym(character)]


def _keysym(character: str) -> str:
    return "EuroSign" if character == "€" else hex(ord(character))
