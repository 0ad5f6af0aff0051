"""How many of a screen's true words were read."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple

from bench.roles.answers import Box


class Word(NamedTuple):
    text: str
    box: Box  # its own, or that of its line


def split(texts: Iterable[Any]) -> list[Word]:
    """From pairs of a text and a box. Punctuation at either end of a word does not count."""
    return [
        Word(word, Box(*box))
        for text, box in texts
        for word in re.findall(r"[^\W_](?:\S*[^\W_])?", unicodedata.normalize("NFC", text))
    ]


def count_right(read: Iterable[Word], truth: Iterable[Word]) -> int:
    """A word is right if it is exact, case and accents too, and in its place. Each serves once."""
    unused = list(read)
    before = len(unused)
    for text, box in truth:
        for word in unused:
            if word.text == text and 2 * (word.box & box).area > min(word.box.area, box.area):
                unused.remove(word)
                break
    return before - len(unused)
