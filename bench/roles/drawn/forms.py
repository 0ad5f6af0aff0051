"""The forms of real Qt applications, from their Designer files, filled with invented values."""

import io
from collections.abc import Iterator
from pathlib import Path
from random import choice, randint
from typing import Any
from xml.etree import ElementTree

from PyQt5 import QtCore, QtGui, QtWidgets, uic

from bench.roles.drawn import qt, stock
from bench.roles.drawn.plan import Part, Planner
from bench.roles.drawn.stack import Screen
from bench.roles.drawn.stock import chance

# bench/roles/fit puts them there. None belongs to an application of the benchmark.
FILES = sorted((Path(__file__).parents[3] / "build/forms").rglob("*.ui"))
LARGEST = QtCore.QSize(1250, 820)  # of a form that fits a screen
LEAST_CONTROLS = 10
# An application's own widget is drawn as the usual one that its name recalls.
USUAL = {
    "Combo": "QComboBox",
    "Spin": "QSpinBox",
    "LineEdit": "QLineEdit",
    "Requester": "QLineEdit",
    "TextEdit": "QPlainTextEdit",
    "ToolButton": "QToolButton",
    "Button": "QPushButton",
    "Tab": "QTabWidget",
    "Label": "QLabel",
}
ROLES = (
    (QtWidgets.QComboBox, "drop_down"),
    (QtWidgets.QCheckBox, "checkbox"),
    (QtWidgets.QRadioButton, "radio_button"),
    (QtWidgets.QAbstractButton, "button"),
    (QtWidgets.QTextBrowser, "undescribed"),
    ((QtWidgets.QLineEdit, QtWidgets.QAbstractSpinBox), "text_field"),
    ((QtWidgets.QTextEdit, QtWidgets.QPlainTextEdit), "text_field"),
    ((QtWidgets.QCalendarWidget, QtWidgets.QProgressBar, QtWidgets.QToolBox), "undescribed"),
    ((QtWidgets.QListWidget, QtWidgets.QTreeWidget, QtWidgets.QTableWidget), "table"),
    (QtWidgets.QAbstractItemView, "undescribed"),
    (QtWidgets.QTabBar, "tabs"),
    (QtWidgets.QLabel, "label"),
    (QtWidgets.QMenuBar, "menu"),
    (QtWidgets.QGroupBox, "group"),
    (QtWidgets.QScrollArea, "pane"),
)


def _plain(path: Path) -> io.BytesIO:
    """Without what needs the application's own code."""
    root = ElementTree.parse(path).getroot()
    bases = {each.findtext("class"): each.findtext("extends") for each in root.iter("customwidget")}
    for tag in ("customwidgets", "connections", "resources", "tabstops"):
        for each in root.findall(tag):
            root.remove(each)
    for widget in root.iter("widget"):
        name = widget.get("class", "")
        if name == "Line":
            continue
        recalled = (usual for word, usual in USUAL.items() if word in name)
        kinds = (name, *[str(bases.get(name))] * (bases.get(name) != "QWidget"), *recalled)
        kind = next((each for each in kinds if hasattr(QtWidgets, each)), "QWidget")
        kind = kind.replace("View", "Widget") if kind[1:5] in ("List", "Tree", "Tabl") else kind
        widget.set("class", kind)
        known = getattr(QtWidgets, kind).staticMetaObject
        for each in widget.findall("property"):
            if known.indexOfProperty(each.get("name")) < 0 or each.get("name") == "pixmap":
                widget.remove(each)
    return io.BytesIO(ElementTree.tostring(root))


def _controls(widget: Any) -> Iterator[tuple[str, Any]]:
    for child in widget.children():
        if not child.isWidgetType() or child.isWindow():
            continue
        role = next((role for kinds, role in ROLES if isinstance(child, kinds)), None)
        if role:
            yield role, child
        if role in (None, "group", "pane"):
            yield from _controls(child)


def _fill_table(view: Any) -> None:
    model, is_list = view.model(), isinstance(view, QtWidgets.QListWidget)
    make = [choice(stock.VALUES) for _ in range(1 if is_list else model.columnCount())]
    for row in range(0 if model.rowCount() else choice((0, 1, 3, 6, 12))):
        model.insertRow(row)
        for column, value in enumerate(make):
            model.setData(model.index(row, column), value())


def _fill(role: str, widget: Any, icons: list[str]) -> None:
    """As its application would at run time."""
    if role == "drop_down" and not widget.count():
        widget.addItem(choice(stock.VALUES)())
    elif role in ("checkbox", "radio_button"):
        widget.setChecked(chance(0.4))
    elif role == "button" and (not widget.text() or chance(0.15)):
        widget.setIcon(QtGui.QIcon(choice(icons)))
    elif role == "table":
        _fill_table(widget)
    elif isinstance(widget, QtWidgets.QLineEdit) and chance(0.5):
        widget.setText(choice(stock.VALUES)())
    elif role == "tabs":
        widget.setCurrentIndex(randint(0, max(0, widget.count() - 1)))


def _role_as_drawn(role: str, widget: Any) -> str:
    if role == "label" and "<a " in widget.text():
        return "undescribed"
    if role == "button" and widget.isChecked():
        return "checkbox"
    return role


def _load() -> Any:
    while True:
        path = choice(FILES)
        try:
            form = uic.loadUi(_plain(path))
        except Exception:  # uic raises whatever the form's first odd property leads to
            continue
        fits = form.minimumSizeHint().boundedTo(LARGEST) == form.minimumSizeHint()
        if fits and QtWidgets.QWidget.layout(form) and len(list(_controls(form))) >= LEAST_CONTROLS:
            return form


class Builder(qt.Builder):
    def designed(self, _: Part) -> Any:
        form, icons = _load(), choice(stock.ICON_SETS)
        form.setWindowFlags(QtCore.Qt.Widget)
        for action in form.findChildren(QtWidgets.QAction):
            action.setIcon(QtGui.QIcon(choice(icons)))
        for role, widget in _controls(form):
            _fill(role, widget, icons)
            self.known(_role_as_drawn(role, widget), widget)
        return form


def _plan() -> Part:
    planner, body = Planner(), Part("designed", grows=True)
    for wrap, probability in (planner.tabs, 0.2), (planner.beside_list, 0.25):
        body = wrap(body) if chance(probability) else body
    return Part("dialog", children=[body, *[planner.buttons()] * chance(0.4)])


def screens() -> Iterator[Screen]:
    return qt.skinned(lambda application: qt.draw(application, Builder(), _plan()))
