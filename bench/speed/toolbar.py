"""Screenshots of Eqonomize at several display scales, and where its icons are."""

from dataclasses import replace
from pathlib import Path

from bench.roles.answers import Box
from bench.speed.scenes import FULL_SCREEN, kept
from demo.office import open_office
from demo.tasks import TASKS

# All of the toolbar's, at 100%. Four have a twin on a tab.
LEFT_SIDES = (437, 477, 523, 561, 595, 628, 661, 694, 734, 767, 800, 833)
ICONS = [Box(x, 49, 28, 28) for x in LEFT_SIDES]
CORNER = FULL_SCREEN.place[:2]


def screenshot(scale: float = 1, other_data: bool = False) -> Path:
    def take(folder: Path) -> None:
        environment = (("QT_SCALE_FACTOR", str(scale)),)
        variation = replace(FULL_SCREEN, environment=environment, reordered=other_data)
        with open_office(TASKS["receipts"], folder, variation) as office:
            office.desktop.screenshot().save(folder / "screen.png")

    return kept(f"toolbar-{scale}{'-other' if other_data else ''}", take) / "screen.png"


def is_on(icon: Box, scale: float, point: list[int] | None) -> bool:
    """Whether a click there hits the icon. Qt enlarges all that a window holds, from its corner."""
    if point is None:
        return False
    x, y = (start + (side - start) / scale for side, start in zip(point, CORNER, strict=True))
    return icon.x <= x < icon.x + icon.width and icon.y <= y < icon.y + icon.height
