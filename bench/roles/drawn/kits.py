"""The example pages of interface kits and templates from npm: each has a look of its own.

`python3 -m bench.roles.drawn.kits` fetches them.
"""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import choice, choices
from typing import Any

from bench.roles.drawn.chromium import open_url
from bench.roles.drawn.ink import stray_ink
from bench.roles.drawn.stack import Screen
from bench.roles.drawn.tours import restyled
from bench.roles.web import evaluate

FOLDER = Path(__file__).parents[3] / "build/kits"
# Its pages, and its share of the screens. None is used by an application of the benchmark.
KITS = {
    "admin-lte@2.4.18": ("pages/[Ueftm]*/*.html", 4),
    "admin-lte@3.2.0": ("pages/[Ueftms]*/*.html", 4),
    "gentelella@1.4.0": ("production/[cfgiptx]*.html", 4),
    "startbootstrap-sb-admin-2@3.3.7": ("pages/[bfinpt]*.html", 3),
    "startbootstrap-sb-admin-2@4.1.4": ("*.html", 1.5),
    "tabler-ui@0.0.34": ("dist/*.html", 2),
    "sneat-bootstrap-html-admin-template-free@1.0.0": ("html/[fptu]*.html", 2),
    "@gouvfr/dsfr@1.15.4": ("example/component/*/index.html", 2),
    "semantic-ui@2.4.2": ("examples/**/*.html", 2),
    "uikit@3.16.0": ("tests/[bcfnpst]*.html", 1.5),
    "spectre.css@0.5.9": ("docs/[ce]*/*.html", 1.5),
    "98.css@0.1.21": ("dist/index.html", 0.4),
    "xp.css@0.3.0": ("dist/index.html", 0.4),
}
# Many pages build themselves once loaded, and leave out the address of a link that opens a list.
SETTLE = """new Promise((done) => setTimeout(done, 150)).then(() => {
    document.querySelectorAll('.preloader, .loader, iframe').forEach((each) => each.remove());
    document.querySelectorAll('a:not([href])').forEach((each) => (each.href = '#')) })"""
STALLING = "invoice"  # such a page asks to be printed, and waits
FEWEST_ELEMENTS = 12  # with fewer, it is blank or hidden behind a veil


def _folder_of(kit: str) -> Path:
    return FOLDER / kit.replace("/", "-")


def fetch(kit: str) -> None:
    with tempfile.TemporaryDirectory() as work:
        archive = subprocess.check_output(["npm", "pack", "--silent", kit], cwd=work, text=True)
        _folder_of(kit).mkdir(parents=True)
        unpack = ["tar", "-xf", archive.strip(), "--strip-components=1", "--warning=none"]
        subprocess.run([*unpack, "-C", _folder_of(kit)], cwd=work, check=True)


def screens() -> Iterator[Screen]:
    pages = [
        sorted(path for path in _folder_of(kit).glob(pattern) if STALLING not in path.name)
        for kit, (pattern, _) in KITS.items()
    ]
    shares = [share for _, share in KITS.values()]

    def open_next(page: Any) -> None:
        open_url(page, choice(choices(pages, shares)[0]).as_uri())
        evaluate(page, SETTLE)

    with closing(restyled(open_next, at_top=0.45)) as taken:
        for picture, elements in taken:
            if len(elements) >= FEWEST_ELEMENTS:
                yield picture, [*elements, *stray_ink(picture, elements)]


if __name__ == "__main__":
    for name in KITS:
        if not _folder_of(name).exists():
            fetch(name)
