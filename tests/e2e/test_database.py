"""The real program on PostgreSQL, set up as docs/database.md says."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import calls
import pytest
from postgres import PROGRAMS, open_cluster
from serving import pressing, serving
from wards_desk import Wards

from demo.desktop import open_desktop
from demo.robot import Robot

PASSWORD = "Zq7-not-to-be-shown"


@pytest.fixture
def cluster():
    with open_cluster() as private:
        yield private


def call(robot, *arguments, exits=0):
    said = calls.call(robot, *arguments, exits=exits)
    assert PASSWORD not in said
    return said


def machine(folder, environment=None):
    folder.mkdir(parents=True, exist_ok=True)
    return Robot(folder, environment or {})


def guard(cluster):
    """The URL of a database whose owner has no other right, and needs TLS and a password."""
    key, certificate = cluster.data / "server.key", cluster.data / "server.crt"
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=127.0.0.1"
    command = [*request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True, cwd="/", **cluster.owner)
    cluster.sql(f"CREATE USER clerk PASSWORD '{PASSWORD}'")
    cluster.sql("CREATE DATABASE billing OWNER clerk")
    rules = "host all rpav 127.0.0.1/32 trust\nhostssl billing clerk 127.0.0.1/32 scram-sha-256\n"
    (cluster.data / "pg_hba.conf").write_text(rules)
    cluster.settings["ssl"] = "on"
    cluster.restart()
    options = f"sslmode=verify-full&sslrootcert={certificate}"
    return f"postgresql://clerk:{PASSWORD}@127.0.0.1:{cluster.port}/billing?{options}"


def test_server_outlives_its_database_and_a_dump_restores(cluster, folder):
    url = guard(cluster)
    robot = machine(folder)
    refusal = call(robot, "--database", url.replace(PASSWORD, f"{PASSWORD}2"), "list", exits=1)
    assert "password authentication failed" in refusal
    assert "takes a URL" in call(robot, "list", "--database", exits=2)
    with serving(robot, f"--database={url}") as client:
        assert PASSWORD not in Path(f"/proc/{client.process.pid}/cmdline").read_text()
        client.save("task", pressing("F5"))
        cluster.stop(crash=True)
        assert PASSWORD not in client.ask("GET", "/workflows", status=503)["error"]
        cluster.start()
        client.save("task", pressing("F6"), after=1)
    assert not (robot.data / "rpav.db").exists()
    assert "billing is whole" in call(robot, "doctor")
    assert "pg_dump" in call(robot, "backup", folder / "backup", exits=1)
    assert "pg_restore" in call(robot, "restore", folder / "backup", exits=1)

    dump = folder / "dump"
    subprocess.run([PROGRAMS / "pg_dump", "-Fc", "-f", dump, url], check=True)
    subprocess.run([PROGRAMS / "pg_restore", "-d", cluster.url, dump], check=True)
    assert '"version": 2' in call(robot, "list", "--json", "--database", cluster.url)
    cluster.settings["fsync"] = "off"
    cluster.restart()
    assert "Turn fsync on" in call(robot, "doctor", exits=1)


@pytest.mark.long
def test_a_silent_database_is_given_up(cluster, folder):
    with serving(machine(folder, {"RPAV_DATABASE": cluster.url})) as client:
        client.ask("GET", "/workflows")
        found = cluster.sql("SELECT pid FROM pg_stat_activity WHERE application_name = 'rpav'")
        servers = [int(pid) for pid in found.split()]
        try:
            for pid in servers:
                os.kill(pid, signal.SIGSTOP)
            assert "stopped answering" in client.ask("GET", "/workflows", status=503)["error"]
        finally:
            for pid in servers:
                os.kill(pid, signal.SIGCONT)
        client.ask("GET", "/workflows")


@pytest.mark.long
def test_a_moved_folder_is_shared_and_enters_no_row_twice(cluster, folder):
    rows = [["Joly", "41,25"], ["Klein", "48,25"], ["Noel", "55,25"]]
    with open_desktop(folder) as desktop:
        wards = Wards(desktop, "form")
        wards.learn_form(("Martin", "45,10"), ("Roux", "312,75"))
        first = wards.robot
        assert wards.run(*rows[:2]) == ["done", "done"]
        steps, log = call(first, "show", "task"), call(first, "audit")
        call(first, "migrate", cluster.url)
        assert call(first, "audit").startswith(log)
        assert call(first, "show", "task") == steps

        environment = desktop.environment | {"RPAV_DATABASE": cluster.url}
        second = wards.robot = machine(folder / "second", environment)
        assert "same key" in call(second, "list", exits=1)
        shutil.copy(first.data / "rpav.key", second.data)
        call(second, *wards.run_command(rows))
        wards.robot = first
        call(first, *wards.run_command(rows))
        assert wards.saved() == rows

        wards.robot = second
        for _ in range(2):
            call(second, "forget", "task", "--demonstration", "last")
        wards.learn_form(("Petit", "7,40"), ("Vidal", "19,05"))
        assert '"demonstrations": 2, "version": 2' in call(first, "list", "--json")
        call(first, "review", "task")
        call(first, "audit", "verify")
        call(first, "doctor")
