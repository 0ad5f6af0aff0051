"""A small GTK window for the gestures that the real applications' tasks lack.

Usage: wards.py MODE FILE. It adds a JSON line to FILE for each thing that it saves.
"""

import json
import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk  # noqa: E402  (the version must be chosen first)

PATIENTS = (
    "Albert Bernard Caron Dumas Evrard Fabre Garnier Hamel Imbert Joly Klein Leroy Morel Noiret "
    "Olivier Petit Quentin Roux Simon Tessier Urbain Vidal Weber Xavier Yvon Zeller"
)
WARDS = ["Cardiologie", "Urgences", "Pédiatrie"]
FULL_WARD = "Pédiatrie"  # ignores whoever is dropped on it, without a word

mode, path = sys.argv[1:]
board = Gtk.Fixed()
status = Gtk.Label()
saved = []


def save(*record):
    saved.append(record)
    with Path(path).open("a", encoding="utf-8") as file:
        print(json.dumps(record), file=file)
    status.set_text(f"Mouvements : {len(saved)}")


def add_form():
    entries = []
    for line, name in enumerate(["Nom :", "Code :"]):
        board.put(Gtk.Label(label=name), 20, 68 + 50 * line)
        entries.append(Gtk.Entry())
        board.put(entries[-1], 140, 60 + 50 * line)

    def submit(_):
        save(*(entry.get_text() for entry in entries))
        for entry in entries:
            entry.set_text("")

    button = Gtk.Button(label="Enregistrer")
    button.connect("clicked", submit)
    board.put(button, 140, 180)


def add_list():
    store = Gtk.ListStore(str)
    for name in PATIENTS.split():
        store.append([name])
    view = Gtk.TreeView(model=store)
    view.append_column(Gtk.TreeViewColumn("Patient", Gtk.CellRendererText(), text=0))
    pane = Gtk.ScrolledWindow(width_request=300, height_request=300, child=view)
    board.put(pane, 20, 60)
    return view


def transfer(view, ward):
    model, line = view.get_selection().get_selected()
    save(model[line][0], ward)


def add_menu(view):
    wards = Gtk.Menu()
    for ward in WARDS:
        item = Gtk.MenuItem(label=ward)
        item.connect("activate", lambda _, ward=ward: transfer(view, ward))
        wards.append(item)
    menu = Gtk.Menu()
    menu.append(Gtk.MenuItem(label="Ouvrir"))
    menu.append(Gtk.MenuItem(label="Transférer vers", submenu=wards))
    menu.append(Gtk.MenuItem(label="Imprimer"))
    menu.show_all()
    view.connect("button-press-event", lambda _, e: e.button == 3 and menu.popup_at_pointer(e))


def add_drop_targets(view):
    kinds = [Gtk.TargetEntry.new("text/plain", 0, 0)]
    view.enable_model_drag_source(Gdk.ModifierType.BUTTON1_MASK, kinds, Gdk.DragAction.COPY)
    view.connect("drag-data-get", lambda _view, _drag, data, *_: data.set_text("patient", -1))
    for line, ward in enumerate(WARDS):
        button = Gtk.Button(label=ward, width_request=160, height_request=60)
        button.drag_dest_set(Gtk.DestDefaults.ALL, kinds, Gdk.DragAction.COPY)
        if ward != FULL_WARD:
            button.connect("drag-data-received", lambda *_, ward=ward: transfer(view, ward))
        board.put(button, 450, 70 + 90 * line)


board.put(Gtk.Label(label="Gestion des séjours"), 20, 10)
board.put(status, 20, 420)
if mode == "form":
    add_form()
else:
    {"menu": add_menu, "drag": add_drop_targets}[mode](add_list())
Gtk.Window(title="Wards", default_width=800, default_height=500, child=board).show_all()
Gtk.main()
