"""A measure, and the target that it is held against."""

import operator
from dataclasses import dataclass
from typing import Literal

TESTS = {"at least": operator.ge, "at most": operator.le, "under": operator.lt}


class WrongAnswerError(Exception):
    """A job was not done, or not done right, so its time says nothing."""


def require(is_right: bool, fault: str) -> None:
    if not is_right:
        raise WrongAnswerError(fault)


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    bound: Literal["at least", "at most", "under"]
    target: float
    unit: str
    detail: str  # what the value comes from

    @property
    def holds(self) -> bool:
        return bool(TESTS[self.bound](self.value, self.target))

    def __str__(self) -> str:
        return (
            f"{'holds' if self.holds else 'FALLS SHORT':12}{self.name}: {self.value:.2f}{self.unit}"
            f" ({self.bound} {self.target:g}{self.unit})\n{'':12}{self.detail}"
        )
