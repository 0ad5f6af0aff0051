"""The 1080p desktop on which all is measured, and where its files go."""

import shutil
from collections.abc import Callable
from pathlib import Path

from demo.robot import BUILD
from demo.variation import Variation

FOLDER = BUILD / "speed"
WIDTH, HEIGHT = 1920, 1080
SCREEN = f"{WIDTH}x{HEIGHT}"
# The application fills the screen, but for a strip on the left where the pointer starts.
FULL_SCREEN = Variation("1080p", place=(30, 24, 1884, 1044), screen=SCREEN)


def fresh(name: str) -> Path:
    """A folder that does not exist yet."""
    shutil.rmtree(FOLDER / name, ignore_errors=True)
    return FOLDER / name


def kept(name: str, make: Callable[[Path], None]) -> Path:
    """A folder of inputs, which `make` creates and fills unless an earlier run did."""
    folder = FOLDER / "kept" / name
    if not (folder / "complete").exists():
        make(fresh(f"kept/{name}"))
        (folder / "complete").touch()
    return folder
