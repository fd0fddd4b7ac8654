"""The server under load, on loopback: `python -m benchmarks.load`. It takes about a minute.

Each table has four WebSockets that play at random, and the games take turns among the tables. A
move's latency runs from when it is sent until the last socket has its view. The aim is 200 tables
at 400 durable moves a second, with a p99 under 50 ms. Linux only. docs/benchmarks.md has figures.
"""

import argparse
import asyncio
import gc
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx
import msgspec
import uvloop
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from standoff.registry import GAMES
from standoff.server.running import OPEN_FILES, raise_open_file_limit
from tests.support.serving import Server, bearer

NAMES = "Ann", "Bob", "Cy", "Dot"


class Option(msgspec.Struct):
    text: str


class Message(msgspec.Struct):
    type: str
    prompt: int | None = None
    options: list[Option] = []
    result: Any = None
    detail: str = ""


class Table:
    """One move is in flight at a time. When a game ends, making the next is part of the load."""

    def __init__(self, http: httpx.AsyncClient, game: str, seed: int) -> None:
        self._http, self._game, self._rng = http, game, random.Random(seed)
        self.moves = 0
        self.latencies: list[float] = []
        self._sockets: list[ClientConnection] = []
        self._readers: list[asyncio.Task[None]] = []
        self._views: dict[int, Message] = {}
        self._reply: Message | None = None
        self._received = asyncio.Event()
        self._sent_at = 0.0

    async def open(self) -> None:
        made = await self._post("", game=self._game, players=len(NAMES))
        seats = [await self._post(f"/{made['id']}/seats", name=name) for name in NAMES]
        await self._post(f"/{made['id']}/start", made["host_token"])
        url = str(self._http.base_url.copy_with(scheme="ws", path=f"/api/tables/{made['id']}/live"))
        for number, seat in enumerate(seats):
            headers = bearer(seat["token"])
            socket = await connect(url, additional_headers=headers, ping_interval=None, proxy=None)
            self._sockets.append(socket)
            self._readers.append(asyncio.create_task(self._read(number, socket)))
        await self._until(lambda: len(self._views) == len(NAMES))

    async def close(self) -> None:
        self._sent_at = 0
        await asyncio.gather(*(socket.close() for socket in self._sockets), *self._readers)
        self._sockets, self._readers, self._views = [], [], {}

    async def move(self) -> None:
        await self._until(lambda: any(one.prompt or one.result for one in self._views.values()))
        if any(view.result for view in self._views.values()):
            await self.close()
            await self.open()
        seat, view = next((seat, view) for seat, view in self._views.items() if view.prompt)
        move = {"prompt": view.prompt, "move": self._rng.choice(view.options).text}
        self._reply, view.prompt, self._sent_at = None, None, time.perf_counter()
        self.latencies.append(0)
        await self._sockets[seat].send(msgspec.json.encode(move), text=True)
        await self._until(lambda: self._reply)
        assert self._reply is not None
        # A view that was still on its way may have closed the prompt. That counts as no move.
        if self._reply.type == "stored":
            self.moves += 1
        elif "rompt" not in self._reply.detail and "wait" not in self._reply.detail.lower():
            raise RuntimeError(self._reply.detail)

    async def _read(self, seat: int, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                message = msgspec.json.decode(await socket.recv(decode=False), type=Message)
                if message.type != "view":
                    self._reply = message
                else:
                    self._views[seat] = message
                    if self._sent_at:
                        self.latencies[-1] = time.perf_counter() - self._sent_at
                self._received.set()

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._received.clear()
            await self._received.wait()

    async def _post(self, path: str, token: str = "", **body: object) -> Any:
        answer = await self._http.post(f"/api/tables{path}", json=body, headers=bearer(token))
        return answer.raise_for_status().json()


async def play(tables: Sequence[Table], rate: float, seconds: float) -> None:
    """Moves arrive by a Poisson schedule, so that a slow server is not asked for fewer."""
    rng, began = random.Random(1), time.perf_counter()

    async def keep_moving(table: Table) -> None:
        due = began
        while (due := due + rng.expovariate(rate / len(tables))) < began + seconds:
            await asyncio.sleep(due - time.perf_counter())
            await table.move()

    async with asyncio.timeout(seconds + 60):
        await asyncio.gather(*map(keep_moving, tables))


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


async def measure(server: Server, count: int, rate: float, seconds: float) -> None:
    games, pid = list(GAMES), server.process.pid
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as http:
        tables = [Table(http, games[seed % len(games)], seed) for seed in range(count)]
        for first in range(0, count, 10):
            await asyncio.gather(*(table.open() for table in tables[first : first + 10]))
        gc.disable()  # or the client's own pauses would be counted as the server's
        began, cpu = time.perf_counter(), cpu_seconds(pid)
        await play(tables, rate, seconds)
        took, cpu = time.perf_counter() - began, cpu_seconds(pid) - cpu
        await asyncio.sleep(0.2)  # for the last views
        await asyncio.gather(*(table.close() for table in tables))
    moves = sum(table.moves for table in tables)
    latencies = [1000 * one for table in tables for one in table.latencies if one]
    centiles = statistics.quantiles(latencies, n=100)
    print("| Tables | Moves a second | p50, ms | p99, ms | CPU a move, ms | Peak MB |")
    print("|--:|--:|--:|--:|--:|--:|")
    print(
        f"| {count:,} | {moves / took:.0f} | {centiles[49]:.1f} | {centiles[98]:.1f} "
        f"| {1000 * cpu / moves:.2f} | {peak_megabytes(pid):.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--rate", type=float, default=400, help="moves a second, over all tables")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--db", help="a PostgreSQL URL to fill, in place of a new SQLite file")
    asked = parser.parse_args()
    raise_open_file_limit(OPEN_FILES)
    # Not in the usual temporary folder, which may be in memory and so never wait for a disk.
    with (
        tempfile.TemporaryDirectory(prefix="load-", dir=Path.cwd()) as folder,
        Server(Path(folder), db=asked.db, flags=["--limit", "off"]) as server,
    ):
        uvloop.run(measure(server, asked.tables, asked.rate, asked.seconds))


if __name__ == "__main__":
    main()
