"""Real VNC and RDP servers on loopback, in front of a test desktop."""

import re
from pathlib import Path

from calls import call

from demo.ports import free_port
from demo.waiting import wait_for

PASSWORD = "Zq7-far"


class FarServer:
    """`command` has PORT for its port."""

    def __init__(self, desktop, command):
        self.port = free_port()
        self.desktop, self.command = desktop, command.replace("PORT", str(self.port)).split()
        self.start()

    def start(self):
        self.process = self.desktop.start(*self.command)
        listening = f":{self.port:04X} 00000000:0000 0A"
        wait_for("the server", lambda: listening in Path("/proc/net/tcp").read_text())

    def restart(self):
        self.process.kill()
        self.process.wait()
        self.start()


def serve_vnc(desktop, options=""):
    desktop.ask("x11vnc", "-storepasswd", PASSWORD, "passwd")
    command = "x11vnc -localhost -noipv6 -rfbport PORT -rfbauth passwd -xkb -forever -noshm"
    server = FarServer(desktop, f"{command} -nonap -wait 10 -defer 10 -nowf -noscr {options}")
    return server, f"vnc://127.0.0.1:{server.port}"


def serve_rdp(desktop):
    desktop.write("sam", desktop.ask("winpr-hash", "-u", "lea", "-p", PASSWORD, "-f", "sam") + "\n")
    command = "freerdp-shadow-cli /bind-address:127.0.0.1 /port:PORT +auth /sec:nla /sam-file:sam"
    server = FarServer(desktop, command)
    return server, f"rdp://lea@127.0.0.1:{server.port}"


def keep_password(robot, address, password=PASSWORD):
    call(robot, "secret", "set", address, typed=password)


def pin(wards, address):
    """Follows the advice that comes with the refusal of a certificate that signs itself."""
    refused = wards.robot.call("see", "--screen", address)
    assert refused.returncode != 0
    return address + "?" + re.search("pin=[0-9a-f]{64}", refused.stderr)[0]


def learn_then_leave(wards, address):
    """The robot learns the form at the desktop, and then has only the address and its password."""
    wards.learn_form(("Martin", "ab12"))
    del wards.robot.environment["DISPLAY"]
    keep_password(wards.robot, address)


def run_through_cuts(wards, screen, *cuts):
    """Makes each cut after a save. No row may be lost or doubled."""
    rows = [[name, f"k{n}7"] for n, name in enumerate(["Fabre", "Dumas", "Leroy", "Petit", "Roux"])]
    with wards.robot.started(*wards.run_command(rows), "--screen", screen) as run:
        for turn, cut in enumerate(cuts):
            wait_for("a save", lambda turn=turn: wards.file.read_text().count("\n") > 2 * turn)
            cut()
        wait_for("the run to end", lambda: run.poll() is not None)
    statuses = list(wards.robot.statuses().values())
    assert wards.saved() == rows
    assert set(statuses) <= {"done", "uncertain"}
    assert statuses[-1] == "done"
