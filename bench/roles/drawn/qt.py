"""Builds a plan with Qt 5. The answers follow AT-SPI's, without its slow bus."""

from collections.abc import Callable, Iterator
from random import choice, randint
from typing import Any

from PIL import Image
from PyQt5 import QtCore, QtGui, QtWidgets

from bench.roles.answers import Box, Element, button_or_icon
from bench.roles.drawn import stock
from bench.roles.drawn.plan import Part, Planner
from bench.roles.drawn.stack import Screen
from bench.roles.drawn.stock import chance

STYLES = (*["Fusion"] * 9, "Windows", "Windows", "Adwaita", "cleanlooks", "plastique", "motif")
FLAT = 0.2  # the share of windows that have such a skin
SHADES = ("#353535", "#2b2d31", "#d4d0c8", "#ece9d8", "#f7f7f7", "#dde6f0")


def icon(part: Part) -> Any:
    return QtGui.QIcon(part.icon) if part.icon else QtGui.QIcon()


class Builder:
    def __init__(self) -> None:
        self.roles: list[tuple[str, Any]] = []
        self.gap = choice((2, 4, 6, 6, 6, 9))

    def known(self, role: str, widget: Any) -> Any:
        self.roles.append((role, widget))
        return widget

    def build(self, part: Part) -> Any:
        widget = getattr(self, part.kind)(part)
        widget.setEnabled(not part.disabled)
        return widget

    def fill(self, widget: Any, layout: Any, part: Part, margin: int) -> Any:
        layout.setContentsMargins(*[margin] * 4)
        layout.setSpacing(0 if part.kind == "window" else self.gap)
        for child in part.children:
            layout.addWidget(self.build(child), int(child.grows))
        widget.setLayout(layout)
        return widget

    def row(self, part: Part) -> Any:
        return self.fill(QtWidgets.QWidget(), QtWidgets.QHBoxLayout(), part, 0)

    def joined(self, part: Part) -> Any:
        row = self.row(part)
        row.layout().setSpacing(choice((0, 2, 6)))
        return row

    def status(self, part: Part) -> Any:
        bar = QtWidgets.QStatusBar()
        for child in part.children:
            bar.addWidget(self.build(child), int(child.grows))
        return bar

    def column(self, part: Part) -> Any:
        margin = 0 if part.kind == "window" else self.gap + 3
        return self.fill(QtWidgets.QWidget(), QtWidgets.QVBoxLayout(), part, margin)

    dialog = window = column

    def stretch(self, _: Part) -> Any:
        return QtWidgets.QWidget()

    def separator(self, _: Part) -> Any:
        return QtWidgets.QFrame(frameShape=4, frameShadow=0x30)

    def slider(self, _: Part) -> Any:
        if chance(0.4):
            return QtWidgets.QProgressBar(value=randint(0, 100), textVisible=False)
        return QtWidgets.QSlider(QtCore.Qt.Horizontal, value=randint(0, 99))

    def form(self, part: Part) -> Any:
        widget = QtWidgets.QWidget()
        layout = QtWidgets.QFormLayout(widget, fieldGrowthPolicy=choice((0, 1, 2, 2)))
        layout.setLabelAlignment(choice((QtCore.Qt.AlignLeft, QtCore.Qt.AlignRight)))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(self.gap)
        for label, entry in zip(part.children[::2], part.children[1::2], strict=True):
            layout.addRow(self.build(label), self.build(entry))
        return widget

    def matrix(self, part: Part) -> Any:
        widget = QtWidgets.QWidget()
        layout = QtWidgets.QGridLayout(widget, spacing=self.gap)
        for y, line in enumerate(part.children):
            for x, child in enumerate(line.children):
                layout.addWidget(self.build(child), y, x)
        return widget

    def dock(self, part: Part) -> Any:
        dock = self.known("dock", QtWidgets.QDockWidget(part.text))
        dock.setWidget(self.column(part))
        for button in dock.children():
            if isinstance(button, QtWidgets.QAbstractButton):
                self.known("icon", button)
        return dock

    def group(self, part: Part) -> Any:
        box = self.known("group", QtWidgets.QGroupBox(part.text, checkable=chance(0.15)))
        box.setFlat(chance(0.1))
        return self.fill(box, QtWidgets.QVBoxLayout(), part, self.gap + 3)

    def label(self, part: Part) -> Any:
        return self.known("label", QtWidgets.QLabel(part.text, wordWrap=part.kind == "prose"))

    prose = label

    def heading(self, part: Part) -> Any:
        label = self.known("label", QtWidgets.QLabel(f"<b>{part.text}</b>"))
        label.setText(f"<h2>{part.text}</h2>" if chance(0.3) else label.text())
        label.setAlignment(choice((QtCore.Qt.AlignLeft, QtCore.Qt.AlignCenter)))
        return label

    def link(self, part: Part) -> Any:
        return self.known("link", QtWidgets.QLabel(f"<a href='#'>{part.text}</a>"))

    def image(self, part: Part) -> Any:
        return self.known("icon", QtWidgets.QLabel(pixmap=icon(part).pixmap(choice((16, 24, 48)))))

    def button(self, part: Part) -> Any:
        button = QtWidgets.QPushButton(icon(part), "&" * chance(0.3) + part.text)
        button.setDefault(chance(0.2))
        return self.perhaps_pressed(button)

    def perhaps_pressed(self, button: Any) -> Any:
        """One that stays down is a checkbox to Qt."""
        button.setCheckable(is_down := chance(0.04))
        button.setChecked(is_down)
        return self.known("checkbox" if is_down else "button", button)

    def chooser(self, _: Part) -> Any:
        swatch = QtGui.QPixmap(randint(16, 50), 14)
        swatch.fill(QtGui.QColor(randint(0, 0xFFFFFF)))
        button = QtWidgets.QPushButton(QtGui.QIcon(swatch), "", iconSize=swatch.size())
        return self.known("button", button)

    def picture_button(self, part: Part) -> Any:
        button = QtWidgets.QToolButton(
            text=choice(("...", "...", "+", "<", ">", ">>")), autoRaise=chance(0.3)
        )
        button.setIcon(icon(part) if chance(0.8) else QtGui.QIcon())
        return self.known("button", button)

    def field(self, part: Part) -> Any:
        field = QtWidgets.QLineEdit(part.text, clearButtonEnabled=bool(part.icon))
        for side in (0, 1) if part.icon else ():
            field.addAction(icon(part), side).setVisible(chance(0.5))
        field.setPlaceholderText(stock.name() * chance(0.2))
        return self.known("text_field", field)

    def spin(self, _: Part) -> Any:
        spin = QtWidgets.QSpinBox(maximum=9999, value=randint(0, 150))
        spin.setSuffix(choice(("", "", " px", " ms", " %")))
        others = (QtWidgets.QDoubleSpinBox, QtWidgets.QDateEdit)
        return self.known("text_field", choice(others)() if chance(0.25) else spin)

    def combo(self, part: Part) -> Any:
        combo = QtWidgets.QComboBox(editable=part.kind == "editable")
        combo.addItem(icon(part), part.text)
        return self.known("drop_down", combo)

    editable = combo

    def check(self, part: Part) -> Any:
        return self.known("checkbox", QtWidgets.QCheckBox(part.text, checked=part.checked))

    def radio(self, part: Part) -> Any:
        return self.known("radio_button", QtWidgets.QRadioButton(part.text, checked=part.checked))

    def area(self, part: Part) -> Any:
        area = QtWidgets.QPlainTextEdit(part.text)
        if part.checked:
            area.setViewportMargins(34, 0, 0, 0)
            numbers = "\n".join(map(str, range(1, area.blockCount() + 1)))
            gutter = QtWidgets.QLabel(numbers, area, margin=4, alignment=QtCore.Qt.AlignTop)
            gutter.setGeometry(1, 1, 32, 400)
        if chance(0.5):
            area.setFont(QtGui.QFont("monospace", area.font().pointSize()))
        return self.known("text_field", area)

    def table(self, part: Part) -> Any:
        headings, *rows = part.rows
        usual = {"table": QtWidgets.QTableView, "list": QtWidgets.QListView}
        view = (usual[part.kind] if part.kind in usual and chance(0.6) else QtWidgets.QTreeView)()
        model = QtGui.QStandardItemModel(view)
        model.setHorizontalHeaderLabels(headings)
        sides = [
            choice((QtCore.Qt.AlignLeft, QtCore.Qt.AlignLeft, QtCore.Qt.AlignRight))
            for _ in headings[1:]
        ]
        parent = model
        ticked = choice((0, 0, len(headings) - 1)) if chance(0.2) else None  # a column
        for index, row in enumerate(rows):
            items = [QtGui.QStandardItem(text) for text in row]
            for item in items if chance(0.1) else []:
                item.setFont(
                    QtGui.QFont(view.font().family(), view.font().pointSize(), QtGui.QFont.Bold)
                )
            for item, side in zip(items[1:], sides, strict=True):
                item.setTextAlignment(QtCore.Qt.AlignVCenter | side)
            for item in items[1:] if chance(0.1) else []:
                item.setForeground(QtGui.QColor(choice(("#080", "#c00", "#888"))))
            if ticked is not None:
                items[ticked].setCheckable(True)
                items[ticked].setCheckState(choice((QtCore.Qt.Checked, QtCore.Qt.Unchecked)))
            if part.icon:
                items[0].setIcon(icon(part.children[index]))
            parent = parent if part.kind == "tree" and chance(0.6) else model
            parent.appendRow(items)
            parent = items[0] if parent is model else parent
        view.setModel(model)
        self.arrange(view, part)
        view.setFrameShape(6 if chance(0.85) else 0)
        view.setAlternatingRowColors(chance(0.25))
        view.setSelectionBehavior(choice((0, 1, 1)))
        if chance(0.6) and rows:
            view.setCurrentIndex(model.index(randint(0, model.rowCount() - 1), 0))
        if not part.grows:
            view.setFixedWidth(randint(110, 220))
        return self.known("table", view)

    list = tree = table

    def arrange(self, view: Any, part: Part) -> None:
        if isinstance(view, QtWidgets.QTableView):
            view.verticalHeader().setVisible(chance(0.5))
            view.horizontalHeader().setStretchLastSection(chance(0.4))
            view.horizontalHeader().setSectionResizeMode(choice((0, 1, 3)))
            view.setShowGrid(chance(0.8))
        elif isinstance(view, QtWidgets.QTreeView):
            view.setHeaderHidden(part.kind != "table" and chance(0.7))
            view.setRootIsDecorated(chance(0.5))
            view.header().setSortIndicatorShown(chance(0.3))
            view.expandAll()
        elif part.icon and chance(0.5):
            view.setIconSize(QtCore.QSize(32, 32))
            if chance(0.5):
                view.setViewMode(QtWidgets.QListView.IconMode)
                view.setGridSize(QtCore.QSize(110, 66))

    def tabs(self, part: Part) -> Any:
        inside, *titles = part.children
        book = QtWidgets.QTabWidget(documentMode=chance(0.2), tabsClosable=chance(0.12))
        book.setTabPosition(int(chance(0.2)))
        shown = randint(0, len(titles) - 1)
        for index, title in enumerate(titles):
            page = self.build(inside) if index == shown else QtWidgets.QWidget()
            book.addTab(page, icon(title), "&" * chance(0.3) + title.text)
        book.setCurrentIndex(shown)
        self.known("tabs", book.tabBar())
        for arrow in book.tabBar().findChildren(QtWidgets.QToolButton):
            self.known("icon", arrow)
        return book

    def toolbar(self, part: Part) -> Any:
        bar = QtWidgets.QToolBar(iconSize=QtCore.QSize(*[choice((16, 22, 24, 24, 32))] * 2))
        style = choice((2, 2, 2, 3, 1))
        for tool in part.children:
            if tool.kind == "tool":
                action = bar.addAction(icon(tool), tool.text)
                action.setEnabled(not tool.disabled)
                button = self.perhaps_pressed(bar.widgetForAction(action))
                button.setToolButtonStyle(style if tool.text else 0)
                if chance(0.12):
                    button.setMenu(QtWidgets.QMenu(button))
                    button.setPopupMode(randint(0, 1))
            elif tool.kind == "separator":
                bar.addSeparator()
            else:
                bar.addWidget(self.build(tool))
        return bar

    def menu(self, part: Part) -> Any:
        menu = QtWidgets.QMenu() if part.kind == "menu" else QtWidgets.QMenuBar()
        mark = "&" * chance(0.7)
        for child in part.children:
            action = menu.addAction("\t".join([mark + child.text, *(row[0] for row in child.rows)]))
            action.setSeparator(child.kind == "separator")
            action.setIcon(icon(child))
            action.setCheckable(child.kind == "check")
            action.setChecked(child.checked)
            action.setEnabled(not child.disabled)
            if child.kind == "submenu":
                action.setMenu(QtWidgets.QMenu(menu))
        return self.known("menu", menu)

    menubar = menu


