"""Hovers, drags, long lists, suggestions and typos, learned and replayed on a small GTK window."""

import time

import pytest

REST_SECONDS = 1.2


@pytest.mark.long
@pytest.mark.parametrize("wards", ["menu"], indirect=True)
def test_submenu_opened_by_hover(wards):
    def show(y, ward):
        wards.point(200, y, "click", "3")
        wards.point(250, y + 42)
        time.sleep(REST_SECONDS)
        wards.hand.click(420, y + 42 + 25 * ward)

    steps = wards.learn(["patient", "ward"], show, (142, 0), (234, 1))
    assert 'Point at "Transférer vers"' in steps
    assert wards.run(["Dumas", "Pédiatrie"], ["Fabre", "Cardiologie"]) == ["done", "done"]
    assert wards.saved() == [["Dumas", "Pédiatrie"], ["Fabre", "Cardiologie"]]


@pytest.mark.long
@pytest.mark.parametrize("wards", ["drag"], indirect=True)
def test_scroll_then_drag(wards):
    def show(y, ward):
        wards.point(160, 200, "click", "--repeat", "12", "--delay", "80", "5")
        wards.point(160, y, "mousedown", "1")
        for x in (200, 400, 520, 530):
            wards.point(x, 100 + 90 * ward)
        wards.point(530, 100 + 90 * ward, "mouseup", "1")

    wards.learn(["patient", "ward"], show, (260, 0), (346, 1))
    rows = [["Weber", "Urgences"], ["Bernard", "Cardiologie"], ["Joly", "Pédiatrie"]]
    assert wards.run(*rows) == ["done", "done", "uncertain"]
    assert wards.saved() == rows[:2]


def test_mended_typo_and_leftover_under_a_blank(wards):
    def show():
        wards.hand.click(220, 77)
        wards.hand.type("Marin")
        wards.hand.press("Left")
        wards.hand.press("Left")
        wards.hand.type("t")
        wards.hand.press("Tab")
        wards.hand.type("ab12")
        wards.hand.click(185, 197)

    assert "Type {name}" in wards.learn(["name", "code"], show, ())
    wards.hand.click(220, 127)
    wards.hand.type("zz47")  # as a row that stopped would leave it
    assert wards.run(["Fabre", ""]) == ["done"]
    assert wards.saved() == [["Fabre", ""]]


@pytest.mark.long
@pytest.mark.parametrize("wards", ["grid"], indirect=True)
def test_long_grid(wards):
    def show(y):
        wards.hand.click(45, y)
        wards.hand.click(550, 77)

    wards.learn(["file"], show, (142,), (234,))
    assert wards.run(["54009"], ["53002"]) == ["done", "failed"]
    assert wards.saved() == [["54009"]]
    # The first is half under the header, and a notch now moves ten lines.
    wards.restart("fast_grid")
    assert wards.run(["52287"], ["52945"]) == ["done", "done"]
    assert wards.saved() == [["52287"], ["52945"]]


@pytest.mark.long
@pytest.mark.parametrize("wards", ["insurers"], indirect=True)
def test_drop_down_entry_below_the_fold(wards):
    def show(y):
        wards.hand.click(260, 77)
        time.sleep(REST_SECONDS)
        wards.hand.click(200, y)
        wards.hand.click(550, 77)

    wards.learn(["insurer"], show, (150,), (250,))
    assert wards.run(["MGEN"], ["Caisse Dumas"]) == ["done", "done"]
    assert wards.saved() == [["MGEN"], ["Caisse Dumas"]]


@pytest.mark.long
@pytest.mark.parametrize("wards", ["suggestions"], indirect=True)
def test_late_suggestion_is_picked(wards):
    def show(surname, y):
        wards.hand.click(260, 77)
        wards.hand.type(surname)
        time.sleep(2 * REST_SECONDS)
        wards.hand.click(190, y)
        wards.hand.click(550, 77)

    wards.learn(["surname", "patient"], show, ("LEROY", 108), ("PETIT", 131))
    assert wards.run(["ROUX", "ROUX Anne"]) == ["done"]
    assert wards.saved() == [["ROUX", "ROUX Anne"]]


@pytest.mark.long
@pytest.mark.parametrize("wards", ["fading"], indirect=True)
def test_click_during_a_fade_and_typing_ahead(wards):
    def show(note):
        move = ("mousemove", "--window", wards.window.id, "60")
        clicks = (*move, "77", "click", "1", "sleep", "0.6", *move, "127", "click", "1")
        wards.desktop.ask("xdotool", *clicks, "sleep", "0.3", "type", "--delay", "70", note)
        time.sleep(2 * REST_SECONDS)
        wards.hand.press("Return")
        time.sleep(2 * REST_SECONDS)

    steps = wards.learn(["note"], show, ("relance",), ("dossier complet",))
    assert 'Click "Nouvelle note"' in steps
    assert wards.run(["facture en attente"]) == ["done"]
    assert wards.saved() == [["facture en attente"]]
