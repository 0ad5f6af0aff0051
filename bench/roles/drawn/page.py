"""Builds a plan as a web page."""

import base64
import mimetypes
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from random import choice, randint

from bench.roles.drawn import markup, stock, styles
from bench.roles.drawn.markup import Writers, link, one_of, several, tag
from bench.roles.drawn.plan import Makers, Part, Planner
from bench.roles.drawn.stock import chance

PICTURED = ("picture_button", "image")


def flags(part: Part) -> str:
    return " checked" * part.checked + " disabled" * (part.disabled and chance(0.4))


class Builder:
    def __init__(self, planner: Planner) -> None:
        self.planner = planner
        self.skin = "btn btn-primary btn-default" if chance(0.7) else ""
        self.space = choice(("", " "))

    def build(self, part: Part) -> str:
        return str(getattr(self, part.kind)(part))

    def row(self, part: Part) -> str:
        if any(child.kind in ("column", "list", "tree", "tabs") for child in part.children):
            return tag("div class=side", *map(self.build, part.children))
        return tag(f"span class={choice(('spaced', 'tight'))}", *map(self.build, part.children))

    def joined(self, part: Part) -> str:
        return self.row(part)

    def column(self, part: Part) -> str:
        kind = "div class=block" if len({each.kind for each in part.children}) > 1 else "div"
        return tag("div class=grows", *(tag(kind, self.build(each)) for each in part.children))

    def stretch(self, _: Part) -> str:
        return ""

    slider = chooser = stretch

    def separator(self, _: Part) -> str:
        return "<hr>"

    def form(self, part: Part) -> str:
        names = [self.build(each) for each in part.children[::2]]
        hint = choice((0, 0, 0.2, 0.7))
        entries = [
            self.build(each) + (choice((" ", "<br>")) + self.note() if chance(hint) else "")
            for each in part.children[1::2]
        ]
        pairs = list(zip(names, entries, strict=True))
        if chance(0.55):
            head = choice(("td", "th"))
            rows = (tag("tr", tag(head, name), tag("td", entry)) for name, entry in pairs)
            return tag("table class=layout", *rows)
        if chance(0.2):
            return "".join(
                tag("p", entry, tag("b", name)) + self.prose(part) for name, entry in pairs
            )
        return tag("div class=form", *(tag("div", tag("span class=name", a), b) for a, b in pairs))

    def matrix(self, part: Part) -> str:
        lines = ([tag("td", self.build(each)) for each in line.children] for line in part.children)
        return tag("table class=layout", *(tag("tr", *line) for line in lines))

    def note(self) -> str:
        return link() if chance(0.25) else tag(choice(("small", "span")), stock.caption())

    def group(self, part: Part) -> str:
        title = link(part.text) if chance(0.2) else escape(part.text)
        if chance(0.65):
            return tag("fieldset", tag("legend", title), self.column(part))
        return tag("h3", title) + self.column(part)

    def label(self, part: Part) -> str:
        return tag("span", link(part.text) if chance(0.06) else escape(part.text))

    def heading(self, _: Part) -> str:
        return markup.heading()

    def prose(self, _: Part) -> str:
        return tag("p", markup.sentences())

    def link(self, _: Part) -> str:
        return markup.links()

    def image(self, part: Part) -> str:
        data = base64.b64encode(Path(part.icon).read_bytes()).decode()
        source = f"data:{mimetypes.guess_type(part.icon)[0]};base64,{data}"
        return f"<img src='{source}' width={(size := choice((13, 16, 16, 22)))} height={size}>"

    def button(self, part: Part) -> str:
        return tag(f"button class='{self.skin}' {flags(part)}", escape(part.text))

    def picture_button(self, part: Part) -> str:
        if chance(0.3):
            return self.image(part).replace("<img", "<input type=image", 1)
        return tag("button", self.image(part) if chance(0.6) else choice("+×↑↓?"))

    def field(self, part: Part) -> str:
        kind = choice((*["text"] * 18, "search", "password", "date"))
        value = f'{"placeholder" if chance(0.1) else "value"}="{escape(part.text)}"'
        size = choice((1, 3, 5, 8, 12, 20, 20, 20, 30, 40, 60))
        wide = "style=width:90%" * chance(0.05)
        return f"<input type={kind} size={size} {wide} {value} {flags(part)}>"

    editable = field

    def spin(self, _: Part) -> str:
        return f"<input type=number style=width:{randint(3, 8)}em value={choice(('', 1, 50))}>"

    def combo(self, part: Part) -> str:
        options = (
            tag("option", escape(part.text) * chance(0.85)),
            tag("option", stock.name() * chance(0.6)),
        )
        return tag(f"select {flags(part)}", *options)

    def check(self, part: Part) -> str:
        box = f"<input type={'radio' if part.kind == 'radio' else 'checkbox'} {flags(part)}>"
        return tag("label", box + self.space + escape(part.text))

    radio = check

    def area(self, part: Part) -> str:
        return tag(f"textarea rows={randint(1, 12)} cols={randint(20, 90)}", escape(part.text))

    def control(self, kind: str) -> str:
        """As narrow as those of a filter, or of a line of a table."""
        part = self.planner.leaf(kind, choice(("", markup.value())), kind in PICTURED)
        if kind == "field":
            return (
                f'<input type=text size={choice((2, 5, 10, 15, 20))} value="{escape(part.text)}">'
            )
        part.text = stock.word() if kind in ("button", "radio", "label") else part.text
        part.text = stock.word() * chance(0.7) if kind == "check" else part.text
        return self.build(part)

    def filters(self) -> str:
        kinds = ["field", "field", "combo", "combo", "spin", "check", "radio", "button", "label"]
        kinds += ["image"] * chance(0.2)

        def line() -> str:
            return tag("div", *several(lambda: self.control(choice(kinds)), 1, 3))

        def group() -> str:
            title = tag("legend", one_of(link, stock.word)())
            return tag("fieldset class=inline", title, *several(line, 1, 2))

        if chance(0.4):
            return tag("div class=block", *several(group, 2, 5))
        writers: Writers = (link, *[lambda: self.control(choice(kinds))] * 3)
        return tag("div class='block spaced'", *several(lambda: choice(writers)(), 3, 9))

    def tools(self) -> str:
        return self.space.join(several(lambda: self.image(self.planner.leaf("", icon=1)), 2, 5))

    def options(self) -> str:
        """Toggles in a paragraph, or in columns."""
        kind, words = choice(("check", "check", "radio")), choice((stock.word, stock.name))
        toggles = several(lambda: self.check(self.planner.leaf(kind, words())), 2, 12)
        layout = choice(("p", "p class=spaced", "div class=columns"))
        return tag(layout, self.label(self.planner.label()) * chance(0.3), *toggles)

    def settings(self) -> str:
        """Each control is followed by its name, and explained under it."""

        def setting() -> str:
            entry = self.control(choice(("field", "combo", "combo", "spin")))
            entry = self.area(self.planner.area()) + "<br>" if chance(0.15) else entry
            box = self.check(self.planner.leaf("check", stock.caption()))
            top = tag("b", box) if chance(0.4) else f"{entry} {tag('b', stock.name())}"
            return top + tag("p", markup.sentences(), markup.sentences())

        return choice(("<hr>", "")).join(several(setting, 1, 4))

    def grid(self) -> str:
        """Records that are edited in place."""
        kinds = ("field", "field", "field", "combo", "combo", "check", "check", "radio", "spin")
        columns = several(lambda: choice((*kinds, "label", "picture_button", "tools")), 2, 7)
        tools = self.tools()

        def entry(kind: str, size: int) -> str:
            if kind in ("check", "radio"):
                return self.check(self.planner.leaf(kind))
            if kind == "tools":
                return tools
            text = escape(markup.value()) * chance(0.5)
            field = f'<input type=text size={size} value="{text}">'
            return field if kind == "field" else self.control(kind)

        sized = [(kind, choice((2, 4, 8, 14, 20))) for kind in columns]
        rows = several(lambda: tag("tr", *(tag("td", entry(*each)) for each in sized)), 1, 9)
        head = tag("thead", tag("tr", *(tag("th", stock.word()) for _ in columns)))
        return tag(f"table class={choice(('data', 'layout'))}", head * chance(0.85), *rows)

    def table(self, part: Part) -> str:
        headings, *rows = part.rows
        picture, tools = self.planner.leaf("image", icon=1), self.tools()
        controls: Sequence[Callable[[Part], str]] = (
            self.check,
            self.check,
            self.field,
            self.combo,
            lambda _: self.image(picture),
            lambda _: tools,
            lambda part: f"{self.check(part)} {link(stock.word())}",
            lambda part: self.check(Part(part.kind, markup.value(), checked=part.checked)),
        )
        texts: Sequence[Callable[[str], str]] = (
            *[escape] * 6,
            link,
            link,
            lambda text: tag(choice(("b", "i", "code", "span class=tinted")), escape(text)),
            lambda text: self.field(Part("field", text)),
        )
        blank = Part(choice(("check", "check", "check", "radio")))
        makers = [choice(texts) for _ in headings]
        extra = [choice(controls) for _ in range(choice((0, 0, 0, 1, 1, 3)))]
        at = choice((0, len(headings)))

        def line(kind: str, cells: list[str], more: list[str]) -> str:
            return tag("tr", *(tag(kind, cell) for cell in cells[:at] + more + cells[at:]))

        body = []
        for row in rows:
            blank.checked = chance(0.3)
            cells = [make(text) if text else "" for make, text in zip(makers, row, strict=True)]
            body.append(line("td", cells, [make(blank) for make in extra]))
        more = [choice(("", choice(stock.WORDS), self.check(blank))) for _ in extra]
        titles = [link(each) if part.checked and chance(0.8) else each for each in headings]
        return tag("table class=data", tag("thead", line("th", titles, more)), *body)

    def list(self, part: Part) -> str:
        if chance(0.15):
            options = (tag("option" + " selected" * chance(0.1), row[0]) for row in part.rows)
            return tag(f"select multiple size={randint(4, 10)}", *options)
        items = []
        picture = self.image(self.planner.leaf("image", icon=1))
        deed = tag("a href=# class=right", picture * chance(0.5), stock.word())
        write = one_of(
            *(link, link, link, markup.phrase),
            lambda: link(stock.word()),
            lambda: f"{link(stock.word())} {link()}",
            lambda: deed + link(stock.word()),
        )
        for _ in part.rows:
            items += [tag("li", tag("h4", stock.name()))] * chance(0.12)
            items += [tag("li", write(), self.note() * chance(0.15))]
        writers: Writers = (
            markup.links,
            markup.heading,
            markup.phrase,
            lambda: self.control("combo"),
        )
        top = "".join(several(lambda: tag("p", choice(writers)()), 0, 2))
        return tag("aside", tag("h3", stock.name()) * chance(0.5), top, tag("ul", *items))

    tree = list

    def tabs(self, part: Part) -> str:
        inside, *titles = part.children
        shown = choice(titles)
        tabs = (
            tag(f"div role=tab aria-selected={str(each is shown).lower()}", escape(each.text))
            for each in titles
        )
        return tag("div class=book", tag("div role=tablist", *tabs), self.build(inside))

    def written(self, part: Part) -> str:
        return part.text

    def section(self) -> Part:
        plan = self.planner
        makers: Makers = (plan.block, plan.block, plan.form, plan.form, plan.table, plan.buttons)
        writers: Writers = (*[markup.passage] * 4, self.filters, self.grid, self.options)
        writers = (*writers, *writers, self.settings)
        return choice(makers)() if chance(0.4) else Part("written", choice(writers)())

    def banner(self) -> str:
        corners: Writers = (
            markup.links,
            markup.phrase,
            lambda: f"{stock.word()}, {markup.stressed()}. {markup.links()}",
            lambda: self.control("button"),
        )
        corner = tag("div class=right", choice(corners)())
        title = tag(choice(("h1", "h2")), link() * chance(0.4), stock.name() * chance(0.7))
        ways: Writers = (markup.bar, markup.bar, markup.trail, lambda: tag("nav", markup.links()))
        lines = [choice(ways)() for _ in range(choice((0, 1, 1, 1, 2, 2)))]
        lines.insert(
            choice((0, 0, 0, 1)), tag("header", corner * chance(0.6), title) * chance(0.65)
        )
        return "".join(lines)

    def style(self) -> str:
        return styles.sheet()

    def page(self) -> str:
        plan = self.planner
        body = Part("column", children=plan.several(self.section, 3, 7))
        body = plan.tabs(body) if chance(0.07) else body
        if chance(0.4):
            body = Part("row", children=[plan.table("list"), body][:: choice((1, 1, -1))])
        foot = tag("footer", stock.caption(), link() * chance(0.5)) * chance(0.4)
        style = tag("style", self.style())
        return f"{'<!doctype html>' * chance(0.9)}{style}{self.banner()}{self.build(body)}{foot}"
