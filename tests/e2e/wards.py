"""A small GTK window for the gestures that the real applications' tasks lack.

Usage: wards.py MODE FILE. It adds a JSON line to FILE for each thing that it saves.
"""

import json
import os
import signal
import sys
import time
from pathlib import Path

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402  (the version must be chosen first)

PATIENTS = (
    "Albert Bernard Caron Dumas Evrard Fabre Garnier Hamel Imbert Joly Klein Leroy Morel Noiret "
    "Olivier Petit Quentin Roux Simon Tessier Urbain Vidal Weber Xavier Yvon Zeller"
)
NAMES = PATIENTS.split()
WARDS = ["Cardiologie", "Urgences", "Pédiatrie"]
FULL_WARD = "Pédiatrie"  # ignores whoever is dropped on it, without a word

INSURERS = [f"{kind} {name}" for kind in ("Caisse", "Mutuelle", "Union") for name in NAMES]
INSURERS[60:60] = ["MGEN Vie", "MGEN"]
INSURERS += [f"Fonds {name}" for name in NAMES[: 100 - len(INSURERS)]]
SUGGESTIONS = ["ROUX Annette", "ROUX Anne", "LEROY Marc", "LEROY Marcel", "PETIT Luc", "PETIT Léa"]
SUGGESTION_MS = FADE_MS = 1500
CLOSED_FILE = "zz47"
ACTS = [f"{(41 + 37 * n) * 103}" for n in range(20)]

mode, path = sys.argv[1:]
board = Gtk.Fixed()
status = Gtk.Label()
saved = []


def save(*record):
    saved.append(record)
    with Path(path).open("a", encoding="utf-8") as file:
        print(json.dumps(record), file=file)
    status.set_text(f"Mouvements : {len(saved)}")


def add_form(caption="Enregistrer", closed=CLOSED_FILE):
    entries = []
    for line, name in enumerate(["Nom :", "Code :"]):
        board.put(Gtk.Label(label=name), 20, 68 + 50 * line)
        entries.append(Gtk.Entry())
        board.put(entries[-1], 140, 60 + 50 * line)

    def submit(_):
        if entries[1].get_text() == closed:
            message = Gtk.MessageDialog(title="Erreur de saisie", text="Ce dossier est déjà clos")
            message.set_transient_for(board.get_toplevel())
            message.add_button("OK", Gtk.ResponseType.OK)
            message.run()
            message.destroy()
        else:
            save(*(entry.get_text() for entry in entries))
        for entry in entries:
            entry.set_text("")

    button = Gtk.Button(label=caption)
    button.connect("clicked", submit)
    board.put(button, 140, 180)


def add_freezing_form():
    """Stops at the first key of the second record, until it is told to go on."""

    def freeze(window, _):
        if saved:
            window.disconnect_by_func(freeze)
            os.kill(os.getpid(), signal.SIGSTOP)

    add_form()
    GLib.idle_add(lambda: not board.get_toplevel().connect("key-press-event", freeze))


def add_note():
    lines = ["Dossier voisin 0051177", "Observation", "Patient FABRE, dossier 0048213"]
    lines += ["Surveillance en lit, signé Dr Morel", "Orientation", "Domicile"]
    for line, text in enumerate(lines):
        board.put(Gtk.Label(label=text), 20, 235 + 28 * line)
    add_form()


def add_nagging_form():
    """At the first key, a message comes up that Escape does not close."""

    def nag(window, _):
        window.disconnect_by_func(nag)
        message = Gtk.MessageDialog(title="Mise à jour", text="Une nouvelle version est prête")
        message.set_transient_for(window)
        message.add_buttons("Plus tard", 1, "OK", 2)
        while (answer := message.run()) not in (1, 2):
            pass
        message.destroy()
        if answer == 2:
            save("updated")

    add_form()
    GLib.idle_add(lambda: not board.get_toplevel().connect("key-release-event", nag))


def add_login():
    """Keeps the form back until the user is given."""
    entry = Gtk.Entry()
    parts = [Gtk.Label(label="Utilisateur :"), entry, Gtk.Button(label="Se connecter")]
    for part, (x, y) in zip(parts, [(300, 268), (420, 260), (420, 320)], strict=True):
        board.put(part, x, y)

    def log_in(_):
        if entry.get_text() == "robot":
            for part in parts:
                part.destroy()
            add_form()
            board.show_all()

    parts[-1].connect("clicked", log_in)


def add_acts(count):
    store = Gtk.ListStore(str, str)
    for act, name in zip(ACTS[-count:], NAMES, strict=False):
        store.append([act, name])
    view = Gtk.TreeView(model=store)
    for column, title in enumerate(["Acte", "Praticien"]):
        view.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=column))
    board.put(Gtk.ScrolledWindow(width_request=260, height_request=170, child=view), 480, 240)
    add_form()


