"""Positions from heuristic games, under every preset and every mix of secrets."""

import pytest

import standoff
from standoff.registry import GAMES
from tests.engine.tables import secrets_of
from tests.support.playing import decisions


def _tables():
    for game in GAMES.values():
        secrets = secrets_of(game)
        for preset in game.setup.presets:
            rules = getattr(secrets, "SHORT", {})
            yield pytest.param((game.id, preset, rules), id=f"{game.id}-{preset}")
        for rules in secrets.MIXES:
            yield pytest.param((game.id, None, rules), id=f"{game.id}-{'+'.join(rules)}")


every_table = pytest.mark.parametrize("table", list(_tables()))


def positions(table, every=1, seed=1):
    """Yields a match and its awaited seat, at every so many decisions."""
    game, preset, rules = table
    match = standoff.new_match(game, 4, seed=seed, preset=preset, rules=rules)
    bot = standoff.new_bot("heuristic", game, seed=seed)
    for number, (seat, _) in enumerate(decisions(match, seed, bot)):
        if number % every == 0:
            yield match, seat


def disguised(match, seat, rng):
    """A copy that differs only in what the seat has not seen."""
    twin = match.copy()
    secrets_of(match.game).disguise(twin.state, seat, rng)
    twin.state.settle()
    return twin
