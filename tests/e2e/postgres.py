#!/usr/bin/python3
"""A private PostgreSQL cluster, in a temporary folder and on a loopback port.

As a program, it runs a command with the cluster's URL in RPAV_TEST_CLUSTER.
"""

import os
import pwd
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PROGRAMS = max(Path("/usr/lib/postgresql").glob("*/bin"))
PATIENCE = 60


class Cluster:
    """`url` is that of an empty database. `stop(crash=True)` gives no time to write anything."""

    def __init__(self, folder, settings):
        self.data = folder / "data"
        self.log = folder / "log"
        self.server = None
        self.owner = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self.owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"postgresql://rpav@127.0.0.1:{self.port}/postgres"
        self.settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            **settings,
        }
        options = ["--username=rpav", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [PROGRAMS / "initdb", *options, self.data],
            check=True,
            stdout=subprocess.DEVNULL,
            cwd="/",
            **self.owner,
        )

    def start(self):
        options = [f"--{name}={value}" for name, value in self.settings.items()]
        with self.log.open("a") as log:
            self.server = subprocess.Popen(
                [PROGRAMS / "postgres", "-D", self.data, *options],
                stdout=log,
                stderr=log,
                cwd="/",
                **self.owner,
            )
        deadline = time.monotonic() + PATIENCE
        ask = [PROGRAMS / "pg_isready", "--quiet", "--dbname", self.url]
        while subprocess.run(ask, check=False).returncode != 0:
            if self.server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"PostgreSQL did not start: {self.log.read_text()}")
            time.sleep(0.05)

    def stop(self, crash=False):
        if self.server:
            self.server.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self.server.wait(PATIENCE)
            self.server = None

    def restart(self, crash=False):
        self.stop(crash)
        self.start()

    def sql(self, query):
        """What it prints: a line for each row, with "|" between the columns."""
        command = [PROGRAMS / "psql", "-XAtq", "--dbname", self.url, "--command", query]
        return subprocess.check_output(command, text=True).strip()


@contextmanager
def open_cluster(**settings):
    """The settings are the server's own, such as max_connections=200."""
    with tempfile.TemporaryDirectory(prefix="rpav-postgres-") as folder:
        cluster = Cluster(Path(folder), settings)
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop(crash=True)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with open_cluster(fsync="off") as private:
        environment = {**os.environ, "RPAV_TEST_CLUSTER": private.url}
        sys.exit(subprocess.run(sys.argv[1:], env=environment, check=False).returncode)
