"""Every game, preset and player count.

Each game states what is secret in `tests/GAME/secrets.py`, apart from its own views so as to check
them:

- `disguise(state, viewer, rng)` changes, in place, only things that the viewer has not seen.
- `reveals(event, viewer, rules)` says whether an event may rightly show the viewer something new.
- `is_sealed(match)` says whether the awaited seats are choosing in secret, all at once.
- `MIXES` lists house rules that change what is secret in ways that no preset does.
- `SHORT`, for a game that is long, gives house rules that cut every preset down.
"""

from importlib import import_module

import pytest

import standoff
from standoff.engine.build import COMPILED
from standoff.registry import GAMES

ALL_GAMES = list(GAMES.values())
if not COMPILED:  # a compiled class cannot be subclassed from outside
    from tests.support.toy import TOY

    ALL_GAMES.append(TOY)


def secrets_of(game):
    return import_module(
        "tests.support.toy" if game.id == "toy" else f"tests.games.{game.id}.secrets"
    )


def _sizes(game):
    """Every size is played once: the usual and the extremes from source, and the rest compiled."""
    usual = {game.setup.min_players, game.setup.default_players, game.setup.max_players}
    rest = set(range(game.setup.min_players, game.setup.max_players)) - usual
    return sorted((rest or usual) if COMPILED else usual)


def _tables():
    for game in ALL_GAMES:
        for preset in game.setup.presets:
            for players in _sizes(game):
                yield game.id, players, preset, getattr(secrets_of(game), "SHORT", {})
        for rules in secrets_of(game).MIXES:
            yield game.id, game.setup.default_players, None, rules


def _maker(game, players, preset, rules):
    return lambda seed: standoff.new_match(game, players, seed=seed, preset=preset, rules=rules)


_TABLES = [
    pytest.param(_maker(*table), id=f"{table[0]}-{table[1]}-{table[2] or '+'.join(table[3])}")
    for table in _tables()
]
every_table = pytest.mark.parametrize("new", _TABLES)
# The toy's bids may be changed for ever.
every_real_table = pytest.mark.parametrize(
    "new", [table for table in _TABLES if not table.id.startswith("toy-")]
)
every_game = pytest.mark.parametrize("game", ALL_GAMES, ids=lambda game: game.id)
