"""Teaches and runs tasks on the window of wards.py."""

import json
from pathlib import Path

from demo.hand import Hand
from demo.robot import Robot, interrupt
from demo.sheet import write_sheet
from demo.window import wait_for_window

FORM_COLUMNS = ["name", "code"]


class Wards:
    def __init__(self, desktop, mode):
        self.desktop, self.mode = desktop, mode
        self.robot = Robot.on(desktop)
        self.file = desktop.home / "saved.jsonl"
        self.window = None
        self.screen = "x11"
        self.columns = FORM_COLUMNS
        desktop.write(".config/gtk-3.0/settings.ini", "[Settings]\ngtk-font-name=DejaVu Sans 10\n")

    def restart(self, mode=None):
        self.mode = mode or self.mode
        if self.window:
            self.window.process.kill()
            self.window.process.wait()
        self.file.write_text("")
        script = Path(__file__).with_name("wards.py")
        process = self.desktop.start("python3", str(script), self.mode, str(self.file))
        self.window = wait_for_window(self.desktop, process, "Wards")
        self.hand = Hand(self.window)

    def point(self, x, y, *then):
        self.desktop.ask("xdotool", "mousemove", "--window", self.window.id, str(x), str(y), *then)
        self.window.wait_until_idle()

    def locate(self, x, y):
        """Where that point of the window is on the desktop. The pointer is left there."""
        self.point(x, y)
        return [
            int(part[2:]) for part in self.desktop.ask("xdotool", "getmouselocation").split()[:2]
        ]

    def saved(self):
        self.window.wait_until_idle()
        return [json.loads(line) for line in self.file.read_text().splitlines()]

    def learn(self, columns, show, *examples):
        """The rows that `build` is given are what the window saved."""
        rows = []
        for example in examples:
            self.restart()
            with self.robot.recording("task", "--screen", self.screen) as recorder:
                show(*example)
                [record] = self.saved()
                assert interrupt(recorder) == 0
            rows.append(dict(zip(columns, record, strict=True)))
        self.columns = columns
        built = self.robot.call("build", "task", "--data", self.sheet(rows))
        assert built.returncode == 0, built.stderr
        self.restart()
        return built.stdout

    def learn_form(self, *examples):
        return self.learn(FORM_COLUMNS, self.fill_form, *examples)

    def sheet(self, rows):
        return write_sheet(self.desktop.folder / "rows.csv", rows)

    def fill_form(self, name, code):
        self.hand.click(220, 77)
        self.hand.type(name)
        self.hand.click(220, 127)
        self.hand.type(code)
        self.hand.click(185, 197)

    def run_command(self, records):
        rows = [dict(zip(self.columns, record, strict=True)) for record in records]
        return *self.robot.run_command("task", self.sheet(rows)), "--screen", self.screen

    def run(self, *records):
        self.robot.call(*self.run_command(records))
        return list(self.robot.statuses().values())
