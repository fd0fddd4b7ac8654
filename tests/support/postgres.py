"""A PostgreSQL server of the tests' own, on loopback, in a folder that is removed afterwards."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path


def programs():
    """Debian keeps the server's programs off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(one).resolve().parent for one in found if one), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self):
        # Not under pytest's folder, which only its owner can enter: PostgreSQL won't run as root.
        self.folder = Path(tempfile.mkdtemp(prefix="standoff-postgres-"))
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port, self.numbers = free_port(), itertools.count()
        self.run("initdb", "-D", "data", "-U", "standoff", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()

    def run(self, program, *arguments):
        command = [programs() / program, *arguments]
        done = subprocess.run(
            command, cwd=self.folder, user=self.user, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def start(self):
        where = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories=''"
        self.run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", where)

    def stop(self):
        """As in a crash, which is also quicker."""
        self.run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def new_database(self, encoding=None):
        name = f"test{next(self.numbers)}"
        where = "-h", "127.0.0.1", "-p", str(self.port), "-U", "standoff"
        how = ("-E", encoding, "--locale=C", "-T", "template0") if encoding else ()
        self.run("createdb", *where, *how, name)
        return f"postgresql://standoff@127.0.0.1:{self.port}/{name}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)
