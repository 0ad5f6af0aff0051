"""Work that is no straight path, on real applications."""

import json

import pytest
from calls import call, printed

from demo.desktop import open_desktop
from demo.hand import Hand
from demo.office import open_office
from demo.robot import Robot, interrupt
from demo.sheet import write_sheet
from demo.tasks import TASKS
from demo.tasks.stays import FIRST_LINE_Y, LINE_HEIGHT
from demo.window import wait_for_window
from demo.workbook import read_lines, workbook

pytestmark = pytest.mark.long

BOOK = "Actes.gnumeric"
STAYS = ["S2503816", "S2503818", "S2503861", "S2508316"]


def build(robot, rows):
    return printed(
        robot, "build", "task", "--data", write_sheet(robot.log.with_name("a.csv"), rows)
    )


def run(robot, rows):
    call(robot, *robot.run_command("task", write_sheet(robot.log.with_name("b.csv"), rows)))
    return robot.reported()


def open_book(desktop, lines, place):
    desktop.write(BOOK, workbook(lines, '<gnm:Cols DefaultSizePts="90"/>'))
    window = wait_for_window(desktop, desktop.start("gnumeric", "--no-splash", BOOK), BOOK)
    window.place(*place)
    return window


def click_stay(hand, stay):
    hand.click(220, FIRST_LINE_Y + LINE_HEIGHT * STAYS.index(stay))


def test_five_recordings_make_one_graph(folder):
    task = TASKS["receipts"]
    rows = task.shown_rows + task.new_rows
    # The list opens with its last choice over its own field, and one row takes that again.
    rows[3] = rows[3] | {"régie": rows[2]["régie"]}
    # The patient is known, so a suggestion comes up that no demonstration had.
    new_row = rows[0] | {"facture": "F25-10777", "montant": "61.5"}
    with open_office(task, folder) as office:
        robot = Robot.on(office.desktop)
        for row in rows:
            with robot.recording("task") as recorder:
                office.enter_by_hand(row)
                assert interrupt(recorder) == 0
        build(robot, rows)
        run(robot, [new_row])
        assert office.saved() == [*rows, new_row | {"montant": "61,50"}]
    graph = json.loads(robot.call("show", "task", "--json").stdout)
    print(f"{len(graph['nodes'])} nodes, {len(graph['edges'])} edges")
    edges = graph["edges"]
    assert (graph["demonstrations"], len(edges)) == (5, 11)
    assert not any("when" in edge or "occasion" in edge for edge in edges)
    assert [edge["from"] for edge in edges[1:]] == [edge["to"] for edge in edges[:-1]]
    assert len(graph["nodes"]) <= 4  # the book, the form, its open list, the book before saving


def test_loop_over_acts_shown_in_one_recording(folder):
    shown = {"S2503818": ["4120", "2380", "615"], "S2508316": ["3110", "947"]}
    new = {"S2503816": ["170", "1472", "170", "88", "5203"], "S2503861": ["118"]}

    def rows(stays):
        return [{"séjour": stay, "acte": act} for stay, acts in stays.items() for act in acts]

    headings = ["Séjour", "Accueil", "Bilan", "Imagerie", "Pharmacie", "Sortie"]
    with open_desktop(folder) as desktop:
        window = open_book(desktop, [headings, *([stay] for stay in STAYS)], (60, 50, 1080, 660))
        robot, hand = Robot.on(desktop), Hand(window)
        with robot.recording("task") as recorder:
            for stay, acts in shown.items():
                click_stay(hand, stay)
                for act in acts:
                    hand.type(act)
                    hand.press("Tab")
                hand.press("ctrl+s")
            assert interrupt(recorder) == 0
        assert "Type {acte}, for each sub-row" in build(robot, rows(shown))
        report = run(robot, rows(new))
        window.wait_until_idle()
        lines = [list(line.values()) for line in read_lines(desktop.home / BOOK)[1:]]
    assert [(entry["row"], entry.get("last_row")) for entry in report] == [(1, 5), (6, None)]
    assert {stay: acts for stay, *acts in lines} == shown | new


def test_value_read_in_gnumeric_is_typed_into_eqonomize(folder):
    task = TASKS["receipts"]
    lines = [["Séjour", "Réglé", "", '="Reçu R-"&sum(B2:B5)'], *([stay] for stay in STAYS)]
    shown = [{"séjour": "S2503818", "réglé": "2380"}, {"séjour": "S2508316", "réglé": "311"}]
    new = [{"séjour": "S2503816", "réglé": "170"}, {"séjour": "S2503861", "réglé": "1472"}]
    with open_desktop(folder) as desktop:
        accounts = wait_for_window(desktop, task.launch(desktop, False), task.title)
        accounts.place(340, 440, 1080, 660)
        book = open_book(desktop, lines, (10, 10, 640, 380))
        robot, total = Robot.on(desktop), 0
        for row in shown:
            with robot.recording("task") as recorder:
                hand = Hand(book)
                click_stay(hand, row["séjour"])
                hand.type(row["réglé"])
                hand.press("Return")
                total += int(row["réglé"])
                desktop.ask("xdotool", "mousemove", "--window", book.id, "465", "201")
                hand.press("ctrl+shift+F9")
                hand = Hand(accounts)
                hand.click(579, 39)
                hand.work_in("Nouveau revenu")
                hand.type(f"R-{total}")
                hand.press("Tab")
                hand.type(row["réglé"])
                hand.click(490, 381)
                hand.work_in(task.title)
                hand.press("ctrl+s")
                assert interrupt(recorder) == 0
        assert 'Read {recu} after "Reçu"' in build(robot, shown)
        report = run(robot, new)
        accounts.wait_until_idle()
        saved = [(entry["facture"], entry["montant"]) for entry in task.saved(desktop)]
    assert [entry["values"] for entry in report] == [{"recu": "R-2861"}, {"recu": "R-4333"}]
    assert saved[2:] == [("R-2861", "170,00"), ("R-4333", "1472,00")]
