"""Teaching a task: two demonstrations by the scripted hand, then `rpav build`."""

from pathlib import Path

from demo.office import open_office
from demo.robot import Robot, interrupt
from demo.task import Task
from demo.waiting import DesktopError


def demonstrate(task: Task, folder: Path, visible: bool = False) -> None:
    """Leave one recording for each shown row in `folder`/data."""
    with open_office(task, folder, visible=visible) as office:
        robot = Robot.on(office.desktop)
        for row in task.shown_rows:
            with robot.recording(task.name) as recorder:
                office.enter_by_hand(row)
                if interrupt(recorder) != 0:
                    raise DesktopError(f"rpav record failed: {robot.log.read_text()}")
        saved = office.saved()
        if len(saved) != len(task.shown_rows) or any(row not in saved for row in task.shown_rows):
            raise DesktopError(f"The scripted hand went wrong. The application saved {saved}.")


def learn(task: Task, folder: Path) -> str:
    """Build the workflow from the recordings in `folder`/data; return what `rpav` says of it."""
    built = Robot(folder, {}).call("build", task.name, "--data", task.shown_sheet)
    if built.returncode != 0:
        raise DesktopError(f"rpav build failed: {built.stdout}{built.stderr}")
    return built.stdout
