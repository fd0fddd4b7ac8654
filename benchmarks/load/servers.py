"""The servers under load, each in a process of its own, and what they use. Linux only."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Running:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout is not None
        self.pid = process.pid
        found = filter(None, (re.search(r"127\.0\.0\.1:\d+", line) for line in process.stdout))
        if (first := next(found, None)) is None:
            sys.exit("A server stopped before it was ready.")
        self.address = first[0]

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


@contextmanager
def _started(*arguments: str) -> Iterator[Running]:
    # Not in the usual temporary folder, which may be in memory and so never wait for a disk.
    with tempfile.TemporaryDirectory(prefix="load-", dir=".") as folder:
        command = [sys.executable, "-m", *(a.format(file=f"{folder}/load.db") for a in arguments)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield Running(process)
            finally:
                process.kill()


@contextmanager
def standoff(db: str | None) -> Iterator[Running]:
    flags = "--host", "127.0.0.1", "--port", "0", "--limit", "off", "--db", db or "{file}"
    with _started("standoff", "serve", *flags) as server:
        yield server


@contextmanager
def baseline() -> Iterator[Running]:
    with _started("benchmarks.load.baseline", "{file}") as server:
        yield server
