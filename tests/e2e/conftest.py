"""Folders under build/e2e, and tasks that are taught once for the whole test run."""

import re
import shutil

import pytest
from wards_desk import Wards

from demo.desktop import open_desktop
from demo.lesson import demonstrate, learn
from demo.robot import BUILD, Robot
from demo.waiting import DesktopError

OUTPUT = BUILD / "e2e"


@pytest.fixture(scope="session")
def output():
    shutil.rmtree(OUTPUT, ignore_errors=True)
    OUTPUT.mkdir(parents=True)
    return OUTPUT


@pytest.fixture
def folder(output, request):
    """A path that does not exist yet, named after the test. What is put there stays."""
    path = output / re.sub(r"[^\w-]+", "-", request.node.name).strip("-")
    print(f"Logs and screenshots: {path}")
    return path


@pytest.fixture
def robot(folder):
    """With no display, and no workflow."""
    folder.mkdir()
    return Robot(folder, {"PATH": "/usr/bin:/bin"})


@pytest.fixture
def wards(folder, request):
    """On a desktop of its own, with nothing learned. A test's parameter is the window's mode."""
    with open_desktop(folder) as desktop:
        yield Wards(desktop, getattr(request, "param", "form"))


@pytest.fixture(scope="session")
def form_lesson(output):
    """The data folder where the form of wards.py was taught, as "task"."""
    with open_desktop(output / "lesson-form") as desktop:
        wards = Wards(desktop, "form")
        wards.learn_form(("Martin", "ab12"), ("Roux", "cd34"))
    return wards.robot.data


@pytest.fixture(scope="module")
def module_wards(output, request):
    with open_desktop(output / request.path.stem) as desktop:
        yield Wards(desktop, "form")


@pytest.fixture
def taught_wards(form_lesson, module_wards, folder):
    """An empty form, and a robot with its own copy of that lesson. A module shares one desktop."""
    shutil.copytree(form_lesson, folder / "data")
    module_wards.robot = Robot(folder, module_wards.desktop.environment)
    module_wards.restart("form")
    return module_wards


@pytest.fixture(scope="session")
def lesson_of(output):
    """Gives the folder where a task was taught. A lesson that failed is not given again."""
    failures = {}

    def lesson(task):
        path = output / f"lesson-{task.name}"
        if task.name not in failures:
            failures[task.name] = "the lesson was cut short"
            try:
                demonstrate(task, path)
                learn(task, path)
                failures[task.name] = None
            except DesktopError as error:
                failures[task.name] = error
        if failures[task.name]:
            pytest.fail(f"{failures[task.name]} See {path}.", pytrace=False)
        return path

    return lesson
