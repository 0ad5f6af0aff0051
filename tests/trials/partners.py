"""FileZilla's site manager (wxWidgets): update the account used to send files to a partner.

The partner is one of several look-alikes in a tree, the fields lie on two tabs of a modal dialog
and already hold values, and a column chooses the radio button.
"""

from xml.etree import ElementTree

from task import Task, table

PACKAGES = ("filezilla",)

SITES = ["CPAM 59", "CPAM 69", "CPAM 95", "Clinique Saint-André", "Clinique Sainte-Anne",
         "Imagerie Nord", "Imagerie Nord (test)", "Labo Belleville", "Labo Bellevue",
         "Trésorerie"]  # fmt: skip
LATER_SITES = ["ARS Bretagne", "CPAM 56", "Imagerie Sud"]
ENTERED = ("Name", "User", "Comments", "PasvMode")
COLUMNS = "site|user|comment|mode"
SETTINGS = {"Greeting version": "99.0.0", "Update Check": "0"}  # no welcome, no network


def site_fields(number, name):
    return {
        "Host": f"depot{number}.invalid",
        "Port": "21",
        "Protocol": "0",
        "Type": "0",
        "User": f"chu{310 + number}",
        "Logontype": "2",
        "PasvMode": "MODE_PASSIVE" if name == "CPAM 69" else "MODE_DEFAULT",
        "EncodingType": "Auto",
        "BypassProxy": "0",
        "Name": name,
        "SyncBrowsing": "0",
        "DirectoryComparison": "0",
    }


def read_sites(desk):
    root = ElementTree.parse(desk.home / ".config/filezilla/sitemanager.xml").getroot()
    entries = [e for e in root.iter() if e.tag in ("Server", "Folder", "Bookmark")]
    return [{field.tag: field.text or "" for field in entry} for entry in entries]


class Partners(Task):
    title, size = "FileZilla", (1100, 680)
    demos = table(
        COLUMNS,
        "Labo Bellevue|chu-bio-04|Demandé par Hélène Morvan|Passive",
        "CPAM 69|b2lyon771|Courrier du 12 mars|Default",
        "Clinique Saint-André|transferts|Voir Loïc Guérin, poste 4412|Active",
    )
    rows = table(
        COLUMNS,
        "CPAM 95|b2cergy038|Accord de Françoise N'Diaye|Active",
        "Imagerie Nord|pacs_depot2|Pare-feu changé en août|Passive",
        "Labo Belleville|chu-bio-17|Ticket 20558 (Jérôme Lemaître)|Active",
    )
    impossible = table(COLUMNS, "CPAM 96|b2inconnu|Demandé par Maël Roux|Passive")[0]

    def open(self, desk, replay):
        folder = desk.home / ".config/filezilla"
        folder.mkdir()
        root = ElementTree.Element("FileZilla3")
        settings = ElementTree.SubElement(root, "Settings")
        for name, value in SETTINGS.items():
            ElementTree.SubElement(settings, "Setting", name=name).text = value
        ElementTree.ElementTree(root).write(folder / "filezilla.xml", "UTF-8")

        root = ElementTree.Element("FileZilla3")
        servers = ElementTree.SubElement(root, "Servers")
        # The tree sorts itself, so only other lines can move the entries.
        for number, name in enumerate(SITES + LATER_SITES * replay):
            server = ElementTree.SubElement(servers, "Server")
            for tag, text in site_fields(number, name).items():
                ElementTree.SubElement(server, tag).text = text
        ElementTree.ElementTree(root).write(folder / "sitemanager.xml", "UTF-8")
        self.before = read_sites(desk)
        desk.start("filezilla")
        desk.window(self.title)

    def demonstrate(self, hand, row):
        hand.click(123, 143, then=3)
        hand.click(245, 237 + 22 * SITES.index(row["site"]), then=1)
        hand.click(950, 398)
        hand.key("ctrl+a")
        hand.type(row["user"])
        hand.click(900, 595)
        hand.type(row["comment"])
        hand.click(895, 200, then=1)
        hand.click({"Default": 676, "Active": 752, "Passive": 823}[row["mode"]], 257)
        hand.click(1019, 678, then=2)

    def records(self, desk):
        after, changes = read_sites(desk), []
        before = {site["Name"]: site for site in self.before}
        for site in after:
            old = before.pop(site.get("Name"), {})
            if not old or site != old:
                # Any other field that changed lengthens the record, so that it matches no row.
                others = {t for t in site | old if site.get(t) != old.get(t)} - set(ENTERED)
                changes.append((*(site.get(tag, "") for tag in ENTERED), *sorted(others)))
        return changes + [("removed", name) for name in before]

    def expect(self, row):
        return row["site"], row["user"], row["comment"], f"MODE_{row['mode'].upper()}"
