"""Every game, preset and player count."""

import pytest

import standoff
from standoff.games import GAMES
from tests.support.playing import COMPILED

ALL_GAMES = list(GAMES.values())
if not COMPILED:  # a compiled class cannot be subclassed from outside
    from tests.support.toy import TOY

    ALL_GAMES.append(TOY)

# House rules that change what is secret in ways that no preset does.
MIXES = {"bang": [{"hands": "hidden"}, {"deck": "hidden", "misses": "live"}]}


def _tables():
    for game in ALL_GAMES:
        for preset in game.presets:
            for players in range(game.min_players, game.max_players + 1):
                yield game.id, players, preset, {}
        for rules in MIXES.get(game.id, []):
            yield game.id, game.default_players, None, rules


def _maker(game, players, preset, rules):
    return lambda seed: standoff.new_match(game, players, seed=seed, preset=preset, rules=rules)


every_table = pytest.mark.parametrize(
    "new",
    [
        pytest.param(_maker(*table), id=f"{table[0]}-{table[1]}-{table[2] or '+'.join(table[3])}")
        for table in _tables()
    ],
)
every_game = pytest.mark.parametrize("game", ALL_GAMES, ids=lambda game: game.id)
