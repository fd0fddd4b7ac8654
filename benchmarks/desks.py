"""What the worst desks cost a server and its other users: python -m benchmarks.desks [DESKS]"""

import re
import sys
import tempfile
import time
from pathlib import Path

from tests.support.moderating import DeskClient
from tests.support.serving import Server, rows
from tests.tables.desk.test_limits import ENDLESS, an_honest_turn, asking


def memory(server: Server, kind: str) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(rf"{kind}:\s+(\d+)", status)[0]) // 1024


def main(desks: int) -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), bot_delay=1) as server:
        server.http.timeout = 600
        before, began = memory(server, "VmRSS"), time.perf_counter()
        desk = DeskClient(server, **ENDLESS)
        took, grown = time.perf_counter() - began, memory(server, "VmRSS") - before
        began = time.perf_counter()
        desk.desk()
        print(f"One endless desk: full in {took:.1f} s, {grown} MB.", end=" ")
        print(f"Its letters: {time.perf_counter() - began:.2f} s.")

        turns: list[float] = []
        with asking(server, "/api/desks", ENDLESS, desks):
            while not turns or rows(server, "SELECT id FROM tables WHERE bot_due"):
                began = time.perf_counter()
                an_honest_turn(server)
                turns.append(time.perf_counter() - began)
                time.sleep(2)
        print(f"Beside {desks} more, the slowest of {len(turns)} honest turns: {max(turns):.2f} s.")
        print(f"The server's peak: {memory(server, 'VmHWM')} MB.")

        with asking(server, "/api/desks", ENDLESS, 6):
            time.sleep(1)
            began = time.perf_counter()
            server.stop()
        print(f"A stop beside 6 more: {time.perf_counter() - began:.1f} s.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 6)
