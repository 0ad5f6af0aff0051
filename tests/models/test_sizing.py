"""smart_resize, against Qwen's own."""

import random
import subprocess

from qwen_vl_utils import smart_resize

from demo.robot import BUILD

BOUNDS = [
    (28, 3136, 4096 * 28 * 28),
    (28, 78400, 4096 * 28 * 28),
    (28, 802816, 1003520),
    (32, 65536, 4096 * 32 * 32),
    (32, 1048576, 2097152),
]


def theirs(width, height, factor, least, most):
    try:
        return smart_resize(height, width, factor, least, most)[::-1]
    except ValueError:
        return 0, 0


def test_sizes_are_those_of_qwen_vl_utils():
    subprocess.run(["ninja", "-C", BUILD, "tests/models/resize"], check=True)
    chance = random.Random(12)
    sizes = [(chance.randint(1, 12000), chance.randint(1, 4400)) for _ in range(20000)]
    sizes += [(14 * across, 14 * down) for across in range(1, 150) for down in range(1, 80)]
    cases = [(*size, *bounds) for size in sizes for bounds in BOUNDS]
    lines = "\n".join(" ".join(map(str, case)) for case in cases)
    printed = subprocess.check_output([BUILD / "tests/models/resize"], input=lines, text=True)
    ours = [tuple(map(int, line.split())) for line in printed.splitlines()]
    assert [case for case, size in zip(cases, ours, strict=True) if size != theirs(*case)] == []
