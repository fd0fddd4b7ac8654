# Hot: mypyc may compile this module, so it must define no Struct.
"""Sets up any game of a run. Its luck depends only on the seed and its own number, from 1."""

import traceback
from collections.abc import Callable, Mapping
from pathlib import Path

from standoff.bots import find_bot
from standoff.engine.errors import StandoffError
from standoff.engine.game import AnyGame, Bot
from standoff.engine.names import default_names
from standoff.engine.seeded import SeededChance
from standoff.engine.state import State
from standoff.lab.errors import LabError
from standoff.registry import find_game

OwnBots = Mapping[str, Callable[[AnyGame, int], Bot]]
"""Users' bots by name. They travel beside a plan, and only a program can supply them."""

FAULTS = (Exception, SystemExit)
"""What a bot may raise. One that calls `exit` must not pass for a run that ended well."""


class Dealer:
    def __init__(
        self, game: str, players: int, bots: tuple[str, ...], seed: int, own_bots: OwnBots
    ) -> None:
        self.game = find_game(game)
        self.players = players
        self.names = default_names(players)
        self.seed = seed
        self._seeds = SeededChance(seed)
        self._makers = {name: own_bots.get(name) or find_bot(name) for name in bots}
        lineup = [*bots, *[bots[-1]] * (players - len(bots))]
        self._seatings = [lineup[-turn:] + lineup[:-turn] for turn in range(players)]

    def seated(self, number: int) -> list[str]:
        """Each game moves every bot one seat on."""
        return self._seatings[(number - 1) % self.players]

    def seed_of(self, number: int) -> int:
        return self._seeds.below("game", number - 1, 1 << 63)

    def bots(self, number: int) -> list[Bot]:
        game, makers, below = self.game, self._makers, self._seeds.below
        bots: list[Bot] = []
        for count, name in enumerate(self.seated(number), (number - 1) * self.players):
            try:
                bots.append(makers[name](game, below("bot", count, 1 << 63)))
            except FAULTS as error:
                raise LabError(
                    f"The bot {name} could not be made for game {number} of seed {self.seed}. "
                    f"{_cause(error)}"
                ) from error
        return bots

    def fault(self, number: int, state: State, error: BaseException) -> LabError:
        seat = state.waiting[0]
        return LabError(
            f"The bot {self.seated(number)[seat]} failed in game {number} of seed {self.seed}, "
            f"in seat {seat + 1} at decision {state.decisions + 1}. {_cause(error)}"
        )


def _cause(error: BaseException) -> str:
    if isinstance(error, StandoffError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(place.filename).name}, line {place.lineno})"
