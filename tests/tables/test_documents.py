from itertools import islice

import pytest

import standoff
from standoff.registry import GAMES
from standoff.tables.documents import aids_of
from standoff.testing.playing import decisions, viewers

WITH_AIDS = [game for game in GAMES.values() if game.board.aids]


@pytest.mark.parametrize("game", WITH_AIDS, ids=lambda game: game.id)
def test_seats_that_are_not_awaited_lose_nothing_by_sharing_a_spectators_aids(game):
    match = standoff.new_match(game.id, seed=2)
    for _ in islice(decisions(match), 120):
        for seat in viewers(match):
            assert aids_of(match, seat) == game.board.aids(match.view(seat))
