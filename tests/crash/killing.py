"""Kills a real server again and again, while all six games are being played on it."""

import asyncio
import random
import time

import httpx
from websockets.exceptions import WebSocketException

from standoff.registry import GAMES
from standoff.storage.database import parse_location
from standoff.tables.clocks import MIN_SECONDS
from tests.crash.ledger import Ledger
from tests.crash.players import HttpPlayer, SocketPlayer
from tests.crash.server_process import ServerProcess
from tests.support.serving import TableClient

BOT_DELAY = 0.02
TABLES_A_GAME = 2
TIMEOUT = 60
"""Seconds. It only ends a wait that has hung."""


def crash(folder, kills, db=None, progress=lambda done: None):
    """Raises AssertionError at the first broken promise. Returns the counts of what was checked."""
    db = db or str(folder / "standoff.db")
    ledger = Ledger(parse_location(db))
    with ServerProcess(
        folder, ["--db", db, "--bot-delay", str(BOT_DELAY), "--limit", "off"]
    ) as server:
        server.start()
        for game in GAMES:
            # No client ever asks for these again, so only bots and clocks can move them.
            _table(server, ledger, game, ["Absent"])
        players = []
        for done in range(1, kills + 1):
            players = _replace_finished(server, ledger, players)
            asyncio.run(_play_until_killed(server, ledger, players))
            server.check_exit()
            ledger.counts["kills"] += 1
            ledger.counts["moves in flight at a kill"] += sum(
                player.last in player.known.unanswered for player in players
            )
            due_moves = ledger.audit()
            server.start()
            # A clock with time left is owed again after the next kill. The last waits for all.
            due = [one for one in due_moves if one.at <= time.time() or done == kills]
            ledger.await_resumption(due, TIMEOUT)
            progress(done)
    server.check_exit()
    ledger.audit(last=True)
    ledger.counts.update({"tables": len(ledger.tables), "games finished": len(ledger.over)})
    return ledger.counts


def _table(server, ledger, game, names):
    table = TableClient(server, names, game=game, players=4, clock=MIN_SECONDS).start()
    ledger.record_view(table.id, table.view())
    return table


def _replace_finished(server, ledger, players):
    players = [player for player in players if player.table_id not in ledger.over]
    for game in GAMES:
        for _ in range(TABLES_A_GAME - len({one.table_id for one in players if one.game == game})):
            table = _table(server, ledger, game, ["Ann", "Bob"])
            players += (
                HttpPlayer(ledger, table, "Ann", game),
                SocketPlayer(ledger, table, "Bob", game),
            )
    return players


async def _play_until_killed(server, ledger, players):
    is_killed = False

    async def play(player):
        try:
            await player.play(http)
        except (httpx.TransportError, WebSocketException, OSError, EOFError) as error:
            assert is_killed, f"{player.table_id}: the connection broke by itself: {error!r}"

    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=TIMEOUT) as http:
        playing = asyncio.gather(*map(play, players))
        before, deadline = _acknowledged(ledger), time.time() + TIMEOUT
        while not playing.done() and (_acknowledged(ledger) == before or not _has_all(ledger)):
            assert time.time() < deadline, "no move is being acknowledged"
            await asyncio.sleep(0.01)
        await asyncio.sleep(random.uniform(0, 1))
        is_killed = True
        server.kill()
        await playing


def _acknowledged(ledger):
    return sum(ledger.counts[f"acknowledged in {game}"] for game in GAMES)


def _has_all(ledger):
    ways = [f"over {kind.transport}" for kind in (HttpPlayer, SocketPlayer)]
    return all(ledger.counts[f"acknowledged {how}"] for how in [*ways, *map("in {}".format, GAMES)])
