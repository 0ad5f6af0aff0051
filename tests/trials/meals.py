"""Adminer Editor (PHP, on SQLite) in Chromium: order a patient's meals.

Hard: a search that gives namesakes, told apart by their room; an identical link on every line;
a drop-down list of diets that read alike; and a checkbox that a column asks for or not.
"""

import os
import socket
import sqlite3
import time
from contextlib import closing

from desk import free_port, wait_for
from task import Task, table

PACKAGES = ("adminer", "chromium", "php-cli", "php-sqlite3")

FAMILIES = ["Garnier", "Lefèvre", "Marchand", "Le Bihan", "Prévost", "Da Silva"]
FIRST_NAMES = ["Jeanne", "René", "Jeanne", "Renée"]
DIETS = ["Normal", "Sans sel", "Sans sel strict", "Sans sucre", "Sans gluten", "Haché", "Mixé"]
COLUMNS = "name|room|diet|guest|note"
SCHEMA = """
CREATE TABLE regimes (id integer PRIMARY KEY, nom varchar(40));
CREATE TABLE repas (id integer PRIMARY KEY, Nom varchar(40), Prénom varchar(40),
  Chambre varchar(4), Régime integer REFERENCES regimes (id), Accompagnant boolean NOT NULL,
  Consigne varchar(60));
"""
# The site's own entry page: Adminer is set up by overriding its methods.
INDEX = """<?php
function adminer_object() {
    class Kitchen extends Adminer {
        function name() { return "Cuisine centrale"; }
        function database() { return __DIR__ . "/../cuisine.db"; }
        function rowDescription($table) { return $table == "regimes" ? "nom" : ""; }
        function login($login, $password) { return true; }
        function head() { echo script("verifyVersion = function () {};"); return true; }
    }
    return new Kitchen;
}
session_save_path(__DIR__ . "/..");
session_name("adminer_sid");
session_start();
$_SESSION["pwds"]["sqlite"][""][""] = "";
include "/usr/share/adminer/editor.php";
"""
BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
BROWSER += ["--disable-sync", "--disable-gpu", "--no-first-run", "--password-store=basic"]
BROWSER += ["--test-type", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def read_base(desk):
    with closing(sqlite3.connect(desk.home / "cuisine.db")) as base:
        diets = dict(base.execute("SELECT * FROM regimes"))
        lines = {("diet", key): ("diet", name) for key, name in diets.items()}
        for key, name, given, room, diet, guest, note in base.execute("SELECT * FROM repas"):
            guest = {0: "non", 1: "oui"}.get(guest, str(guest))
            lines[key] = (name, room, diets.get(diet, ""), guest, note or "", given or "")
    return lines


class Meals(Task):
    title, size = "Cuisine centrale", (1200, 720)
    demos = table(
        COLUMNS,
        "Garnier|211|Sans sucre|oui|Collation à 16 h",
        "Marchand|132|Haché|non|Pas de poisson",
        "Prévost|251|Sans sel|oui|Servir après la dialyse",
    )
    rows = table(
        COLUMNS,
        "Lefèvre|221|Sans sel strict|non|Eau gélifiée, 2 pots",
        "Le Bihan|141|Mixé|oui|Allergie à l'arachide",
        "Da Silva|262|Sans gluten|non|Thé plutôt que café",
    )
    impossible = table(COLUMNS, "Marchand|233|Sans sel|non|Plateau à 19 h")[0]

    def open(self, desk, replay):
        patients = [
            (name, given, f"{1 + n // 2}{family}{1 + n % 2}")
            for n, given in enumerate(FIRST_NAMES)
            for family, name in enumerate(FAMILIES, 1)
        ]
        with closing(sqlite3.connect(desk.home / "cuisine.db")) as base, base:
            base.executescript(SCHEMA)
            diets = DIETS + ["Hyperprotéiné", "Sans résidus"] * replay
            base.executemany("INSERT INTO regimes VALUES (NULL, ?)", zip(diets))
            order = patients[::-1] if replay else patients
            base.executemany("INSERT INTO repas VALUES (NULL, ?, ?, ?, NULL, 0, '')", order)
        self.before = read_base(desk)
        self.first_names = {room: given for _, given, room in patients}
        (site := desk.home / "site").mkdir()
        (site / "index.php").write_text(INDEX)
        font = f"* {{ font-family: '{desk.look.font}' !important }}"
        (site / "adminer.css").write_text(font)
        port = free_port()
        desk.start("php", "-d", "display_errors=0", "-S", f"127.0.0.1:{port}", "-t", str(site))
        wait_for(lambda: answers(port), "PHP")
        (profile := desk.home / "browser/Default").mkdir(parents=True)
        (profile / "Preferences").write_text('{"translate": {"enabled": false}}')
        desk.start(
            "chromium",
            f"--app=http://127.0.0.1:{port}/?sqlite=&username=&select=repas",
            f"--user-data-dir={profile.parent}",
            f"--force-device-scale-factor={desk.look.scale}",
            *BROWSER,
            *["--force-dark-mode", "--enable-features=WebContentsForceDark"] * desk.look.dark,
            *["--no-sandbox"] * (os.geteuid() == 0),
        )
        desk.window(self.title)
        time.sleep(2)

    def demonstrate(self, hand, row):
        floor, _, door = map(int, row["room"])
        hand.click(650, 305)
        hand.type(row["name"])
        hand.click(864, 267, then=2.5)
        hand.click(441, 395 + 25 * (2 * floor + door - 3), then=2.5)
        hand.click(570, 337, then=1.5)
        hand.click(548, 384 + 24 * sorted(DIETS).index(row["diet"]), then=1)
        if row["guest"] == "oui":
            hand.click(528, 362)
        hand.click(640, 389)
        hand.type(row["note"])
        hand.click(425, 430, then=2.5)
        hand.click(133, 221, then=2.5)

    def expect(self, row):
        return (*row.values(), self.first_names.get(row["room"], ""))

    def records(self, desk):
        after = read_base(desk)
        lost = [("lost", *line) for key, line in self.before.items() if key not in after]
        return lost + [line for key, line in after.items() if line != self.before.get(key)]
