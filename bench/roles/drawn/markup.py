"""The parts of a web page that hold only text and links."""

from collections.abc import Callable, Sequence
from html import escape
from random import choice, randint

from bench.roles.drawn import stock
from bench.roles.drawn.stock import chance

Writers = Sequence[Callable[[], str]]


def tag(name: str, *inside: str) -> str:
    return f"<{name}>{' '.join(inside)}</{name.split()[0]}>"


def one_of(*writers: Callable[[], str]) -> Callable[[], str]:
    return choice(writers)


def several(write: Callable[[], str], least: int, most: int) -> list[str]:
    return [write() for _ in range(randint(least, most))]


def link(text: str = "") -> str:
    return tag("a href=#", escape(text or stock.name()))


def value() -> str:
    return choice(stock.VALUES)()


def stressed() -> str:
    kinds = ("b", "b", "i", "code", "small", "span class=faint", "span class=tinted")
    return tag(choice(kinds), escape(choice((stock.name, value))()))


def phrase() -> str:
    writers: Writers = (
        lambda: escape(stock.caption()),
        lambda: f"{escape(stock.words())} {link(stock.words())}",
        lambda: f"{escape(stock.name())}: {link(value())}",
        lambda: f"{link(value())} {escape(stock.words())}",
        lambda: choice(("({})", "[{}]", "{},", "{}.")).format(link(value())),
        lambda: f"{escape(stock.words())} {stressed()}",
        lambda: f"<b>{escape(stock.name())}:</b> {escape(choice((stock.words, value))())}",
        stressed,
    )
    return choice(writers)()


def sentences() -> str:
    writers: Writers = (lambda: escape(choice(stock.SENTENCES)), phrase, phrase)
    return " ".join(several(lambda: choice(writers)(), 1, 5))


def links() -> str:
    between = choice((" ", " ", " ", " ", " | ", " · ", " / ", ", ", " - "))
    kind = choice(("links", "links", "links", "tight")) if between == " " else "tight"
    words = choice((stock.name, stock.name, stock.word, stock.words, value))
    each = several(lambda: link(words()), 1, 7)
    if chance(0.15):
        each[randint(0, len(each) - 1)] = tag("b", escape(words()))
    return tag(f"span class={kind}", f"{stock.word()}:" * chance(0.15), between.join(each))


def bar() -> str:
    """A site's sections. The open one is marked, much as a tab would be."""
    names = several(choice((stock.word, stock.word, stock.name)), 3, 10)
    shown = choice((*names, ""))
    items = (tag("a href=#" + " class=open" * (name == shown), escape(name)) for name in names)
    return tag(f"nav class={choice(('bar', 'bar', 'bar', 'under'))}", "".join(items))


def trail() -> str:
    steps = [*several(link, 1, 4), escape(stock.name())]
    return tag("nav class=trail", f" {choice('»›>/→:')} ".join(steps))


def pager() -> str:
    pages = [link(str(n)) for n in range(1, randint(3, 9))]
    pages[randint(0, len(pages) - 1)] = tag("b", str(randint(1, 9)))
    return tag("p class=links", stock.word() * chance(0.5), *pages, link(stock.word()))


def bullets() -> str:
    write = one_of(link, phrase, sentences, lambda: f"{link()} {choice('-—:')} {stock.caption()}")
    return tag(choice(("ul", "ol", "ul class=dots")), *several(lambda: tag("li", write()), 2, 8))


def terms() -> str:
    term = one_of(link, stock.name, stressed)
    return tag("dl", *several(lambda: tag("dt", term()) + tag("dd", sentences()), 1, 4))


def facts() -> str:
    """Texts in columns with no line of headings, which make no table."""
    name = one_of(link, lambda: stock.name() + ":", stock.name, value)
    columns = [choice((phrase, phrase, value, stock.caption, links)) for _ in range(randint(1, 2))]
    head = choice(("td", "th"))

    def line() -> str:
        return tag("tr", tag(head, name()), *(tag("td", write()) for write in columns))

    return tag("table class=layout", *several(line, 2, 10))


def cards() -> str:
    title = one_of(link, stock.name, value)

    def card() -> str:
        top = tag(choice(("h4", "div", "b")), title())
        return tag("div class=card", top, sentences(), tag("small", phrase()) * chance(0.6))

    return tag(f"div class={choice(('side', 'block', 'block'))}", *several(card, 1, 4))


def notice() -> str:
    return tag("div class=notice", phrase(), phrase() * chance(0.5))


def listing() -> str:
    def line() -> str:
        return " ".join(several(choice((stock.words, value, stressed)), 1, 3))

    return tag("pre", "\n".join(several(line, 1, 5)))


def heading() -> str:
    more = choice(("", "", "", f": {value()}", f" {link(value())}", tag("small", stock.name())))
    return tag(choice(("h1", "h2", "h2", "h3", "h4")), escape(stock.name()) + more)


def passage() -> str:
    usual: Writers = (
        heading,
        facts,
        bullets,
        lambda: tag("p", sentences()),
        lambda: tag("p", links()),
    )
    return choice((*usual, *usual, terms, cards, cards, notice, listing, pager))()
