"""Builds a plan with GTK 3. The answers follow AT-SPI's, without its slow bus."""

from collections.abc import Iterator
from random import choice, randint, random
from typing import Any

import gi
from PIL import Image

from bench.roles.answers import Box, Element, button_or_icon
from bench.roles.drawn import stock
from bench.roles.drawn.plan import Part, Planner
from bench.roles.drawn.stack import Screen
from bench.roles.drawn.stock import chance

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

THEMES = (*["Adwaita"] * 7, "Greybird", "Arc", "Numix", "Breeze", "HighContrast")
SCREENS_A_THEME = 8  # loading one takes longer than drawing
NO_SHADOW, SUNKEN = Gtk.ShadowType.NONE, Gtk.ShadowType.IN
TAB_SIDES = (*[Gtk.PositionType.TOP] * 5, *[Gtk.PositionType.LEFT] * 3, Gtk.PositionType.BOTTOM)
Lines = Gtk.TreeViewGridLines
GRID_LINES = (*[Lines.NONE] * 3, Lines.HORIZONTAL, Lines.VERTICAL, Lines.BOTH)


def image(path: str, size: int = 16) -> Any:
    return Gtk.Image(gicon=Gio.FileIcon.new(Gio.File.new_for_path(path)), pixel_size=size)


def scrolled(widget: Any) -> Any:
    pane = Gtk.ScrolledWindow(
        shadow_type=choice((NO_SHADOW, SUNKEN, SUNKEN)), overlay_scrolling=False
    )
    pane.set_size_request(randint(110, 200), randint(70, 160))
    pane.add(widget)
    return pane


