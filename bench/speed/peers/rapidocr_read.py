"""Reads a picture with RapidOCR's default pipeline, whose models come in its package."""

from typing import Any

import cv2
from rapidocr import RapidOCR

from bench.speed.peers.serving import serve, timed

ENGINE = RapidOCR(params={"Global.log_level": "warning"})


def answer(picture: str) -> dict[str, Any]:
    frame = cv2.imread(picture)
    ms, found = timed(lambda: ENGINE(frame))
    boxes = [cv2.boundingRect(corners.astype("float32")) for corners in found.boxes]
    return {"ms": ms, "lines": list(zip(found.txts, boxes, strict=True))}


serve(answer)
