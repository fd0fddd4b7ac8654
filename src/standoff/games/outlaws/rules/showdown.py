# Hot: mypyc may compile this module, so it must define no Struct.
"""The end of a poker hand: the cards are shown, and the pots are paid."""

from typing import Final

from standoff.engine.model import Seat
from standoff.engine.state import Step
from standoff.games.outlaws.model.box import RewardCard
from standoff.games.outlaws.model.data import BETTING, SHOWN
from standoff.games.outlaws.model.events import Refunded, Showed, Won
from standoff.games.outlaws.model.hands import Strength, best_strength, hand_name
from standoff.games.outlaws.model.state import Outlaws
from standoff.games.outlaws.rules.betting import at_the_table
from standoff.games.outlaws.rules.effects import act, lay_down
from standoff.games.outlaws.rules.rewards import RewardWindow, ask_holders, shopping_round
from standoff.games.outlaws.rules.sides import Side

Pot = tuple[int, list[Seat]]
"""A sum, and who may win it."""


def _split_pots(antes: int, bets: list[int], players: list[Seat]) -> list[Pot]:
    """The main pot and then the side pots. `players` are those who have not folded."""
    pots: list[Pot] = []
    amount, floor = antes, 0
    for level in sorted({bets[seat] for seat in players}):
        for bet in bets:
            if bet > floor:
                amount += (bet if bet < level else level) - floor
        pots.append((amount, [seat for seat in players if bets[seat] >= level]))
        amount, floor = 0, level
    return pots


def _equal_shares(amount: int, ways: int) -> list[int]:
    """Equal shares. The odd dollars go one each to the first."""
    each, odd = divmod(amount, ways)
    return [each + 1] * odd + [each] * (ways - odd)


class Showdown(Step[Outlaws]):
    def resolve(self, game: Outlaws) -> None:
        _refund_uncalled(game)
        players = game.in_hand()
        if len(players) < 2:
            game.award_uncontested(players)
            _open_shop(game)
            return
        for seat in players:
            _show(game, seat)
        game.push(_PAYOUT)
        if not game.rules.early_rewards:
            _ask(game, players)


class Payout(RewardWindow):
    """Pays the pots. Until then, a Reward can still improve a hand that is not winning."""

    def moments(self, game: Outlaws, seat: Seat) -> int:
        strengths = _strengths(game)
        own = strengths.pop(seat)
        return 0 if own > max(strengths.values()) else BETTING

    def suits(self, game: Outlaws, seat: Seat, card: RewardCard) -> bool:
        return card.turns_a_showdown

    def parties(self, game: Outlaws, seat: Seat) -> tuple[Side, Side]:
        return at_the_table(game, seat, None)

    def play(self, game: Outlaws, seat: Seat) -> None:
        me, rival = self.parties(game, seat)
        act(game, lay_down(game, me, BETTING).actions, BETTING, me, rival)
        _show(game, seat)
        _ask(game, [other for other in game.ring.others[seat] if game.gangs[other].status == SHOWN])

    def resolve(self, game: Outlaws) -> None:
        strengths, bets = _strengths(game), [gang.bet for gang in game.gangs]
        _pay_pots(game, _split_pots(game.antes, bets, list(strengths)), strengths)
        game.close_hand()
        _open_shop(game)


_PAYOUT: Final = Payout()


def _ask(game: Outlaws, players: list[Seat]) -> None:
    ask_holders(game, [(seat, game.gangs[seat].marker) for seat in players])


def _open_shop(game: Outlaws) -> None:
    game.steps += shopping_round(game.betting_order())
    game.check_for_a_winner()


def _refund_uncalled(game: Outlaws) -> None:
    bets = [gang.bet for gang in game.gangs]
    called = highest = 0
    for bet in bets:
        called, highest = max(called, min(bet, highest)), max(bet, highest)
    if highest > called:
        seat = bets.index(highest)
        game.gangs[seat].bet = called
        game.gangs[seat].marked().money += highest - called
        game.tell(Refunded, seat, highest - called)


def _show(game: Outlaws, seat: Seat) -> None:
    gang = game.gangs[seat]
    gang.status = SHOWN
    if game.log is not None:
        assert game.flop is not None
        name = hand_name(gang.hand, game.flop, game.rules.straight_above_flush)
        game.tell(Showed, seat, gang.hand, name)


def _strengths(game: Outlaws) -> dict[Seat, Strength]:
    """Of the hands that are shown, in betting order."""
    flop, straights = game.flop, game.rules.straight_above_flush
    assert flop is not None
    return {
        seat: best_strength(game.gangs[seat].hand, flop, straights)
        for seat in game.betting_order()
        if game.gangs[seat].status == SHOWN
    }


def _pay_pots(game: Outlaws, pots: list[Pot], strengths: dict[Seat, Strength]) -> None:
    name = "the pot" if len(pots) == 1 else "the main pot"
    for amount, rivals in pots:
        winners = rivals[:1]
        for seat in rivals[1:]:
            if strengths[seat] > strengths[winners[0]]:
                winners = [seat]
            elif strengths[seat] == strengths[winners[0]]:
                winners.append(seat)
        for at, share in enumerate(_equal_shares(amount, len(winners))):
            game.gangs[winners[at]].marked().money += share
            if game.log is not None:
                game.tell(Won, winners[at], share, name, len(winners) > 1)
        name = "a side pot"
