"""The web applications: each is given some data, then served at an address on loopback."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from demo.desktop import Desktop

NAMES = ["Martin", "Bernard", "Dubois", "Petit", "Durand", "Leroy", "Moreau", "Fournier"]
WARDS = ["Cardiologie", "Urgences", "Imagerie"]
STAYS = [(48213 + 977 * n, name, WARDS[n % 3], 79.5 + 31 * n) for n, name in enumerate(NAMES)]
STAYS_SQL = (
    "CREATE TABLE stays (ipp INTEGER PRIMARY KEY, name TEXT, ward TEXT, amount REAL);"
    f"INSERT INTO stays VALUES {', '.join(map(str, STAYS))};"
)
POSTFIXADMIN = Path("/usr/share/postfixadmin")
CLERK, PASSWORD = "clerk@example.org", "wards-and-stays-42"


def serve_django(desktop: Desktop, address: str) -> None:
    desktop.ask("django-admin", "startproject", "office", ".")
    manage = (sys.executable, "manage.py")
    desktop.ask(*manage, "migrate")
    users = (
        "from django.contrib.auth.models import User;"
        "User.objects.create_superuser('clerk', '', 'clerk');"
        "[User.objects.create(username=n.lower(), last_name=n, email=n + '@example.org')"
        f" for n in {NAMES}]"
    )
    desktop.ask(*manage, "shell", "-c", users)
    desktop.start("python3", "manage.py", "runserver", "--noreload", address)


def serve_jquery_ui(desktop: Desktop, address: str) -> None:
    # Its examples name their scripts by their paths on disk, and RequireJS by a wrong one.
    share = desktop.home / "site/usr/share"
    share.mkdir(parents=True)
    for folder in ("doc", "javascript", "nodejs/requirejs"):
        (share / folder.split("/")[0]).symlink_to(f"/usr/share/{folder}")
    host, port = address.split(":")
    desktop.start("python3", "-m", "http.server", "--bind", host, "--directory", "site", port)


def serve_fossil(desktop: Desktop, address: str) -> None:
    desktop.environment["USER"] = "clerk"
    desktop.ask("fossil", "init", "office.fossil")
    for name in NAMES:
        fields = ("title", f"Facture {name}", "status", "Open", "type", "Incident")
        desktop.ask("fossil", "ticket", "add", *fields, "-R", "office.fossil")
    desktop.start("fossil", "server", "--localauth", "--nojail", "--port", address, "office.fossil")


def serve_adminer(desktop: Desktop, address: str) -> None:
    with closing(sqlite3.connect(desktop.home / "stays.db")) as database:
        database.executescript(STAYS_SQL)
    # SQLite has no password, so Adminer wants a plug-in that says who may come in.
    desktop.write(
        "index.php",
        "<?php function adminer_object() {"
        " class Office extends Adminer { function login($name, $password) { return true; } }"
        " return new Office; }"
        " include '/usr/share/adminer/adminer.php';",
    )
    desktop.start("php", "-S", address)


def serve_postfixadmin(desktop: Desktop, address: str) -> None:
    ignored = shutil.ignore_patterns("config.*.php")
    shutil.copytree(POSTFIXADMIN, desktop.home, ignore=ignored, dirs_exist_ok=True)
    settings = {
        "configured": True,
        "database_type": "sqlite",
        "database_name": str(desktop.home / "mail.db"),
        "emailcheck_resolve_domain": "NO",
    }
    desktop.write("mail.db", "")
    # Debian's settings start by loading those of a database that was never set up.
    lines = (POSTFIXADMIN / "config.inc.php").read_text(encoding="utf-8").splitlines()
    lines = [line for line in lines if "dbconfig.inc.php" not in line]
    lines += [f"$CONF['{name}'] = {value!r};" for name, value in settings.items()]
    desktop.write("config.inc.php", "\n".join(lines))
    desktop.ask("php", "public/upgrade.php")
    manage = ("php", "scripts/postfixadmin-cli.php")
    password = ("--password", PASSWORD, "--password2", PASSWORD)
    desktop.ask(*manage, "admin", "add", CLERK, "--superadmin", "1", *password)
    for ward in WARDS:
        desktop.ask(*manage, "domain", "add", f"{ward.lower()}.example.org", "--description", ward)
    for name in NAMES[:5]:
        box = f"{name}@{WARDS[0]}.example.org".lower()
        desktop.ask(*manage, "mailbox", "add", box, "--name", name, *password)
    desktop.start("php", "-S", address, "-t", "public")
