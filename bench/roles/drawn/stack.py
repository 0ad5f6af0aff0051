"""Gives a window a frame, and lays it over a desktop or another window."""

from random import choice, randint

from PIL import Image, ImageDraw, ImageFont

from bench.roles.answers import Box, Element
from bench.roles.drawn import stock
from bench.roles.drawn.stock import chance

Screen = tuple[Image.Image, list[Element]]

COVER = "cover"  # hides the elements listed before it
TITLE_FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "LiberationSans-Regular.ttf")


def _colour() -> tuple[int, int, int]:
    base = choice((50, 90, 200, 225))
    return base + randint(-45, 10), base + randint(-20, 15), base + randint(-10, 30)


def over(back: Screen, front: Screen, x: int, y: int) -> Screen:
    picture = back[0].copy()
    picture.paste(front[0], (x, y))
    pile = [Element(COVER, "", Box(0, 0, *front[0].size)), *front[1]]
    moved = [
        each._replace(box=each.box._replace(x=each.box.x + x, y=each.box.y + y)) for each in pile
    ]
    return picture, back[1] + moved


def framed(window: Screen) -> Screen:
    bar, side, shade = randint(20, 32), choice((1, 1, 2, 4)), _colour()
    width, height = window[0].width + 2 * side, window[0].height + bar + side
    picture = Image.new("RGB", (width, height), shade)
    pen, ink = ImageDraw.Draw(picture), "white" if sum(shade) < 400 else "black"
    sheen = choice((0, 0, 30, 50))
    for y in range(bar):
        red, green, blue = (each + sheen * (bar - y) // bar for each in shade)
        pen.line((0, y, width, y), (red, green, blue))
    pen.rectangle((0, 0, width - 1, height - 1), outline="#555")
    font = ImageFont.truetype(choice(TITLE_FONTS), bar // 2 + 1)
    at, anchor = choice((((width // 2, bar // 2), "mm"), ((10, bar // 2), "lm")))
    pen.text(at, title := stock.name(), ink, font, anchor)
    left, top, right, bottom = pen.textbbox(at, title, font, anchor)
    elements = [Element("label", "", Box(left, top, right - left, bottom - top))]
    font = ImageFont.truetype(TITLE_FONTS[0], bar // 2 + 2)
    for index, sign in enumerate("✕□–"[: randint(1, 3)], start=1):
        pen.text((width - index * bar + 6, bar // 2), sign, ink, font, "mm")
        if sheen:
            x, y = width - index * bar + 6, bar // 2
            pen.rectangle((x - 8, y - 8, x + 8, y + 8), outline="#667")
        elements += [Element("icon", "", Box(width - index * bar, bar // 2 - 6, 12, 12))]
    return over((picture, elements), window, side, bar)


def placed(window: Screen, behind: Screen | None) -> Screen:
    is_menu = all(each.role == "menu_item" for each in window[1])
    if not is_menu and chance(0.3):
        return window
    window = window if is_menu else framed(window)
    x, y = randint(4, 200 if is_menu else 70), randint(4, choice((70, 70, 140)))
    size = window[0].width + x + randint(4, 90), window[0].height + y + randint(4, 40)
    ground: Screen = Image.new("RGB", size, _colour()), []
    if behind and (is_menu or chance(0.6)):
        ground = over(ground, behind, 0, 0)
    return over(ground, window, x, y)
