"""One workflow climbs the whole ladder in Eqonomize, with a scripted clerk."""

import json
import shutil
import time

import pytest
from calls import call
from coach import coached_run, count_overlay_pixels
from observer import Observer
from PIL import Image

from demo.hand import Hand
from demo.office import open_office
from demo.robot import HUNG_SECONDS, Robot, interrupt
from demo.sheet import write_sheet
from demo.tasks.receipts import DESKS, Receipts
from demo.window import wait_for_window

NAME = "task"
FORM = "Nouveau revenu"
NAMES = ["Hélène Vasseur", "Marc Delorme", "Odile Brunet", "Paul Giraud", "Irène Fabre"]
RENAMED_OK = 'QPushButton[text$="OK"], QPushButton[text="OK"] { qproperty-text: "Comptabiliser" }'
OK_STEP = 'Click "OK"'


def receipt(number, **cells):
    """The patient pays, and there is nothing to note, unless `cells` say otherwise."""
    patient = f"{NAMES[number % len(NAMES)]} {chr(ord('A') + number // len(NAMES))}x"
    return {
        "facture": f"F25-{10400 + 37 * number}",
        "montant": f"{12 + 7 * number},{10 + number}",
        "régie": DESKS[(2 + 5 * number) % len(DESKS)],
        "patient": patient,
        "payeur": patient,
        "commentaire": "",
    } | cells


def as_saved(row):
    saved = row | {"patient": row["payeur"]}
    del saved["payeur"]
    return saved


class Clerk:
    def __init__(self, office, data=None):
        self.office, self.desktop = office, office.desktop
        self.robot = Robot.on(self.desktop)
        self.entered = []
        if data:
            shutil.copytree(data, self.robot.data)

    def call(self, command, *options, exits=0):
        return call(self.robot, command, NAME, *options, exits=exits)

    def status(self):
        return json.loads(self.robot.call("status", NAME, "--json").stdout)

    def sheet(self, rows):
        return write_sheet(self.desktop.folder / "rows.csv", rows)

    def show(self, rows):
        for row in rows:
            with self.robot.recording(NAME) as recorder:
                self.office.enter_by_hand(as_saved(row))
                assert interrupt(recorder) == 0
        self.entered += rows

    def work_watched(self, rows, order):
        with self.robot.ready("watch", NAME, "--data", self.sheet(rows)) as watcher:
            for index in order:
                self.office.enter_by_hand(as_saved(rows[index]))
            assert interrupt(watcher, HUNG_SECONDS) == 0
        self.entered += rows

    def supervise(self, rows):
        with coached_run(self.desktop, self.robot, NAME, rows) as coach:
            asked = coach.accept_all()
            assert coach.exit_code() == 0, self.robot.log.read_text()
        self.entered += rows
        return asked

    def run_alone(self, rows, *options, exits=0):
        options = ("--data", self.sheet(rows), "--report", self.robot.report, *options)
        return self.call("run", *options, exits=exits)

    def hand_in_form(self):
        return Hand(wait_for_window(self.desktop, self.office.window.process, FORM))

    def assert_books_are_right(self):
        def ordered(rows):
            return sorted(rows, key=lambda row: row["facture"])

        assert ordered(self.office.saved()) == ordered(map(as_saved, self.entered))


def assert_nothing_is_sent_unasked(clerk, state):
    assert clerk.status()["state"] == state
    observer = Observer(clerk.desktop)
    assert state in clerk.run_alone([receipt(30)], exits=1)
    assert observer.heard() == []


def assert_question_shows_without_the_focus(clerk):
    picture = clerk.desktop.screenshot()
    picture.save(clerk.desktop.folder / "question.png")
    assert count_overlay_pixels(picture) > 0
    assert FORM in clerk.desktop.ask("xdotool", "getwindowfocus", "getwindowname")


def assert_robot_never_saw_a_question(clerk):
    shown = json.loads(clerk.robot.call("show", NAME, "--json").stdout)
    reported = clerk.robot.reported()
    pictures = [picture for node in shown["nodes"] for picture in node["pictures"]]
    for picture in pictures + [line["picture"] for line in reported if "picture" in line]:
        path = clerk.desktop.folder / "seen.png"
        assert clerk.robot.call("picture", picture, path).returncode == 0
        assert count_overlay_pixels(Image.open(path)) == 0


def coach_five_rows(clerk):
    """The robot takes the patient for the payer, and has never seen a comment."""
    rows = [receipt(3, payeur="Mutuelle du Rhône"), receipt(4, commentaire="Chèque 5521")]
    rows += map(receipt, range(5, 8))
    typed = 0
    comment = iter([lambda hand: hand.click(350, 315), lambda hand: hand.type("Chèque 5521")])
    with coached_run(clerk.desktop, clerk.robot, NAME, rows) as coach:
        for question in coach.questions():
            typed += "{patient}" in question
            if "{patient}" in question and typed == 1:
                clerk.hand_in_form().type(rows[0]["payeur"])
            elif question == OK_STEP and typed == 2 and (gesture := next(comment, None)):
                assert_question_shows_without_the_focus(clerk)
                gesture(clerk.hand_in_form())
            else:
                coach.nod()
        assert coach.exit_code() == 0, clerk.robot.log.read_text()
    clerk.entered += rows


