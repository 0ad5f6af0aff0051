"""What a running process costs, as the kernel counts it."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from demo.desktop import Process

MEGABYTE = 1_000_000


class Stopwatch:
    """Adds up the time that passes in its `with` blocks, and what a process uses of it."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._processor_seconds = 0.0

    @contextmanager
    def watching(self, process: Process) -> Iterator[None]:
        start, used = time.monotonic(), _processor_seconds(process)
        yield
        self.seconds += time.monotonic() - start
        self._processor_seconds += _processor_seconds(process) - used

    @property
    def percent_of_core(self) -> float:
        return 100 * self._processor_seconds / self.seconds


def _processor_seconds(process: Process) -> float:
    """Of all its threads, in user and system mode."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process: Process) -> float:
    """Its greatest resident size so far; 0 once it has ended."""
    peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())
    return int(peak[1]) * 1024 / MEGABYTE if peak else 0
