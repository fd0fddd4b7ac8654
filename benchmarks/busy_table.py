"""Whether the lab and hard bots slow a live table: `python -m benchmarks.busy_table`.

It times moves from request to answer, on loopback, and how long a hard bot takes to move.
"""

import random
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from tests.support.serving import Server, TableClient, bearer, ok, wait_for

MOVES = 600
BOT_MOVES = 12
PAUSE = 0.01


def move_times(server: Server) -> list[float]:
    rng, times = random.Random(1), []
    while len(times) < MOVES:
        table = TableClient(server, ["Ann", "Bob", "Cy", "Dot"], game="lastcard").start()
        while len(times) < MOVES and (waiting := ok(table.get("summary"))["waiting"]):
            seen = table.view(waiting[0])
            move = {"prompt": seen["prompt"], "move": rng.choice(seen["options"])["text"]}
            time.sleep(PAUSE)  # a person's move finds the server asleep
            began = time.perf_counter()
            ok(table.post("moves", table.tokens[waiting[0]], **move))
            times.append(1000 * (time.perf_counter() - began))
    return times


def hard_bots(server: Server) -> TableClient:
    """Nobody else plays there, so the bots never stop thinking."""
    table = TableClient(server, game="lastcard", bot="hard", rules={"rounds": 15}).start()
    wait_for(lambda: table.view()["view"]["decisions"])
    return table


def slowest_bot_move(table: TableClient) -> float:
    moments = []
    for _ in range(BOT_MOVES + 1):
        made = table.view()["view"]["decisions"]
        wait_for(lambda made=made: table.view()["view"]["decisions"] > made)
        moments.append(time.perf_counter())
    return max(later - sooner for sooner, later in pairwise(moments))


def report(meanwhile: str, server: Server) -> None:
    centiles = statistics.quantiles(move_times(server), n=100)
    print(f"| {meanwhile} | {centiles[49]:.1f} | {centiles[94]:.1f} | {centiles[98]:.1f} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), bot_delay=0.95) as server:
        print("| Meanwhile | Median, ms | 95th centile | 99th centile |\n|---|--:|--:|--:|")
        move_times(server)
        report("Nothing", server)
        wish = {"game": "gunfight", "games": 50_000, "bots": ["search"]}
        job = ok(server.http.post("/api/lab/jobs", json=wish))
        path = f"/api/lab/jobs/{job['id']}"
        wait_for(lambda: ok(server.http.get(path))["stage"] == "Playing", 240)
        report("A lab job", server)
        table = hard_bots(server)
        report("A lab job, and a table of hard bots", server)
        slowest = slowest_bot_move(table)
        assert ok(server.http.get(path))["status"] == "running"
        ok(server.http.post(f"{path}/cancel", headers=bearer(job["token"])))
        faults = server.errors().count("bot failed")
        print(f"\nThe slowest of {BOT_MOVES} hard moves took {slowest:.2f} s. Overruns: {faults}.")


if __name__ == "__main__":
    main()
