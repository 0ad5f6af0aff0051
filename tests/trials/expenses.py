"""Grisbi (GTK 3): enter a payment from a ward's petty cash.

Hard: accounts that read alike, a form whose fields have grey hints and no labels, a date that
is filled in already, a payee that completes itself, and a file to save afterwards.
"""

import time
from datetime import datetime
from xml.etree import ElementTree

from task import Task, table

PACKAGES = ("grisbi",)

BOOK = "regie.gsb"
ACCOUNTS = ["Régie Gériatrie 1", "Régie Gériatrie 2", "Régie Pédiatrie", "Régie Psychiatrie"]
ACCOUNTS += ["Régie Maternité", "Avances Pédiatrie"]
PAYEES = ["Boulangerie Aubry", "Taxis du Centre", "Librairie Morel", "Pressing des Halles"]
COLUMNS = "account|date|payee|amount|note"
SETTINGS = """[Root]\nfirst-use=false
[Display]\ndisplay-toolbar=Text + Icons\ndisplay-window-title=Entity name
formulaire-toujours-affiche=true\nshow-headings-bar=true
[Form]\ncompletion-minimum-key-length=1
[General]\nshow-transaction-selected-in-form=true\ncurrent-theme=Adwaita\nforce-type-theme={theme}
[Geometry]\nmain-width=1200\nmain-height=780\nlow-definition-screen=true
[Panel]\npanel-width=250
"""
GENERAL = """<General File_version="2.0.0" Grisbi_version="2.0.5" File_title="Menues dépenses"
 Date_format="%d/%m/%Y" Decimal_point="," Thousands_separator="empty"
 Party_list_currency_number="1" Category_list_currency_number="1"
 Budget_list_currency_number="1" Navigation_list_order="0-2-3-4-5-6-7"
 Transactions_view="18-1-3-15-5-6-7-0-0-12-0-9-8-0-0-11-13-0-0-0-0-0-0-0-0-0-0-0"
 Transaction_column_width="5-13-26-20-12-12-12" Transaction_column_align="1-1-0-0-2-2-2"
 Form_columns_number="4" Form_lines_number="2" Form_columns_width="15-50-15-15-0-0"
 Form_organization="1-6-2-3-0-0-0-10-0-0-0-0-0-0-0-0-0-0-0-0-0-0-0-0" />
<Currency Nb="1" Na="Euro" Co="€" Ico="EUR" Fl="2" />"""
ACCOUNT = """<Account Name="{name}" Number="{n}" Kind="1" Currency="1" Initial_balance="800.00"
 Lines_per_transaction="1" Sort_order="0" Ascending_sort="0" Column_sort="1"
 Sorting_kind_column="18-1-3-15-5-6-0" />"""
PAYMENT = """<Transaction Ac="{n}" Nb="{n}" Dt="03/0{n}/2025" Cu="1" Am="-1{n}.50" Pa="{payee}"
 No="Ticket 10{n}" />"""


def read_book(desk):
    book = ElementTree.parse(desk.home / BOOK)
    accounts = {node.get("Number"): node.get("Name") for node in book.iter("Account")}
    payees = {node.get("Nb"): node.get("Na") for node in book.iter("Party")}
    lines = {}
    for node in book.iter("Transaction"):
        day = datetime.strptime(node.get("Dt"), "%m/%d/%Y").strftime("%d/%m/%Y")
        amount = f"{-float(node.get('Am')):.2f}".replace(".", ",")
        # The category, the marks and the links to other lines should stay empty.
        extras = [node.get(key, "0") for key in ("Ca", "Ma", "Br", "Trt", "Mo")]
        line = (accounts[node.get("Ac")], day, payees.get(node.get("Pa"), ""), amount)
        lines["line", node.get("Nb")] = (*line, node.get("No"), *(e for e in extras if e != "0"))
    lines |= {("account", key): ("account", name) for key, name in accounts.items()}
    used = {node.get("Pa") for node in book.iter("Transaction")}
    return lines | {("payee", n): ("payee", name) for n, name in payees.items() if n not in used}


class Expenses(Task):
    title, size = "Menues dépenses", (1200, 780)
    demos = table(
        COLUMNS,
        "Régie Pédiatrie|14/04/2025|Librairie Morel|42,80|Albums pour la salle de jeux",
        "Régie Gériatrie 1|22/04/2025|Fleurs Bérénice|27,00|Ticket 2291",
    )
    rows = table(
        COLUMNS,
        "Régie Gériatrie 2|05/05/2025|Pâtisserie Lefèvre|118,35|Goûter d'anniversaire",
        "Régie Psychiatrie|30/04/2025|Taxis du Centre|9,60|Retour de M. Noël (reçu 77)",
        "Régie Maternité|12/05/2025|Mercerie Françoise|64,05|Bonnets, lot de 12",
    )
    impossible = table(COLUMNS, "Régie Gériatrie 3|06/05/2025|Café Léon|15,20|Ticket 480")[0]

    def open(self, desk, replay):
        accounts = list(enumerate(ACCOUNTS, 1))
        parts = ['<?xml version="1.0"?>\n<Grisbi>', GENERAL]
        parts += [ACCOUNT.format(n=n, name=name) for n, name in accounts[:: -1 if replay else 1]]
        parts += [PAYMENT.format(n=n, payee=1 + n % len(PAYEES)) for n, _ in accounts]
        parts += [f'<Party Nb="{n}" Na="{name}" />' for n, name in enumerate(PAYEES, 1)]
        (desk.home / BOOK).write_text("\n".join([*parts, "</Grisbi>\n"]))
        (desk.home / BOOK).chmod(0o600)
        self.before = read_book(desk)
        settings = desk.home / ".config/grisbi/grisbi.conf"
        settings.parent.mkdir()
        settings.write_text(SETTINGS.format(theme=2 if desk.look.dark else 0))
        desk.start("grisbi", str(desk.home / BOOK))
        desk.window(self.title)
        time.sleep(2)

    def demonstrate(self, hand, row):
        hand.click(235, 210 + 34 * ACCOUNTS.index(row["account"]), then=2)
        hand.click(482, 228, then=1.5)
        hand.type(row["date"])
        for column in ("payee", "amount"):
            hand.key("Tab")
            hand.type(row[column])
        hand.click(760, 805)
        hand.type(row["note"])
        hand.click(1251, 845, then=2)
        hand.key("ctrl+s", then=3)
        hand.click(780, 543, then=2.5)
        hand.click(200, 176, then=2)

    def records(self, desk):
        after = read_book(desk)
        lost = [("lost", *line) for key, line in self.before.items() if key not in after]
        return lost + [line for key, line in after.items() if line != self.before.get(key)]