def add_list():
    store = Gtk.ListStore(str)
    for name in NAMES:
        store.append([name])
    view = Gtk.TreeView(model=store)
    view.append_column(Gtk.TreeViewColumn("Patient", Gtk.CellRendererText(), text=0))
    pane = Gtk.ScrolledWindow(width_request=300, height_request=300, child=view)
    board.put(pane, 20, 60)
    return view


def add_button(record, caption="Enregistrer"):
    button = Gtk.Button(label=caption)
    button.connect("clicked", lambda _: save(*record()))
    board.put(button, 500, 60)


def add_grid(lines_a_notch=None):
    store = Gtk.ListStore(str, str)
    for line in range(1, 301):
        store.append([f"{52000 + 7 * line}", NAMES[line % len(NAMES)]])
    view = Gtk.TreeView(model=store)
    for column, title in enumerate(["Dossier", "Patient"]):
        view.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=column))
    board.put(Gtk.ScrolledWindow(width_request=300, height_request=350, child=view), 20, 60)

    def move(lines):
        bar = view.get_vadjustment()
        bar.set_value(bar.get_value() + lines * bar.get_upper() / len(store))

    def turn(_, event):
        move(lines_a_notch * (1 if event.direction == Gdk.ScrollDirection.DOWN else -1))
        return True

    if lines_a_notch:
        view.connect("scroll-event", turn)
        GLib.timeout_add(300, move, 40.5)  # which leaves a line half under the header
    add_button(lambda: [store[view.get_selection().get_selected()[1]][0]])


def add_insurers():
    board.put(Gtk.Label(label="Organisme :"), 20, 68)
    choice = Gtk.ComboBoxText(width_request=260)
    for insurer in INSURERS:
        choice.append_text(insurer)
    board.put(choice, 140, 60)

    def record():
        chosen = choice.get_active_text()
        choice.set_active(-1)
        return [chosen]

    add_button(record)


def add_suggestions():
    """Only a suggestion that was picked counts."""
    board.put(Gtk.Label(label="Patient :"), 20, 68)
    store, picked = Gtk.ListStore(str), []
    completion = Gtk.EntryCompletion(model=store)
    completion.set_text_column(0)
    completion.connect("match-selected", lambda _, model, line: picked.append(model[line][0]))
    entry = Gtk.Entry(completion=completion, width_request=260)
    board.put(entry, 140, 60)

    def suggest(text):
        if text and text == entry.get_text() and not picked and not len(store):
            for name in SUGGESTIONS:
                store.append([name])
            entry.emit("changed")

    def record():
        name = picked.pop() if picked else ""
        entry.set_text("")
        store.clear()
        return [name.partition(" ")[0], name]

    entry.connect("changed", lambda _: GLib.timeout_add(SUGGESTION_MS, suggest, entry.get_text()))
    add_button(record)


def add_slow_menu():
    """The entry fades in, and keys wait in line while its dialog is on its way."""
    item = Gtk.Button(label="Nouvelle note")
    fader = Gtk.Revealer(child=item, transition_duration=FADE_MS, transition_type="crossfade")
    opener = Gtk.Button(label="Actions")
    opener.connect("clicked", lambda _: fader.set_reveal_child(True))
    board.put(opener, 20, 60)
    board.put(fader, 20, 110)

    def ask(_):
        time.sleep(FADE_MS / 1000)
        dialog = Gtk.Dialog(title="Note", transient_for=board.get_toplevel(), modal=True)
        entry = Gtk.Entry(margin=20, width_request=260)
        entry.connect("activate", lambda _: dialog.response(Gtk.ResponseType.OK))
        dialog.get_content_area().add(Gtk.Label(label="Texte de la note :"))
        dialog.get_content_area().add(entry)
        dialog.show_all()
        if dialog.run() == Gtk.ResponseType.OK:
            save(entry.get_text())
        dialog.destroy()
        fader.set_reveal_child(False)

    item.connect("clicked", ask)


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
{
    "form": add_form,
    "open_form": lambda: add_form(closed=None),
    "renamed_form": lambda: add_form("Sauvegarder"),
    "reworded_form": lambda: (add_form("Transmettre"), add_button(lambda: ["decoy"], "Classer")),
    "freezing_form": add_freezing_form,
    "nagging_form": add_nagging_form,
    "note": add_note,
    "login": add_login,
    "few_acts": lambda: add_acts(3),
    "many_acts": lambda: add_acts(9),
    "grid": add_grid,
    "fast_grid": lambda: add_grid(10),
    "fading": add_slow_menu,
    "insurers": add_insurers,
    "suggestions": add_suggestions,
    "menu": lambda: add_menu(add_list()),
    "drag": lambda: add_drop_targets(add_list()),
}[mode]()
Gtk.Window(title="Wards", default_width=800, default_height=500, child=board).show_all()
Gtk.main()