def placed(rectangle: Any, widget: Any) -> Box:
    """What shows of a rectangle of the widget's, in its window."""
    shown = rectangle & widget.rect() if widget.isVisible() else QtCore.QRect()
    if widget.isWindow():
        return Box(shown.x(), shown.y(), shown.width(), shown.height())
    return placed(shown.translated(widget.pos()), widget.parentWidget())


def tick_box(view: Any, index: Any) -> Any:
    option = view.viewOptions()
    option.rect, option.features = view.visualRect(index), option.HasCheckIndicator
    return view.style().subElementRect(QtWidgets.QStyle.SE_ItemViewItemCheckIndicator, option, view)


def describe_cells(view: Any, parent: Any) -> Iterator[Element]:
    model, is_list = view.model(), isinstance(view, QtWidgets.QListView)
    for row in range(model.rowCount(parent)):
        for column in range(1 if is_list else model.columnCount(parent)):
            index = model.index(row, column, parent)
            states = ("selected",) * view.selectionModel().isSelected(index)
            box = view.visualRect(index)
            if (tick := index.data(QtCore.Qt.CheckStateRole)) is not None:
                square = tick_box(view, index)
                box.setLeft(square.right() + 2)
                held = ("checked",) * bool(tick)
                yield Element("checkbox", "", placed(square, view.viewport()), held)
            if index.data():
                yield Element("cell", "", placed(box, view.viewport()), states)
            if isinstance(view, QtWidgets.QTreeView):
                yield from describe_cells(view, index)


