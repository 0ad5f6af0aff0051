"""Claims a second, beside a bare SKIP LOCKED queue in the same PostgreSQL. See docs/queue.md.

It makes and drops a database of its own, on the server that PGHOST and its kin name.
"""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

BUILD = Path(__file__).parent.parent / "build"
DATABASE = "rpav_bench"
URL = f"postgresql:///{DATABASE}"

BARE_QUEUE = """
CREATE TABLE bare AS SELECT id, 'ready' AS state FROM generate_series(1, {rows}) id;
ALTER TABLE bare ADD PRIMARY KEY (id);
CREATE INDEX ON bare (id) WHERE state = 'ready';
ANALYZE bare"""
BARE_ROW = r"""
UPDATE bare SET state = 'leased' WHERE id = (SELECT id FROM bare WHERE state = 'ready'
  ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id \gset
UPDATE bare SET state = 'done' WHERE id = :id;
"""


def ask(sql: str) -> str:
    return subprocess.check_output(["psql", "-XAtq", URL, "--command", sql], text=True)


def drain_bare_queue(rows: int, workers: int) -> float:
    ask(BARE_QUEUE.format(rows=rows))
    options = f"--client={workers}", f"--transactions={rows // workers}", "--protocol=prepared"
    command = ["pgbench", "--no-vacuum", "--file=-", *options, URL]
    report = subprocess.check_output(command, input=BARE_ROW, text=True)
    return float(re.findall(r"^tps = ([\d.]+)", report, re.MULTILINE)[0])


def measure(rows: int, workers: int) -> str:
    subprocess.run(["createdb", "--encoding=UTF8", "--template=template0", DATABASE], check=True)
    try:
        with tempfile.TemporaryDirectory() as folder:
            environment = {**os.environ, "RPAV_HOME": folder, "RPAV_DATABASE": URL}
            command = [str(BUILD / "bench/queue"), str(rows), str(workers)]
            lines = subprocess.check_output(command, env=environment, text=True).split()
        size = int(ask("SELECT pg_database_size(current_database())"))
        bare = drain_bare_queue(rows, workers)
    finally:
        subprocess.run(["dropdb", "--force", DATABASE], check=True)
    queueing, *tenths = (int(line) / 1000 for line in lines)
    ours = rows / sum(tenths)
    by_tenth = " ".join(f"{rows / len(tenths) / seconds:.0f}" for seconds in tenths)
    return (
        f"{rows} rows: {ours:.0f} claims/s, {ours / bare:.2f} of a bare queue's {bare:.0f};"
        f" by tenth {by_tenth}; queued in {queueing:.0f} s; {size / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--workers", type=int, default=100)
    given = parser.parse_args()
    subprocess.run(["ninja", "--quiet", "-C", BUILD, "bench/queue"], check=True)
    for count in given.rows:
        print(measure(count, given.workers), flush=True)
