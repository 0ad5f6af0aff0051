"""The ways in which the desktop of a run differs from that of the demonstrations."""

import random
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from demo.desktop import SIZE, Process

LONGEST_STALL_SECONDS = 2.0


@dataclass(frozen=True)
class Variation:
    name: str
    place: tuple[int, int, int, int] = (60, 50, 1080, 660)
    reordered: bool = False
    us_caps_lock: bool = False
    stalls: bool = False
    impossible_first: bool = False
    environment: tuple[tuple[str, str], ...] = ()
    toolkits: tuple[str, ...] = ("gtk", "qt", "tk")
    screen: str = SIZE


SAME = Variation("same")
VARIATIONS = {
    variation.name: variation
    for variation in (
        SAME,
        Variation("moved", place=(131, 77, 1296, 792), reordered=True),
        Variation("us-caps", us_caps_lock=True),
        Variation("stalling", stalls=True),
        Variation("impossible-first", impossible_first=True),
        Variation(
            "larger",
            place=(40, 40, 1350, 825),
            environment=(("GDK_DPI_SCALE", "1.25"), ("QT_SCALE_FACTOR", "1.25")),
            toolkits=("gtk", "qt"),
        ),
        Variation("dark", environment=(("GTK_THEME", "Adwaita:dark"),), toolkits=("gtk",)),
    )
}


@contextmanager
def stalling(process: Process) -> Iterator[None]:
    """Stop the application again and again, as an overloaded server does."""
    over = threading.Event()
    chance = random.Random(1)

    def stall() -> None:
        while not over.wait(chance.uniform(1.0, 3.0)):
            process.send_signal(signal.SIGSTOP)
            over.wait(chance.uniform(0.3, LONGEST_STALL_SECONDS))
            process.send_signal(signal.SIGCONT)

    thread = threading.Thread(target=stall)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