def climb(clerk):
    clerk.show([receipt(0)])
    clerk.call("build", "--data", clerk.sheet([receipt(0)]))
    assert_nothing_is_sent_unasked(clerk, "OBSERVATION")

    watched = [receipt(1), receipt(2)]
    clerk.work_watched(watched, order=[1, 0])
    assert clerk.status()["match_precision"] > 0.9
    assert_nothing_is_sent_unasked(clerk, "COACHING")
    assert "Entered before" in clerk.run_alone(watched, "--unattended")
    assert "dry run" in clerk.run_alone([receipt(31)], "--dry-run")

    coach_five_rows(clerk)
    assert_robot_never_saw_a_question(clerk)
    assert_nothing_is_sent_unasked(clerk, "AUTO_CANDIDATE")
    clerk.call("thresholds", "--supervised-rows", "2")
    assert "cannot be approved" in clerk.call("approve", exits=1)
    assert clerk.supervise([receipt(8), receipt(9)]) == [OK_STEP, "Press Ctrl+S"] * 2
    clerk.call("approve")
    assert clerk.status()["state"] == "AUTO_CONFIRMED"

    unaided = [receipt(10, payeur="Caisse de Lyon"), receipt(11, commentaire="Espèces")]
    clerk.run_alone(unaided)
    clerk.entered += unaided
    clerk.assert_books_are_right()


def mend(clerk):
    """The form's OK has been renamed."""
    rows = [receipt(12), receipt(13)]
    assert "screen has changed" in clerk.run_alone(rows, exits=3)
    assert clerk.robot.statuses() == {1: "failed", 2: "skipped"}
    assert clerk.status()["state"] == "AUTO_CANDIDATE"

    steps = [edge["says"] for edge in json.loads(clerk.call("show", "--json"))["edges"]]
    with clerk.robot.ready("teach", NAME, "--step", str(steps.index(OK_STEP) + 1)) as teacher:
        clerk.hand_in_form().click(480, 381)  # with row 1, which was left in it
        assert interrupt(teacher, HUNG_SECONDS) == 0
    clerk.entered.append(rows[0])
    assert '+ 10. Click "Comptabiliser"' in clerk.call("diff")
    with coached_run(clerk.desktop, clerk.robot, NAME, rows) as coach:
        assert coach.accept_all()[0] == 'Click "Comptabiliser"'
        assert coach.exit_code() == 3
    assert clerk.robot.statuses() == {1: "uncertain", 2: "done"}
    clerk.entered.append(rows[1])
    clerk.assert_books_are_right()


@pytest.mark.long
def test_workflow_climbs_the_ladder_falls_and_is_mended(folder):
    with open_office(Receipts(), folder / "climb") as office:
        first = Clerk(office)
        climb(first)
    with open_office(Receipts(style=RENAMED_OK), folder / "changed") as office:
        second = Clerk(office, first.robot.data)
        mend(second)
    with open_office(Receipts(), folder / "restored") as office:
        third = Clerk(office, second.robot.data)
        third.call("rollback")
        assert third.supervise([receipt(14)])[0] == OK_STEP
        third.assert_books_are_right()
    lines = third.robot.call("history", NAME, "--json").stdout.splitlines()
    events = [entry.get("state", entry["event"]) for entry in map(json.loads, lines)]
    assert [event for event in events if event not in ("version", "thresholds")] == [
        "COACHING",
        "override",
        "AUTO_CANDIDATE",
        "AUTO_CONFIRMED",
        "AUTO_CANDIDATE",
    ]


@pytest.mark.long
def test_five_recordings_then_fifty_supervised_rows(folder):
    def noted(numbers):
        return [receipt(number, commentaire=f"Reçu {300 + number}") for number in numbers]

    with open_office(Receipts(), folder) as office:
        clerk = Clerk(office)
        clerk.show(noted(range(5)))
        started = time.monotonic()
        clerk.call("build", "--data", clerk.sheet(noted(range(5))))
        figures = {"seconds_to_build": round(time.monotonic() - started)}
        clerk.work_watched(noted(range(5, 10)), order=range(5))
        clerk.supervise(noted(range(10, 15)))
        assert clerk.status()["state"] == "AUTO_CANDIDATE"
        clerk.supervise(noted(range(15, 65)))
        figures |= clerk.status()
        (folder / "figures.json").write_text(json.dumps(figures, indent=2))
        clerk.assert_books_are_right()
    assert figures["rows"] == 50
    assert figures["success_rate"] > 0.9
    assert figures["match_precision"] > 0.9