def describe_headers(view: Any) -> Iterator[Element]:
    for header in view.findChildren(QtWidgets.QHeaderView):
        for index in range(header.count()):
            start, size = header.sectionViewportPosition(index), header.sectionSize(index)
            across = header.orientation() == QtCore.Qt.Horizontal
            box = (start, 0, size, header.height()) if across else (0, start, header.width(), size)
            yield Element("header", "", placed(QtCore.QRect(*box), header))


def describe_title(group: Any) -> Element:
    option = QtWidgets.QStyleOptionGroupBox()
    group.initStyleOption(option)
    style = group.style()
    box = style.subControlRect(style.CC_GroupBox, option, style.SC_GroupBoxLabel, group)
    if not group.isCheckable():
        return Element("label", "", placed(box, group))
    box |= style.subControlRect(style.CC_GroupBox, option, style.SC_GroupBoxCheckBox, group)
    return Element("checkbox", "", placed(box, group), ("checked",) * group.isChecked())


def describe_dock_title(dock: Any) -> Box:
    buttons = [each for each in dock.children() if isinstance(each, QtWidgets.QAbstractButton)]
    width = min(each.x() for each in buttons) - 4
    return placed(QtCore.QRect(2, 2, width, dock.widget().y() - 4), dock)


def describe(role: str, widget: Any) -> Iterator[Element]:
    box = placed(widget.rect(), widget)
    if role == "group":
        yield describe_title(widget)
    elif role == "dock":
        yield Element("label", "", describe_dock_title(widget))
    elif role == "tabs":
        for index in range(widget.count()):
            states = ("selected",) * (index == widget.currentIndex())
            yield Element("tab", "", placed(widget.tabRect(index), widget), states)
    elif role == "menu":
        for action in (each for each in widget.actions() if not each.isSeparator()):
            states = ("disabled",) * (not action.isEnabled())
            yield Element("menu_item", "", placed(widget.actionGeometry(action), widget), states)
    elif role != "pane":
        held = {
            "checked": role in ("checkbox", "radio_button") and widget.isChecked(),
            "disabled": not widget.isEnabled(),
            "focused": widget.hasFocus(),
        }
        states = tuple(state for state, holds in held.items() if holds)
        yield Element(button_or_icon(box) if role == "button" else role, "", box, states)
    if role == "table":
        yield from describe_cells(widget, QtCore.QModelIndex())
        yield from describe_headers(widget)
    if isinstance(widget, QtWidgets.QAbstractScrollArea):
        for bar in widget.horizontalScrollBar(), widget.verticalScrollBar():
            yield Element("scroll_bar", "", placed(bar.rect(), bar))


