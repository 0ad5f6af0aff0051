"""A billing office's files, in and out of a small GTK window, and what is kept of them."""

import csv
import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest
from calls import audited, call

from demo.robot import HUNG_SECONDS
from demo.waiting import wait_for

NAMES = ["Joly", "Klein", "Lemoine", "Marchal", "Noel", "Ollivier", "Perrin"]
ROWS = [{"name": name, "code": f"{41 + 7 * n},25"} for n, name in enumerate(NAMES)]


@pytest.fixture(scope="module")
def form_lesson(module_wards):
    """In place of the usual one: here the code is an amount."""
    module_wards.learn_form(("Martin", "45,10"), ("Roux", "312,75"))
    return module_wards.robot.data


@pytest.fixture
def wards(taught_wards):
    return taught_wards


def run(wards, path, *options, exits=0):
    return call(wards.robot, *wards.robot.run_command("task", path), *options, exits=exits)


def test_workbook_is_entered_as_it_shows_and_its_results_run_again(wards, folder):
    book = openpyxl.Workbook()
    for line in ["Name", "code", "note"], [731904, 87.5, "'=1+1"], ["00731905", "n/d", "-4"]:
        book.active.append(line)
    book.active["A2"].number_format = "00000000"
    book.active["B2"].number_format = "0.00"
    book.active["C2"].value, book.active["C2"].data_type = "=1+1", "s"
    book.save(folder / "in.xlsx")
    assert "would replace" in run(
        wards, folder / "in.xlsx", "--results", folder / "in.xlsx", exits=2
    )
    assert "No such" in run(wards, folder / "in.xlsx", "--results", folder / "x/o.csv", exits=1)
    run(wards, folder / "in.xlsx", "--results", folder / "out.xlsx", exits=3)
    assert wards.saved() == [["00731904", "87,50"]]

    results = openpyxl.load_workbook(folder / "out.xlsx")
    header, done, failed = results.active.values
    assert header == ("Name", "code", "note", "rpav status", "rpav reason")
    assert done == ("00731904", "87,50", "=1+1", "done", "Entered.")
    assert failed[3] == "failed" and "is not an amount" in failed[4]
    assert {cell.data_type for line in results.active for cell in line} == {"s"}

    results.active["A2"], results.active["B3"] = 731904, "12,40"  # its zeros are lost
    results.save(folder / "mended.xlsx")
    run(wards, folder / "mended.xlsx", "--results", folder / "out.csv")
    assert wards.saved() == [["00731904", "87,50"], ["00731905", "12,40"]]
    lines = list(
        csv.reader((folder / "out.csv").read_text("utf-8-sig").splitlines(), delimiter=";")
    )
    assert [line[2:4] for line in lines[1:]] == [["'=1+1", "done"], ["-4", "done"]]
    assert "2 of those done had been entered before" in run(wards, folder / "out.csv")


def test_check_names_each_row_and_the_encoding_is_remembered(wards, folder):
    path = folder / "rows.csv"
    path.write_text(
        'name;code\nNoël;12,5\n"a\nb";3\nRoux;douze\n1,85E+14;2\nJoly;1.234\n', "cp1252"
    )
    assert "line 2: this is not UTF-8" in call(
        wards.robot, "check", "task", "--data", path, exits=1
    )
    told = call(wards.robot, "check", "task", "--data", path, "--encoding", "windows-1252", exits=1)
    faults = ["a line break", "not an amount", "last digits", "thousands or decimals", "4 of 5"]
    assert all(fault in line for fault, line in zip(faults, told.splitlines(), strict=True))
    path.write_text("name;code\nNoël;12,5\n", "cp1252")
    assert "All 1 row(s)" in call(wards.robot, "check", "task", "--data", path)
    path.write_text("name;code\nNoël;12,5\n", "utf-8")
    assert "--encoding utf-8" in run(wards, path, exits=1)
    assert wards.saved() == []


def test_backup_in_a_run_restores_whole_and_a_resorted_file_adds_its_new_rows(wards, folder):
    with wards.robot.started(*wards.robot.run_command("task", wards.sheet(ROWS[:5]))) as process:
        wait_for("the first row", wards.robot.statuses)
        call(wards.robot, "backup", folder / "night.backup")
        assert process.poll() is None
        assert process.wait(HUNG_SECONDS) == 0
    renamed = wards.sheet(ROWS[::-1]).rename(folder / "renamed.csv")
    assert "5 of those done had been entered before" in run(wards, renamed)
    assert sorted(wards.saved()) == [list(row.values()) for row in ROWS]
    whole = audited(wards.robot)

    wards.robot.data.rename(folder / "aside")
    assert "entered AGAIN" in call(wards.robot, "restore", folder / "night.backup")
    assert "is whole" in call(wards.robot, "doctor")
    *restored, last = audited(wards.robot)
    assert (restored, last["event"]) == (whole[: len(restored)], "restore")
    assert "Entered before" in run(wards, wards.sheet(ROWS[:1]))
    assert "older one" in call(
        wards.robot, "audit", "verify", "--contains", whole[-1]["hash"], exits=1
    )


@pytest.mark.long
def test_evidence_is_private_and_goes_on_the_eighth_day(wards, folder):
    call(wards.robot, "retention", "7")
    wards.restart("login")
    run(wards, wards.sheet(ROWS[:1]), "--unattended", exits=3)
    [line] = wards.robot.reported()
    screenshot = Path(line["screenshot"])
    for path in screenshot, screenshot.parent, wards.robot.report, wards.robot.data:
        assert path.stat().st_mode & 0o077 == 0
    [library] = Path("/usr/lib").glob("*/faketime/libfaketime.so.1")
    for days, exits in (6, 0), (7, 1):
        wards.robot.environment |= {"LD_PRELOAD": str(library), "FAKETIME": f"+{days}d"}
        call(wards.robot, "picture", line["picture"], folder / "seen.png", exits=exits)
        assert screenshot.exists() == (exits == 0)
    *_, row, _, expiry = audited(wards.robot)
    assert (row["workflow"], row["version"], row["status"]) == ("task", 1, "failed")
    assert row["user"] == subprocess.getoutput("id -un")
    assert expiry["event"] == "evidence expired"
    assert "Joly" not in call(wards.robot, "audit")
    call(wards.robot, "audit", "verify")
    with closing(sqlite3.connect(wards.robot.data / "rpav.db")) as database, database:
        database.execute("UPDATE audit SET entry = replace(entry, 'failed', 'done')")
    assert "was altered" in call(wards.robot, "audit", "verify", exits=1)


def test_text_that_showed_is_not_kept_in_the_vault(wards):
    with closing(sqlite3.connect(wards.robot.data / "rpav.db")) as database:
        [(hidden,)] = database.execute("SELECT count(*) FROM vault_keystrokes")
    assert hidden <= len("Roux")  # too short to be sure of


def test_password_that_shows_is_erased_and_not_sent(wards, folder):
    document = json.loads(call(wards.robot, "show", "task", "--json"))
    document["variables"][1] = {"name": "code", "type": "secret", "vault": True}
    [typing] = [edge for edge in document["edges"] if "{code}" in edge["says"]]
    typing["shown"] = "hidden"
    (folder / "task.json").write_text(json.dumps(document), "utf-8")
    call(wards.robot, "import", "task", folder / "task.json")
    call(wards.robot, "secret", "set", "task/code", typed="Tr3s-Secret\n")
    assert "was erased" in run(wards, wards.sheet([{"name": "Joly"}]), exits=3)
    assert wards.saved() == []
    assert "Secret" not in call(wards.robot, "see", folder / "report.jsonl.screenshots/row-1.png")
