"""Prints the answers for the active window, from AT-SPI.

A program of its own, because the library takes its bus from the environment, once.
"""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import gi

from bench.roles.answers import (
    TITLE_HEIGHT,
    UNDESCRIBED,
    Answers,
    Box,
    Element,
    around,
    button_or_icon,
)
from demo.desktop import SIZE

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi  # noqa: E402

ROLES = {
    name: role
    for role, names in {
        "button": ["push button", "toggle button", "push button menu"],
        "icon": ["icon", "image"],
        "text_field": ["text", "entry", "password text", "spin button"],
        "drop_down": ["combo box"],
        "checkbox": ["check box"],
        "radio_button": ["radio button"],
        "tab": ["page tab"],
        "menu_item": ["menu", "menu item", "check menu item", "radio menu item"],
        "link": ["link"],
        "label": ["label", "static"],
        "table": ["table", "tree table", "tree", "list"],
        "header": ["table column header", "column header", "table row header", "row header"],
        "cell": ["table cell", "list item", "tree item"],
        "scroll_bar": ["scroll bar"],
        "dialog": ["dialog", "alert", "file chooser"],
    }.items()
    for name in names
}
GROUPS = ("panel", "grouping")
WINDOWS = ("frame", "dialog")  # inside a window, Qt's names for a docked pane
HOLDERS = {"tab", "table", "dialog"}
NAMED = {"label", "cell", "menu_item", "header"}  # without a name, nothing says what is drawn
SCREEN = Box(0, 0, *map(int, SIZE.split("x")))
MOST_CHILDREN = 600  # more cells than fit on the screen


def children(node: Any) -> list[Any]:
    found = map(node.get_child_at_index, range(min(node.get_child_count(), MOST_CHILDREN)))
    return [child for child in found if child and is_in(child, "SHOWING")]


def is_in(node: Any, state: str) -> bool:
    return bool(node.get_state_set().contains(getattr(Atspi.StateType, state)))


def box_of(node: Any) -> Box:
    if not node.get_component_iface():
        return Box(0, 0, 0, 0)
    box = node.get_extents(Atspi.CoordType.SCREEN)
    return Box(box.x, box.y, max(0, box.width), max(0, box.height))


def toolkit_of(node: Any) -> str:
    """Qt names itself only on the application."""
    return str(node.get_application().get_toolkit_name())


def states_of(node: Any) -> tuple[str, ...]:
    held = [state.lower() for state in ("CHECKED", "SELECTED", "FOCUSED") if is_in(node, state)]
    if node.get_role_name() == "page tab" and toolkit_of(node) == "Qt":
        held = ["selected"] if held else []  # Qt calls the current tab focused
    return (*held, *(() if is_in(node, "SENSITIVE") else ("disabled",)))


def is_docked(node: Any) -> bool:
    return node.get_role_name() in WINDOWS and node.get_parent().get_role_name() != "application"


def role_of(node: Any, name: str, box: Box) -> str | None:
    role = ROLES.get(node.get_role_name())
    if role == "button":
        return button_or_icon(box)
    if role == "cell" and node.get_action_iface() and toolkit_of(node) == "gtk":
        actions = [node.get_action_name(index) for index in range(node.get_n_actions())]
        if "toggle" in actions:
            return "checkbox"
    if role == "dialog" and is_docked(node):
        return None
    if role == "table" and not children(node):
        return UNDESCRIBED
    return UNDESCRIBED if role in NAMED and not name else role


def caption_box(node: Any, box: Box, inner: list[Any]) -> Box | None:
    """Where a holder writes its own name, if it has no label to do so."""
    labels = [each.get_name() for each in inner if each.get_role_name() == "label"]
    if node.get_name() in labels:
        return None
    if node.get_role_name() == "status bar":
        return box._replace(width=min(box_of(each).x for each in inner) - box.x)
    has_bar = is_docked(node) and all(box_of(each).y > box.y for each in inner)
    return box._replace(height=TITLE_HEIGHT) if has_bar or node.get_role_name() in GROUPS else None


def describe(node: Any, clip: Box) -> Iterator[Element]:
    whole = box_of(node)
    box = whole & clip
    kind = node.get_role_name()
    inner = children(node)
    name = (node.get_name() or "").strip()
    role = role_of(node, name, whole)
    if ROLES.get(kind) == "cell" and inner:  # GTK's, with an icon and a text
        name = name or " ".join(child.get_name() or "" for child in inner).strip()
        role = "cell" if name else UNDESCRIBED
    if role and box.area:
        is_cut_off = role not in HOLDERS and not whole.lies_mostly_in(clip)
        yield Element(UNDESCRIBED if is_cut_off else role, name, box, states_of(node))
    elif box.area and not inner and kind not in ("separator", "tool bar", "menu bar"):
        yield Element(UNDESCRIBED, name, box)
    elif box.area and name and (caption := caption_box(node, box, inner)):
        title = "checkbox" if is_in(node, "CHECKABLE") else "label"
        yield Element(title, name, caption, states_of(node))
    if role is None or role in HOLDERS:
        is_window = role == "table" or kind in ("scroll pane", "viewport", "filler")
        for child in inner:
            yield from describe(child, box if is_window and whole.area else clip)


def open_menu(node: Any, depth: int = 0) -> Iterator[Element]:
    """The items of a menu that is dropped down. Menu bars lie near the top of the tree."""
    for child in children(node) if depth < 7 and ROLES.get(node.get_role_name()) != "table" else []:
        is_item = ROLES.get(child.get_role_name()) == "menu_item"
        if is_item and node.get_role_name() in ("menu", "popup menu"):
            yield from describe(child, box_of(child))
        else:
            yield from open_menu(child, depth + 1)


def answers() -> Answers | None:
    desktop = Atspi.get_desktop(0)
    programs = map(desktop.get_child_at_index, range(desktop.get_child_count()))
    windows = [window for program in programs if program for window in children(program)]
    for window in windows:
        if items := list(open_menu(window)):
            return Answers(around(items), items)
    for window in reversed(windows):
        if is_in(window, "ACTIVE"):
            # GTK counts the title bar in the window, but does not describe it.
            inside = reduce(Box.__or__, (box for box in map(box_of, children(window)) if box.area))
            area = box_of(window) & SCREEN
            return Answers(area & inside, list(describe(window, area)))
    return None


if __name__ == "__main__" and (found := answers()):
    print(found.to_json())
