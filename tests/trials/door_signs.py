"""Wine's WordPad (Win32): rewrite the sign on a room's door.

The sign is one of several files a digit apart in the Open dialog. The page has no label, its size
is picked in a list of bare numbers and its colour in a drop-down list, and the icon that saves
shows nothing. The last sign stays open, so the home screen is never twice the same.
"""

import re
import shutil

from task import Task, table

PACKAGES = ("wine", "wine64")

WORDPAD = r"C:\Program Files\Windows NT\Accessories\wordpad.exe"
COLUMNS = "room|text|size|colour"
ROOMS = ["Box 1", "Box 2", "Chambre 104", "Chambre 114", "Chambre 140", "Chambre 141",
         "Salon des familles"]  # fmt: skip
LATER_ROOMS = ["Accueil", "Chambre 101", "Chambre 110"]
BLANK = r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fswiss Liberation Sans;}}\f0\fs28 Libre}"
# The top of the dialog's drop-down list, in its order.
COLOURS = {"Black": "0 0 0", "Maroon": "128 0 0", "Green": "0 128 0", "Olive": "128 128 0",
           "Navy": "0 0 128", "Purple": "128 0 128", "Teal": "0 128 128", "Gray": "128 128 128",
           "Silver": "192 192 192", "Red": "255 0 0"}  # fmt: skip
CONTROL = re.compile(r"\\([a-z]+)(-?\d*) ?")
NIGHT = {
    "45 45 48": "Window Menu MenuBar InfoWindow",
    "66 66 70": "ButtonFace Scrollbar ButtonLight",
    "110 110 115": "ButtonHilight",
    "235 235 235": "WindowText ButtonText MenuText InfoText",
}


def look_settings(look):
    keys = {
        r"Control Panel\Desktop": [f'"LogPixels"=dword:{round(look.scale * 96):08x}'],
        r"Software\Wine\Fonts\Replacements": [f'"Tahoma"="{look.font}"'],
    }
    if look.dark:
        keys[r"Software\Microsoft\Windows\CurrentVersion\ThemeManager"] = ['"ThemeActive"="0"']
        keys[r"Control Panel\Colors"] = [
            f'"{part}"="{rgb}"' for rgb, parts in NIGHT.items() for part in parts.split()
        ]
    sections = ("\n".join([f"[HKEY_CURRENT_USER\\{key}]", *keys[key], ""]) for key in keys)
    return "\n".join(["REGEDIT4", *sections])


def read_sign(rtf):
    head, _, body = rtf.replace("\n", "").partition(r"\pard")
    inks = ["0 0 0", *map(" ".join, re.findall(r"red(\d+)\\green(\d+)\\blue(\d+)", head))]
    body = body.removesuffix("\\par}\0")
    words = CONTROL.findall(body)
    text = re.sub(r"\\'(..)", lambda m: bytes.fromhex(m[1]).decode("cp1252"), CONTROL.sub("", body))
    size = "+".join(f"{int(n) / 2:g}" for word, n in words if word == "fs")
    ink = "+".join(inks[int(n)] for word, n in words if word == "cf")
    # Any other formatting, or a second paragraph, lengthens the record: it then matches no row.
    others = [word for word, _ in words if word not in ("sl", "slmult", "lang", "f", "fs", "cf")]
    others += [face for face in re.findall(r"\\f\d+\S* ([^;]*);", head) if face not in BLANK]
    return text, size, ink, *others


def stop_wine(desk):
    for option in ("-k", "-w"):
        desk.call("env", f"WINEPREFIX={desk.home}/prefix", "wineserver", option)


class DoorSigns(Task):
    title, size = "Wordpad", (900, 600)
    demos = table(
        COLUMNS,
        "Chambre 114|Mme Hélène Carré, à jeun|20|Navy",
        "Box 1|Désinfection en cours|24|Red",
    )
    rows = table(
        COLUMNS,
        "Chambre 141|M. François Lemaître, visites après 14 h|18|Green",
        "Salon des familles|Fermé jusqu'au 3 août|22|Red",
        "Chambre 104|Mme Anaïs Noël (précautions contact)|24|Purple",
    )
    impossible = table(COLUMNS, "Chambre 144|M. Jérôme Aubry|20|Navy")[0]

    def open(self, desk, replay):
        self.folder = desk.home / "Affiches"
        self.folder.mkdir()
        # The dialog sorts the files, so only other ones can move them.
        for room in ROOMS + LATER_ROOMS * replay:
            (self.folder / f"{room}.rtf").write_text(BLANK)
        self.before = self.read_files()
        desk.env["WINEPREFIX"] = str(desk.home / "prefix")
        desk.env["WINEDEBUG"] = "-all"
        desk.env["WINEDLLOVERRIDES"] = "mshtml=;mscoree=;winemenubuilder.exe="
        (desk.home / "look.reg").write_text(look_settings(desk.look))
        desk.call("sh", "-c", "wine reg import look.reg >/dev/null")
        stop_wine(desk)  # the look is read when Wine starts
        desk.start("env", "-C", str(self.folder), "wine", WORDPAD, "Box 2.rtf")
        desk.window(self.title)

    def demonstrate(self, hand, row):
        hand.click(134, 116, then=3.5)
        hand.click(150, 140 + 17 * ROOMS.index(row["room"]), then=1)
        hand.click(474, 276, then=3)
        hand.key("ctrl+a")
        hand.type(row["text"])
        hand.key("ctrl+a")
        hand.click(257, 90, then=1.2)
        hand.click(270, 110, then=3.5)
        hand.click(399, 227 + 7 * (int(row["size"]) - 14), then=1)
        hand.click(245, 406, then=1.5)
        hand.click(175, 424 + 14 * list(COLOURS).index(row["colour"]), then=1)
        hand.click(483, 199, then=2.5)
        hand.click(157, 116, then=2)

    def read_files(self):
        files = (path for path in self.folder.rglob("*") if path.is_file())
        return {str(f.relative_to(self.folder)): f.read_text("latin-1") for f in files}

    def records(self, desk):
        after = self.read_files()
        changed = [name for name in after if after[name] != self.before.get(name)]
        removed = [("removed", name) for name in self.before if name not in after]
        return [(name, *read_sign(after[name])) for name in changed] + removed

    def expect(self, row):
        return f"{row['room']}.rtf", row["text"], row["size"], COLOURS[row["colour"]]

    def close(self, desk):
        stop_wine(desk)
        shutil.rmtree(desk.home / "prefix/drive_c", ignore_errors=True)  # 700 MB
