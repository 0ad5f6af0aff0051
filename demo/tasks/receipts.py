"""Book a patient's payment to a cash desk in Eqonomize (Qt), in French.

An icon opens a form; the amount reformats itself; the desk is chosen from a drop-down list.
"""

import re
from xml.etree import ElementTree

from demo.desktop import Desktop, Process
from demo.hand import Hand
from demo.sheet import Row
from demo.task import Task

BOOK = "Recettes.eqz"
DESKS = [
    "Régie Cardiologie 1",
    "Régie Cardiologie 2",
    "Régie Imagerie",
    "Régie Maternité",
    "Régie Urgences adultes",
    "Régie Urgences enfants",
]
# The application sorts its lists, so only more lines can move the others.
LATER_DESKS = ["Régie Addictologie", "Régie Gériatrie"]
CURRENT_LINE_Y = 173
LINE_HEIGHT = 15

# The dates keep it from looking for updates and exchange rates.
SETTINGS = """[GeneralOptions]
firstRun=false
lastVersionCheck=2999-01-01
lastExchangeRatesUpdate=2999-01-01
"""


class Receipts(Task):
    name = "receipts"
    title = BOOK
    toolkit = "qt"
    impossible_row = {
        "facture": "F25-10499",
        "montant": "19,60",
        "régie": "Régie Cardiologie 3",
        "patient": "Gaspard Noiret",
        "commentaire": "Espèces",
    }

    def __init__(self, style: str = "") -> None:
        self.style = style  # a Qt style sheet, which stands for an update of the application

    def launch(self, desktop: Desktop, reordered: bool) -> Process:
        desks = DESKS + LATER_DESKS if reordered else DESKS
        accounts = "".join(
            f'<account id="{number}" name="{desk}" type="current" currency="EUR"'
            f' initialbalance="{number * 137.5 % 900:.2f}"/>'
            for number, desk in enumerate(desks, start=10)
        )
        desktop.write(
            BOOK,
            '<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE EqonomizeDoc>'
            '<EqonomizeDoc version="1.5.4" revision="1" lastid="100"><currency code="EUR"/>'
            '<category id="1" name="Part patient" type="incomes"/>'
            f'<category id="2" name="Remboursements" type="expenses"/>{accounts}</EqonomizeDoc>',
        )
        desktop.write(".config/Eqonomize/eqonomize.conf", SETTINGS)
        desktop.ask("localedef", "-i", "fr_FR", "-f", "UTF-8", str(desktop.home / "fr_FR.UTF-8"))
        french = desktop.environment | {"LANG": "fr_FR.UTF-8", "LOCPATH": str(desktop.home)}
        options = []
        if self.style:
            desktop.write("style.qss", self.style)
            options = ["-stylesheet", str(desktop.home / "style.qss")]
        return desktop.start("eqonomize", *options, str(desktop.home / BOOK), environment=french)

    def enter(self, hand: Hand, row: Row) -> None:
        hand.click(579, 39)  # the "new income" icon
        hand.work_in("Nouveau revenu")
        hand.type(row["facture"])
        hand.press("Tab")
        hand.type(row["montant"])
        hand.click(350, 176)  # Vers le compte
        # The list opens with the desk last used under the pointer.
        last_used = [DESKS[0], *(entry["régie"] for entry in self.saved(hand.desktop))][-1]
        lines_down = DESKS.index(row["régie"]) - DESKS.index(last_used)
        hand.click(220, CURRENT_LINE_Y + LINE_HEIGHT * lines_down)
        hand.type(row["patient"])
        if row["commentaire"]:
            hand.click(350, 315)  # Commentaires
            hand.type(row["commentaire"])
        hand.click(490, 381)  # OK
        hand.work_in(self.title)
        hand.press("ctrl+s")

    def saved(self, desktop: Desktop) -> list[Row]:
        book = ElementTree.parse(desktop.home / BOOK)
        desks = {account.get("id"): account.get("name", "") for account in book.iter("account")}
        return [
            {
                "facture": entry.get("description", ""),
                "montant": re.sub(r"\.(\d\d)0*$", r",\1", entry.get("income", "")),
                "régie": desks.get(entry.get("to"), ""),
                "patient": entry.get("payer", ""),
                "commentaire": entry.get("comment", ""),
            }
            for entry in book.iter("transaction")
        ]
