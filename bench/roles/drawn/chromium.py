"""Builds a plan as a web page. The answers come from its DOM, as in the benchmark."""

import base64
import io
import mimetypes
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from html import escape
from pathlib import Path
from random import choice, randint

from PIL import Image

from bench.roles.answers import Element
from bench.roles.drawn import stock, styles
from bench.roles.drawn.plan import Makers, Part, Planner
from bench.roles.drawn.stock import chance
from bench.roles.web import answers_of, call, connect


def tag(name: str, *inside: str) -> str:
    return f"<{name}>{' '.join(inside)}</{name.split()[0]}>"


def link(text: str = "") -> str:
    return tag("a href=#", escape(text or stock.name()))


def flags(part: Part) -> str:
    return " checked" * part.checked + " disabled" * (part.disabled and chance(0.4))


class Builder:
    def __init__(self, planner: Planner) -> None:
        self.planner = planner
        self.skin = "btn btn-primary btn-default" if chance(0.7) else ""

    def build(self, part: Part) -> str:
        return str(getattr(self, part.kind)(part))

    def row(self, part: Part) -> str:
        if any(child.kind in ("column", "list", "tree", "tabs") for child in part.children):
            return tag("div class=side", *map(self.build, part.children))
        return tag(f"span class={choice(('spaced', 'tight'))}", *map(self.build, part.children))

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

    def note(self) -> str:
        return link() if chance(0.25) else tag(choice(("small", "span")), stock.caption())

    def group(self, part: Part) -> str:
        title = link(part.text) if chance(0.2) else escape(part.text)
        if chance(0.65):
            return tag("fieldset", tag("legend", title), self.column(part))
        return tag("h3", title) + self.column(part)

    def label(self, part: Part) -> str:
        return tag("span", link(part.text) if chance(0.06) else escape(part.text))

    def heading(self, part: Part) -> str:
        return tag(choice(("h1", "h2", "h2", "h3")), escape(part.text or stock.name()))

    def prose(self, _: Part) -> str:
        makers: Sequence[Callable[[], str]] = (
            lambda: escape(choice(stock.SENTENCES)),
            lambda: escape(choice(stock.SENTENCES)),
            lambda: f"{stock.caption()} {link()}",
            lambda: f"{stock.caption()} {tag(choice(('b', 'i', 'code')), stock.name())}",
        )
        return tag("p", *(choice(makers)() for _ in range(randint(1, 4))))

    def link(self, _: Part) -> str:
        links = (link(choice(stock.VALUES[:4])()) for _ in range(randint(1, 7)))
        between = choice((" ", " ", " ", " | ", " » ", " / ", ", "))
        return tag(f"span class={'links' if between == ' ' else 'tight'}", between.join(links))

    def image(self, part: Part) -> str:
        data = base64.b64encode(Path(part.icon).read_bytes()).decode()
        source = f"data:{mimetypes.guess_type(part.icon)[0]};base64,{data}"
        return f"<img src='{source}' width={(size := choice((13, 16, 16, 22)))} height={size}>"

    def button(self, part: Part) -> str:
        return tag(f"button class='{self.skin}' {flags(part)}", escape(part.text))

    def picture_button(self, part: Part) -> str:
        return tag("button", self.image(part) if chance(0.6) else choice("+×↑↓?"))

    def field(self, part: Part) -> str:
        kind = choice((*["text"] * 14, "password", "date"))
        value = f'{"placeholder" if chance(0.1) else "value"}="{escape(part.text)}"'
        size = choice((2, 3, 6, 12, 20, 20, 20, 40, 60))
        return f"<input type={kind} size={size} {value} {flags(part)}>"

    editable = field

    def spin(self, _: Part) -> str:
        return f"<input type=number style=width:{randint(3, 8)}em value={choice(('', 1, 50))}>"

    def combo(self, part: Part) -> str:
        options = tag("option", escape(part.text)), tag("option", stock.name() * chance(0.6))
        return tag(f"select {flags(part)}", *options)

    def check(self, part: Part) -> str:
        box = f"<input type={'radio' if part.kind == 'radio' else 'checkbox'} {flags(part)}>"
        return tag("label", box + choice(("", " ")) + escape(part.text))

    radio = check

    def area(self, part: Part) -> str:
        return tag(f"textarea rows={randint(1, 9)} cols={randint(20, 80)}", escape(part.text))

    def table(self, part: Part) -> str:
        headings, *rows = part.rows
        picture = self.planner.leaf("image", icon=1)
        controls: Sequence[Callable[[Part], str]] = (
            self.check,
            self.check,
            self.field,
            self.combo,
            lambda _: self.image(picture),
        )
        texts: Sequence[Callable[[str], str]] = (
            *[escape] * 6,
            link,
            link,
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
        titles = [link(each) if chance(0.3 * part.checked) else each for each in headings]
        return tag("table class=data", tag("thead", line("th", titles, more)), *body)

    def list(self, part: Part) -> str:
        if chance(0.15):
            options = (tag("option" + " selected" * chance(0.1), row[0]) for row in part.rows)
            return tag(f"select multiple size={randint(4, 10)}", *options)
        items = []
        for _ in part.rows:
            items += [tag("li", tag("h4", stock.name()))] * chance(0.12)
            items += [tag("li", link(), self.note() * chance(0.2))]
        top = self.build(choice((self.planner.line, self.planner.text))()) * chance(0.3)
        return tag("aside", tag("h3", stock.name()) * chance(0.5), top, tag("ul", *items))

    tree = list

    def tabs(self, part: Part) -> str:
        inside, *titles = part.children
        shown = choice(titles)
        tabs = (
            tag(f"div role=tab aria-selected={str(each is shown).lower()}", escape(each.text))
            for each in titles
        )
        return tag("div class=grows", tag("div role=tablist", *tabs), self.build(inside))

    def page(self) -> str:
        plan = self.planner
        kinds = ("link", "link", "prose", "heading")
        makers: Makers = (plan.block, plan.block, plan.form, plan.table, plan.buttons)
        parts = [
            choice(makers)() if chance(0.7) else Part(choice(kinds)) for _ in range(randint(2, 6))
        ]
        body = Part("column", children=parts)
        body = plan.tabs(body) if chance(0.1) else body
        if chance(0.4):
            body = Part("row", children=[plan.table("list"), body][:: choice((1, 1, -1))])
        corner = tag(
            "div class=right",
            choice((self.link(body), f"{stock.name()} {link()}", self.button(plan.button()))),
        )
        title = tag(choice(("h1", "h2")), link() * chance(0.4), stock.name() * chance(0.8))
        top = tag("header", corner * chance(0.6), title) * chance(0.6)
        top += "".join(tag("nav", self.link(body)) for _ in range(choice((0, 1, 1, 2))))
        foot = tag("footer", stock.caption(), link() * chance(0.5)) * chance(0.4)
        return f"<!doctype html><style>{styles.sheet()}</style>{top}{self.build(body)}{foot}"


FOCUS = "document.querySelectorAll('input:is([type=text]), textarea')[%d]?.focus()"


def screens() -> Iterator[tuple[Image.Image, list[Element]]]:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        options += ("--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-port=0")
        command = ["chromium", *options, f"--user-data-dir={folder}", "about:blank"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                with closing(connect(Path(folder, "DevToolsActivePort"))) as page:
                    yield from _pages(page)
            finally:
                browser.terminate()


def _pages(page: object) -> Iterator[tuple[Image.Image, list[Element]]]:
    frame = call(page, "Page.getFrameTree")["frameTree"]["frame"]["id"]
    call(page, "Emulation.setFocusEmulationEnabled", enabled=True)
    while True:
        scale = choice((1, 1, 1, 1.25, 1.25, 1.5))
        size = {"width": int(randint(800, 1200) / scale), "height": int(randint(480, 700) / scale)}
        call(
            page,
            "Emulation.setDeviceMetricsOverride",
            **size,
            deviceScaleFactor=scale,
            mobile=False,
        )
        call(page, "Page.setDocumentContent", frameId=frame, html=Builder(Planner()).page())
        call(page, "Runtime.evaluate", expression=FOCUS % randint(0, 4))
        shot = call(page, "Page.captureScreenshot", optimizeForSpeed=True)["data"]
        picture = Image.open(io.BytesIO(base64.b64decode(shot))).convert("RGB")
        yield picture, answers_of(page, as_drawn=True).elements
