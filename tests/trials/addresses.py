"""JXplorer (Java Swing) on a local OpenLDAP: record a change of address in the staff directory.

Hard: near namesakes in a tree, tabs drawn as pictures, old values to type over, and a button
that saves with hardly a sign. It stays light: under a dark theme its labels cannot be read.
"""

import base64
import socket

from desk import Desk, Hand, TrialError, free_port, wait_for
from task import Record, Row, Task, table

PACKAGES = ("jxplorer", "slapd", "default-jre")

BASE = "o=Personnel"
STAFF = [
    "Blanchard Hélène", "Blanc Hélène", "Carré Louis", "Carré Louise", "Fabre Daniel",
    "Favre Daniel", "Favre Danielle", "Meunier Anaïs", "Meunier Anne", "Meunier Anne-Laure",
    "Renaud Michel", "Renault Michel", "Renault Michèle",
]  # fmt: skip
# The tree sorts itself, so only newcomers can shift its lines.
NEWCOMERS = ["Aubert Léa", "Carrez Louis", "Meunier Annie"]
COLUMNS = "person|street|postcode"
ATTRIBUTES = ("street", "postalCode")

SERVER = f"""
include /etc/ldap/schema/core.schema
include /etc/ldap/schema/cosine.schema
include /etc/ldap/schema/inetorgperson.schema
modulepath /usr/lib/ldap
moduleload back_mdb
allow update_anon
access to * by * write
database mdb
suffix "{BASE}"
directory staff
lastmod off
"""
CONNECTION = """default=staff\nnumber_of_templates=1\ntemplate_name0=staff
staff.1=127.0.0.1\nstaff.3={port}\nstaff.5=LDAP v3\nstaff.7.1={base}\nstaff.8.1=Anonymous
"""


def dump(desk: Desk) -> dict[str, set[tuple[str, str]]]:
    """The attributes of each entry in the server's database."""
    entries = {}
    ldif = desk.call("/usr/sbin/slapcat", "-f", "slapd.conf", "-o", "ldif_wrap=no")
    for line in filter(None, ldif.splitlines()):
        name, value = line.split(":", 1)
        value = base64.b64decode(value[1:]).decode() if value.startswith(":") else value[1:]
        if name == "dn":
            entry = entries[value] = set()
        else:
            entry.add((name, value))
    if not entries:
        raise TrialError(f"the directory could not be read: see {desk.log.name}")
    return entries


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Addresses(Task):
    title, size = "JXplorer", (1000, 740)
    demos = table(COLUMNS, "Fabre Daniel|8 rue des Prés|14000", "Meunier Anaïs|52 quai Est|76600")
    rows = table(
        COLUMNS,
        "Renault Michèle|3 bis allée du Château|61200",
        "Carré Louis|117 avenue de l'Orée|50100",
        "Meunier Anne|21 place Saint-François|02400",
    )
    impossible = table(COLUMNS, "Fabre Danielle|6 impasse Verte|27140")[0]

    def open(self, desk: Desk, replay: bool) -> None:
        port = self.serve(desk, STAFF + NEWCOMERS * replay)
        look, settings = desk.look, desk.home / ".jxplorer"
        settings.mkdir()
        (settings / "connections.txt").write_text(CONNECTION.format(port=port, base=BASE))
        options = f"-Duser.home='{desk.home}' -Dawt.useSystemAAFontSettings=on"
        for use, weight in (("control", "BOLD"), ("system", "PLAIN"), ("user", "PLAIN")):
            # On X11, Java scales only by whole numbers: the fonts alone can follow.
            font = f"{look.font}-{weight}-{round(12 * look.scale)}"
            options += f" -Dswing.plaf.metal.{use}Font='{font}'"
        desk.start("jxplorer", env={**desk.env, "JAVA_TOOL_OPTIONS": options})
        window = desk.window(self.title)
        connect = ["mousemove", "--window", window, "18", str(round(20 + 20 * look.scale))]

        def asking_after(*gesture: str) -> bool:  # input is lost until a window is ready
            desk.call("xdotool", *gesture, "sleep", "2")
            return "Connection" in desk.call("wmctrl", "-l")

        wait_for(lambda: asking_after(*connect, "click", "1"), "the connection dialog")
        wait_for(lambda: not asking_after("key", "Return"), "the connection")
        desk.window("JXplorer - staff")

    def serve(self, desk: Desk, people: list[str]) -> int:
        (desk.home / "staff").mkdir()
        (desk.home / "slapd.conf").write_text(SERVER)
        ldif = f"dn: {BASE}\nobjectClass: organization\no: Personnel\n\n"
        for number, person in enumerate(people, 10):
            surname, given = person.split()
            ldif += f"dn: cn={person},{BASE}\nobjectClass: inetOrgPerson\n"
            ldif += f"cn: {person}\nsn: {surname}\ngivenName: {given}\n"
            ldif += f"street: {number} rue du Moulin\npostalCode: 141{number}\n\n"
        desk.call("/usr/sbin/slapadd", "-f", "slapd.conf", stdin=ldif)
        self.before, port = dump(desk), free_port()
        address = f"ldap://127.0.0.1:{port}"
        desk.start("/usr/sbin/slapd", "-d", "0", "-f", "slapd.conf", "-h", address)
        wait_for(lambda: listening(port), "the directory server")
        return port

    def demonstrate(self, hand: Hand, row: Row) -> None:
        hand.click(200, 223 + 16 * STAFF.index(row["person"]), then=2.5)
        hand.click(655, 272, then=2.5)
        for column, y in (("street", 374), ("postcode", 507)):
            hand.click(830, y)
            hand.key("ctrl+a")
            hand.type(row[column])
        hand.click(680, 700, then=2.5)
        hand.click(555, 272, then=2)

    def records(self, desk: Desk) -> list[Record]:
        after = dump(desk)
        changes = [("added or removed", dn) for dn in after.keys() ^ self.before.keys()]
        for dn in after.keys() & self.before.keys():
            if differing := sorted(after[dn] ^ self.before[dn]):
                asked = [" / ".join(v for n, v in after[dn] if n == name) for name in ATTRIBUTES]
                others = [f"{name}={value}" for name, value in differing if name not in ATTRIBUTES]
                person = dn.removeprefix("cn=").removesuffix(f",{BASE}")
                changes.append((person, *asked, *others))
        return changes
