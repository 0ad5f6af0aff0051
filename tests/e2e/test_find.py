"""`rpav find` on picture files: its answer, its exit codes, and bad input."""

import json
import subprocess

import pytest
from pictures import BOX, claiming_size, draw_window
from PIL import Image

from demo.robot import BUILD, PROGRAM, Robot

NEEDLES = BUILD.parent.parent / "shared/needles/score"


@pytest.fixture
def robot(tmp_path):
    return Robot(tmp_path, {})


@pytest.fixture
def reference(tmp_path):
    draw_window(["Imprimer", "Supprimer"]).save(tmp_path / "reference.png")
    return tmp_path / "reference.png"


@pytest.mark.parametrize("name", ["screen.png", "screen.jpg"])
def test_finds_a_button_that_moved_at_another_scale_and_theme(robot, reference, tmp_path, name):
    draw_window(["Supprimer", "Imprimer"], scale=2, dark=True).save(tmp_path / name)
    done = robot.call("find", tmp_path / name, "--like", reference, "--box", BOX, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    answer = json.loads(done.stdout)
    assert 280 < answer["x"] < 500 and 120 < answer["y"] < 176
    assert (answer["tier"], answer["disabled"]) == ("smart", False)
    assert answer["ms"] > 0
    assert not robot.data.exists()


def test_prints_the_point_alone_without_json(robot, reference):
    done = robot.call("find", reference, "--like", reference, "--box", BOX)
    x, y = map(int, done.stdout.split(","))
    assert 20 < x < 130 and 60 < y < 88


@pytest.mark.parametrize(
    ("caption", "cause"), [("Archiver", "does not show"), ("Imprimer", "Several places")]
)
def test_absent_or_ambiguous_is_exit_3(robot, reference, tmp_path, caption, cause):
    two_windows = Image.new("RGB", (400, 240))
    for top in (0, 120):
        two_windows.paste(draw_window([caption, "Supprimer"]), (0, top))
    two_windows.save(tmp_path / "screen.png")
    done = robot.call("find", tmp_path / "screen.png", "--like", reference, "--box", BOX, "--json")
    assert (done.returncode, done.stdout) == (3, "")
    assert cause in done.stderr


def test_a_blank_picture_teaches_nothing(robot, tmp_path):
    blank = tmp_path / "blank.png"
    Image.new("RGB", (200, 100), "white").save(blank)
    done = robot.call("find", blank, "--like", blank, "--box", BOX)
    assert (done.returncode, done.stdout) == (3, "")
    assert "blank" in done.stderr


@pytest.mark.parametrize("is_reference", [False, True])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda png: b"", "empty"),
        (lambda png: png[: len(png) // 2], "not a usable PNG"),
        (lambda png: b"ipp;montant\n", "not a PNG or JPEG"),
        (lambda png: claiming_size(png, 15000), "15000"),
    ],
)
def test_refuses_a_bad_file(robot, reference, tmp_path, spoil, cause, is_reference):
    bad = tmp_path / "bad.png"
    bad.write_bytes(spoil(reference.read_bytes()))
    image, like = (reference, bad) if is_reference else (bad, reference)
    done = robot.call("find", image, "--like", like, "--box", BOX, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "bad.png" in done.stderr and cause in done.stderr


@pytest.mark.parametrize("box", ["390,60,20,20", "20,-1,20,20", "2147483647,0,2147483647,9"])
def test_refuses_a_box_outside_the_picture(robot, reference, box):
    done = robot.call("find", reference, "--like", reference, "--box", box)
    assert (done.returncode, done.stdout) == (1, "")
    assert "outside" in done.stderr and "400 by 120" in done.stderr


@pytest.mark.parametrize("box", [None, "1,2,3", "1,2,3,4,5", "a,b,c,d", "20,60,0,10"])
def test_a_missing_or_malformed_box_is_wrong_usage(robot, reference, box):
    done = robot.call("find", reference, "--like", reference, *(["--box", box] if box else []))
    assert (done.returncode, done.stdout) == (2, "")
    assert "X,Y,W,H" in done.stderr


@pytest.mark.long
@pytest.mark.skipif(not NEEDLES.exists(), reason="../shared/needles is absent")
def test_needles():
    subprocess.run([NEEDLES, PROGRAM, "--need", "90", "--wrong", "1"], check=True)
