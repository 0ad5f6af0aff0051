"""A scripted person at a terminal, who answers a run's questions on the screen."""

import os
import pty
import subprocess
from contextlib import contextmanager

from demo.robot import HUNG_SECONDS, PROGRAM
from demo.sheet import write_sheet

OVERLAY_COLOUR = (0xFF, 0x7A, 0x00)
NO_KEY = "ctrl+shift+F11"


def count_overlay_pixels(picture):
    colours = picture.convert("RGB").getcolors(picture.width * picture.height)
    return sum(count for count, colour in colours if colour == OVERLAY_COLOUR)


class Coach:
    def __init__(self, desktop, robot, process):
        self._desktop, self._robot, self._process = desktop, robot, process

    def questions(self):
        """The words of each step, once it is proposed."""
        for line in self._process.stdout:
            with self._robot.log.open("a", encoding="utf-8") as log:
                log.write(line)
            if line.endswith("?\n"):
                yield line.rsplit("rpav: ", 1)[-1][:-2]

    def nod(self):
        self._desktop.ask("xdotool", "key", "--delay", "60", "Control_L", "Control_L")

    def refuse(self):
        self._desktop.ask("xdotool", "key", NO_KEY)

    def accept_all(self):
        asked = []
        for question in self.questions():
            asked.append(question)
            self.nod()
        return asked

    def exit_code(self):
        return self._process.wait(HUNG_SECONDS)


@contextmanager
def coached_run(desktop, robot, name, rows):
    sheet = write_sheet(desktop.folder / "rows.csv", rows)
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(
        ["timeout", str(2 * HUNG_SECONDS), PROGRAM, "run", name, "--data", sheet]
        + ["--report", robot.report],
        env=robot.environment,
        stdin=terminal,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            os.write(keyboard, b"\n")
            yield Coach(desktop, robot, process)
        finally:
            process.terminate()
            os.close(keyboard)
            os.close(terminal)
