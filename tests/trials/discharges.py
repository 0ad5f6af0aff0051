"""Django's admin in Chromium: record the day and the manner of a patient's discharge.

A search gives homonyms whom only the birth date tells apart. The day is picked in a calendar,
which opens on the month of the planned discharge, and a column chooses the radio button.
"""

import json
import os
import socket
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from desk import free_port, wait_for
from task import Task, table

PACKAGES = ("chromium", "python3-django")

SITE = Path(__file__).resolve().parent / "discharges_site/clinic.py"
FAMILIES = ["Bertrand", "Chevalier", "Ménard", "Le Goff", "Rousseau", "Faure"]
FIRST_NAMES = ["Marie", "André", "Marie", "Hélène", "André", "Marie"]
BIRTHS = ["{}-03-14", "{}-11-02", "{}-08-14", "{}-06-27", "{}-02-11", "{}-03-19"]
UNITS = ["Pneumologie", "Orthopédie", "Neurologie", "Médecine interne"]
MODES = {"Domicile": 625, "Mutation": 713, "Transfert": 801, "Hospitalisation à domicile": 891}
STAYS = [
    {
        "name": name,
        "given": FIRST_NAMES[n],
        "born": BIRTHS[n].format(1941 + 3 * family + 10 * (n % 3 == 1)),
        "unit": UNITS[(family + n) % 4],
        "leaves": f"2026-04-{2 + (5 * n + family) % 27:02}",
        "mode": "Mutation" if n == 1 else "Domicile",
        "doctor": "",
    }
    for n in range(6)
    for family, name in enumerate(FAMILIES)
]
COLUMNS = "name|born|leaves|mode|doctor"


def french(day):
    return datetime.fromisoformat(day).strftime("%d/%m/%Y")


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def read_stays(desk):
    with closing(sqlite3.connect(desk.home / "clinic.db")) as base:
        query = "SELECT id, name, born, leaves, mode, doctor FROM clinic_stay"
        return {
            key: (name, french(born), french(leaves), mode, doctor)
            for key, name, born, leaves, mode, doctor in base.execute(query)
        }


class Discharges(Task):
    title, size = "Clinique des Tilleuls", (1200, 720)
    demos = table(
        COLUMNS,
        "Bertrand|14/08/1941|16/04/2026|Transfert|Dr Anaïs Perrot",
        "Ménard|02/11/1957|21/04/2026|Domicile|Dr Noé Lacroix",
        "Rousseau|19/03/1953|08/04/2026|Mutation|Dr Béatrice Weil",
    )
    rows = table(
        COLUMNS,
        "Le Goff|14/03/1950|27/04/2026|Transfert|Dr Gaëlle d'Hérouville",
        "Chevalier|11/02/1954|03/04/2026|Hospitalisation à domicile|Dr François Côté",
        "Faure|14/08/1956|18/04/2026|Mutation|Dr Jean-Rémi Sow",
    )
    impossible = table(COLUMNS, "Ménard|19/08/1947|10/04/2026|Domicile|Dr Léa Brun")[0]

    def open(self, desk, replay):
        (desk.home / "stays.json").write_text(json.dumps(STAYS[::-1] if replay else STAYS))
        port = free_port()
        desk.start("python3", str(SITE), str(port), desk.look.font)
        wait_for(lambda: listening(port), "Django", 90)
        self.before = read_stays(desk)
        options = [
            f"--app=http://127.0.0.1:{port}/clinic/stay/",
            f"--user-data-dir={desk.home / 'browser'}",
            f"--force-device-scale-factor={desk.look.scale}",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-quic",
            "--disable-sync",
            "--disable-gpu",
            "--no-first-run",
            "--password-store=basic",
            "--test-type",
        ]
        if desk.look.dark:
            options.append("--force-dark-mode")
        if os.geteuid() == 0:
            options.append("--no-sandbox")
        # No offer to translate the page.
        (desk.home / "browser/Default").mkdir(parents=True)
        preferences = {"translate": {"enabled": False}}
        (desk.home / "browser/Default/Preferences").write_text(json.dumps(preferences))
        # In another time zone than the server's, a warning would shift the form.
        desk.start("chromium", *options, env=desk.env | {"TZ": "UTC"})
        desk.window(self.title)

    def demonstrate(self, hand, row):
        births = [french(stay["born"]) for stay in STAYS if stay["name"] == row["name"]]
        week, weekday = divmod(int(row["leaves"][:2]) + 1, 7)  # the month starts on a Wednesday
        hand.click(640, 248)
        hand.type(row["name"])
        hand.click(866, 248, then=2.5)
        hand.click(505, 378 + 34 * births.index(row["born"]), then=2.5)
        hand.click(817, 378, then=1)
        hand.click(843 + 33 * weekday, 378 + 29 * week, then=1)
        hand.click(MODES[row["mode"]], 429)
        hand.click(740, 481)
        hand.type(row["doctor"])
        hand.click(1183, 570, then=2.5)
        hand.click(164, 211, then=2.5)

    def records(self, desk):
        after = read_stays(desk)
        deleted = [("deleted", *stay) for key, stay in self.before.items() if key not in after]
        return [stay for key, stay in after.items() if stay != self.before.get(key)] + deleted
