"""Each folder of src/ includes only from the rows above it, through one or two of their headers."""

import os
import re
from collections import defaultdict
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent.parent / "src"
ROWS = [
    ["base"],
    ["store"],
    ["sheet"],
    ["screen"],
    ["models"],
    ["vision"],
    ["record"],
    ["locate"],
    ["workflow"],
    ["learn"],
    ["run"],
    ["library"],
    ["fleet"],
    ["server"],
    ["cli"],
]
RANK = {folder: rank for rank, row in enumerate(ROWS) for folder in row}
MOST_HEADERS = 2
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)


def included_by(file, source):
    """The project's headers that a file includes, each as its path from `source`."""
    for name in INCLUDE.findall(file.read_text(encoding="utf-8")):
        for base in (file.parent, source):
            if (base / name).is_file():
                yield Path(os.path.relpath(base / name, source))
                break


def faults_in(source):
    faults = []
    entrances = defaultdict(set)
    for file in sorted(source.rglob("*.[ch]")):
        name = file.relative_to(source)
        folder = name.parts[0]
        if folder not in RANK:
            faults.append(f"{name} is in no known folder")
            continue
        for header in included_by(file, source):
            owner = header.parts[0]
            if owner == folder:
                continue
            entrances[owner].add(str(header))
            if RANK.get(owner, len(ROWS)) >= RANK[folder]:
                faults.append(f"{name} may not include {header}")
    return faults + [
        f"{owner} is entered through {', '.join(sorted(headers))}"
        for owner, headers in entrances.items()
        if len(headers) > MOST_HEADERS
    ]


def test_sources_keep_the_order():
    assert Path("library/library.h") in included_by(SOURCE / "cli/cli.h", SOURCE)
    assert faults_in(SOURCE) == []


@pytest.mark.parametrize(
    ("file", "text", "fault"),
    [
        ("base/x.c", '#include "run/a.h"', "base/x.c may not include run/a.h"),
        ("base/x.c", "#  include <run/a.h>", "base/x.c may not include run/a.h"),
        ("screen/x11/x.c", '#include "../../run/a.h"', "screen/x11/x.c may not include run/a.h"),
        ("server/x.c", '#include "cli/a.h"', "server/x.c may not include cli/a.h"),
        ("utils/x.c", "", "utils/x.c is in no known folder"),
        (
            "cli/x.c",
            '#include "run/a.h"\n#include "run/b.h"\n#include "run/c.h"',
            "run is entered through run/a.h, run/b.h, run/c.h",
        ),
    ],
    ids=["upward", "angle-brackets", "relative", "next-row", "unknown-folder", "third-header"],
)
def test_planted_fault_is_caught(tmp_path, file, text, fault):
    for name, content in {
        "run/a.h": "",
        "run/b.h": "",
        "run/c.h": "",
        "cli/a.h": "",
        file: text,
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    assert faults_in(tmp_path) == [fault]
