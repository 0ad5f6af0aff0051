"""Capturing a screen that has changed from top to bottom, beside mss."""

import zlib
from statistics import median

from bench.speed.figure import Figure, require
from bench.speed.scenes import FULL_SCREEN, fresh
from bench.speed.workers import driver, peer
from demo.office import open_office
from demo.tasks import TASKS

ROUNDS = 21


def measure() -> list[Figure]:
    with open_office(TASKS["receipts"], fresh("capture"), FULL_SCREEN) as office:
        desktop = office.desktop
        display = desktop.environment["DISPLAY"]
        with driver("grab", display) as ours, peer("mss_grab", display) as theirs:
            times: dict[str, list[float]] = {"rpav": [], "mss": []}
            for turn in range(ROUNDS):
                for blue, (name, ask) in enumerate({"rpav": ours, "mss": theirs}.items()):
                    # The ground shows on every row, so no row of the last capture will serve.
                    desktop.ask("xsetroot", "-solid", f"#3b55{2 * turn + blue:02x}")
                    reply = ask()
                    shown = zlib.crc32(desktop.screenshot().tobytes("raw", "BGRX"))
                    require(reply["crc"] == shown, f"{name} did not capture what shows.")
                    times[name].append(reply["ms"])
    ms, peer_ms = median(times["rpav"]), median(times["mss"])
    detail = f"{ms:.2f} ms against {peer_ms:.2f} ms"
    return [Figure("Capture, speed against mss", peer_ms / ms, "at least", 1, " times", detail)]
