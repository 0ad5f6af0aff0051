"""A login to KeePassXC is recorded, replayed from the vault, and fails; then all is unsealed."""

import json
import subprocess

from calls import call

from demo.desktop import open_desktop
from demo.hand import Hand
from demo.robot import BUILD, Robot, interrupt
from demo.tasks.portals import SETTINGS
from demo.waiting import wait_for
from demo.window import wait_for_window

PASSWORD = "Tr3s-Secret!é"
NEXT_PASSWORD = "Autre-Mot-2027"
UNSEAL = "tests/store/unseal"


class Safe:
    def __init__(self, desktop):
        self.desktop, self.window = desktop, None
        desktop.write(".config/keepassxc/keepassxc.ini", SETTINGS)

    def lock_with(self, password):
        if self.window:
            self.window.process.kill()
            self.window.process.wait()
        path = self.desktop.home / "Portails.kdbx"
        path.unlink(missing_ok=True)
        command = ["keepassxc-cli", "db-create", "--set-password", "-t", "100", path]
        twice = f"{password}\n{password}\n".encode()
        subprocess.run(command, input=twice, env=self.desktop.environment, check=True)
        process = self.desktop.start("keepassxc", str(path))
        self.window = wait_for_window(self.desktop, process, "Portails")
        self.window.wait_until_idle()

    def is_open(self):
        return "Locked" not in self.desktop.ask("xdotool", "getwindowname", self.window.id)


def texts_in(path):
    """Its bytes, and what its lines spell if they are keystrokes."""
    data = path.read_bytes()
    yield data.decode("utf-8", "replace")
    try:
        lines = [json.loads(line) for line in data.splitlines()]
    except ValueError:
        return
    yield json.dumps(lines, ensure_ascii=False)
    yield "".join(line.get("text", "") if isinstance(line, dict) else str(line) for line in lines)


def files_that_hold(secret, folder):
    halves = secret[:6], secret[6:]
    return sorted(
        path.name
        for path in folder.rglob("*")
        if path.is_file() and any(half in text for text in texts_in(path) for half in halves)
    )


def test_password_is_only_in_the_vault(folder):
    subprocess.run(["ninja", "-C", BUILD, UNSEAL], check=True, capture_output=True)
    kept = folder / "kept"
    (kept / "unsealed").mkdir(parents=True)
    with open_desktop(folder / "desktop") as desktop:
        robot, safe = Robot(kept, desktop.environment), Safe(desktop)
        safe.lock_with(PASSWORD)
        assert not safe.is_open()
        with robot.recording("login") as recorder:
            Hand(safe.window).type(PASSWORD)
            Hand(safe.window).press("Return")
            wait_for("the safe to open", safe.is_open)
            assert interrupt(recorder) == 0
        assert 'from the vault, as "login/password"' in robot.call("build", "login").stdout
        run = ("run", "login", "--unattended", "--verbose", "--again", "--report", robot.report)

        safe.lock_with(PASSWORD)
        assert (robot.call(*run).returncode, safe.is_open()) == (0, True)

        safe.lock_with(NEXT_PASSWORD)
        refused = robot.call(*run, "--results", kept / "results.csv")
        assert (refused.returncode, safe.is_open()) == (3, False)
        assert "step 1: Type {password}" in refused.stderr
        for command in ("show", "--json"), ("export", kept / "login.json"), ("review", "--json"):
            assert robot.call(command[0], "login", command[1]).returncode == 0
        assert robot.call("secret", "list").stdout == "login/password\n"
        subprocess.run([BUILD / UNSEAL, robot.data, kept / "unsealed"], check=True)
        assert [name.split("-")[0] for name in files_that_hold(PASSWORD, kept)] == ["vault"] * 2

        call(robot, "secret", "set", "login/password", typed=f"{NEXT_PASSWORD}\n")
        assert "keeps its own" in robot.call("build", "login").stderr
        safe.lock_with(NEXT_PASSWORD)
        assert (robot.call(*run).returncode, safe.is_open()) == (0, True)

        assert robot.call("secret", "remove", "login/password").returncode == 0
        assert 'no secret "login/password"' in robot.call(*run).stderr
