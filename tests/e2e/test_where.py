"""`rpav where` on a real application: live, and from pictures."""

import json

from PIL import Image

from demo.office import open_office
from demo.replay import taught_robot
from demo.tasks import TASKS
from demo.variation import VARIATIONS

NOT_FOUND = 3


def test_where(lesson_of, folder):
    task = TASKS["receipts"]
    lesson = lesson_of(task)
    with open_office(task, folder, VARIATIONS["moved"]) as office:
        robot = taught_robot(office, lesson)
        live = robot.call("where", task.name, "--json")
    nodes = json.loads(robot.call("show", task.name, "--json").stdout)["nodes"]
    assert len(nodes) > 1
    assert (live.returncode, json.loads(live.stdout)["screen"]) == (0, nodes[0]["id"])

    # The form, at another scale and through JPEG.
    assert robot.call("picture", nodes[1]["pictures"][0], folder / "form.png").returncode == 0
    with Image.open(folder / "form.png") as form:
        larger = form.convert("RGB").resize((form.width * 3 // 2, form.height * 3 // 2))
    larger.save(folder / "form.jpg", quality=40)
    seen = robot.call("where", task.name, folder / "form.jpg", "--json")
    assert (seen.returncode, json.loads(seen.stdout)["screen"]) == (0, nodes[1]["id"])

    Image.new("RGB", (800, 600), "navy").save(folder / "blank.png")
    blank = robot.call("where", task.name, folder / "blank.png")
    assert blank.returncode == NOT_FOUND
    assert "none of" in blank.stdout

    (folder / "empty.png").touch()
    refused = robot.call("where", task.name, folder / "empty.png")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "empty" in refused.stderr
