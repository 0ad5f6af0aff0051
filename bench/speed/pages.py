"""Screenshots of Adminer in French, on invented invoices, each with the true words from its DOM."""

import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bench.roles.sites import NAMES, WARDS, serve_adminer
from bench.roles.web import Web, evaluate
from bench.speed.scenes import SCREEN, kept
from bench.speed.words import Word, split
from demo.desktop import Desktop, open_desktop

LIST_WORDS = (Path(__file__).parent / "words.js").read_text(encoding="utf-8")
FIRST_NAMES = ["Hélène", "Marc", "Éloïse", "Jérôme", "Anaïs", "François", "Thérèse", "Noël"]
PAYERS = ["Mutuelle des Côtes", "Prévoyance Rhénane", "Trésor public", "Étoile Santé"]
COLUMNS = "id INTEGER PRIMARY KEY, facture, patient, service, sortie, montant, payeur"
INVOICES = 50

DATABASE = "/?sqlite=&username=&db=stays.db"
LOG_IN = [
    DATABASE,
    "document.cookie = 'adminer_lang=fr'",
    "document.querySelector('[name=\"auth[db]\"]').form.submit()",
]
# A full list, a record's form, a form of many fields and a nearly empty page, each with a field.
PAGES = {
    "&select=factures": "limit",
    "&edit=factures&where[id]=7": "fields[facture]",
    "&create=factures": "name",
    "&sql=": "limit",
}
TYPED = "482"


class Shot(NamedTuple):
    picture: Path
    words: list[Word]


def shots() -> list[tuple[Shot, Shot]]:
    """Each page as it opens, and once TYPED is in one of its fields."""
    folder = kept("pages", _take)
    taken = [
        Shot(folder / f"{n}.png", split(json.loads((folder / f"{n}.json").read_text("utf-8"))))
        for n in range(2 * len(PAGES))
    ]
    return list(zip(taken[::2], taken[1::2], strict=True))


def _take(folder: Path) -> None:
    screens = [LOG_IN]
    for address, field in PAGES.items():
        # With no focus, neither a caret nor a ring comes or goes.
        screens.append([DATABASE + address, "document.activeElement.blur()"])
        screens.append([f"document.getElementsByName('{field}')[0].value = '{TYPED}'"])
    with open_desktop(folder, size=SCREEN) as desktop:
        for n, page in enumerate(Web(_serve, screens).browse(desktop), start=-1):
            if n >= 0:
                (folder / f"{n}.json").write_text(evaluate(page, LIST_WORDS), "utf-8")
                desktop.screenshot().save(folder / f"{n}.png")


def _serve(desktop: Desktop, address: str) -> None:
    dice = random.Random(1)
    invoices = [
        (
            f"F25-{dice.randrange(10000, 20000)}",
            f"{dice.choice(FIRST_NAMES)} {dice.choice(NAMES)}",
            dice.choice(WARDS),
            f"{dice.randint(1, 28):02}/{dice.randint(1, 12):02}/2025",
            f"{dice.randrange(10, 3000)},{dice.randrange(100):02}",
            dice.choice(PAYERS),
        )
        for _ in range(INVOICES)
    ]
    with closing(sqlite3.connect(desktop.home / "stays.db")) as database, database:
        database.execute(f"CREATE TABLE factures ({COLUMNS})")
        database.executemany("INSERT INTO factures VALUES (NULL, ?, ?, ?, ?, ?, ?)", invoices)
    serve_adminer(desktop, address)
