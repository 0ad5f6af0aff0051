"""Builds a plan with Bootstrap's components, as many business applications are.

A class of version 3 stands beside that of 4 and 5: each sheet knows only its own.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from pathlib import Path
from random import choice, randint

from bench.roles.drawn import markup, page, stock, styles
from bench.roles.drawn.chromium import invented
from bench.roles.drawn.markup import Writers, link, one_of, several, tag
from bench.roles.drawn.page import flags
from bench.roles.drawn.plan import Makers, Part, Planner
from bench.roles.drawn.stack import Screen
from bench.roles.drawn.stock import chance

SCRIPTS = Path("/usr/share/javascript")
OWN_SHEETS = sorted(SCRIPTS.glob("bootstrap*/css/bootstrap.min.css"))
THEMES = sorted(SCRIPTS.glob("bootswatch/*/bootstrap.min.css"))
FETCHES = re.compile(r"@import url\(.*?\);|@font-face\{.*?\}")
ICON_FONTS = {"FontAwesome": "f0", "GLYPHICONS Halflings": "e0"}  # how their code points start
TONES = ("primary", "primary", "success", "info", "warning", "danger")


class Builder(page.Builder):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self.sheet = choice(OWN_SHEETS if chance(0.7) else THEMES)
        self.is_old = self.sheet.parts[-3] not in ("bootstrap4", "bootstrap5")
        self.font = choice(list(ICON_FONTS))
        self.pictured = choice((0, 0, 0.4, 1))
        self.size = choice(("", "", "", "btn-sm input-sm form-control-sm form-select-sm"))

    def glyph(self, share: float = 1) -> str:
        return f"<i data-glyph=&#x{ICON_FONTS[self.font]}{randint(1, 97):02};></i>" * chance(share)

    def tone(self) -> str:
        quiet = "default" if self.is_old else choice(("secondary", "outline-secondary", "light"))
        return choice(TONES) if chance(0.5) else quiet

    def button(self, part: Part) -> str:
        start = f"button class='btn btn-{self.tone()} {self.size}' {flags(part)}"
        return tag(start, self.glyph(self.pictured), escape(part.text))

    def picture_button(self, _: Part) -> str:
        return tag(f"button class='btn btn-{self.tone()} {self.size}'", self.glyph())

    def joined(self, part: Part) -> str:
        return tag("div class=btn-group", "".join(map(self.build, part.children)))

    def field(self, part: Part) -> str:
        return super().field(part).replace("<input", f"<input class='form-control {self.size}'")

    editable = field

    def spin(self, part: Part) -> str:
        return super().spin(part).replace("<input", f"<input class='form-control {self.size}'")

    def combo(self, part: Part) -> str:
        skin = f"<select class='form-control form-select {self.size}'"
        return super().combo(part).replace("<select", skin)

    def area(self, part: Part) -> str:
        return super().area(part).replace("<textarea", "<textarea class=form-control")

    def form(self, part: Part) -> str:
        named, filled = choice(((2, 4), (2, 10), (3, 6), (4, 8), (4, 4), (12, 12), (12, 6)))
        hint = choice((0, 0.3, 0.7))

        def line(name: Part, entry: Part) -> str:
            note = tag("div class='help-block form-text text-muted'", stock.caption())
            return tag(
                "div class='form-group row mb-3'",
                tag(f"div class='col-sm-{named} control-label caption'", self.build(name)),
                tag(f"div class=col-sm-{filled}", self.build(entry), note * chance(hint)),
            )

        lines = map(line, part.children[::2], part.children[1::2])
        return tag("div" + " class=form-horizontal" * (named < 12), *lines)

    def panel(self, inside: str) -> str:
        def band(kind: str) -> str:
            writers: Writers = (markup.heading, stock.name, markup.links, self.filters, self.deeds)
            return tag(f"div class='{kind}'", choice(writers)())

        return tag(
            f"div class='panel panel-{choice(('default', 'default', *TONES[1:4]))} card mb-3'",
            band("panel-heading card-header") * chance(0.8),
            inside if chance(0.4) else tag("div class='panel-body card-body'", inside),
            band("panel-footer card-footer") * chance(0.4),
        )

    def group(self, part: Part) -> str:
        return self.panel(self.column(part))

    def deeds(self) -> str:
        buttons = several(lambda: self.control("button"), 1, 4)
        return tag(f"div class={choice(('btn-group', 'block', 'end'))}", *buttons)

    def filters(self) -> str:
        kinds = ("field", "field", "combo", "combo", "button", "label", "picture_button")
        parts = several(lambda: self.build(self.planner.leaf(choice(kinds), stock.word())), 1, 5)
        return tag("div class=filters", *parts)

    def badge(self, text: str) -> str:
        tone = choice(TONES)
        skin = f"label label-{tone}" if self.is_old else f"badge badge-{tone} text-bg-{tone}"
        return tag(f"span class='{skin}'", escape(text))

    def table(self, part: Part) -> str:
        headings, *rows = part.rows
        picture, word = self.glyph(self.pictured), stock.word()
        texts: Sequence[Callable[[str], str]] = (
            *[escape] * 6,
            *[link] * 3,
            self.badge,
            lambda _: link(word),
            lambda text: tag("a href=#", picture, escape(text)),
        )
        writers = [choice(texts) for _ in headings]
        tools = (
            self.control("button").replace("btn ", "btn btn-xs btn-sm "),
            " ".join(several(lambda: tag("a href=#", self.glyph()), 1, 3)),
            self.joined(self.planner.joined()).replace("btn ", "btn btn-xs btn-sm "),
            tag("a href=#", self.glyph(self.pictured), stock.word()),
            "<input type=checkbox>",
        )
        before, after = ([choice(tools) for _ in range(choice((0, 0, n)))] for n in (1, 2))

        def line(kind: str, *cells: str) -> str:
            return tag("tr", *(tag(kind, cell) for cell in cells))

        def record(row: list[str]) -> str:
            cells = (write(text) if text else "" for write, text in zip(writers, row, strict=True))
            return line("td", *before, *cells, *after)

        titles = map(link, headings) if chance(0.3) else (escape(each) for each in headings)
        looks = ("striped", "bordered", "condensed table-sm")
        skin = " ".join(f"table-{look}" for look in looks if chance(0.35))
        head = tag("thead", line("th", *[""] * len(before), *titles, *[""] * len(after)))
        table = tag(f"table class='table {skin}'", head, *map(record, rows))
        return self.panel(table) if chance(0.4) else table

    def links(self, kind: str, opening: float = 0) -> str:
        """A share of them, `opening`, have a caret and open a menu."""

        def item() -> str:
            caption = f"{self.glyph(self.pictured)} {escape(stock.name())}"
            state = "active" * chance(0.15)
            start = f"a href=# class='nav-link {state}'"
            if chance(opening):
                start = "a href=# class='nav-link dropdown-toggle' role=button"
                caption += " <span class=caret></span>"
            return tag(f"li class='nav-item {state}'", tag(start, caption))

        return tag(f"ul class='nav {kind}'", *several(item, 2, 7))

    def list(self, part: Part) -> str:
        if chance(0.5):
            return tag("aside", self.links("nav-pills nav-stacked flex-column"))
        start = choice(("a href=#", "a href=#", "div"))
        items = (tag(f"{start} class=list-group-item", escape(row[0])) for row in part.rows)
        return tag("aside class=list-group", *items)

    tree = list

    def tabs(self, part: Part) -> str:
        tabs = self.links("nav-tabs").replace("<a ", "<a role=tab ")
        return tabs.replace("active'>", "active' aria-selected=true>") + self.build(
            part.children[0]
        )

    def pager(self) -> str:
        names = (stock.word(), *map(str, range(1, randint(2, 7))), stock.word())
        items = (tag("li class=page-item", tag("a href=# class=page-link", n)) for n in names)
        return tag("ul class=pagination", *items)

    def notice(self) -> str:
        return tag(f"div class='alert alert-{choice(TONES[2:])}'", markup.phrase())

    def choices(self) -> str:
        """A home page: each way in, and what it is for."""
        way = one_of(link, lambda: self.control("button").replace("btn ", "btn btn-block "))
        lines = several(lambda: tag("tr", tag("td", way()), tag("td", markup.sentences())), 2, 8)
        return tag("table class='table layout'", *lines)

    def section(self) -> Part:
        plan = self.planner
        usual: Makers = (plan.form, plan.table)
        makers: Makers = (*usual, *usual, *usual, plan.toggles, plan.group, plan.line)
        writers: Writers = (
            *(markup.heading, markup.passage, self.filters, self.deeds, self.deeds),
            *(self.pager, self.notice, self.choices, lambda: self.panel(self.form(plan.form()))),
        )
        return choice(makers)() if chance(0.55) else Part("written", choice(writers)())

    def banner(self) -> str:
        is_dark = chance(0.45)
        skin = f"navbar-inverse navbar-dark bg-{choice(('dark', 'primary'))}"
        skin = skin if is_dark else "navbar-default navbar-light bg-light"
        brand = tag("a href=# class=navbar-brand", stock.name()) * chance(0.8)
        ways = self.links("navbar-nav", choice((0, 0.3, 0.7)))
        bar = tag(
            f"nav class='navbar navbar-expand px-3 justify-content-start {skin}'", brand, ways
        )
        steps = several(lambda: tag("li class=breadcrumb-item", link()), 1, 4)
        return bar * chance(0.85) + tag("ol class=breadcrumb", *steps) * chance(0.2)

    def style(self) -> str:
        family = f'font-family: "{choice(styles.FAMILIES)}"' * chance(0.4)
        dark_side = """aside { background: #243040; min-height: 90vh; padding: 12px }
            aside .nav a { color: #ccd !important }"""
        grey_page = "body { background: #f3f5f8 }"
        return f"""{FETCHES.sub("", self.sheet.read_text(encoding="utf-8"))}
            body {{ {family} }} [data-glyph]::before {{ content: attr(data-glyph);
                font: 1em "{self.font}" }}
            body > .side, body > .grows, body > .nav-tabs, footer {{
                margin: {randint(0, 20)}px {choice((1, 2, 6))}% }}
            .side {{ display: flex; gap: 24px; align-items: start }} .side > .grows {{ flex: 1 }}
            .block {{ margin: {randint(2, 16)}px 0 }} .end {{ text-align: right }}
            .caption {{ font-weight: {700 if self.is_old else 400} }}
            .filters, .spaced, .tight:has(.form-control) {{ display: flex; gap: 8px;
                align-items: center; white-space: nowrap }}
            .filters .form-control {{ width: auto }} .links a {{ margin-right: 12px }}
            .layout :is(td, th) {{ padding: 4px 8px }} .nav a {{ white-space: nowrap }}
            {dark_side * chance(0.4)} {grey_page * (not self.is_old and chance(0.4))}
            .table {{ width: {choice(("100%", "100%", "auto"))} }}"""


def screens() -> Iterator[Screen]:
    return invented(lambda: Builder(Planner()).page())
