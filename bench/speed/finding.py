"""Finding a toolbar's icons: again, beside OpenCV; at another scale, beside Airtest."""

import json
from itertools import product
from pathlib import Path
from statistics import mean, median
from typing import Any

from bench.roles.answers import Box
from bench.speed.figure import Figure, require
from bench.speed.scenes import FOLDER
from bench.speed.toolbar import ICONS, is_on, screenshot
from bench.speed.workers import driver, peer
from demo.robot import Robot

SCALES = (1.25, 1.5)
NOT_FOUND = 3  # the exit code


def measure_known() -> list[Figure]:
    like, picture = screenshot(), screenshot(other_data=True)
    times: dict[str, list[float]] = {"rpav": [], "OpenCV": []}
    with driver("refind") as ours, peer("opencv_match") as theirs:
        for icon in ICONS:
            for name, ask in ("rpav", ours), ("OpenCV", theirs):
                reply = ask(like=like, box=icon, picture=picture)
                require(is_on(icon, 1, reply["point"]), f"{name} missed the icon at {icon}.")
                times[name].append(reply["ms"])
    ms, peer_ms = median(times["rpav"]), median(times["OpenCV"])
    detail = f"{ms:.3f} ms against {peer_ms:.1f} ms"
    name = "Known target, speed against matchTemplate"
    return [Figure(name, peer_ms / ms, "at least", 20, " times", detail)]


def measure_scaled() -> list[Figure]:
    """Either may miss, so the times are those of the icons that both find."""
    like, cases = screenshot(), list(product(SCALES, ICONS))
    times, peer_times = {}, {}
    with peer("airtest_search", venv="airtest") as theirs:
        for scale, icon in cases:
            if found := _find(like, icon, screenshot(scale)):
                is_right = is_on(icon, scale, [found["x"], found["y"]])
                require(is_right, f"rpav took another for the icon at {icon}, at {scale:.0%}.")
                times[scale, icon] = found["ms"]
            reply = theirs(like=like, box=icon, picture=screenshot(scale))
            if is_on(icon, scale, reply["point"]):
                peer_times[scale, icon] = reply["ms"]
    both = times.keys() & peer_times.keys()
    require(bool(both), "No icon was found by both rpav and Airtest.")
    ms, peer_ms = (mean(side[case] for case in both) for side in (times, peer_times))
    speed = f"{ms:.0f} ms against {peer_ms:.0f} ms, on the {len(both)} that both find"
    share = 100 * len(times) / len(peer_times)
    counts = f"{len(times)} against {len(peer_times)}, of {len(cases)}"
    return [
        Figure("Scaled icon, speed against Airtest", peer_ms / ms, "at least", 3, " times", speed),
        Figure("Scaled icons found, of Airtest's", share, "at least", 100, "%", counts),
    ]


def _find(like: Path, icon: Box, picture: Path) -> Any:
    """What `rpav find` prints; None if it finds nothing."""
    box = ",".join(map(str, icon))
    done = Robot(FOLDER, {}).call("find", picture, "--like", like, "--box", box, "--json")
    require(done.returncode in (0, NOT_FOUND), f"rpav find failed: {done.stderr}")
    return json.loads(done.stdout) if done.stdout else None
