"""Waiting on a condition, so that a loaded machine is slower but not flaky."""

import time
from collections.abc import Callable
from typing import TypeVar

Found = TypeVar("Found")

PATIENCE_SECONDS = 90


class DesktopError(Exception):
    """The desktop or an application on it did not do what its script expects."""


def wait_for(
    what: str, look: Callable[[], Found | None], seconds: float = PATIENCE_SECONDS
) -> Found:
    """Return the first true answer of `look`."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if found := look():
            return found
        time.sleep(0.03)
    raise DesktopError(f"Gave up waiting for {what}.")
