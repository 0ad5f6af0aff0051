"""A toolkit's box holds padding that does not show. The network learns what can be seen of it."""

import re
from collections.abc import Iterator

from PIL import Image, ImageChops

from bench.roles.answers import Box, Element

OUTLINED = {"button", "text_field", "drop_down", "scroll_bar", "table"}
PADDED = {"cell": 1, "header": 2, "tab": 3, "menu_item": 2}  # pixels of border to leave out
FAINTEST = 14  # levels between two pixels; greyed text has about 40
RULE = 0.88 * 255  # an upright edge this much of the box's height is a border
LOWEST_LINE = 6  # pixels: anything lower is an accent


def _upright_edges(picture: Image.Image) -> Image.Image:
    grey = picture.convert("L")
    jumps = ImageChops.difference(grey, ImageChops.offset(grey, 1, 0))
    return jumps.point([0] * FAINTEST + [255] * (256 - FAINTEST))


def _ink_in(edges: Image.Image, element: Element) -> Iterator[Box]:
    margin = PADDED.get(element.role, 0)
    x, y, width, height = element.box
    x, y, width, height = x + margin, y + margin, width - 2 * margin, height - 2 * margin
    if min(width, height) < 3:
        return
    ink = edges.crop((x, y, x + width, y + height))
    if margin or element.role in ("label", "link"):
        columns = ink.resize((width, 1), Image.BOX).point([255 * (n < RULE) for n in range(256)])
        ink = ImageChops.darker(ink, columns.resize(ink.size))
    rows = bytes(ink.getprojection()[1])
    cuts = [line.start() for line in re.finditer(rb"\x01{%d,}" % LOWEST_LINE, rows)][1:]
    cuts = cuts if element.role == "label" else []
    for top, bottom in zip([0, *cuts], [*cuts, height], strict=True):
        if found := ink.crop((0, top, width, bottom)).getbbox():
            yield Box(x + found[0], y + top + found[1], found[2] - found[0], found[3] - found[1])


def as_seen(picture: Image.Image, elements: list[Element]) -> list[Element]:
    edges = _upright_edges(picture)
    seen = []
    for each in elements:
        each = each._replace(box=each.box & Box(0, 0, *picture.size))
        boxes = [each.box] if each.role in OUTLINED else _ink_in(edges, each)
        seen += [each._replace(box=box) for box in boxes if min(box.width, box.height) > 2]
    return seen
