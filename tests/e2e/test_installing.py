"""The Debian package and `meson install`, from a fresh clone that is then taken away."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
from serving import TOKEN, Client

from demo.robot import BUILD
from demo.waiting import wait_for

pytestmark = pytest.mark.long

CHECKOUT = BUILD.parent
PLAIN = {"PATH": "/usr/sbin:/usr/bin", "DEBIAN_FRONTEND": "noninteractive"}
UNITS = ["rpav-serve.service", "rpav-worker@desk-1.service"]
# Of 100; systemd calls 10 to 49 "OK", and a unit with no hardening gets 96.
MOST_EXPOSURE = 20


def call(*command, **options):
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=1200, **options
    )
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout + done.stderr


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def made():
    """Of the last commit. Not under tmp_path, which keeps its gigabytes after the run."""
    install = 'source scripts/packages.sh && install_missing "${DEB_TEST_PACKAGES[@]}"'
    call("bash", "-c", install, cwd=CHECKOUT)
    with tempfile.TemporaryDirectory(prefix="rpav-installing-") as name:
        folder = Path(name)
        clone, prefix = folder / "clone", folder / "any prefix"
        call("git", "clone", CHECKOUT, clone)
        call("meson", "setup", "build", f"--prefix={prefix}", "-Dtests=false", cwd=clone)
        call("meson", "install", "-C", "build", cwd=clone)
        call(clone / "scripts/package")
        (package,) = (clone / "build").glob("*.deb")
        package = package.rename(folder / package.name)
        shutil.rmtree(clone)
        yield SimpleNamespace(folder=folder, prefix=prefix, package=package)


@contextmanager
def server(log, *command):
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=PLAIN | {"RPAV_TOKEN": TOKEN}, cwd="/", stdout=output, stderr=output
        )

    def address():
        assert process.poll() is None, log.read_text()
        return re.search(r"127\.0\.0\.1:(\d+)/", log.read_text())

    try:
        yield Client(None, process, int(wait_for("the server", address)[1]))
    finally:
        process.kill()
        process.wait()


def check_pages(client):
    for path, mark in [("/", b"app.js"), ("/app.js", b"Eqonomize"), ("/api/rpav-agent.exe", b"MZ")]:
        status, _, content = client.send("GET", path)
        assert status == 200 and mark in content, path


def check_demo(client, folder):
    """The clerk finds each field by reading the screen, and the application saves his payment."""
    check_pages(client)
    invoice = re.search(r"F\d+-\d+", client.ask("GET", "/demo")["shown"])[0]
    book = folder / "home/Recettes.eqz"
    assert invoice not in book.read_text()
    client.ask("POST", "/demo/row", {"row": 1})
    wait_for("the payment to be saved", lambda: book.exists() and invoice in book.read_text())


def test_meson_installs_a_demo_that_runs(made, tmp_path):
    demo = [made.prefix / "bin/rpav", "demo", f"--folder={tmp_path}"]
    with server(tmp_path / "log", "env", f"TMPDIR={tmp_path}", *demo) as client:
        check_demo(client, tmp_path)


def test_both_install_the_same_files(made, tmp_path):
    call("dpkg-deb", "--extract", made.package, tmp_path)
    packed = {name.removeprefix("usr/").removesuffix(".gz") for name in files_in(tmp_path)}
    debian = {f"share/doc/rpav/{name}" for name in ("changelog", "copyright", "pages-licences.txt")}
    debian.add("share/lintian/overrides/rpav")
    assert packed - debian == files_in(made.prefix)
    assert packed >= debian | {
        "share/applications/rpav.desktop",
        "share/bash-completion/completions/rpav",
        "share/doc/rpav/docs/installing.md",
        "share/doc/rpav/examples/t2a/workflow.json",
        "share/man/man1/rpav.1",
        "share/rpav/grounding/worker.py",
        "share/rpav/rpav-agent.exe",
    }
    call("desktop-file-validate", made.prefix / "share/applications/rpav.desktop")


def test_lintian_finds_no_error(made):
    call("lintian", "--fail-on=error", made.package)


@pytest.mark.parametrize("name", UNITS)
def test_unit_is_sound_and_confined(made, name):
    unit = made.prefix / "lib/systemd/system" / name
    assert call("systemd-analyze", "verify", "--man=no", "--recursive-errors=no", unit) == ""
    call("systemd-analyze", "security", "--offline=yes", f"--threshold={MOST_EXPOSURE}", unit)


@pytest.mark.parametrize("name", UNITS)
def test_unit_gives_options_that_exist(made, name):
    unit = made.prefix / "lib/systemd/system" / name.replace("desk-1", "")
    program, command, *options = shlex.split(re.search("ExecStart=(.*)", unit.read_text())[1])
    usage = call(program, command, "--help")
    assert all(f"  {option.split('=')[0]}=" in usage for option in options if option != "$OPTIONS")


@pytest.mark.skipif(os.geteuid() != 0, reason="Making a Debian system in a folder needs root.")
def test_life_of_the_package_on_a_minimal_debian(made, tmp_path):
    root = made.folder / "root"
    call(
        "mmdebstrap",
        "--variant=apt",
        "--skip=cleanup/apt/lists",
        "--dpkgopt=force-unsafe-io",
        "bookworm",
        root,
    )
    inside = ["unshare", "--pid", "--kill-child", "--mount-proc", f"--root={root}"]
    apt = [*inside, "apt-get", "--yes", "--no-install-recommends"]
    rpav = [*inside, "runuser", "--user=rpav", "--", "rpav"]
    shutil.copy(made.package, root / "rpav.deb")
    call(*apt, "install", "/rpav.deb", env=PLAIN)
    assert not list((root / "etc/systemd").rglob("rpav*"))

    # What it depends on is enough for a workbook, for reading, and for the pages.
    book = openpyxl.Workbook()
    for row in [("patient", "montant"), ("Éloïse", 23.9)]:
        book.active.append(row)
    book.save(root / "rows.xlsx")
    (root / "rows.xlsx").chmod(0o644)
    rows = call(*rpav, "rows", "/rows.xlsx", env=PLAIN)
    assert json.loads(rows) == {"patient": "Éloïse", "montant": "23,9"}
    manual = "/usr/share/doc/rpav"
    call(*rpav, "import", "t2a", f"{manual}/examples/t2a/workflow.json", env=PLAIN)
    doctor = subprocess.run([*rpav, "doctor"], env=PLAIN, capture_output=True, text=True)
    assert "ok   OCR data" in doctor.stdout
    with server(tmp_path / "serve", *rpav, "serve", "--port=0", "--agents=127.0.0.1:0") as client:
        check_pages(client)

    call(
        *apt, "satisfy", call("dpkg-deb", "--field", made.package, "Recommends").strip(), env=PLAIN
    )
    with server(tmp_path / "demo", *rpav, "demo", "--folder=/tmp/demo") as client:
        check_demo(client, root / "tmp/demo")

    home = root / "var/lib/rpav"
    assert home.stat().st_mode & 0o777 == 0o700
    (root / "etc/rpav/outside.key").write_text("a key")
    kept = {name: (home / name).read_bytes() for name in files_in(home)}
    assert ".local/share/rpav/rpav.key" in kept
    call(*apt, "purge", "rpav", env=PLAIN)
    assert not (root / "usr/bin/rpav").exists()
    assert {name: (home / name).read_bytes() for name in files_in(home)} == kept
    assert (root / "etc/rpav/outside.key").read_text() == "a key"
