"""`rpav rows` on workbooks that openpyxl and LibreOffice have written."""

import datetime
import json
import os
import subprocess
from zipfile import ZipFile

import openpyxl
import pytest

from demo.robot import Robot

DAY = datetime.date(2026, 4, 3)
# What a cell holds, its format, and what a French spreadsheet shows of it.
CELLS = [
    (87.5, "0.00", "87,50"),
    (87.5, "General", "87,5"),
    (-12.5, "0.00", "-12,50"),
    (12345678.91, "General", "12345678,91"),
    (1234.5, '#,##0.00\\ "€"', "1 234,50 €"),
    ("=20.1*0.35", "0.00", "7,04"),
    (9.995, "0.00", "10,00"),
    (2.6749, "0.00", "2,67"),
    ("=100.1-100", "General", "0,1"),
    (0.125, "0.0%", "12,5%"),
    (731904, "00000000", "00731904"),
    ("00731904", "@", "00731904"),
    (185037512345678, "General", "185037512345678"),
    (1850375123456789012, "General", "1,85037512345679E+18"),
    ("1.20", "General", "1.20"),
    ("=0.1+0.2", "General", "0,3"),
    (DAY, "mm-dd-yy", "03/04/2026"),
    (DAY, "dd/mm/yy", "03/04/26"),
    (DAY, "yyyy-mm-dd", "2026-04-03"),
    (DAY, "d mmmm yyyy", "3 avril 2026"),
    (datetime.datetime(2026, 4, 3, 8, 5), "m/d/yy h:mm", "03/04/2026 08:05"),
    ('Œuvré "Łukasz";\nNguyễn', "General", 'Œuvré "Łukasz";\nNguyễn'),
]
TABLE = [["ipp", "nom", "montant"], ["0048213", "Roux", 12], ["0051177", "Petit", 30]]
ROWS = [dict(zip(TABLE[0], map(str, line), strict=True)) for line in TABLE[1:]]


@pytest.fixture
def robot(folder):
    folder.mkdir()
    return Robot(folder, os.environ | {"LC_ALL": "C"})


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    return book


def saved(book, folder):
    book.save(folder / "rows.xlsx")
    return folder / "rows.xlsx"


def rows_of(robot, path, *options):
    done = robot.call("rows", path, *options)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def refusal_of(robot, path, *options):
    done = robot.call("rows", path, *options)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


@pytest.mark.parametrize("saved_as", [None, "xlsx", "xls", "ods"])
def test_cells_are_as_they_show(robot, folder, saved_as):
    book = book_of(Actes=[["Actes d'avril"], [], ["acte", "valeur"]])
    for number, (value, code, _) in enumerate(CELLS):
        book.active.append([f"a{number}", value])
        book.active.cell(book.active.max_row, 2).number_format = code
    book.active.column_dimensions["B"].width = 4
    path = saved(book, folder)
    if saved_as:
        profile = f"-env:UserInstallation={(folder.parent / 'libreoffice').as_uri()}"
        command = ["soffice", profile, "--convert-to", saved_as, "--outdir", folder / "lo", path]
        subprocess.run(command, check=True, capture_output=True)
        path = folder / f"lo/rows.{saved_as}"
    assert [row["valeur"] for row in rows_of(robot, path)] == [shown for *_, shown in CELLS]


def test_only_a_real_choice_of_sheets_is_asked(robot, folder):
    book = book_of(Vide=[], Codes=TABLE[:2])
    book["Codes"].sheet_state = "hidden"
    summer = book.create_sheet("Séjours d'été")
    book.create_sheet("Notes").append(["Export du jour"])
    for line in [[], *TABLE]:
        summer.append([None, *line])
    assert rows_of(robot, saved(book, folder)) == ROWS
    book.move_sheet("Notes", -3)
    path = saved(book, folder)
    assert '--sheet: "Notes", "Vide", "Codes", "Séjours d\'été"' in refusal_of(robot, path)
    assert rows_of(robot, path, "--sheet", "sejours d'ete") == ROWS
    assert "no sheet of that name" in refusal_of(robot, path, "--sheet", "Hiver")
    assert "empty" in refusal_of(robot, path, "--sheet", "Vide")


def test_refusals_name_the_sheets_own_row(robot, folder):
    book = book_of(Actes=[["Titre\nsur deux lignes"], [], *TABLE])
    book.active.row_dimensions[5].hidden = True
    assert "line 5: this row is hidden" in refusal_of(robot, saved(book, folder))
    book.active.row_dimensions[5].hidden = False
    book.active["A7"] = "Vu par le cadre"
    assert "line 7: the line has only a few words" in refusal_of(robot, saved(book, folder))
    book.active["A900000"] = "x"
    path = saved(book, folder)
    assert "reaches row 900000" in refusal_of(robot, path)
    path.write_bytes(path.read_bytes()[:2000])
    assert "damaged" in refusal_of(robot, path)
    os.truncate(path, 31_000_000)
    assert "limit of 30 MB" in refusal_of(robot, path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda book: book.active.merge_cells("B2:B3"), "line 3: a cell is merged"),
        (lambda book: book.active.cell(3, 3, "=YEAR(TODAY())"), "line 3: a formula uses today"),
        (lambda book: setattr(book.active.cell(2, 3, -4), "number_format", "0;[Red]0"), "no sign"),
        (lambda book: (book.active.cell(2, 3, DAY), setattr(book, "iso_dates", True)), "1905"),
    ],
    ids=["merged", "today", "red", "strict"],
)
def test_what_would_be_misread_is_refused(robot, folder, spoil, cause):
    book = book_of(Actes=TABLE)
    spoil(book)
    assert cause in refusal_of(robot, saved(book, folder))


def test_a_title_may_be_merged_and_dated_but_no_row_lost(robot, folder):
    book = book_of(Actes=[["=TODAY()"], [], [], *TABLE])
    book.active.merge_cells("A1:C2")
    path = saved(book, folder)
    assert rows_of(robot, path) == ROWS
    with ZipFile(path) as whole, ZipFile(folder / "cut.xlsx", "w") as cut:
        for name in whole.namelist():
            cut.writestr(name, whole.read(name).split(b'<row r="6"')[0])
    assert "damaged" in refusal_of(robot, folder / "cut.xlsx")


@pytest.mark.long
def test_a_hundred_thousand_rows(robot, folder):
    lines = ([f"{number:08}", "Roux", number / 4] for number in range(100_000))
    rows = rows_of(robot, saved(book_of(Actes=[TABLE[0], *lines]), folder))
    assert (len(rows), rows[-1]["montant"]) == (100_000, "24999,75")
