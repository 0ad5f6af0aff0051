"""A random window as a tree of parts, which each toolkit then builds in its own way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import choice, choices, randint, sample

from bench.roles.drawn import stock
from bench.roles.drawn.stock import chance


@dataclass
class Part:
    kind: str
    text: str = ""
    children: Sequence["Part"] = ()
    icon: str = ""  # a file
    checked: bool = False
    disabled: bool = False
    grows: bool = False  # takes the room that is left
    rows: list[list[str]] = field(default_factory=list)  # of a table; the first holds its headings


Makers = Sequence[Callable[[], Part]]
STRETCH = Part("stretch", grows=True)


class Planner:
    """One window keeps to one set of icons, and one way of ending its labels."""

    def __init__(self) -> None:
        self.icons = choice(stock.ICON_SETS)
        self.colon = choice((":", ":", " :", "", ""))
        self.greyed = choice((0, 0, 0.05, 0.15, 0.5))

    def leaf(self, kind: str, text: str = "", icon: float = 0) -> Part:
        picture = choice(self.icons) if chance(icon) else ""
        return Part(kind, text, (), picture, chance(0.4), chance(self.greyed))

    def several(self, make: Callable[[], Part], least: int, most: int) -> list[Part]:
        return [make() for _ in range(randint(least, most))]

    def button(self) -> Part:
        return self.leaf("button", choice(stock.ANSWERS) if chance(0.4) else stock.name(), 0.2)

    def label(self) -> Part:
        return self.leaf("label", stock.name() + self.colon)

    def entry(self) -> Part:
        kinds = ("field", "combo", "spin", "editable", "check", "label", "button", "slider")
        kind = choices((*kinds, "chooser"), (30, 22, 12, 4, 7, 4, 5, 2, 4))[0]
        is_blank = chance({"field": 0.5, "check": 0.6, "editable": 0.4, "combo": 0.08}.get(kind, 0))
        return self.leaf(kind, "" if is_blank else choice(stock.VALUES)(), 0.06)

    def trailer(self) -> Part:
        kind = choice(("button", "picture_button", "label", "check", "field", "combo", "image"))
        return self.leaf(kind, stock.name(), kind in ("picture_button", "image"))

    def sign(self) -> Part:
        return self.leaf(
            "label", choice(("x", "to", "à", "%", "of", "px", "ms", "and", "/ 12", "€"))
        )

    def joined(self) -> Part:
        """Buttons with no gap between them."""
        make = choice((self.button, *[lambda: self.leaf("picture_button", icon=1)] * 2))
        return Part("joined", children=self.several(make, 2, 4))

    def toggles(self, direction: str = "") -> Part:
        direction = direction or choice(("column", "column", "row"))
        kind = choice(("check", "check", "check", "radio", "radio"))
        words = stock.caption if direction == "column" else lambda: choice(stock.WORDS)
        parts = self.several(lambda: self.leaf(kind, words()), 1 + (kind == "radio"), 5)
        return Part(direction, children=[*parts, STRETCH] if direction == "row" else parts)

    def form(self) -> Part:
        parts = []
        usual = choice(("", "", "", "", "", "field", "spin", "combo"))
        for _ in range(randint(1, choice((7, 7, 12)))):
            entry = self.toggles("row") if chance(0.08) else self.entry()
            entry = self.leaf(usual, choice(stock.VALUES)()) if usual and chance(0.8) else entry
            if chance(0.25):
                entry = Part("row", children=[entry, *self.several(self.trailer, 1, 2)])
            title = self.leaf("label", stock.caption() + self.colon) if chance(0.2) else None
            parts += [self.leaf("check", stock.name()) if chance(0.04) else title or self.label()]
            parts += [entry]
        return Part("form", children=parts)

    def matrix(self) -> Part:
        """A form of several columns, perhaps under labels. Its children are its lines."""
        kinds = ("field", "field", "spin", "combo", "check", "check", "button", "chooser", "label")
        columns = choices(kinds, k=randint(2, 4))

        def line() -> Part:
            entries = [self.leaf(kind, stock.word() * chance(0.6)) for kind in columns]
            return Part("row", children=[self.label(), *entries])

        headings = [Part("label"), *(self.leaf("label", stock.word()) for _ in columns)]
        top = [Part("row", children=headings)] * chance(0.6)
        return Part("matrix", children=top + self.several(line, 2, 6))

    def line(self) -> Part:
        makers = (
            self.label,
            self.entry,
            self.entry,
            self.trailer,
            self.button,
            self.joined,
            self.sign,
        )
        parts = self.several(lambda: choice(makers)(), 1, 5)
        return Part("row", children=[*parts, STRETCH] if chance(0.6) else parts)

    def buttons(self) -> Part:
        parts = self.several(self.button, 1, 4)
        if chance(0.15):
            return Part(choice(("row", "column")), children=parts)
        parts.insert(choice((0, 0, 0, 1, len(parts))), STRETCH)
        return Part("row", children=parts)

    def table(self, kind: str = "table") -> Part:
        columns = [choice(stock.VALUES) for _ in range(randint(2, 6) if kind == "table" else 1)]
        columns[0] = (
            choice((stock.name, stock.name, stock.caption)) if kind != "table" else columns[0]
        )
        filled = [choice((1, 1, 1, 1, 0.5, 0)) if n else 1 for n in range(len(columns))]
        part = self.leaf(kind, icon=0.2 if kind == "table" else 0.45)
        part.disabled, part.grows = False, True
        part.rows = [[choice(stock.WORDS) for _ in columns]] + [
            [make() if chance(share) else "" for make, share in zip(columns, filled, strict=True)]
            for _ in range(choice((0, 1, 1, 2, 3, 4, 6, 8, 12, 25)) + 2 * (kind != "table"))
        ]
        part.children = [self.leaf("image", icon=1) for _ in part.rows] if part.icon else ()
        return part

    def area(self) -> Part:
        lines = [stock.caption() if chance(0.8) else "" for _ in range(choice((0, 0, 1, 3, 12)))]
        return Part("area", "\n".join(lines), checked=chance(0.35), grows=True)  # lines numbered

    def text(self) -> Part:
        if chance(0.15):
            return self.leaf("image", icon=1) if chance(0.5) else self.buttons()
        kind = choice(("heading", "heading", "prose", "prose", "label", "link", "separator"))
        is_long = kind == "prose"
        return self.leaf(kind, choice(stock.SENTENCES) if is_long else stock.caption())

    def group(self) -> Part:
        makers: Makers = (self.form, self.toggles, self.line)
        return Part("group", stock.name(), self.several(lambda: choice(makers)(), 1, 2))

    def block(self) -> Part:
        usual: Makers = (self.form, self.toggles, self.line, self.group, self.text)
        makers: Makers = (*usual, self.table, self.area, self.matrix)
        return choices(makers, (22, 16, 16, 18, 16, 8, 4, 4))[0]()

    def page(self) -> Part:
        parts = self.several(self.block, 1, 5)
        if chance(0.12):
            parts = [Part("row", children=[Part("column", children=parts), self.group()])]
        fills = any(part.grows for part in parts) or chance(0.15)
        return Part("column", children=parts if fills else [*parts, STRETCH], grows=True)

    def tabs(self, inside: Part) -> Part:
        icon = chance(0.2)
        titles = self.several(lambda: self.leaf("tab", stock.name(), icon), 1, 6)
        return Part("tabs", children=[inside, *titles], grows=True)

    def toolbar(self) -> Part:
        named = choice((0, 0, 0.3, 1, 1))
        pictured = choice((1, 1, 1, 0.5)) if named else 1
        parts = []
        for _ in range(randint(3, 7 if named else 14)):
            name = stock.name() if chance(named) else ""
            parts += [self.leaf("tool", name, pictured if name else 1)]
            parts += [Part("separator")] * chance(0.2) + [self.entry()] * chance(0.05)
        return Part("toolbar", children=parts)

    def menu(self) -> Part:
        icon, keys = choice((0, 0.5, 0.9)), choice((0, 0.4, 0.8))
        parts = []
        for _ in range(randint(3, 22)):
            item = self.leaf(
                choices(("item", "submenu", "check"), (8, 2, 1))[0],
                choice((stock.name, stock.caption))(),
                icon,
            )
            item.text += "..." * chance(0.2)
            item.rows = [[stock.shortcut()]] * (item.kind != "submenu" and chance(keys))
            parts += [item] + [Part("separator")] * chance(0.25)
        return Part("menu", children=parts)

    def beside_list(self, inside: Part) -> Part:
        side = self.table(choice(("list", "list", "tree")))
        side = self.tabs(side) if chance(0.2) else side
        side = Part("column", children=[self.line(), side]) if chance(0.15) else side
        side = (
            Part("column", children=[side, Part("row", children=[self.joined(), STRETCH])])
            if chance(0.2)
            else side
        )
        side.grows = False
        return Part("row", children=[side, inside][:: choice((1, 1, 1, -1))], grows=True)

    def dock(self) -> Part:
        makers: Makers = (self.form, self.toolbar, self.area, lambda: self.table("tree"))
        inside = choice(makers)()
        return Part("dock", stock.name(), [self.tabs(inside) if chance(0.3) else inside])

    def question(self) -> Part:
        asked = self.leaf(choice(("label", "heading", "prose")), stock.caption() + self.colon)
        makers: Makers = (self.entry, self.text, self.table, self.toggles)
        return Part("dialog", children=[asked, choice(makers)(), STRETCH, self.buttons()])

    def window(self) -> Part:
        if chance(0.08):
            return self.question()
        is_main = chance(0.45)
        makers: Makers = (self.table, self.area, *[self.page] * (1 if is_main else 10))
        body = choice(makers)()
        for wrap, probability in (self.tabs, 0.45), (self.tabs, 0.05), (self.beside_list, 0.28):
            body = wrap(body) if chance(probability) else body
        if chance(0.12):
            body = Part(choice(("row", "column")), children=[body, self.page()], grows=True)
        if is_main and chance(0.25):
            docks = Part("column", children=self.several(self.dock, 1, 2))
            body = Part("row", children=[body, docks][:: choice((1, -1))], grows=True)
        if not is_main:
            return Part("dialog", children=[body, *[self.buttons()] * chance(0.85)])
        names = sample(choice(stock.MENUS), randint(2, 6)) + sample(stock.WORDS, randint(0, 2))
        status = self.several(lambda: Part("label", choice(stock.VALUES)()), 1, 4)
        status.insert(randint(0, len(status)), STRETCH)
        parts = [Part("menubar", children=[Part("item", name) for name in names])] * chance(0.85)
        parts += self.several(self.toolbar, 0, 3) + [self.line()] * chance(0.25) + [body]
        parts += [self.line()] * chance(0.2) + [Part("status", children=status)] * chance(0.6)
        return Part("window", children=parts)
