"""The real rpav-agent.exe and a Win32 form, under Wine. The robot has no display of its own."""

import json
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

from cable import Cable
from scripted_agent import invite
from serving import serving
from wards_desk import Wards

from demo.hand import Hand
from demo.robot import BUILD
from demo.waiting import wait_for
from demo.window import wait_for_window

AGENT = str(BUILD / "rpav-agent.exe")
SCREEN = "agent://desk"
DRIVER_KEY = r"HKCU\Software\Wine\X11 Driver"


class WindowsWards(Wards):
    def __init__(self, desktop):
        super().__init__(desktop, None)
        self.screen = SCREEN
        self.keys = desktop.home / "keys.txt"
        self.display = self.robot.environment.pop("DISPLAY")
        source = Path(__file__).parent / "win/form.c"
        desktop.ask("x86_64-w64-mingw32-gcc", "-Wall", "-Werror", "-mwindows", str(source))

    def restart(self, mode=None):
        if self.window:
            self.window.process.kill()
            self.window.process.wait()
            self.desktop.ask("xdotool", "windowkill", self.window.id, check=False)
        self.file.write_text("")
        self.keys.write_text("")
        self.window = wait_for_window(self.desktop, self.desktop.start("wine", "a.exe"), "Wards")
        self.hand = Hand(self.window)

    def wine(self, *command):
        return subprocess.run(
            ["wine", *command],
            env=self.desktop.environment,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def run_command(self, records):
        # Wine takes a window that opens under the pointer for a person's move.
        self.desktop.ask("xdotool", "mousemove", "700", "850")
        return super().run_command(records)

    def status(self):
        return json.loads(self.robot.call("agent", "list", "--json").stdout)["status"]

    def start_agent(self):
        self.agent = self.desktop.start("wine", AGENT)
        wait_for("the agent to connect", lambda: self.status() == "ok")


def stop_wine(desktop):
    """That of this desktop's prefix alone."""
    desktop.ask("wineserver", "--kill", check=False)
    desktop.ask("wineserver", "--wait", check=False)


@contextmanager
def open_windows(desktop):
    """Its agent is paired, through `cable`, and has not started."""
    desktop.environment |= {
        "WINEPREFIX": str(Path(desktop.environment["TMPDIR"], "wine")),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder=",
    }
    try:
        # Only so does Wine see `xrandr --setmonitor`, from its next start on.
        desktop.start("wine", "reg", "add", DRIVER_KEY, "/v", "UseXRandR", "/d", "N").wait()
        stop_wine(desktop)
        desktop.start("wineserver", "--foreground", "--persistent")
        # Its services would hold the first program's output open.
        desktop.start("wineboot").wait()
        wards = WindowsWards(desktop)
        with serving(wards.robot) as wards.client:
            address, code = invite(wards.robot, "desk")
            with closing(Cable(address)) as wards.cable:
                paired = wards.wine(AGENT, "--pair", wards.cable.address, code.lower())
                assert paired.returncode == 0, paired.stderr
                yield wards
    finally:
        stop_wine(desktop)
