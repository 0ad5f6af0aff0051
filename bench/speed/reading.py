"""Reading all of a screen's text: beside RapidOCR, again after a change, and at 4K."""

from statistics import mean, median
from typing import Any, NamedTuple

from PIL import Image

from bench.speed.figure import Figure, require
from bench.speed.pages import TYPED, Shot, shots
from bench.speed.scenes import FOLDER, HEIGHT, WIDTH
from bench.speed.words import Word, count_right, split
from bench.speed.workers import Ask, driver, peer

ROUNDS = 3
# Of the true words: a reader that gets fewer has not read the screen.
LEAST_RIGHT = 0.5
# Of the words that are right at 1080p: the usual height of text, which guides reading, is one for
# the whole screen.
LEAST_RIGHT_AT_4K = 0.97


class Reading(NamedTuple):
    ms: float
    words: list[Word]
    right: int


def measure_whole() -> list[Figure]:
    pages = [page for page, _ in shots()]
    readings, peer_readings = [], []
    with driver("read") as ours, peer("rapidocr_read") as theirs:
        theirs(picture=pages[-1].picture)  # its first call loads its models
        for page in pages:
            readings += _read(ours, page)
            peer_readings.append(_judge("RapidOCR", theirs(picture=page.picture), page))
    ms, peer_ms = (mean(each.ms for each in side) for side in (readings, peer_readings))
    right, peer_right = (sum(each.right for each in side) for side in (readings, peer_readings))
    times = f"{ms:.0f} ms a screen against {peer_ms:.0f} ms"
    words = f"{right} against {peer_right}, of {sum(len(page.words) for page in pages)}"
    return [
        Figure("Whole read, speed against RapidOCR", peer_ms / ms, "at least", 4, " times", times),
        Figure("Words right, of RapidOCR's", 100 * right / peer_right, "at least", 100, "%", words),
    ]


def measure_again() -> list[Figure]:
    with driver("read") as ours:
        pairs = [_read(ours, page, changed) for page, changed in shots()]
    for whole, again in pairs:
        had, has = (TYPED in [word.text for word in each.words] for each in (whole, again))
        require(has and not had, "rpav did not read the field's new text.")
    whole_ms, again_ms = (mean(each.ms for each in side) for side in zip(*pairs, strict=True))
    detail = f"{again_ms:.1f} ms against {whole_ms:.0f} ms"
    return [
        Figure("Reading again, of a whole read", 100 * again_ms / whole_ms, "under", 5, "%", detail)
    ]


def measure_4k() -> list[Figure]:
    pages = [page for page, _ in shots()]
    with driver("read") as ours:
        quarters = [_read(ours, page)[0] for page in pages]
        (whole,) = _read(ours, _two_by_two(pages))
    right = sum(quarter.right for quarter in quarters)
    words = f"{whole.right} words right against {right}"
    require(whole.right >= LEAST_RIGHT_AT_4K * right, f"At 4K, rpav has {words}.")
    quarter_ms = mean(quarter.ms for quarter in quarters)
    detail = f"{whole.ms:.0f} ms against {quarter_ms:.0f} ms; {words}"
    return [Figure("4K against 1080p", whole.ms / quarter_ms, "at most", 4.5, " times", detail)]


def _read(ours: Ask, *screens: Shot) -> list[Reading]:
    """One after the other, from an empty cache. Each time is the median of the rounds."""
    rounds = [ours(pictures=[screen.picture for screen in screens]) for _ in range(ROUNDS)]
    return [
        _judge("rpav", replies[0], screen)._replace(ms=median(each["ms"] for each in replies))
        for screen, replies in zip(screens, zip(*rounds, strict=True), strict=True)
    ]


def _judge(reader: str, reply: Any, screen: Shot) -> Reading:
    words = split(reply["lines"])
    right = count_right(words, screen.words)
    fault = f"{reader} read {right} of the {len(screen.words)} words of {screen.picture}."
    require(right > LEAST_RIGHT * len(screen.words), fault)
    return Reading(reply["ms"], words, right)


def _two_by_two(pages: list[Shot]) -> Shot:
    """Four times the pixels, and four times the text."""
    picture, words = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT)), []
    for page, (x, y) in zip(pages, [(0, 0), (WIDTH, 0), (0, HEIGHT), (WIDTH, HEIGHT)], strict=True):
        picture.paste(Image.open(page.picture), (x, y))
        words += [Word(text, box._replace(x=box.x + x, y=box.y + y)) for text, box in page.words]
    picture.save(FOLDER / "4k.png", compress_level=1)
    return Shot(FOLDER / "4k.png", words)
