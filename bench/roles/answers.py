"""What is truly on a screen, as its application says. Kept as JSON beside the screenshot."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

# The role of an area whose content the application does not describe: a canvas, a slider.
UNDESCRIBED = "undescribed"
# Neither AT-SPI nor the DOM says whether a button's name is drawn. One this narrow has no room.
WIDEST_ICON = 1.6
TITLE_HEIGHT = 24  # Qt gives no box for a group's title


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def area(self) -> int:
        return self.width * self.height

    def __and__(self, other: "Box") -> "Box":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return Box(x, y, max(0, right - x), max(0, bottom - y))

    def __or__(self, other: "Box") -> "Box":
        x, y = min(self.x, other.x), min(self.y, other.y)
        right = max(self.x + self.width, other.x + other.width)
        bottom = max(self.y + self.height, other.y + other.height)
        return Box(x, y, right - x, bottom - y)

    def lies_mostly_in(self, other: "Box") -> bool:
        return 2 * (self & other).area > self.area


class Element(NamedTuple):
    role: str
    text: str
    box: Box
    states: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answers:
    area: Box  # the window or the menu in front; what lies behind is not scored
    elements: list[Element]

    def to_json(self) -> str:
        return json.dumps({"area": self.area, "elements": self.elements})

    @staticmethod
    def from_json(text: str) -> "Answers":
        found = json.loads(text)
        elements = [
            Element(role, name, Box(*box), tuple(states))
            for role, name, box, states in found["elements"]
        ]
        return Answers(Box(*found["area"]), elements)


def around(elements: Iterable[Element]) -> Box:
    return reduce(Box.__or__, (element.box for element in elements))


def button_or_icon(box: Box) -> str:
    return "icon" if box.width < WIDEST_ICON * box.height else "button"
