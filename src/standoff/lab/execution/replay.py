"""Plays one simulated game again, a move at a time and with its events."""

from collections.abc import Callable, Iterator

from standoff.engine.chance import Chance
from standoff.engine.errors import IllegalMoveError, SetupError
from standoff.engine.game import Bot
from standoff.engine.match import Match
from standoff.engine.model import Extra, Move, Seat
from standoff.engine.seeded import SeededChance
from standoff.lab.execution.playing import BOT_FAULTS, Dealer, OwnBots
from standoff.lab.plans import MOST_GAMES, Plan


class Replay:
    """`match` starts just after the deal. Iterating plays each move on it, and then yields."""

    def __init__(
        self,
        plan: Plan,
        number: int,
        own_bots: OwnBots | None = None,
        *,
        names: tuple[str, ...] | None = None,
        wrap: Callable[[Chance], Chance] = lambda chance: chance,
    ) -> None:
        plan.verify(own_bots or ())
        if type(number) is not int or not 1 <= number <= MOST_GAMES:
            raise SetupError(f"Games are numbered from 1 to {MOST_GAMES:,}, not {number!r}.")
        dealer = Dealer(plan.game, plan.players, plan.bots, plan.seed, own_bots or {})
        rules = dealer.game.house_rules(plan.players, plan.preset, plan.rules)
        self.bots = dealer.seated(number)
        self.seed = dealer.seed_of(number)
        chance = wrap(SeededChance(self.seed))
        self.match = Match.begin(dealer.game, rules, names or dealer.names, chance, events=True)
        self._dealer, self._number, self._players = dealer, number, dealer.bots(number)

    def __iter__(self) -> Iterator[tuple[Seat, Move]]:
        while self.match.result is None:
            yield play_move(self._dealer, self._number, self._players, self.match)


def play_move(dealer: Dealer, number: int, bots: list[Bot], match: Match) -> tuple[Seat, Move]:
    """Has the awaited seat's bot move. Its fault is a LabError that names game `number`."""
    seat = match.waiting[0]
    try:
        move = bots[seat].choose(match.view(seat), match.options(seat))
        if move not in match.options(seat):
            move = match.read(seat, str(move))
        if isinstance(move, Extra):
            raise IllegalMoveError("A setting is not a move.")
        match.play(seat, move)
    except BOT_FAULTS as error:
        raise dealer.fault(number, match.state, error) from error
    return seat, move
