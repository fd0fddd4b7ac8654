import json
from itertools import islice

import msgspec
import pytest

import standoff
from standoff.registry import GAMES
from standoff.tables.documents import aids_of
from standoff.testing.playing import decisions, viewers
from tests.support.serving import TableClient, ok

WITH_AIDS = [game for game in GAMES.values() if game.board.aids]


@pytest.mark.parametrize("game", WITH_AIDS, ids=lambda game: game.id)
def test_seats_that_are_not_awaited_lose_nothing_by_sharing_a_spectators_aids(game):
    match = standoff.new_match(game.id, seed=2)
    for _ in islice(decisions(match), 120):
        for seat in viewers(match):
            assert aids_of(match, seat) == game.board.aids(match.view(seat))


def test_cached_aids_are_those_of_the_latest_move(server):
    table = TableClient(server, ["Ann", "Bob"], game="gunfight", players=2).start()
    live = table.live()
    for _ in range(12):
        for seen in map(table.view, [*table.tokens, None]):
            fresh = aids_of(live.match, seen["seat"])
            assert seen["aids"] == json.loads(msgspec.json.encode(fresh))
        name, move = table.first_option()
        ok(table.post("moves", table.tokens[name], **move))