class Builder:
    def __init__(self) -> None:
        self.roles: list[tuple[str, Any]] = []
        self.gap = choice((2, 4, 6, 6, 8, 12))

    def known(self, role: str, widget: Any) -> Any:
        self.roles.append((role, widget))
        return widget

    def build(self, part: Part) -> Any:
        widget = getattr(self, part.kind)(part)
        widget.set_sensitive(not part.disabled)
        return widget

    def box(self, part: Part, vertical: bool, gap: int) -> Any:
        box = Gtk.Box(orientation=int(vertical), spacing=gap)
        for child in part.children:
            grows = child.grows or (not vertical and child.kind in ("field", "column", "group"))
            box.pack_start(self.build(child), grows, True, 0)
        return box

    def row(self, part: Part) -> Any:
        return self.box(part, False, self.gap)

    status = row

    def joined(self, part: Part) -> Any:
        box = self.switcher(part) if chance(0.25) else self.box(part, False, 0)
        box.get_style_context().add_class("linked")
        box.set_valign(Gtk.Align.CENTER)
        for button in box.get_children():
            button.set_relief(Gtk.ReliefStyle.NORMAL)
        return box

    def switcher(self, part: Part) -> Any:
        """Radio buttons drawn as buttons, of which one is pressed."""
        box, first = Gtk.Box(), None
        for child in part.children:
            button = Gtk.RadioButton(group=first, draw_indicator=False)
            button.add(Gtk.Label(label=child.text) if child.text else image(child.icon))
            button.set_active(child.checked)
            box.add(self.known("radio_button", button))
            first = first or button
        return box

    def column(self, part: Part) -> Any:
        box = self.box(part, True, self.gap)
        box.set_border_width(self.gap)
        return box

    dialog = column

    def window(self, part: Part) -> Any:
        return self.box(part, True, 0)

    def stretch(self, _: Part) -> Any:
        return Gtk.Box()

    def separator(self, _: Part) -> Any:
        return Gtk.Separator()

    def slider(self, _: Part) -> Any:
        return Gtk.ProgressBar(fraction=0.4) if chance(0.4) else Gtk.Scale(draw_value=False)

    def form(self, part: Part) -> Any:
        grid = Gtk.Grid(row_spacing=self.gap, column_spacing=2 * self.gap)
        align, wide = choice((0, 0, 1)), chance(0.6)
        for index, child in enumerate(part.children):
            widget = self.build(child)
            if index % 2:
                widget.set_hexpand(wide)
            elif child.kind == "label":
                widget.set_xalign(align)
            grid.attach(widget, index % 2, index // 2, 1, 1)
        return grid

    def matrix(self, part: Part) -> Any:
        grid = Gtk.Grid(row_spacing=self.gap, column_spacing=2 * self.gap)
        for y, line in enumerate(part.children):
            for x, child in enumerate(line.children):
                grid.attach(self.build(child), x, y, 1, 1)
        return grid

    def group(self, part: Part) -> Any:
        frame = Gtk.Frame(shadow_type=choice((NO_SHADOW, Gtk.ShadowType.ETCHED_IN)))
        frame.set_label_widget(choice((self.label, self.heading))(part))
        frame.add(self.column(part))
        return frame

    dock = group

    def label(self, part: Part) -> Any:
        return self.known("label", Gtk.Label(label=part.text, xalign=0))

    def heading(self, part: Part) -> Any:
        label = self.label(part)
        label.set_markup(choice(("<b>%s</b>", "<b>%s</b>", "<big><b>%s</b></big>")) % part.text)
        return label

    def prose(self, part: Part) -> Any:
        label = Gtk.Label(label=part.text, xalign=0, wrap=True, max_width_chars=50)
        return self.known("label", label)

    def link(self, part: Part) -> Any:
        return self.known(
            "link", Gtk.LinkButton(label=part.text, uri="about:", halign=Gtk.Align.START)
        )

    def image(self, part: Part) -> Any:
        return self.known("icon", image(part.icon, choice((16, 16, 24, 32, 48))))

    def button(self, part: Part) -> Any:
        button = Gtk.Button(label=part.text, always_show_image=True, valign=Gtk.Align.CENTER)
        button.set_size_request(choice((-1, 85)), -1)
        if part.icon:
            button.set_image(image(part.icon))
        if chance(0.1):
            button.get_style_context().add_class(choice(("suggested-action", "destructive-action")))
        return self.known("button", button)

    def chooser(self, _: Part) -> Any:
        colour = Gdk.RGBA(random(), random(), random())
        kind = choice((Gtk.FontButton, lambda: Gtk.ColorButton(rgba=colour), Gtk.Switch))
        return self.known("button", kind())

    def picture_button(self, part: Part) -> Any:
        relief = choice((Gtk.ReliefStyle.NORMAL, Gtk.ReliefStyle.NONE))
        return self.known("button", Gtk.Button(image=image(part.icon), relief=relief))

    def field(self, part: Part) -> Any:
        entry = Gtk.Entry(text=part.text, width_chars=randint(5, 24), visibility=chance(0.95))
        if part.icon:
            entry.set_icon_from_gicon(randint(0, 1), image(part.icon).get_gicon()[0])
        return self.known("text_field", entry)

    def spin(self, _: Part) -> Any:
        spin = Gtk.SpinButton.new_with_range(0, 10 ** randint(1, 4), 1)
        spin.set_value(randint(0, 99))
        return self.known("text_field", spin)

    def combo(self, part: Part) -> Any:
        combo = Gtk.ComboBoxText(has_entry=part.kind == "editable")
        combo.append_text(part.text)
        combo.set_active(0)
        if combo.get_has_entry() and chance(0.3):
            combo.get_child().set_icon_from_icon_name(
                Gtk.EntryIconPosition.SECONDARY, "edit-clear-symbolic"
            )
        return self.known("drop_down", combo)

    editable = combo

    def check(self, part: Part) -> Any:
        box = Gtk.CheckButton(active=part.checked, **({"label": part.text} if part.text else {}))
        return self.known("checkbox", box)

    def radio(self, part: Part) -> Any:
        other = Gtk.RadioButton()
        button = Gtk.RadioButton(label=part.text, group=other)
        button.set_active(part.checked)
        button.rival = other
        return self.known("radio_button", button)

    def area(self, part: Part) -> Any:
        view = Gtk.TextView(monospace=chance(0.5), left_margin=randint(0, 6))
        view.get_buffer().set_text(part.text)
        view.set_border_window_size(Gtk.TextWindowType.LEFT, 30 * part.checked)
        return scrolled(self.known("text_field", view))

    def table(self, part: Part) -> Any:
        headings, *rows = part.rows
        store = Gtk.TreeStore(*[str] * len(headings), bool, Gio.Icon)
        parent = None
        for index, row in enumerate(rows):
            icon = image(part.children[index].icon).get_gicon()[0] if part.icon else None
            parent = parent if part.kind == "tree" and chance(0.6) else None
            line = store.append(parent, [*row, chance(0.5), icon])
            parent = parent or line
        view = Gtk.TreeView(model=store, headers_visible=part.kind == "table" or chance(0.15))
        view.set_grid_lines(choice(GRID_LINES))
        if chance(0.12):
            view.append_column(
                Gtk.TreeViewColumn("", Gtk.CellRendererToggle(), active=len(headings))
            )
        for index, heading in enumerate(headings):
            column = Gtk.TreeViewColumn(heading)
            column.set_properties(expand=chance(0.3), sort_indicator=chance(0.1))
            if part.icon and index == 0:
                column.pack_start(picture := Gtk.CellRendererPixbuf(), False)
                column.add_attribute(picture, "gicon", len(headings) + 1)
            column.pack_start(text := Gtk.CellRendererText(xalign=index and chance(0.2)), True)
            column.add_attribute(text, "text", index)
            text.set_properties(weight=700 if chance(0.1) else 400)
            view.append_column(column)
        view.expand_all()
        if rows and chance(0.6):
            view.get_selection().select_path(Gtk.TreePath(randint(0, len(store) - 1)))
        return scrolled(self.known("table", view))

    tree = table

    def list(self, part: Part) -> Any:
        if chance(0.75):
            return self.table(part)
        lines, margin = Gtk.ListBox(), randint(3, 10)
        for (text,) in part.rows[1:]:
            lines.add(self.known("cell", Gtk.Label(label=text, xalign=0, margin=margin)))
        lines.select_row(choice(lines.get_children()))
        return scrolled(self.known("table", lines))

    def tabs(self, part: Part) -> Any:
        inside, *titles = part.children
        book = Gtk.Notebook(tab_pos=choice(TAB_SIDES), show_border=chance(0.7))
        shown, wide = (
            randint(0, len(titles) - 1),
            chance(0.25) and book.get_tab_pos() == Gtk.PositionType.TOP,
        )
        closes = chance(0.15)
        for index, title in enumerate(titles):
            tab = Gtk.Box(spacing=4, halign=Gtk.Align.CENTER)
            for widget in [image(title.icon)] * bool(title.icon) + [Gtk.Label(label=title.text)]:
                tab.add(widget)
            if closes:
                tab.add(Gtk.Image(icon_name="window-close-symbolic", margin_start=8))
            tab.show_all()
            tab.is_open = index == shown
            page = self.build(inside) if index == shown else Gtk.Box()
            page.show()
            book.append_page(page, self.known("tab", tab))
            book.child_set_property(page, "tab-expand", wide)
        book.set_current_page(shown)
        return book

    def toolbar(self, part: Part) -> Any:
        named = all(tool.text for tool in part.children if tool.kind == "tool")
        beside = Gtk.ToolbarStyle.BOTH_HORIZ
        style = choice((Gtk.ToolbarStyle.BOTH, beside)) if named else beside
        bar = Gtk.Toolbar(toolbar_style=style, show_arrow=False)
        size = choice((16, 24, 24))
        for tool in part.children:
            if tool.kind == "tool":
                item = Gtk.ToolButton(label=tool.text, is_important=bool(tool.text))
                item.set_icon_widget(image(tool.icon, size) if tool.icon else None)
                self.known("button", item).set_sensitive(not tool.disabled)
                if chance(0.08):
                    bar.add(item)
                    item = Gtk.ToolButton(icon_name="pan-down-symbolic")
                    self.known("button", item)
            elif tool.kind == "separator":
                item = Gtk.SeparatorToolItem()
            else:
                item = Gtk.ToolItem(child=self.build(tool))
            bar.add(item)
            item.set_homogeneous(False)
        return bar

    def menu(self, part: Part) -> Any:
        menu = Gtk.Menu() if part.kind == "menu" else Gtk.MenuBar()
        for child in part.children:
            if child.kind == "separator":
                menu.add(Gtk.SeparatorMenuItem())
                continue
            item = Gtk.ImageMenuItem(label=child.text, always_show_image=True)
            if child.kind == "check":
                item = Gtk.CheckMenuItem(label=child.text, active=child.checked)
            elif child.icon:
                item.set_image(image(child.icon))
            if child.kind == "submenu":
                item.set_submenu(Gtk.Menu())
            for (keys,) in child.rows:
                item.get_child().set_accel(
                    *Gtk.accelerator_parse("<" + keys.replace("+S", "><S").replace("+", ">"))
                )
            item.set_sensitive(not child.disabled)
            if chance(0.05):
                item.set_state_flags(Gtk.StateFlags.PRELIGHT, False)
            menu.add(self.known("menu_item", item))
        return menu

    menubar = menu


def box_of(widget: Any, top: Any) -> Box:
    corner, size = widget.translate_coordinates(top, 0, 0), widget.get_allocation()
    if not corner or not widget.get_mapped():
        return Box(0, 0, 0, 0)
    return Box(corner[0], corner[1], size.width, size.height)


def describe_cells(view: Any, whole: Box) -> Iterator[Element]:
    paths: list[Any] = []
    view.get_model().foreach(lambda _, path, __: paths.append(path.copy()))
    for column in view.get_columns():
        is_toggle = isinstance(column.get_cells()[0], Gtk.CellRendererToggle)
        for path in paths:
            area = view.get_cell_area(path, column)
            x, y = view.convert_bin_window_to_widget_coords(area.x, area.y)
            box = Box(whole.x + x, whole.y + y, area.width, area.height) & whole
            states = ("checked",) * (is_toggle and view.get_model()[path][-2])
            states += ("selected",) * view.get_selection().path_is_selected(path)
            yield Element("checkbox" if is_toggle else "cell", "", box, states)


def describe(role: str, widget: Any, top: Any) -> Iterator[Element]:
    box = box_of(widget, top)
    held = {
        "checked": role in ("checkbox", "radio_button") and widget.get_active(),
        "disabled": not widget.is_sensitive(),
        "selected": (role == "tab" and widget.is_open)
        or (role == "cell" and widget.get_parent().is_selected()),
        "focused": widget.get_state_flags() & Gtk.StateFlags.FOCUSED,
    }
    states = tuple(state for state, holds in held.items() if holds)
    yield Element(button_or_icon(box) if role == "button" else role, "", box, states)
    if isinstance(widget, Gtk.TreeView):
        yield from describe_cells(widget, box)
        for column in widget.get_columns() if widget.get_headers_visible() else []:
            yield Element("header", "", box_of(column.get_button(), top) & box)
    if isinstance(pane := widget.get_parent(), Gtk.ScrolledWindow):
        for bar in pane.get_hscrollbar(), pane.get_vscrollbar():
            yield Element("scroll_bar", "", box_of(bar, top))


def settle() -> None:
    """Layout waits for the frame clock."""
    GLib.timeout_add(40, Gtk.main_quit, priority=GLib.PRIORITY_LOW)
    Gtk.main()


def draw(plan: Part) -> Screen:
    builder = Builder()
    widget = builder.build(plan)
    top = (
        widget.get_toplevel()
        if plan.kind == "menu"
        else Gtk.Window(type=Gtk.WindowType.POPUP, child=widget)
    )
    if plan.kind != "menu":
        top.set_default_size(randint(300, choice((800, 1100))), randint(150, choice((520, 680))))
    widget.show_all()
    if plan.kind == "menu":
        widget.popup(None, None, None, None, 0, 0)
    top.show()
    settle()
    top.unset_state_flags(Gtk.StateFlags.BACKDROP)
    fields = [each for _, each in builder.roles if isinstance(each, Gtk.Entry)]
    for each in fields:
        each.select_region(0, 0)
    if fields and chance(0.5) and (field := choice(fields)).is_sensitive():
        field.set_state_flags(Gtk.StateFlags.FOCUSED, False)
        field.select_region(0, choice((0, -1)))
    settle()
    size = top.get_allocated_width(), top.get_allocated_height()
    shot = Gdk.pixbuf_get_from_window(top.get_window(), 0, 0, *size)
    mode = "RGBX" if shot.get_has_alpha() else "RGB"
    picture = Image.frombytes("RGB", size, shot.get_pixels(), "raw", mode, shot.get_rowstride())
    elements = [each for role, known in builder.roles for each in describe(role, known, top)]
    widget.destroy()
    top.destroy()
    return picture, elements


def screens() -> Iterator[Screen]:
    settings = Gtk.Settings.get_default()
    while True:
        settings.set_properties(
            gtk_enable_animations=False,
            gtk_theme_name=choice(THEMES),
            gtk_application_prefer_dark_theme=chance(0.3),
            gtk_font_name=f"{choice(stock.FONTS)} {choice((9, 10, 10, 10, 11, 12.5, 12.5, 15))}",
            gtk_xft_rgba=choice(("none", "rgb")),
            gtk_xft_hintstyle=choice(("hintslight", "hintfull")),
        )
        for _ in range(SCREENS_A_THEME):
            yield draw(Planner().menu() if chance(0.13) else Planner().window())
