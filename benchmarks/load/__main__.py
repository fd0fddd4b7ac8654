"""The server under load, on loopback: `python -m benchmarks.load`. It takes about ten minutes.

It prints the tables of docs/load.md. Name some of its parts to run only those.
"""

import argparse
import asyncio
import gc
import random
import statistics
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

import httpx
import uvloop

from benchmarks.load import servers
from benchmarks.load.players import Party, Relay, Room, Table
from benchmarks.load.servers import Running
from standoff.registry import GAMES
from standoff.server.running import OPEN_FILES, allow_open_files

ALL = list(GAMES)
CARDS = [game for game in GAMES if game != "gunfight"]
MIXES = {"The five card games": CARDS, "All six games": ALL}

BUSY_TABLES, ROUNDS, ROUND_SECONDS = 60, 11, 0.8
IN_STOCK = 8
"""The tables that each busy party has ready, which see the shortest game through all rounds."""
RATE, PACED_SECONDS = 400, 30.0

SATURATED = """| Games | Moves a second | Baseline | Ratio | Its range | CPU a move, ms | Baseline |
|---|--:|--:|--:|--:|--:|--:|"""


class Figures(NamedTuple):
    rate: float
    cpu_ms: float
    """The server's, for each move."""
    median_ms: float
    p99_ms: float


@asynccontextmanager
async def opened(parties: Sequence[Party]) -> AsyncIterator[Sequence[Party]]:
    for first in range(0, len(parties), 10):
        await asyncio.gather(*(party.open() for party in parties[first : first + 10]))
    # The clients' own collector would pause for longer than the server ever does.
    gc.collect()
    gc.freeze()
    yield parties
    gc.unfreeze()
    await asyncio.gather(*(party.close() for party in parties))


async def play(
    server: Running, parties: Sequence[Party], seconds: float, rate: float = 0
) -> Figures:
    """With no rate, each table moves as soon as it can. With one, moves come at random moments."""
    rng, began, cpu = random.Random(1), time.perf_counter(), server.cpu_seconds()

    async def keep_moving(party: Party) -> None:
        party.moves, party.delays, due = 0, [], began
        while time.perf_counter() < began + seconds:
            if rate:
                # By a timetable, so that a slow server is not asked for less.
                if (due := due + rng.expovariate(rate / len(parties))) > began + seconds:
                    return
                await asyncio.sleep(due - time.perf_counter())
            await party.move()

    async with asyncio.timeout(seconds + 60):
        await asyncio.gather(*map(keep_moving, parties))
    took, cpu = time.perf_counter() - began, server.cpu_seconds() - cpu
    await asyncio.sleep(0.2)  # for the last views
    moves = sum(party.moves for party in parties)
    delays = [1000 * delay for party in parties for delay in party.delays if delay]
    cuts = statistics.quantiles(delays, n=100)
    return Figures(moves / took, 1000 * cpu / moves, cuts[49], cuts[98])


async def _paced_row(name: str, server: Running, parties: Sequence[Party], rate: int) -> None:
    async with opened(parties):
        # The same 200 play each time, so that their games are at the same stage.
        got = await play(server, parties[:200], PACED_SECONDS, rate)
        print(
            f"| {name} | {len(parties):,} | {got.rate:.0f} | {got.median_ms:.1f} | "
            f"{got.p99_ms:.1f} | {got.cpu_ms:.2f} | {server.peak_megabytes():.0f} |"
        )


class Bench:
    def __init__(self, http: httpx.AsyncClient, db: str | None) -> None:
        self.http, self.db = http, db

    def tables(self, server: Running, games: Sequence[str], count: int) -> list[Table]:
        return [
            Table(server.address, self.http, seed, game=games[seed % len(games)])
            for seed in range(count)
        ]

    def relays(self, server: Running, games: Sequence[str], stock: int) -> list[Relay]:
        tables = self.tables(server, games, BUSY_TABLES * stock)
        # Each keeps to one game, since the games divide the number of parties.
        return [Relay(tables[first::BUSY_TABLES]) for first in range(BUSY_TABLES)]

    async def _saturated_row(self, name: str, games: Sequence[str], stock: int = IN_STOCK) -> None:
        with servers.standoff(self.db) as ours, servers.baseline() as bare:
            rooms = [Room(bare.address, number) for number in range(BUSY_TABLES)]
            async with opened(self.relays(ours, games, stock)) as relays, opened(rooms):
                rounds = []
                for _ in range(ROUNDS):
                    one = await play(ours, relays, ROUND_SECONDS)
                    rounds.append((one, await play(bare, rooms, ROUND_SECONDS)))
        rounds.sort(key=lambda pair: pair[0].rate / pair[1].rate)
        ratios = [one.rate / other.rate for one, other in rounds]
        one, other = rounds[ROUNDS // 2]
        print(
            f"| {name} | {one.rate:,.0f} | {other.rate:,.0f} | {ratios[ROUNDS // 2]:.2f} "
            f"| {ratios[0]:.2f} to {ratios[-1]:.2f} | {one.cpu_ms:.2f} | {other.cpu_ms:.2f} |"
        )

    async def saturated(self) -> None:
        print(SATURATED)
        for name, games in MIXES.items():
            await self._saturated_row(name, games)
        await self._saturated_row("All six, making each new table", ALL, stock=1)

    async def games(self) -> None:
        print(SATURATED)
        for game in GAMES:
            await self._saturated_row(f"`{game}`", [game])

    async def paced(self) -> None:
        print(
            "| Games | Tables | Moves a second | Median, ms | p99, ms | CPU a move, ms | Peak MB |"
        )
        print("|---|--:|--:|--:|--:|--:|--:|")
        runs = [
            ("The five card games", 200, RATE),
            *(("All six games", count, RATE) for count in (200, 1000, 2000)),
        ]
        for name, count, rate in runs:
            with servers.standoff(self.db) as ours:
                await _paced_row(name, ours, self.tables(ours, MIXES[name], count), rate)
        with servers.baseline() as bare:
            await _paced_row(
                "The baseline", bare, [Room(bare.address, n) for n in range(200)], RATE
            )

    async def late(self) -> None:
        """An old table and a new one take turns, so that both meet the same machine."""
        print("| `lastcard` | Median from move to broadcast, ms |\n|---|--:|")
        with servers.standoff(self.db) as ours:
            wish = {"game": "lastcard", "rules": {"rounds": 15}}
            old, new = (Table(ours.address, self.http, seed, **wish) for seed in range(2))
            async with opened([old, new]):
                while old.moves_this_game < 1500:
                    await old.move()
                old.delays.clear()
                for _ in range(300):
                    for table in old, new:
                        await table.move()
                        await asyncio.sleep(0.003)
                for table in new, old:
                    last, median = table.moves_this_game, statistics.median(table.delays)
                    print(f"| Moves {last - 299:,} to {last:,} | {1000 * median:.2f} |")


async def main(parts: Sequence[str], db: str | None) -> None:
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        for part in parts:
            await getattr(Bench(http, db), part)()
            print(flush=True)


if __name__ == "__main__":
    PARTS = ["saturated", "games", "paced", "late"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--db", help="a PostgreSQL URL to fill, in place of a new SQLite file")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"There is no part called {unknown.pop()}.")
    allow_open_files(OPEN_FILES)
    uvloop.run(main(asked.parts or PARTS, asked.db))
