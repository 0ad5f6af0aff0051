"""Opens the menus, dialogs and tabs of real GTK and Qt applications, in varied looks.

None is in the benchmark. Each runs in a home folder of its own, and no button is pressed.
"""

import re
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import choice, sample

from bench.roles.answers import TITLE_HEIGHT, UNDESCRIBED, Answers, Box, Element, button_or_icon
from bench.roles.drawn import stock
from bench.roles.drawn.ink import stray_ink
from bench.roles.drawn.stack import Screen
from bench.roles.native import Native, click, look, press
from demo.desktop import open_desktop
from demo.waiting import DesktopError
from demo.window import Window

APPLICATIONS = {
    "GTK": [
        "abiword letter.txt",
        "atril",
        "bluefish",
        "caja",
        "cherrytree",
        "engrampa",
        "eom",
        "galculator",
        "glabels-3",
        "grisbi",
        "gtkhash",
        "gucharmap",
        "mate-calc",
        "mate-terminal",
        "poedit",
        "qalculate-gtk",
        "ristretto",
        "scite letter.txt",
        "thunar",
        "xfburn",
        "xfce4-terminal",
        "xournalpp",
    ],
    "Qt": [
        "designer",
        "fet",
        "focuswriter",
        "kate",
        "kbibtex",
        "kcachegrind",
        "kdiff3",
        "kmymoney",
        "kolourpaint",
        "konsole",
        "krusader",
        "ktimetracker",
        "kwordquiz",
        "librecad",
        "lokalize",
        "lxqt-archiver",
        "okteta",
        "okular",
        "pcmanfm-qt",
        "pencil2d",
        "qelectrotech",
        "qtikz",
        "scribus",
        "speedcrunch",
        "texmaker",
        "vym",
    ],
}
LOOKS: dict[str, dict[str, tuple[str, ...]]] = {
    "GTK": {
        "GTK_THEME": ("Adwaita", "Adwaita", "Adwaita:dark", "Greybird", "Arc", "Breeze"),
        "GDK_DPI_SCALE": ("1", "1", "1.1", "1.25"),
    },
    "Qt": {
        "QT_STYLE_OVERRIDE": ("Fusion", "Fusion", "Fusion", "Windows"),
        "QT_FONT_DPI": ("96", "96", "108", "120"),
    },
}
OPENS_A_DIALOG = re.compile(r"(\.\.\.|…|Preferences|Settings|Options|Properties)$")
# File choosers are all alike, and the others reach beyond the application.
LEFT_ALONE = re.compile(r"Open|Save|Load|Import|Export|Print|Send|Help|Update|Install|Delete|Quit")
MOST_DIALOGS, MOST_PAGES = 14, 18  # of an application, and of a dialog
MOST_GREETINGS = 2  # windows that come before the one with the menus
PATIENCE_SECONDS = 4  # some windows say nothing of themselves
MARGIN = 40  # pixels: room for a title bar
SCROLL_BAR, LOWEST_TOOL = 18, 26  # pixels


def _undescribed(answers: Answers, shown: Box, toolkit: str) -> Iterator[Box]:
    """What lies around the front window, and where Qt may have drawn a scroll bar."""
    x, y, width, height = answers.area
    yield Box(shown.x, shown.y, shown.width, y - shown.y)
    yield Box(shown.x, y + height, shown.width, MARGIN)
    yield Box(shown.x, y, x - shown.x, height)
    yield Box(x + width, y, MARGIN, height)
    for each in answers.elements if toolkit == "Qt" else []:
        x, y, width, height = each.box
        if each.role in ("table", "text_field") and height > 3 * SCROLL_BAR:
            yield Box(x + width - SCROLL_BAR, y, SCROLL_BAR, height)
            yield Box(x, y + height - SCROLL_BAR, width, SCROLL_BAR)


def _as_drawn(element: Element) -> Element:
    if element.role == "label" and element.box.height == TITLE_HEIGHT:
        return element._replace(role=UNDESCRIBED)  # its box takes in the group's frame
    # Qt calls any tool that can stay down a checkbox.
    is_tool = element.box.height >= LOWEST_TOOL and button_or_icon(element.box) == "icon"
    if element.role == "checkbox" and is_tool and "checked" not in element.states:
        return element._replace(role="icon")
    return element


