"""The screens, in two halves that share no application.

src/vision/elements and the invented screens are tuned on the first half alone. Do not look at the
pictures or the faults of the second: only at its totals.
"""

from bench.roles import sites
from bench.roles.native import Native
from bench.roles.web import Web
from demo.tasks import receipts

DARK = {"GTK_THEME": "Adwaita:dark"}
LETTER = {"letter.txt": "Madame,\n\nVeuillez trouver ci-joint votre facture.\n"}
BOOK = (
    '<homebank v="1.4" d="050602"><properties title="Clinique" curr="1"/>'
    '<cur key="1" iso="EUR" name="Euro" symb="€" dchar="," gchar=" " frac="2"/>'
    + "".join(
        f'<account key="{n}" pos="{n}" type="1" curr="1" name="{ward}" initial="{137.5 * n}"/>'
        for n, ward in enumerate(sites.WARDS, start=1)
    )
    + "</homebank>"
)
JQUERY = "/usr/share/doc/libjs-jquery-ui-docs/examples"
STAYS = "/?sqlite=&username=&db=stays.db"

TUNING: dict[str, Native | Web] = {
    "geany": Native(
        "GTK",
        ["geany", "letter.txt"],
        [
            [],
            ["Edit"],
            ["Preferences"],
            ["Interface"],
            ["Editor"],
            ["Tools"],
            ["<Escape>", "<ctrl+h>"],
        ],
        files=LETTER,
    ),
    "homebank": Native(
        "GTK",
        ["homebank", "clinic.xhb"],
        [
            [],
            ["Transactions", "Add"],
            ["<Escape>", "Manage", "Accounts"],
            ["<Escape>", "Edit", "Preferences"],
        ],
        DARK,
        {"clinic.xhb": BOOK, ".config/homebank/preferences": "[General]\nShowSplash=false\n"},
    ),
    "gnumeric": Native(
        "GTK",
        ["gnumeric", "--no-splash"],
        [["Format"], ["<Escape>", "<ctrl+1>"], ["Alignment"], ["Font"], ["<Escape>", "<ctrl+h>"]],
        {"GDK_DPI_SCALE": "1.25"},
    ),
    "eqonomize": Native(
        "Qt",
        ["eqonomize", "/usr/share/doc/eqonomize/examples/housekeeping_book.eqz"],
        [[], ["OK"], ["Transactions"], ["New Income"]],
        files={".config/Eqonomize/eqonomize.conf": receipts.SETTINGS},
    ),
    "sqlitebrowser": Native(
        "Qt",
        ["sqlitebrowser", "--sql", "stays.sql", "stays.db"],
        [[], ["Browse Data"], ["Edit Pragmas"], ["Edit", "Preferences"], ["Data Browser"]],
        files={"stays.sql": sites.STAYS_SQL, "stays.db": ""},
    ),
    "featherpad": Native(
        "Qt",
        ["featherpad", "letter.txt"],
        [["<ctrl+f>"], ["File"], ["<Escape>", "<Escape>", "<ctrl+shift+p>"], ["Text"]],
        {"QT_FONT_DPI": "120"},
        LETTER,
    ),
    "django": Web(
        sites.serve_django,
        [
            ["/admin/"],
            ["id_username.value = id_password.value = 'clerk'; document.forms[0].submit()"],
            ["/admin/auth/user/"],
            ["/admin/auth/user/2/change/"],
            ["/admin/auth/user/add/"],
        ],
    ),
    "jquery-ui": Web(
        sites.serve_jquery_ui,
        [
            [f"{JQUERY}/dialog/modal-form.html"],
            ["document.getElementById('create-user').click()"],
            [f"{JQUERY}/tabs/default.html"],
            [f"{JQUERY}/selectmenu/default.html"],
            [f"{JQUERY}/tooltip/forms.html"],
        ],
        scale=1.25,
    ),
}

HELD_OUT: dict[str, Native | Web] = {
    "mousepad": Native(
        "GTK",
        ["mousepad", "letter.txt"],
        [
            ["Search"],
            ["Find and Replace"],
            ["<Escape>", "Edit", "Preferences"],
            ["Editor"],
            ["Window"],
            ["File"],
        ],
        DARK,
        LETTER,
    ),
    "xarchiver": Native(
        "GTK",
        ["xarchiver"],
        [[], ["Archive"], ["<Escape>", "Action", "Preferences"]],
        {"GDK_DPI_SCALE": "1.25"},
    ),
    "osmo": Native("GTK", ["osmo"], [["Tasks"], ["Contacts"], ["Notes"]]),
    "planner": Native(
        "GTK",
        ["planner"],
        [
            ["<ctrl+i>", "<ctrl+i>"],
            ["Project"],
            ["Edit Project Properties"],
            ["<Escape>", "Project", "Manage Calendars"],
            ["<Escape>", "Actions", "Insert Tasks"],
        ],
    ),
    "keepassxc": Native(
        "Qt",
        ["keepassxc"],
        [[], ["Tools"], ["Password Generator"], ["<Escape>", "Tools", "Settings"], ["Auto-Type"]],
    ),
    "qpdfview": Native(
        "Qt",
        ["qpdfview"],
        [["Edit"], ["Settings"], ["Graphics"], ["Interface"], ["Shortcuts"]],
        {"QT_FONT_DPI": "120"},
    ),
    "juffed": Native(
        "Qt",
        ["juffed", "letter.txt"],
        [[], ["Edit"], ["<Escape>", "<Escape>", "Tools", "Settings"]],
        files=LETTER,
    ),
    "kid3": Native(
        "Qt",
        ["kid3-qt"],
        [[], ["Tools"], ["Number Tracks"], ["<Escape>", "Settings", "Configure Kid3"], ["Files"]],
    ),
    "fossil": Web(
        sites.serve_fossil,
        [
            ["/tktnew"],
            ["/rptview?rn=1"],
            ["/setup_timeline"],
            ["/setup_uedit?id=1"],
            ["/setup_ulist"],
            ["/setup_config"],
        ],
        scale=1.25,
    ),
    "adminer": Web(
        sites.serve_adminer,
        [
            [STAYS],
            ["document.querySelector('[name=\"auth[db]\"]').form.submit()"],
            [f"{STAYS}&select=stays"],
            [f"{STAYS}&edit=stays"],
            [f"{STAYS}&create=stays"],
            [f"{STAYS}&dump=stays"],
        ],
    ),
    "postfixadmin": Web(
        sites.serve_postfixadmin,
        [
            [
                "/login.php",
                f"document.forms[0].fUsername.value = '{sites.CLERK}';"
                f"document.forms[0].fPassword.value = '{sites.PASSWORD}';"
                "document.querySelector('[type=submit]').click()",
            ],
            ["/list.php?table=domain"],
            ["/list-virtual.php"],
            ["/edit.php?table=mailbox"],
            ["/edit.php?table=domain"],
        ],
    ),
}

HALVES = {"tuning": TUNING, "held-out": HELD_OUT}
