"""Finds games through the entry point group `standoff.games`, built in or not."""

import logging
from collections.abc import Iterator, MutableMapping
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points

from standoff.engine.errors import SetupError
from standoff.engine.game import AnyGame
from standoff.engine.words import unknown

logger = logging.getLogger(__name__)


class Games(MutableMapping[str, AnyGame]):
    """The installed games by id. Each is imported when it is first asked for."""

    def __init__(self) -> None:
        self._loaded: dict[str, AnyGame] = {}

    @cached_property
    def _unloaded(self) -> dict[str, EntryPoint]:
        return {entry.name: entry for entry in entry_points(group="standoff.games")}

    def _load(self, game_id: str) -> None:
        if entry := self._unloaded.get(game_id):
            self._loaded[game_id] = entry.load()
            self._unloaded.pop(game_id, None)

    def __getitem__(self, game_id: str) -> AnyGame:
        self._load(game_id)
        return self._loaded[game_id]

    def __setitem__(self, game_id: str, game: AnyGame) -> None:
        self._unloaded.pop(game_id, None)
        self._loaded[game_id] = game

    def __delitem__(self, game_id: str) -> None:
        self._load(game_id)
        del self._loaded[game_id]

    def __iter__(self) -> Iterator[str]:
        for game_id in list(self._unloaded):
            self._load(game_id)
        return iter(sorted(self._loaded, key=lambda one: (self._loaded[one].about.order, one)))

    def __len__(self) -> int:
        return sum(1 for _ in self)


GAMES = Games()


def find_game(name: str) -> AnyGame:
    if name not in GAMES:
        raise SetupError(unknown("game", str(name), list(GAMES)))
    return GAMES[name]
