"""`standoff serve` in a process of its own, which is quick to start again.

Loading the libraries would take most of the test's time, so each process is forked from one that
has imported them and done nothing else.
"""

import multiprocessing
import os
import re
import signal
import sys

import httpx

from standoff.cli import main
from tests.support.serving import wait_for

FORKING = multiprocessing.get_context("forkserver")
FORKING.set_forkserver_preload(
    [__name__, "standoff.cli.serve", "standoff.server.app", "standoff.server.running"]
)


def _serve(flags, output):
    with output.open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = ["standoff", "serve", "--host", "127.0.0.1", "--port", "0", *flags]
    main()


class ServerProcess:
    def __init__(self, folder, flags):
        self.flags, self.output = flags, folder / "output.txt"
        self.process = self.http = None

    def start(self):
        self.output.write_text("")
        self.process = FORKING.Process(target=_serve, args=(self.flags, self.output))
        self.process.start()
        wait_for(lambda: "Ctrl+C" in self.output.read_text() or not self.process.is_alive(), 120)
        assert self.process.is_alive(), self.output.read_text()
        self.url = re.search(r"http://\S+:\d+", self.output.read_text())[0]
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)

    def kill(self):
        self.process.kill()
        self.process.join()

    def check_exit(self):
        said = self.output.read_text()
        assert self.process.exitcode == -signal.SIGKILL, f"the server ended by itself: {said}"
        assert "Traceback" not in said and "ERROR" not in said, said
        self.http.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process is not None:
            self.kill()
