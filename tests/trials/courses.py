"""FET (Qt 5): add a course to the timetable of a hospital's training centre.

Hard: a crowded dialog on top of another, teachers with near names picked by a double click, a
drop-down list, a spin box inside a tab, and a button on another tab that saves the file.
"""

import time
from xml.etree import ElementTree

from desk import Hand
from task import Task, table

PACKAGES = ("fet",)

FILE = "formation.fet"
TEACHERS = ["Barré Hélène", "Barret Hélène", "Collin Rémi", "Colin Rémy", "Noël Agnès"]
SUBJECTS = ["Hygiène 1", "Hygiène 2", "Manutention", "Gestes d'urgence", "Pharmacologie"]
CLASSES = ["Aides-soignants", "Infirmiers 1A", "Infirmiers 2A", "Brancardiers"]
COLUMNS = "teacher|subject|class|hours"


def listing(heading, tag, names):
    items = "".join(f"<{tag}><Name>{name}</Name></{tag}>\n" for name in names)
    count = f"<Number_of_{tag}s>{len(names)}</Number_of_{tag}s>" * (tag in ("Day", "Hour"))
    return f"<{heading}_List>{count}\n{items}</{heading}_List>\n"


def read_timetable(desk):
    found = []
    for section in ElementTree.parse(desk.home / FILE).getroot():
        for node in section:
            if node.tag == "Activity":
                tags = ("Teacher", "Subject", "Students", "Duration", "Activity_Tag")
                values = ["+".join(value.text for value in node.findall(tag)) for tag in tags]
                values += ["inactive"] * (node.findtext("Active") != "true")
                values += [node.findtext("Comments"), node.findtext("Number_Of_Students")]
                found.append((*values[:4], *filter(None, values[4:])))
            elif not node.tag.startswith(("Number_of", "ConstraintBasic")):
                found.append((node.tag, node.findtext("Name", "")))
    return found


class Courses(Task):
    title, size = FILE, (560, 400)
    demos = table(
        COLUMNS,
        "Collin Rémi|Manutention|Brancardiers|2",
        "Barré Hélène|Hygiène 1|Infirmiers 1A|3",
    )
    rows = table(
        COLUMNS,
        "Barret Hélène|Hygiène 2|Aides-soignants|4",
        "Noël Agnès|Pharmacologie|Infirmiers 2A|6",
        "Colin Rémy|Gestes d'urgence|Infirmiers 1A|5",
    )
    impossible = table(COLUMNS, "Collin Rémy|Hygiène 1|Brancardiers|2")[0]

    def open(self, desk, replay):
        step = -1 if replay else 1
        (desk.home / FILE).write_text(
            '<?xml version="1.0" encoding="UTF-8"?>\n<fet version="6.8.5"><Mode>Official</Mode>'
            "<Institution_Name>Centre de formation</Institution_Name>\n"
            + listing("Days", "Day", ["Lundi", "Mardi", "Jeudi"])
            + listing("Hours", "Hour", [f"{hour}:00" for hour in range(9, 17)])
            + listing("Subjects", "Subject", SUBJECTS[::step])
            + listing("Teachers", "Teacher", TEACHERS[::step])
            + listing("Students", "Year", CLASSES[::step])
            + "</fet>\n"
        )
        self.before = read_timetable(desk)
        desk.start("fet")
        desk.window("FET")
        time.sleep(2)
        # The window takes no file from the command line.
        Hand(desk).key("ctrl+o")
        desk.window("Choose a file")
        time.sleep(2)
        Hand(desk).type(FILE)
        Hand(desk).key("Return")
        desk.window(self.title)

    def demonstrate(self, hand, row):
        hand.click(292, 218)
        hand.click(294, 346, then=2.5)
        hand.click(84, 512, then=2.5)
        hand.click(50, 57 + 14 * TEACHERS.index(row["teacher"]), times=2)
        hand.click(50, 373 + 14 * CLASSES.index(row["class"]), times=2)
        hand.click(600, 318, then=1.2)
        hand.click(460, 319 + 22 * SUBJECTS.index(row["subject"]))
        hand.click(540, 497, times=3)
        hand.type(row["hours"])
        hand.click(480, 632, then=2.5)
        hand.click(428, 342, then=1.5)
        hand.click(728, 632, then=1.5)
        hand.click(739, 540, then=1.5)
        hand.click(245, 218)
        hand.click(337, 346, then=2)

    def records(self, desk):
        after, lost = read_timetable(desk), []
        for line in self.before:
            if line in after:
                after.remove(line)
            else:
                lost.append(("lost", *line))
        return lost + after