def draw(application: Any, builder: Builder, plan: Part) -> Screen:
    top = builder.build(plan)
    top.setAttribute(QtCore.Qt.WA_DontShowOnScreen)
    if plan.kind != "menu":
        top.resize(randint(350, choice((900, 1150))), randint(200, choice((560, 720))))
    top.show()
    application.setActiveWindow(top)
    if builder.roles:
        choice(builder.roles)[1].setFocus(QtCore.Qt.TabFocusReason)
    for _ in range(3):  # each pass lays out one more level
        application.processEvents()
    grabbed = top.grab().toImage().convertToFormat(QtGui.QImage.Format_RGB32)
    pixels = grabbed.bits().asstring(grabbed.byteCount())
    picture = Image.frombytes("RGB", (grabbed.width(), grabbed.height()), pixels, "raw", "BGRX")
    elements = [each for role, widget in builder.roles for each in describe(role, widget)]
    top.deleteLater()
    application.sendPostedEvents(None, QtCore.QEvent.DeferredDelete)
    return picture, elements


def flat_skin(palette: Any) -> str:
    """Plain fills and thin borders, as older toolkits and home-made skins have."""
    window, paper = palette.window().color(), palette.base().color().name()
    is_dark = window.lightness() < 128
    edge = window.lighter(randint(150, 260)) if is_dark else window.darker(randint(125, 230))
    face = choice((window, window, window.darker(108), window.lighter(112))).name()
    line, accent = f"1px solid {edge.name()}", choice(("#3874d8", "#2f6fc0", "#0078d7", "#4a9a50"))
    box = f"border: {line}; border-radius: {choice((0, 0, 0, 3))}px; padding: {randint(2, 5)}px"
    boxed = f"QTabBar::tab {{ {box} 14px; background: {face} }} QTabBar::tab:selected"
    boxed += (
        f"{{ border-bottom-color: {window.name()} }} QTabBar::tab:!selected {{ margin-top: 2px }}"
    )
    striped = "QTabBar::tab { padding: 6px 14px; border: 0 } QTabBar::tab:selected"
    striped += f"{{ border-bottom: {randint(2, 4)}px solid {accent} }}"
    heading = choice((f"{box}; background: {face}", f"border: 0; background: {paper}"))
    view = f"border: {choice((line, line, 0))}; selection-background-color: {accent}"
    return f"""
        QPushButton {{ {box} 16px; background: {face} }}
        QLineEdit, QPlainTextEdit, QAbstractSpinBox {{ {box}; background: {paper} }}
        QLineEdit:focus {{ border: 2px solid {accent} }}
        QComboBox {{ {box}; background: {choice((paper, paper, face))} }}
        QComboBox::drop-down {{ border: 0; width: 20px }}
        QComboBox::down-arrow {{ image: url({choice(stock.ARROWS)}); width: 14px }}
        QHeaderView::section {{ {heading} }} QAbstractItemView {{ {view} }}
        QAbstractItemView::item {{ padding: {randint(0, 5)}px }}
        QMenu {{ border: {line}; background: {paper} }} QMenu::item {{ padding: 5px 16px }}
        QMenuBar {{ border: 0; background: {window.name()} }}
        QTabWidget::pane {{ border: {choice((line, line, 0))}; top: -1px }}
        {choice((boxed, striped))}
        QScrollBar {{ background: {edge.lighter(randint(105, 150)).name()}; border: 0 }}
        QScrollBar:vertical {{ width: 12px }} QScrollBar:horizontal {{ height: 12px }}
        QScrollBar::handle {{ background: {edge.darker(130).name()} }}
        QScrollBar::add-page, QScrollBar::sub-page {{ background: none }}
        QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0 }}
    """


def skinned(make: Callable[[Any], Screen]) -> Iterator[Screen]:
    application = QtWidgets.QApplication([])
    while True:
        application.setStyleSheet("")
        palette = application.setStyle(choice(STYLES)).standardPalette()
        if chance(0.25):
            palette = QtGui.QPalette(shade := QtGui.QColor(choice(SHADES)), shade)
        application.setPalette(palette)
        application.setStyleSheet(flat_skin(palette) if chance(FLAT) else "")
        application.setFont(QtGui.QFont(choice(stock.FONTS), choice((8, 9, 9, 9, 10, 11, 11, 14))))
        yield make(application)


def _invent(application: Any) -> Screen:
    return draw(application, Builder(), Planner().menu() if chance(0.13) else Planner().window())


def screens() -> Iterator[Screen]:
    return skinned(_invent)
