"""`rpav see`, on a real GTK window and on files that are no picture."""

import json
import subprocess

import pytest
from pictures import claiming_size
from PIL import Image

from demo.desktop import open_desktop
from demo.robot import PROGRAM
from demo.window import wait_for_window

FORM = """
import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
dialog = Gtk.Dialog(title="Nouvelle facture", border_width=12, default_width=420)
line = Gtk.Box(spacing=12)
line.add(Gtk.Label(label="Montant"))
line.add(Gtk.Entry(text="79,10"))
dialog.vbox.set_spacing(12)
dialog.vbox.add(line)
dialog.vbox.add(Gtk.CheckButton(label="Tiers payant", active=True))
dialog.add_button("Annuler", 0)
dialog.add_button("Valider", 1).set_sensitive(False)
dialog.show_all()
dialog.vbox.get_children()[1].grab_focus()
dialog.run()
"""


def see(*arguments, environment=None, timeout=120):
    command = [PROGRAM, "see", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=timeout)


def test_screen_and_its_picture_give_the_same_elements(folder):
    with open_desktop(folder) as desktop:
        wait_for_window(desktop, desktop.start("python3", "-c", FORM), "Nouvelle facture")
        live = json.loads(see("--json", environment=desktop.environment).stdout)
        desktop.screenshot().save(folder / "form.png")

    found = {(each["role"], each["text"]): each for each in live["elements"]}
    assert live["title"] == "Nouvelle facture"
    assert "Montant" in [line["text"] for line in live["lines"]]
    assert ("dialog", "Nouvelle facture") in found
    assert found["text_field", "Montant"]["value"] == "79,10"
    assert found["checkbox", "Tiers payant"]["checked"]
    assert found["button", "Valider"]["disabled"]
    assert found["button", "Valider"]["actionability"] < found["button", "Annuler"]["actionability"]
    assert json.loads(see(folder / "form.png", "--json").stdout) == live

    plain = see(folder / "form.png", "--draw", folder / "drawn.png").stdout
    assert "Montant [79,10]" in plain and "Tiers payant (checked)" in plain
    x, y, width, height = found["button", "Annuler"]["box"]
    red, green, _ = (
        Image.open(folder / "drawn.png").convert("RGB").getpixel((x + width // 2, y + height))
    )
    assert red > 2 * green


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        pytest.param(lambda png: b"", "is empty", id="empty"),
        pytest.param(lambda png: b"ipp;amount\n", "not a PNG or JPEG", id="no-picture"),
        pytest.param(lambda png: png[: len(png) // 2], "not a usable PNG", id="truncated"),
        pytest.param(lambda png: claiming_size(png, 16000), "too large", id="too-large"),
    ],
)
def test_bad_picture_is_refused(tmp_path, spoil, reason):
    path = tmp_path / "bad.png"
    Image.effect_noise((64, 64), 50).save(path)
    path.write_bytes(spoil(path.read_bytes()))
    done = see(path, "--json", timeout=10)
    assert (done.returncode, done.stdout) == (1, "")
    assert "bad.png" in done.stderr and reason in done.stderr


def test_truncated_jpeg_is_refused(tmp_path):
    path = tmp_path / "bad.jpg"
    Image.effect_noise((256, 256), 50).save(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    done = see(path, "--json", timeout=10)
    assert (done.returncode, done.stdout) == (1, "")
    assert "bad.jpg" in done.stderr and "JPEG" in done.stderr


@pytest.mark.parametrize("name", ["large.png", "large.jpg"])
def test_picture_just_over_the_limit_is_refused(tmp_path, name):
    Image.new("L", (8000, 5001)).save(tmp_path / name)
    done = see(tmp_path / name, timeout=10)
    assert done.returncode == 1 and "too large" in done.stderr


@pytest.mark.long
def test_three_4k_monitors_are_seen(tmp_path):
    Image.new("L", (3 * 3840, 2160), "white").save(tmp_path / "wide.png")
    assert json.loads(see(tmp_path / "wide.png", "--json").stdout)["width"] == 3 * 3840


def test_two_pictures_are_wrong_usage():
    assert see("a.png", "b.png").returncode == 2


def test_drawing_does_not_replace_the_picture(tmp_path):
    path = tmp_path / "shot.png"
    Image.effect_noise((64, 64), 50).save(path)
    before = path.read_bytes()
    done = see(path, "--draw", f"{tmp_path}/./shot.png")
    assert done.returncode == 2 and "overwrite" in done.stderr
    assert path.read_bytes() == before
