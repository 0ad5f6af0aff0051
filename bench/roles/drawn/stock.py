"""Words, values, icons and fonts for invented screens."""

import gettext
import re
from collections.abc import Callable
from pathlib import Path
from random import choice, randint, random

CATALOGUES = ("gtk30", "gtk30-properties", "gnumeric-*", "geany", "homebank")
MENUS = (
    [
        "File",
        "Edit",
        "View",
        "Insert",
        "Format",
        "Tools",
        "Window",
        "Help",
        "Options",
        "Go",
        "Search",
    ],
    [
        "Fichier",
        "Édition",
        "Affichage",
        "Insertion",
        "Format",
        "Outils",
        "Fenêtre",
        "Aide",
        "Patients",
    ],
)
ANSWERS = [
    "OK",
    "Cancel",
    "Close",
    "Apply",
    "Help",
    "Save",
    "Reset",
    "Valider",
    "Annuler",
    "Fermer",
    "Oui",
    "Non",
    "Browse...",
]
FONTS = (
    *["DejaVu Sans"] * 4,
    *["Liberation Sans"] * 2,
    *("DejaVu Sans Condensed", "Nimbus Sans", "Carlito", "Cantarell", "Open Sans", "Roboto"),
)


def _messages() -> list[str]:
    found = set()
    for name in CATALOGUES:
        for path in Path("/usr/share/locale/fr/LC_MESSAGES").glob(f"{name}.mo"):
            with path.open("rb") as file:
                pairs = vars(gettext.GNUTranslations(file))["_catalog"].items()
            found |= {str(text).replace("_", "").strip(": ") for pair in pairs for text in pair}
    return sorted(text for text in found if re.fullmatch(r"[A-ZÉ][\w ,.'’()/-]+", text))


def _icons(*patterns: str) -> list[str]:
    return sorted(str(path) for each in patterns for path in Path("/usr/share/icons").glob(each))


MESSAGES = _messages()
WORDS = [text for text in MESSAGES if len(text) <= 11]
NAMES = [text for text in MESSAGES if len(text) <= 22]
PHRASES = [text for text in MESSAGES if 10 <= len(text) <= 48]
SENTENCES = [text for text in MESSAGES if len(text) > 40]
ARROWS = _icons(
    "Adwaita/scalable/*/pan-down-symbolic.svg", "oxygen/base/16x16/actions/arrow-down.png"
)
ICON_SETS = (
    _icons("Adwaita/scalable/actions/*.svg", "Adwaita/scalable/ui/*.svg"),
    _icons("Adwaita/24x24/*/*[!c].png", "Adwaita/48x48/*/*[!c].png"),
    _icons("Tango/22x22/*/*.png"),
    _icons("oxygen/base/22x22/actions/*.png"),
    _icons("oxygen/base/32x32/*/*.png"),
    _icons("../icons/silk/16x16/*.png"),
)


def chance(probability: float) -> bool:
    return random() < probability


def name() -> str:
    return choice(WORDS if chance(0.5) else NAMES)


def word() -> str:
    return choice(WORDS)


def words() -> str:
    """From the middle of a sentence."""
    return " ".join(choice(SENTENCES).split()[1 : randint(2, 4)]) or word()


def caption() -> str:
    return choice(PHRASES) if chance(0.6) else name()


def shortcut() -> str:
    return choice(("Ctrl+", "Ctrl+", "Ctrl+Shift+", "Alt+")) + chr(randint(65, 90))


VALUES: tuple[Callable[[], str], ...] = (
    name,
    name,
    word,
    words,
    lambda: choice(("{}@{}.org", "/{}/{}", "{}.{}", "{}({})")).format(word(), word()).lower(),
    lambda: choice(WORDS).lower().replace(" ", "_"),
    lambda: choice(WORDS).upper(),
    lambda: str(randint(0, 12)),
    lambda: str(randint(0, 10 ** randint(2, 9))),
    lambda: f"{randint(0, 2000)}{choice(',.')}{randint(0, 99):02}{choice(('', ' €'))}",
    lambda: f"{randint(1, 28):02}/{randint(1, 12):02}/{randint(1940, 2030)}",
    lambda: f"{randint(1990, 2030)}-{randint(1, 12):02}-{randint(1, 28):02} 1{randint(0, 9)}:30",
    lambda: f"{randint(0, 16**10):x}",
    shortcut,
    lambda: choice(("-", "-", "0", "?", "NULL", "N/A", "yes", "no", "*", "(none)")),
)
