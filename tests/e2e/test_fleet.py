"""Three workers, each with its own desktop, data folder and Eqonomize, share one PostgreSQL."""

import json
import shutil
import signal
import time
from contextlib import ExitStack

import pytest
from calls import audited, json_lines
from postgres import open_cluster

from demo.desktop import open_desktop
from demo.replay import SOME_ROW_FAILED, Outcome
from demo.robot import Robot
from demo.sheet import write_sheet
from demo.tasks.receipts import DESKS, Receipts
from demo.waiting import wait_for
from demo.window import wait_for_window

LEASE = 8
PATIENTS = ["Anne Roux", "Marc Leroy", "Luc Petit", "Eve Simon", "Paul Vidal", "Zoé Weber"]
ROWS = [
    {
        "facture": f"F25-{20311 + 37 * n}",
        "montant": f"{18 + 7 * n},40",
        "régie": DESKS[n % len(DESKS)],
        "patient": PATIENTS[n // 2 % len(PATIENTS)] + ["", "-Joly", "-Morel"][n // 12],
        "commentaire": "Chèque",
    }
    for n in range(30)
]


class Desk:
    def __init__(self, stack, folder, database, key):
        self.stack, self.name = stack, folder.name
        self.desktop = stack.enter_context(open_desktop(folder))
        wait_for_window(self.desktop, Receipts().launch(self.desktop, False), Receipts.title)
        self.robot = Robot(folder, self.desktop.environment | {"RPAV_DATABASE": database.url})
        self.robot.data.mkdir()
        shutil.copy(key, self.robot.data)
        self.start()

    def start(self):
        options = f"--name={self.name}", f"--lease={LEASE}", "--retry-after=1", "--rest=2"
        self.worker = self.stack.enter_context(self.robot.started("worker", *options))

    def kill_and_start(self):
        self.worker.kill()
        self.worker.wait()
        self.start()


@pytest.mark.long
def test_no_row_is_entered_twice(folder, lesson_of):
    lesson = lesson_of(Receipts())
    folder.mkdir()
    office = Robot(folder, {})
    shutil.copytree(lesson / "data", office.data)
    with ExitStack() as stack:
        database = stack.enter_context(open_cluster())
        assert office.call("migrate", database.url).returncode == 0

        def next_row_of(desk, state):
            """Its id, as soon as that worker has a new row in this state."""
            sql = (
                "SELECT queue.id FROM queue JOIN ledger ON ledger.id = ledger_id WHERE worker ="
                f" '{desk.name}' AND queue.state = 'leased' AND ledger.state = '{state}'"
                " ORDER BY queue.changed DESC LIMIT 1"
            )
            former = database.sql(sql)
            return wait_for(
                f"{state} row", lambda: (now := database.sql(sql)) != former and now, 120
            )

        def await_lapse(row):
            has_lapsed = "(attempts > 0 OR state != 'leased')"
            sql = f"SELECT state FROM queue WHERE id = '{row}' AND {has_lapsed}"
            return wait_for("the lease to lapse", lambda: database.sql(sql))

        desks = [Desk(stack, folder / name, database, office.data / "rpav.key") for name in "abc"]
        sheet = write_sheet(folder / "rows.csv", ROWS)
        terms = "--order-by=patient", "--unattended", "--json"
        batch = json.loads(office.call("queue", "add", "receipts", "--data", sheet, *terms).stdout)

        in_the_form = next_row_of(desks[0], "taken")
        time.sleep(2)
        desks[0].kill_and_start()
        suspended = next_row_of(desks[1], "taken")
        time.sleep(2)
        desks[1].worker.send_signal(signal.SIGSTOP)
        saving = next_row_of(desks[2], "writing")
        desks[2].kill_and_start()
        assert await_lapse(saving) == "uncertain"
        await_lapse(in_the_form)
        await_lapse(suspended)
        desks[1].worker.send_signal(signal.SIGCONT)
        next_row_of(desks[0], "taken")
        database.restart()
        next_row_of(desks[2], "taken")
        database.stop()
        desks[1].kill_and_start()
        time.sleep(LEASE + 2)
        database.start()

        def has_ended():
            time.sleep(1)
            state = json.loads(office.call("queue", "list", "--json").stdout)["state"]
            if state == "paused":
                office.call("queue", "resume", batch["id"])
            return state == "ended"

        wait_for("the batch to end", has_ended, 600)
        rows = json_lines(office, "queue", "rows", batch["id"])
        saved = [Receipts().saved(desk.desktop) for desk in desks]
        assert [desk.worker.poll() for desk in desks] == [None] * 3
        fates = database.sql(
            f"SELECT state FROM queue WHERE id IN ('{in_the_form}', '{suspended}')"
        )
        pictures = [row["picture"] for row in rows if row["status"] == "uncertain"]
        assert office.call("picture", pictures[0], folder / "evidence.png").returncode == 0
        entries = audited(office)
        ended = [
            each["row"] for each in entries if each.get("status") == "done" and "batch" in each
        ]

    statuses = {row["row"]: row["status"].replace("held", "skipped") for row in rows}
    print(statuses, fates)
    assert Outcome(ROWS, statuses, sum(saved, []), SOME_ROW_FAILED).lies() == []
    assert all(saved)
    assert set(statuses.values()) <= {"done", "uncertain", "skipped"}
    assert list(statuses.values()).count("done") >= 20
    assert all(n - 1 in ended[: ended.index(n)] for n in ended if n % 2 == 0)
