"""A toolkit's box holds padding that does not show. The network learns what can be seen of it."""

import re
from collections.abc import Iterator

from PIL import Image, ImageChops

from bench.roles.answers import UNDESCRIBED, Box, Element

OUTLINED = {"text_field", "drop_down", "scroll_bar", "table"}
PADDED = {"cell": 1, "header": 2, "tab": 3, "menu_item": 2}  # pixels of border to leave out
FAINTEST = 14  # levels between two pixels; greyed text has about 40
RULE = 0.88 * 255  # an upright edge this much of the box's height is a border
BEVEL = 4  # pixels between a button's box and its face; a flat one has none
LOWEST_LINE = 6  # pixels: anything lower is an accent

BEHIND = {"table", "dialog", UNDESCRIBED}
WIDEST_PICTURE = 3  # in heights of an icon
TILE = 8  # pixels: about a letter
LEAST_WRITTEN = 0.15  # of a tile: a rule makes less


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


def _boxes_of(edges: Image.Image, element: Element) -> list[Box]:
    if element.role in OUTLINED:
        return [element.box]
    inks, box = list(_ink_in(edges, element)), element.box
    has_face = any(ink.x - box.x < BEVEL and box.height - ink.height < 2 * BEVEL for ink in inks)
    return [box] if element.role == "button" and has_face else inks


def stray_ink(picture: Image.Image, elements: list[Element]) -> Iterator[Element]:
    """Writing that no element accounts for, as undescribed rows of tiles."""
    edges = _upright_edges(picture)
    for each in elements:
        x, y, width, height = each.box
        if each.role != "table":
            edges.paste(0, (x, y, x + width, y + height))
    tiles = edges.reduce(TILE).point([n > 255 * LEAST_WRITTEN for n in range(256)])
    for row in range(tiles.height):
        for run in re.finditer(rb"\x01{2,}", tiles.crop((0, row, tiles.width, row + 1)).tobytes()):
            x, width = TILE * (run.start() - 1), TILE * (len(run[0]) + 2)
            yield Element(UNDESCRIBED, "", Box(x, TILE * (row - 1), width, 3 * TILE))


def _is_no_icon(image: Element, elements: list[Element]) -> bool:
    """A banner, or a picture that other elements lie on."""
    if image.role != "icon":
        return False
    others = (each for each in elements if each is not image and each.role not in BEHIND)
    is_banner = image.box.width > WIDEST_PICTURE * image.box.height
    return is_banner or any((each.box & image.box).area for each in others)


def as_seen(picture: Image.Image, elements: list[Element]) -> list[Element]:
    edges = _upright_edges(picture)
    seen = []
    for each in elements:
        each = each._replace(box=each.box & Box(0, 0, *picture.size))
        boxes = _boxes_of(edges, each)
        lowest = 1 if each.role == "cell" else 3  # a dash stands for no value
        seen += [each._replace(box=box) for box in boxes if box.width > 2 and box.height >= lowest]
    return [each._replace(role=UNDESCRIBED) if _is_no_icon(each, seen) else each for each in seen]
