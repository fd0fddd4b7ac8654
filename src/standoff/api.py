"""The functions that users' programs start from. See docs/reference/python.md."""

import secrets
from collections.abc import Mapping, Sequence

from standoff.bots import find_bot
from standoff.engine import saving
from standoff.engine.errors import SetupError
from standoff.engine.game import Bot
from standoff.engine.match import Match
from standoff.engine.names import default_names, new_names
from standoff.engine.seeded import SeededChance
from standoff.registry import find_game


def new_match(
    game: str,
    players: int | None = None,
    *,
    seed: int | None = None,
    preset: str | None = None,
    rules: Mapping[str, object] | None = None,
    names: Sequence[str] | None = None,
) -> Match:
    """Starts a game. `rules` are house rules on top of the preset; a seed repeats its game."""
    found = find_game(game)
    if players is None:
        players = found.setup.default_players if names is None else len(names)
    house_rules = found.house_rules(players, preset, rules)
    seated = default_names(players) if names is None else new_names(names)
    if len(seated) != players:
        raise SetupError(f"There are {len(seated)} names for {players} players.")
    return Match.begin(found, house_rules, seated, SeededChance(_seed(seed)), events=True)


def load_match(saved: str | bytes) -> Match:
    """The match that `Match.save` wrote, in this release or any earlier one."""
    game, rules, state = saving.load(saved, find_game, SeededChance(_seed(None)))
    state.log = []
    return Match(game, rules, state)


def new_bot(name: str, game: str, *, seed: int | None = None) -> Bot:
    return find_bot(name)(find_game(game), _seed(seed))


def _seed(seed: int | None) -> int:
    if seed is not None and not isinstance(seed, int):
        raise SetupError(f"A seed is a whole number, not {seed!r}.")
    return secrets.randbits(63) if seed is None else seed
