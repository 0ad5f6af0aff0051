"""Captures the screen with mss. Answers with the CRC of its pixels."""

import zlib
from typing import Any

import mss

from bench.speed.peers.serving import serve, timed

SCREEN = mss.MSS()


def answer() -> dict[str, Any]:
    ms, shot = timed(lambda: SCREEN.grab(SCREEN.monitors[0]))
    shot.raw[3::4] = bytes(shot.width * shot.height)  # the byte that means nothing
    return {"ms": ms, "crc": zlib.crc32(shot.raw)}


serve(answer)