def _as_taught(screen: Screen) -> Screen:
    """The trees leave out some texts, such as a pane's title or a status bar's."""
    picture, elements = screen
    return picture, [*map(_as_drawn, elements), *stray_ink(picture, elements)]


def _cut_out(window: Window, answers: Answers, toolkit: str) -> Screen:
    picture = window.desktop.screenshot()
    x, y, width, height = answers.area
    shown = Box(x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN)
    shown &= Box(0, 0, *picture.size)
    elements = [each for each in answers.elements if each.role != "dialog"]
    elements += [Element(UNDESCRIBED, "", box) for box in _undescribed(answers, shown, toolkit)]
    return picture.crop((shown.x, shown.y, shown.x + shown.width, shown.y + shown.height)), [
        each._replace(box=each.box._replace(x=each.box.x - shown.x, y=each.box.y - shown.y))
        for each in elements
    ]


def _pages(window: Window) -> Iterator[Answers]:
    """Tabs, the latest to show first, then the lines of a short list on the left."""
    opened: set[str] = set()
    for _ in range(MOST_PAGES):
        yield (answers := look(window, PATIENCE_SECONDS))
        left = answers.area._replace(width=answers.area.width // 4)
        doors = [each for each in answers.elements if each.role == "tab"][::-1]
        doors += [e for e in answers.elements if e.role == "cell" and e.box.lies_mostly_in(left)]
        opened |= {each.text for each in doors if "selected" in each.states}
        door = next((each for each in doors if each.text not in opened), None)
        if door is None or (door.role == "cell" and len(doors) > MOST_PAGES):
            return
        opened.add(door.text)
        click(window, door.box)


def _front(window: Window) -> str:
    return window.desktop.ask("xdotool", "getactivewindow", check=False)


def _return_to(window: Window, main: str) -> None:
    for key in ("Escape", "alt+F4", "Escape"):
        if _front(window) != main:
            press(window, key)
    window.desktop.ask("xdotool", "windowactivate", main)


def _walk(window: Window) -> Iterator[Answers]:
    for _ in range(MOST_GREETINGS + 1):
        yield (answers := look(window, PATIENCE_SECONDS))
        if menus := [each for each in answers.elements if each.role == "menu_item"]:
            break
        press(window, "Escape")
    main, ways = _front(window), []
    for menu in menus:
        click(window, menu.box)
        yield (answers := look(window, PATIENCE_SECONDS))
        ways += [
            (menu, item)
            for item in answers.elements
            if OPENS_A_DIALOG.search(item.text)
            and not LEFT_ALONE.search(menu.text + item.text)
            and "disabled" not in item.states
        ]
        press(window, "Escape")
    ways = sorted(sample(ways, len(ways)), key=lambda way: not re.search("Pref|Conf", way[1].text))
    for menu, item in ways[:MOST_DIALOGS]:
        click(window, menu.box)
        click(window, item.box)
        if _front(window) != main:
            yield from _pages(window)
        else:
            press(window, "Escape")
            yield look(window, PATIENCE_SECONDS)
        _return_to(window, main)
    yield from islice(_pages(window), 1, None)


def _screens_of(toolkit: str, command: str) -> Iterator[Screen]:
    looks = {name: choice(values) for name, values in LOOKS[toolkit].items()}
    looks["PATH"] = "/usr/lib/qt5/bin:/usr/bin:/bin"
    letter = {"letter.txt": "\n".join(stock.name() for _ in range(4))}
    shown = []
    with tempfile.TemporaryDirectory() as folder, open_desktop(Path(folder) / "walk") as desktop:
        try:
            window = Native(toolkit, command.split(), [], looks, letter).open(desktop)
            for answers in _walk(window):
                content = [(each.role, each.text) for each in answers.elements]
                if content not in shown:
                    shown.append(content)
                    yield _as_taught(_cut_out(window, answers, toolkit))
        except DesktopError as error:
            print(f"The walk through {command} ended early: {error}", file=sys.stderr)


def screens() -> Iterator[Screen]:
    every = [(toolkit, each) for toolkit, commands in APPLICATIONS.items() for each in commands]
    for toolkit, command in cycle(sample(every, len(every))):
        yield from _screens_of(toolkit, command)
