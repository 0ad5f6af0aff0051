"""Flat fills and thin borders, as old applications draw their own controls, thinly scattered."""

import subprocess
from collections.abc import Iterator
from functools import cache
from random import choice, randint, sample

from PIL import Image, ImageDraw, ImageFont

from bench.roles.answers import Box, Element
from bench.roles.drawn import stock
from bench.roles.drawn.stack import Screen
from bench.roles.drawn.stock import chance

Colour = tuple[int, int, int]


@cache
def _font(family: str, size: int) -> ImageFont.FreeTypeFont:
    path = subprocess.check_output(["fc-match", "-f", "%{file}", family], text=True)
    return ImageFont.truetype(path, size)


def _grey(level: int) -> Colour:
    return level, level, level


class Canvas:
    """Each public method draws one group of controls from (x, y), and returns its foot."""

    def __init__(self) -> None:
        is_dark = chance(0.35)
        level = randint(40, 65) if is_dark else randint(205, 246)
        self.paper = _grey(level - randint(10, 25) if is_dark else 255)
        self.window = self.paper if chance(0.15) else _grey(level)
        self.ink = _grey(randint(220, 255) if is_dark else randint(0, 40))
        self.faint = _grey(randint(105, 130) if is_dark else randint(150, 175))
        self.border = _grey(randint(100, 160))
        self.accent = randint(20, 70), randint(90, 130), randint(160, 220)
        self.blue = (randint(100, 150), 175, 255) if is_dark else (10, randint(0, 100), 215)
        self.font = _font(choice(stock.FONTS), size := randint(11, 17))
        self.line = size + randint(8, 15)
        self.picture = Image.new("RGB", (randint(420, 760), randint(300, 520)), self.window)
        self.pen = ImageDraw.Draw(self.picture)
        self.elements: list[Element] = []

    def _add(self, role: str, box: Box, **states: bool) -> Box:
        self.elements.append(Element(role, "", box, tuple(s for s in states if states[s])))
        return box

    def _block(self, box: Box, fill: Colour, border: Colour | None = None, thick: int = 1) -> Box:
        corners = box.x, box.y, box.x + box.width - 1, box.y + box.height - 1
        self.pen.rectangle(corners, fill, border, thick)
        return box

    def _width(self, text: str) -> int:
        return int(self.font.getlength(text))

    def _write(self, x: int, y: int, text: str, colour: Colour | None = None) -> Box:
        self.pen.text((x, y + self.line // 2), text, colour or self.ink, self.font, "lm")
        return Box(x - 1, y, self._width(text) + 2, self.line)

    def _captioned(self, x: int, y: int, width: int, text: str, is_grey: bool = False) -> Box:
        box = self._block(Box(x, y, width, self.line), self.window, self.border)
        self._write(x + (width - self._width(text)) // 2, y, text, self.faint if is_grey else None)
        return box

    def _icon(self, x: int, y: int) -> Box:
        side = randint(13, 22)
        for _ in range(randint(1, 3)):
            draw = choice((self.pen.rectangle, self.pen.rectangle, self.pen.ellipse))
            corners = x, y + randint(0, 5), x + side - randint(0, side // 2), y + side
            draw(corners, (randint(90, 220), randint(40, 160), randint(0, 90)))
        return self._add("icon", Box(x - 1, y - 1, side + 3, side + 3))

    def buttons(self, x: int, y: int) -> int:
        for _ in range(randint(1, 4)):
            text, is_grey = choice((*stock.ANSWERS, *sample(stock.WORDS, 20))), chance(0.25)
            width = max(randint(60, 100), self._width(text) + 16)
            if chance(0.25):
                width = self._icon(x, y + 3).width
            else:
                self._add("button", self._captioned(x, y, width, text, is_grey), disabled=is_grey)
            x += width + randint(6, 30)
        return y + self.line

    def form(self, x: int, y: int) -> int:
        names = [name + choice(("", " :")) for name in sample(stock.WORDS, randint(1, 4))]
        left, pitch = x + max(map(self._width, names)) + randint(8, 40), randint(4, 18)
        for name in names:
            self._add("label", self._write(x, y, name))
            is_list, is_focused = chance(0.25), chance(0.2)
            box = Box(left, y, randint(110, 260), self.line)
            if not is_list and chance(0.15):
                box = Box(x, y := y + self.line, box.width + 60, randint(60, 110))
            self._block(box, self.paper, *((self.accent, 2) if is_focused else (self.border, 1)))
            self._write(box.x + 6, y, choice(stock.WORDS) * chance(0.95 if is_list else 0.5))
            if is_list:
                tip, top = box.x + box.width - randint(9, 14), y + self.line // 2 - 2
                self.pen.polygon([(tip - 4, top), (tip + 4, top), (tip, top + 4)], self.ink)
            self._add("drop_down" if is_list else "text_field", box, focused=is_focused)
            y += box.height + pitch
        return y

    def menu_bar(self, x: int, y: int) -> int:
        gap = randint(14, 26)
        for name in sample(choice(stock.MENUS), randint(3, 6)):
            x += self._add("menu_item", self._write(x, y, name)).width + gap
        return y + self.line

    def menu(self, x: int, y: int) -> int:
        names, indent = sample(stock.WORDS, randint(2, 6)), randint(10, 28)
        width = max(map(self._width, names)) + indent + randint(110, 170)
        self._block(Box(x, y, width, self.line * len(names) + 8), self.paper, self.border)
        for top in (y + 4 + self.line * index for index in range(len(names))):
            colour = self.faint if (is_grey := chance(0.15)) else None
            self._write(x + indent, top, names.pop(), colour)
            keys = stock.shortcut() * chance(0.8)
            self._write(x + width - 14 - self._width(keys), top, keys, colour)
            self._add("menu_item", Box(x + 2, top, width - 4, self.line), disabled=is_grey)
        return top + self.line + 4

    def tabs(self, x: int, y: int) -> int:
        names, is_boxed, pad = sample(stock.WORDS, randint(2, 4)), chance(0.5), randint(20, 44)
        shown, page = choice(names), Box(x, y + self.line - 1, randint(300, 500), randint(50, 110))
        if is_boxed:
            self._block(page, self.window, self.border)
        for name in names:
            box = Box(x, y, self._width(name) + pad, self.line)
            if is_boxed:
                self._captioned(x, y, box.width, name)
            else:
                self._write(x + pad // 2, y, name)
            if name == shown and is_boxed:
                self._block(Box(x, y - 2, box.width, 3), self.window, self.border)
                for row in y, page.y:
                    self._block(Box(x + 1, row, box.width - 2, 1), self.window)
            elif name == shown:
                self._block(Box(x, y + self.line, box.width, randint(2, 4)), self.accent)
            self._add("tab", box, selected=name == shown)
            x += box.width - 1
        return page.y + page.height * is_boxed + 6

    def sentence(self, x: int, y: int) -> int:
        for role in choice((["label"], ["link"], ["label", "link"], ["label", "link", "label"])):
            box = self._write(x, y, stock.name(), self.blue if role == "link" else None)
            x += self._add(role, box).width + self._width(" ")
        return y + self.line

    def table(self, x: int, y: int) -> int:
        columns = [choice(stock.VALUES[2:10]) for _ in range(randint(2, 4))]
        is_ruled, wide, count = chance(0.6), randint(125, 160), randint(2, 5)
        height = self.line * (count + 1) + is_ruled * randint(2, 80)
        whole = Box(x, y, wide * len(columns) + 1, height)
        self._add("table", self._block(whole, self.paper, self.border if is_ruled else None))
        for left in range(x, x + whole.width - 1, wide):
            name = choice(stock.WORDS)
            if is_ruled:
                self._add("header", self._captioned(left, y, wide + 1, name))
            else:
                self._add("header", self._write(left + 6, y, name) | Box(left, y, 20, self.line))
        for top in range(y + self.line, y + self.line * (count + 1), self.line):
            if is_lit := chance(0.2):
                self._block(Box(x + 1, top, whole.width - 2, self.line), self.accent)
            for left, make in zip(range(x, x + whole.width, wide), columns, strict=False):
                box = self._write(left + 6, top, make()[:12], _grey(255) if is_lit else None)
                self._add("cell", Box(box.x - 3, top, box.width + 6, self.line), selected=is_lit)
        if is_ruled and chance(0.7):
            bar = self._block(Box(x + whole.width, y, randint(10, 17), height), self.faint)
            thumb = bar._replace(y=y + randint(0, height // 2), height=randint(15, height // 2))
            self._block(thumb, _grey(self.faint[0] + choice((-60, -35, 45))))
            self._add("scroll_bar", bar)
        return y + height


def screens() -> Iterator[Screen]:
    while True:
        canvas = Canvas()
        groups = (canvas.buttons, canvas.form, canvas.menu, canvas.tabs, canvas.sentence)
        y = canvas.menu_bar(randint(5, 12), randint(0, 3)) if chance(0.3) else 0
        gap = choice((15, 15, 40, 200))
        while (y := y + randint(8, gap)) < canvas.picture.height - 60:
            draw = choice((*groups, canvas.table))
            y = draw(choice((20, randint(5, 200))), y)
        yield canvas.picture, canvas.elements
