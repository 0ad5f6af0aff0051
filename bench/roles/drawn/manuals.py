"""Pages of Debian's manuals: text and links as real authors and style sheets lay them out."""

from collections.abc import Iterator
from pathlib import Path
from random import choice, random
from typing import Any

from bench.roles.drawn.chromium import browse, open_url
from bench.roles.drawn.stack import Screen
from bench.roles.web import call

# None belongs to an application of the benchmark.
FOLDERS = (
    "doc/apache2-doc/manual/en",
    "doc/apache2-doc/manual/fr",
    "doc/python3.11/html",
    "doc/git-doc",
    "doc/postgresql-doc-15/html",
    "doc/exim4-doc-html",
    "doc/valgrind/html",
    "debian-reference",
    "doc/postfix/html",
    "doc/imagemagick-6-common/html",
    "doc/libjsoncpp-doc",
    "doc/libcommons-io-java/api",
)
LARGEST = 120_000  # bytes: describing a longer page takes seconds
MANUALS = [
    sorted(
        path for path in Path("/usr/share", name).rglob("*.html") if path.stat().st_size < LARGEST
    )
    for name in FOLDERS
]
SCROLL = "scrollTo({top: %f * document.documentElement.scrollHeight, behavior: 'instant'})"


def _open(page: Any) -> None:
    open_url(page, choice(choice(MANUALS)).as_uri())
    call(page, "Runtime.evaluate", expression=SCROLL % choice((0, random())))


def screens() -> Iterator[Screen]:
    return browse(_open)
