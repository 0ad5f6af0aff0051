"""Finds a box of one picture in another with OpenCV's matchTemplate, in grey."""

from typing import Any

import cv2

from bench.speed.peers.serving import serve, timed


def answer(like: str, box: list[int], picture: str) -> dict[str, Any]:
    x, y, width, height = box
    template = cv2.imread(like, cv2.IMREAD_GRAYSCALE)[y : y + height, x : x + width]
    frame = cv2.imread(picture, cv2.IMREAD_GRAYSCALE)
    ms, (_, _, _, (left, top)) = timed(
        lambda: cv2.minMaxLoc(cv2.matchTemplate(frame, template, cv2.TM_CCOEFF_NORMED))
    )
    return {"ms": ms, "point": [left + width // 2, top + height // 2]}


serve(answer)
