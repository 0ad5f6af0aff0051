"""Finds a box of one picture in another with Airtest, all its settings left as they come."""

import logging
from tempfile import NamedTemporaryFile
from typing import Any

import cv2
from airtest.core.cv import Predictor, Template

from bench.speed.peers.serving import serve, timed


def answer(like: str, box: list[int], picture: str) -> dict[str, Any]:
    x, y, width, height = box
    taught, frame = cv2.imread(like), cv2.imread(picture)
    size = taught.shape[1], taught.shape[0]
    place = Predictor.count_record_pos((x + width / 2, y + height / 2), size)
    with NamedTemporaryFile(suffix=".png") as file:
        cv2.imwrite(file.name, taught[y : y + height, x : x + width])
        template = Template(file.name, record_pos=place, resolution=size)  # as its recorder writes
        ms, point = timed(lambda: template.match_in(frame))
    return {"ms": ms, "point": point and [int(side) for side in point]}


logging.getLogger("airtest").setLevel(logging.WARNING)
serve(answer)
