# Hot: mypyc may compile this module, so it must define no Struct.
"""Plays one game of a run, and writes down what happened."""

from collections import Counter
from collections.abc import Sequence

from standoff.engine.house_rules import HouseRules
from standoff.engine.playout import play_out
from standoff.engine.records import Move, Seat
from standoff.engine.seeded import SeededChance
from standoff.engine.state import State
from standoff.lab.dealer import FAULTS, Dealer
from standoff.lab.sheet import Sheet

Row = dict[str, object]


class Recorder:
    """Plays games under one set of rules, and writes each on a sheet."""

    def __init__(self, dealer: Dealer, rules: HouseRules, numbers: range, with_rows: bool) -> None:
        self.sheet = Sheet(len(numbers), dealer.game.measures.cards)
        self.rows: list[Row] = []
        self._dealer = dealer
        self._rules = rules
        self._first = numbers.start
        self._with_rows = with_rows
        self._seats = [str(seat) for seat in range(dealer.players)]

    def play(self, number: int) -> object:
        """Returns something that is equal for two games only if they went the same way."""
        dealer, sheet, row = self._dealer, self.sheet, number - self._first
        game, measures = dealer.game, dealer.game.measures
        bots, seed = dealer.bots(number), dealer.seed_of(number)
        state: State = game.start(self._rules, dealer.names, SeededChance(seed))
        state.settle()
        moves: list[Move] = []
        movers: list[Seat] = []
        try:
            play_out(game, state, bots, moves, movers)
        except FAULTS as error:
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
        sheet.add_cards(row, used)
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
            self.rows.append(cells | {f"used {card}": counts[card] for card in measures.cards})
        return moves, movers, result, metrics, groups
