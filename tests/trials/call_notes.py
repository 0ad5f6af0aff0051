"""PCManFM (GTK 2) and Mousepad (GTK 3): add a line to a patient's file.

Two applications in one task. The file is one of several with nearly the same name; it opens in
a new window, which bears another title each time and must be closed once the file is saved.
"""

from task import Task, table

PACKAGES = ("pcmanfm", "mousepad", "gnome-themes-extra", "gtk2-engines-pixbuf", "shared-mime-info")

PATIENTS = ["AUBERT Denis 40721", "AUBERT Denise 40712", "BESANÇON Rémi 38455",
            "CARPENTIER Zoé 51230", "GIRARD Michel 27604", "GIRARD Michel 27964",
            "GIRARD Michèle 33018", "HÉBERT Noémie 46187", "MOREAU Lucien 19352",
            "MOREL Lucienne 19532"]  # fmt: skip
LATER_PATIENTS = ["ALLARD Irène 52009", "CARON Émile 52114", "GIRAUD Michel 52260"]
COLUMNS = "patient|note"
MANAGER = """\
[volume]
mount_on_startup=0
mount_removable=0
autorun=0
[ui]
view_mode=list
sort=name;ascending;
columns=name:340;size;mtime;
"""


def first_lines(patient):
    return f"Dossier : {patient}\nSuivi des appels\n\n05/01 Dossier ouvert à l'accueil.\n"


class CallNotes(Task):
    title, size = "Dossiers", (900, 560)
    demos = table(
        COLUMNS,
        "CARPENTIER Zoé 51230|12/02 Rendez-vous confirmé par sa mère.",
        "GIRARD Michel 27604|13/02 Absent, message laissé.",
    )
    rows = table(
        COLUMNS,
        "GIRARD Michel 27964|16/02 Doit être à jeun, arrivée à 7 h 30.",
        "BESANÇON Rémi 38455|17/02 Ordonnance reçue (Dr Haïm).",
        "AUBERT Denis 40721|18/02 Transport prévu : taxi, aller-retour.",
    )
    impossible = table(COLUMNS, "MOREAU Lucien 19532|19/02 Rappeler après 14 h.")[0]

    def open(self, desk, replay):
        # The list sorts itself, so only other lines can move the files.
        self.before = {
            f"{patient}.txt": first_lines(patient) for patient in PATIENTS + LATER_PATIENTS * replay
        }
        font, scale = desk.look.font, desk.look.scale
        files = {f"Dossiers/{name}": text for name, text in self.before.items()} | {
            ".config/pcmanfm/default/pcmanfm.conf": MANAGER,
            ".config/libfm/libfm.conf": f"[ui]\nsmall_icon_size={round(24 * scale)}\n",
            ".config/mimeapps.list": "[Default Applications]\n"
            "text/plain=org.xfce.mousepad.desktop\n",
            ".config/glib-2.0/settings/keyfile": "[org/xfce/mousepad/preferences/view]\n"
            f"use-default-monospace-font=false\nfont-name='{font} 11'\n",
            ".gtkrc-2.0": f'gtk-theme-name="Adwaita{"-dark" * desk.look.dark}"\n'
            f'gtk-font-name="{font} 10"\ngtk-icon-theme-name="Adwaita"\n',
        }
        for name, text in files.items():
            (desk.home / name).parent.mkdir(parents=True, exist_ok=True)
            (desk.home / name).write_text(text, "utf-8")
        env = desk.env | {"GSETTINGS_BACKEND": "keyfile"}
        desk.start("pcmanfm", str(desk.home / "Dossiers"), env=env)
        desk.window(self.title)

    def demonstrate(self, hand, row):
        hand.click(370, 200 + 26 * PATIENTS.index(row["patient"]), times=2, then=5)
        hand.key("ctrl+End")
        hand.type(row["note"])
        hand.key("Return")
        hand.key("ctrl+s", then=2)
        hand.key("ctrl+q", then=2)

    def records(self, desk):
        folder = desk.home / "Dossiers"
        after = {
            str(path.relative_to(folder)): path.read_text("utf-8", "replace")
            for path in folder.rglob("*")
            if path.is_file()
        }
        changes = [("removed", name) for name in self.before if name not in after]
        for name, text in after.items():
            old = self.before.get(name)
            if old is None or not text.startswith(old):
                changes.append(("created or rewritten", name, text))
            else:
                added = text.removeprefix(old).splitlines()
                changes += [(name.removesuffix(".txt"), line) for line in added]
        return changes
