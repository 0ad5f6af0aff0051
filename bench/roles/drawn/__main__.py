"""Invents screens with their answers, for the network of `rpav see` to learn from."""

import argparse
import importlib
import random
from itertools import islice
from pathlib import Path

from bench.roles.answers import Answers, Box
from bench.roles.drawn.ink import as_seen
from bench.roles.drawn.stack import Screen, placed

WINDOWS = ("gtk", "qt", "forms")
PAGES = ("chromium", "bootstrap", "manuals", "kits", "tours", "offices", "consoles")
WHOLE = (*PAGES, "walks", "plain")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toolkit", choices=(*WINDOWS, *WHOLE))
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    random.seed(f"{options.toolkit} {options.seed}")
    options.folder.mkdir(parents=True, exist_ok=True)
    screens = importlib.import_module(f"bench.roles.drawn.{options.toolkit}").screens()
    behind: Screen | None = None
    for index, (picture, elements) in enumerate(islice(screens, options.count)):
        window = picture, as_seen(picture, elements)
        picture, elements = window if options.toolkit in WHOLE else placed(window, behind)
        behind = window
        path = options.folder / f"{options.toolkit}-{options.seed}-{index}.png"
        picture.save(path, compress_level=1)
        path.with_suffix(".json").write_text(Answers(Box(0, 0, *picture.size), elements).to_json())
    screens.close()


if __name__ == "__main__":
    main()
