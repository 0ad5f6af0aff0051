"""Follows the links of real web applications at random, and changes their looks."""

import json
import re
import subprocess
import tempfile
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from random import choice, choices, randint, random
from typing import Any
from urllib.parse import parse_qs, urlsplit

from bench.roles.drawn import portals, servers, stock, styles
from bench.roles.drawn.chromium import browse, open_url
from bench.roles.drawn.servers import Place
from bench.roles.drawn.stack import Screen
from bench.roles.drawn.stock import chance
from bench.roles.web import evaluate, listens
from demo.ports import free_port
from demo.waiting import wait_for

PREPARE = (Path(__file__).parent / "prepare.js").read_text(encoding="utf-8")
LINKS = "[...document.links].filter((a) => a.origin === origin && !a.hash).join(' ')"
IS_A_PAGE = "document.contentType === 'text/html' && !!document.body"
# Downloads, and links that act.
NO_PAGE = re.compile(
    r"raw|rss|atom|feed|archive|download|format=|export_|logout|confirm|help|nonce|\.(pdf|csv|png)"
    r"|remove|delete|reindex|clear|purge|@file|@action|/doc/|sql_query|ajax|mostra_sorgente"
    r"|editor|customize|post-new|post\.php",
    re.IGNORECASE,
)
TELLING = ("action", "view", "route", "do", "title", "tab", "page", "@template", "tipo_tabella")
SUBMIT = """new Promise((done) => {
    const secret = document.querySelector('[type=password]'), form = secret.form;
    form.querySelector('[type=text], input:not([type])').value = '%s', secret.value = '%s';
    fetch(form.getAttribute('action'), {method: 'POST', body: new URLSearchParams(
        new FormData(form, form.querySelector('[type=submit]')))}).finally(done) })"""
LONGEST_PATH = 60  # characters: a longer one names a file of a repository
REVISION = re.compile(r"/[a-f]{3,}(/.*)?$")  # a hash without its digits, and what follows
MERCURIAL_STYLES = ("paper", "coal", "gitweb", "monoblue", "spartan")
LOOKS_A_PAGE = 2  # loading it takes longer than a picture
SLOWEST_START = 180  # seconds: Redmine makes its tables

Serve = Callable[[Callable[[Place], list[str]]], str]  # starts a server, and gives its address


class Tour:
    """Each kind of page is as likely as any other, however many of it there are."""

    def __init__(self, site: str, *starts: str, door: str = "") -> None:
        self.urls = {start: {site + start} for start in starts or ("/",)}
        self.door = door and site + door  # the page that asks for a password

    def _any_url(self) -> str:
        return choice(sorted(choice(list(self.urls.values()))))

    def show(self, page: Any) -> None:
        if self.door:
            open_url(page, self.door)
            if evaluate(page, "!!document.querySelector('[type=password]')"):
                evaluate(page, SUBMIT % (servers.NAME, servers.PASSWORD))
            self.door = ""
        open_url(page, self._any_url())
        while not evaluate(page, IS_A_PAGE):
            open_url(page, self._any_url())
        for url in evaluate(page, LINKS).split():
            if not NO_PAGE.search(url):
                self.urls.setdefault(_kind_of(url), set()).add(url)


def _kind_of(url: str) -> str:
    parts = urlsplit(url)
    query = parse_qs(parts.query)
    path = re.sub(r"\d", "", parts.path) if len(parts.path) < LONGEST_PATH else ""
    return str((REVISION.sub("", path), [query.get(key) for key in TELLING]))


def _restyle(page: Any, at_top: float) -> None:
    look = {
        "sheet": styles.sheet() if chance(0.12) else "",
        "changes": styles.changes(),
        "values": [choice(stock.VALUES)() for _ in range(20)],
        "seed": randint(1, 2**30),
        "scrolled": 0 if chance(at_top) else random(),
    }
    evaluate(page, f"({PREPARE})({json.dumps(look)})")


def restyled(
    open_next: Callable[[Any], object], at_top: float = 2 / 3
) -> Generator[Screen, None, None]:
    """Each page in several looks. A share of them, `at_top`, are not scrolled."""
    shown = count()

    def show(page: Any) -> None:
        if next(shown) % LOOKS_A_PAGE == 0:
            open_next(page)
        _restyle(page, at_top)

    return browse(show)


def _tours(serve: Serve) -> list[tuple[Tour, float]]:
    """Each with its share of the pages, which follows how many kinds of them it has."""
    histories = serve(servers.mercurial)
    special = "/index.php?title=Special:"
    return [
        *((Tour(serve(servers.phpliteadmin)), 2) for _ in range(4)),
        *((Tour(histories, f"/?style={style}"), 0.6) for style in MERCURIAL_STYLES),
        *((Tour(serve(portals.roundup), door="/"), 4) for _ in range(3)),
        *((Tour(serve(portals.sqlite_web)), 3) for _ in range(2)),
        *((Tour(serve(portals.flask_admin)), 2.5) for _ in range(6)),
        *((Tour(serve(portals.app_builder), door="/login/"), 4) for _ in range(4)),
        (Tour(serve(servers.wordpress), "/wp-admin/", door="/wp-login.php"), 6),
        (Tour(serve(servers.cacti), door="/"), 10),
        (Tour(serve(servers.phpmyadmin), "/", "/?route=/database/structure&db=blog"), 16),
        (Tour(serve(servers.mediawiki), f"{special}SpecialPages", door=f"{special}UserLogin"), 12),
        (Tour(serve(servers.dokuwiki), "/doku.php?do=admin"), 4),
        (Tour(serve(servers.hoteldruid), "/inizio.php"), 10),
        (Tour(serve(servers.redmine), "/admin", "/projects/clinique", door="/login"), 16),
    ]


def toured(plan: Callable[[Serve], list[tuple[Tour, float]]]) -> Iterator[Screen]:
    with ExitStack() as stack:
        shared = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def start(prepare: Callable[[Place], list[str]]) -> Place:
            place = Place(Path(tempfile.mkdtemp(dir=shared)), free_port(), shared / "socket")
            quiet: Any = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            server = stack.enter_context(
                subprocess.Popen(prepare(place), cwd=place.folder, **quiet)
            )
            stack.callback(server.terminate)
            return place

        def serve(prepare: Callable[[Place], list[str]]) -> str:
            place = start(prepare)
            wait_for(prepare.__name__, lambda: listens(place.port), SLOWEST_START)
            return place.url

        wait_for("MariaDB", start(servers.mariadb).database.exists)
        tours, shares = zip(*plan(serve), strict=True)
        yield from restyled(lambda page: choices(tours, shares)[0].show(page))


def screens() -> Iterator[Screen]:
    return toured(_tours)
