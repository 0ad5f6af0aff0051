"""Real web applications, of which none is in the benchmark. Their links are followed at random."""

import re
import sqlite3
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from random import choice, randint, sample
from typing import Any
from urllib.parse import parse_qs, urlsplit

from bench.roles.drawn import stock, styles
from bench.roles.drawn.chromium import browse, open_url
from bench.roles.drawn.stack import Screen
from bench.roles.drawn.stock import chance
from bench.roles.web import HOST, evaluate, listens
from demo.ports import free_port
from demo.waiting import wait_for

LINKS = "[...document.links].filter((a) => a.origin === origin && !a.hash).join(' ')"
NO_PAGE = re.compile("raw|rss|atom|archive|download|format=|export_csv|logout|confirm|help")
# phpLiteAdmin marks its lines of headings with a class alone.
MARK_HEADINGS = """for (const cell of document.querySelectorAll('tr:first-child > .tdheader'))
    cell.closest('table').createTHead().append(cell.parentNode)"""
RESTYLE = "document.head.insertAdjacentHTML('beforeend', `<style>%s</style>`)"
PHPLITEADMIN = """<?php $password = ''; $directory = '.'; $language = rand(0, 1) ? 'en' : 'fr';
    $themes = glob('skins/{*,*/*}/phpliteadmin.css', GLOB_BRACE);
    $theme = $themes[array_rand($themes)];"""
MERCURIAL_STYLES = ("paper", "coal", "gitweb", "monoblue", "spartan")


class Tour:
    """Each kind of page is as likely as any other, however many of it there are."""

    def __init__(self, start: str) -> None:
        self.urls = {"": {start}}

    def show(self, page: Any) -> None:
        open_url(page, choice(sorted(choice(list(self.urls.values())))))
        for url in evaluate(page, LINKS).split():
            if not NO_PAGE.search(url):
                self.urls.setdefault(_kind_of(url), set()).add(url)
        evaluate(page, MARK_HEADINGS)
        if chance(0.6):
            font = f'font-family: "{choice(styles.FAMILIES)}" !important'
            evaluate(page, RESTYLE % f"body, a, td, th {{ {font} }}")


def _kind_of(url: str) -> str:
    parts = urlsplit(url)
    query = parse_qs(parts.query)
    folder = re.sub(r"\d", "", parts.path.split("/")[1])
    return str((folder, sorted(query), query.get("action"), query.get("view")))


def _identifiers(count: int) -> list[str]:
    words = {word.lower() for word in stock.WORDS if word.isascii() and word.isalpha()}
    return sample(sorted(words), count)


def _phpliteadmin(folder: Path, port: int) -> list[str]:
    for name in _identifiers(3):
        with closing(sqlite3.connect(folder / f"{name}.db")) as database, database:
            for table in _identifiers(randint(2, 7)):
                columns = {column: choice(stock.VALUES) for column in _identifiers(randint(2, 7))}
                types = (f'"{each}" {choice(("TEXT", "INTEGER", "REAL"))}' for each in columns)
                database.execute(f'CREATE TABLE "{table}" ({", ".join(types)})')
                rows = [[make() for make in columns.values()] for _ in range(randint(1, 14))]
                holes = ", ".join("?" * len(columns))
                database.executemany(f'INSERT INTO "{table}" VALUES ({holes})', rows)
    installed = Path("/usr/share/phpliteadmin")
    (folder / "skins").symlink_to(installed / "themes")
    (folder / "languages").symlink_to(installed / "languages")
    (folder / "index.php").write_bytes((installed / "phpliteadmin.php").read_bytes())
    (folder / "phpliteadmin.config.php").write_text(PHPLITEADMIN)
    return ["php", "-d", "opcache.enable_cli=1", "-S", f"{HOST}:{port}"]


def _mercurial(folder: Path, port: int) -> list[str]:
    subprocess.run(["hg", "init"], cwd=folder, check=True)
    names = _identifiers(12)
    for _ in range(20):
        for name in sample(names, 2):
            (folder / name).write_text("\n".join(stock.caption() for _ in range(6)))
        commit = ["hg", "commit", "-qA", "-u", stock.word(), "-m", stock.caption()]
        subprocess.run(commit, cwd=folder, check=True)
    return ["hg", "serve", "-a", HOST, "-p", str(port)]


def screens() -> Iterator[Screen]:
    with ExitStack() as stack:

        def serve(prepare: Callable[[Path, int], list[str]]) -> str:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            port = free_port()
            quiet: Any = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            server = subprocess.Popen(prepare(folder, port), cwd=folder, **quiet)
            stack.enter_context(server)
            stack.callback(server.terminate)
            wait_for("the web server", lambda: listens(port))
            return f"http://{HOST}:{port}/"

        histories = serve(_mercurial)
        tours = [Tour(serve(_phpliteadmin)) for _ in range(10)]
        tours += [Tour(f"{histories}?style={style}") for style in MERCURIAL_STYLES]
        yield from browse(lambda page: choice(tours).show(page))
