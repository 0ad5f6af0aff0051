"""Bad input gets a message that names its cause and a non-zero exit; nothing is sent or lost."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from observer import Observer
from serving import serving

from demo.office import open_office
from demo.robot import Robot, interrupt
from demo.sheet import write_sheet
from demo.tasks import TASKS

TASK = TASKS["receipts"]


@pytest.fixture(scope="module")
def lesson(lesson_of):
    return lesson_of(TASK)


@pytest.fixture(scope="module")
def office(lesson, output):
    """The application is ready throughout, so only the bad input can hold the robot back."""
    with open_office(TASK, output / "bad-input") as office:
        yield office


@pytest.fixture(scope="module")
def observer(office):
    return Observer(office.desktop)


@pytest.fixture
def robot(office, lesson, folder):
    shutil.copytree(lesson / "data", folder / "data")
    return Robot(folder, office.desktop.environment)


@pytest.fixture
def refusal(robot, observer):
    """Calls rpav, checks what holds for every refusal, and gives its message."""

    def call(*arguments):
        before = contents(robot.data)
        observer.forget()
        done = robot.call(*arguments)
        assert done.returncode == 1, done.stdout + done.stderr
        assert observer.heard() == []
        assert contents(robot.data) == before
        return done.stderr

    return call


@pytest.fixture(scope="module")
def full_disk(output):
    library = output / "full_disk.so"
    source = Path(__file__).with_name("full_disk.c")
    flags = ["-D_GNU_SOURCE", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC"]
    subprocess.run(["gcc", *flags, source, "-o", library], check=True)
    return {"LD_PRELOAD": str(library)}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: content for path in files if (content := path.read_bytes())}


def test_no_display(robot, refusal):
    del robot.environment["DISPLAY"]
    assert "DISPLAY" in refusal(*robot.run_command(TASK.name, TASK.new_sheet))


def test_unknown_workflow(robot, refusal):
    assert '"reciepts"' in refusal(*robot.run_command("reciepts", TASK.new_sheet))


def test_missing_column(robot, refusal, folder):
    rows = [{name: row[name] for name in row if name != "montant"} for row in TASK.new_rows]
    sheet = write_sheet(folder / "rows.csv", rows)
    assert "montant" in refusal(*robot.run_command(TASK.name, sheet))


def test_bad_row_late_in_the_file(robot, refusal, folder):
    rows = [TASK.new_rows[0] | {"facture": f"F25-2{number:04}"} for number in range(500)]
    sheet = write_sheet(folder / "rows.csv", rows)
    with sheet.open("a", encoding="utf-8") as file:
        file.write("F25-30000;12,00;Régie Imagerie;Durand; Paul;Espèces\r\n")
    assert "line 502" in refusal(*robot.run_command(TASK.name, sheet))


def test_empty_recording(robot, refusal):
    listed = robot.call("list", "--json").stdout
    with robot.recording("idle") as recorder:
        assert interrupt(recorder) == 1
    assert "recording is empty" in robot.log.read_text()
    assert robot.call("list", "--json").stdout == listed
    assert '"idle"' in refusal("build", "idle")


def test_workflow_file(robot, refusal, folder):
    sound = robot.call("show", TASK.name, "--json").stdout
    file = folder / "workflow.json"
    for text, cause in [
        (sound[: len(sound) // 2], "damaged"),
        (sound.replace('"format": 1', '"format": 2'), "newer rpav"),
        (json.dumps(json.loads(sound) | {"calls": [{"name": TASK.name}]}), "calling itself"),
    ]:
        file.write_text(text, encoding="utf-8")
        assert cause in refusal("import", TASK.name, file)
    file.write_text(sound, encoding="utf-8")
    assert "version 2" in robot.call("import", TASK.name, file).stdout


@pytest.mark.long
def test_ruling_lasts_until_a_build_afresh(robot):
    def build(*options):
        return robot.call("build", TASK.name, "--data", TASK.shown_sheet, *options).stdout

    assert "Gesture 2.3: kept" in build("--keep", "2.3")
    assert "Gesture 2.3: kept" in build()
    assert "Press Tab" in (afresh := build("--afresh"))
    assert "kept" not in afresh


def test_full_disk_stops_a_run(robot, refusal, full_disk):
    robot.environment |= full_disk
    assert "disk is full" in refusal(*robot.run_command(TASK.name, TASK.new_sheet))


def test_full_disk_fails_the_health_check(tmp_path, full_disk):
    robot = Robot(tmp_path, {})
    assert robot.call("list").returncode == 0
    robot.environment |= full_disk
    with serving(robot) as client:
        client.ask("GET", "/workflows")
        assert client.send("GET", "/healthz")[0] == 503
    assert "No space left" in robot.log.read_text()


def test_full_disk_stops_a_build(robot, refusal, full_disk):
    robot.environment |= full_disk
    assert "disk is full" in refusal("build", TASK.name, "--data", TASK.shown_sheet)


def test_full_disk_stops_a_recording(robot, refusal, full_disk):
    robot.environment |= full_disk
    assert "disk is full" in refusal("record", TASK.name)


@pytest.mark.parametrize(
    "damage",
    [lambda content: content[: len(content) // 2], lambda content: b"?" * len(content)],
    ids=["cut-short", "overwritten"],
)
def test_damaged_data_folder(robot, refusal, damage):
    for path, content in contents(robot.data).items():
        path.write_bytes(damage(content))
    assert "damaged" in refusal(*robot.run_command(TASK.name, TASK.new_sheet))
