# Hot: mypyc may compile this module, so it must define no Struct.
"""Sets up one game of a run, plays it, and records its results."""

import traceback
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from standoff.bots import find_bot
from standoff.engine.errors import StandoffError
from standoff.engine.game import AnyGame, Bot
from standoff.engine.house_rules import HouseRules
from standoff.engine.model import Move, Seat
from standoff.engine.names import default_names
from standoff.engine.playout import play_out
from standoff.engine.seeded import SeededChance
from standoff.engine.state import State
from standoff.lab.errors import LabError
from standoff.lab.house_rules import card_sections
from standoff.lab.stats.sheet import Sheet
from standoff.registry import find_game

OwnBots = Mapping[str, Callable[[AnyGame, int], Bot]]
"""Users' bots by name. They are no part of a plan, so that no client can supply one."""

Row = dict[str, object]

BOT_FAULTS = (Exception, SystemExit)
"""What a bot may raise. One that calls `exit` must not pass for a run that ended well."""


class Dealer:
    """Seats and seeds a game, from nothing but the run's seed and the game's number, from 1."""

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
            except BOT_FAULTS as error:
                raise LabError(
                    f"The bot {name} could not be made for game {number} of seed {self.seed}. "
                    f"{describe_fault(error)}"
                ) from error
        return bots

    def fault(self, number: int, state: State, error: BaseException) -> LabError:
        seat = state.waiting[0]
        return LabError(
            f"The bot {self.seated(number)[seat]} failed in game {number} of seed {self.seed}, "
            f"in seat {seat + 1} at decision {state.decisions + 1}. {describe_fault(error)}"
        )


def describe_fault(error: BaseException) -> str:
    """What a bot raised, and where."""
    if isinstance(error, StandoffError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(place.filename).name}, line {place.lineno})"


class Recorder:
    """Plays games under one set of rules, and writes each on a sheet."""

    def __init__(self, dealer: Dealer, rules: HouseRules, numbers: range, with_rows: bool) -> None:
        self._cards = card_sections(dealer.game, rules)
        self.sheet = Sheet(len(numbers), self._cards)
        self.rows: list[Row] = []
        self._dealer = dealer
        self._rules = rules
        self._first = numbers.start
        self._with_rows = with_rows
        self._seats = [str(seat) for seat in range(dealer.players)]

    def play(self, number: int) -> object:
        """Returns a fingerprint, which is equal for two games only if they went the same way."""
        dealer, sheet, row = self._dealer, self.sheet, number - self._first
        game, measures = dealer.game, dealer.game.measures
        bots, seed = dealer.bots(number), dealer.seed_of(number)
        state: State = game.start(self._rules, dealer.names, SeededChance(seed))
        draws: list[tuple[Seat, str]] = []
        for seat, hand in enumerate(measures.dealt(state)):
            for card in hand:
                draws.append((seat, card))
        state.draws = draws
        state.settle()
        moves: list[Move] = []
        movers: list[Seat] = []
        try:
            play_out(game, state, bots, moves, movers)
        except BOT_FAULTS as error:
            raise dealer.fault(number, state, error) from error

        result, decisions = state.result, state.decisions
        assert result is not None
        groups = {
            "seat": self._seats,
            "bot": dealer.seated(number),
            **measures.groups(state),
            **measures.choices(dealer.players, movers, moves),
        }
        metrics = {
            "decisions": decisions,
            **measures.metrics(state),
            "draws": 1 if result.finished and not result.winners else 0,
            "unfinished": 0 if result.finished else 1,
        }
        used = measures.used(moves)
        sheet.add_wins(row, groups, result.winners)
        sheet.add_metrics(row, metrics)
        sheet.counts.add_game(used, draws, state.draws_at_exits, dealer.players, result.winners)
        if measures.eliminates:
            out = 0
            for _, when in state.exits:
                out += decisions - when
            sheet.add_ratio(row, "time_out", out, max(1, decisions) * dealer.players)

        if self._with_rows:
            exits, counts = dict(state.exits), Counter(used)
            by_seat: dict[str, Sequence[object]] = {
                "won": [int(seat in result.winners) for seat in range(dealer.players)],
                "out_at": [exits.get(seat, "") for seat in range(dealer.players)],
                **{group: names for group, names in groups.items() if group != "seat"},
            }
            cells: Row = {"number": number, **metrics}
            for group, values in by_seat.items():
                cells |= {f"{group}_{seat}": value for seat, value in enumerate(values, 1)}
            drawn = Counter([card for _, card in draws])
            cells |= {f"used {card}": counts[card] for card in self._cards}
            self.rows.append(cells | {f"drawn {card}": drawn[card] for card in self._cards})
        return moves, movers, result, metrics, groups
