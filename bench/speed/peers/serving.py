"""What a peer has in common with a driver: it answers each line of JSON with another."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """In milliseconds."""
    start = time.perf_counter()
    result = job()
    return 1000 * (time.perf_counter() - start), result


def serve(answer: Callable[..., dict[str, Any]]) -> None:
    for line in sys.stdin:
        print(json.dumps(answer(**json.loads(line))), flush=True)
