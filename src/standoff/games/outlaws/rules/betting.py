# Hot: mypyc may compile this module, so it must define no Struct.
"""The betting round."""

from typing import Final

from standoff.engine.model import Amount, Blank, Move, Seat
from standoff.engine.state import ONLY, Question, Step
from standoff.engine.wording import join_words
from standoff.games.outlaws.model.box import RewardCard
from standoff.games.outlaws.model.data import BETTING, CHIP, IN, OUT
from standoff.games.outlaws.model.events import Wagered
from standoff.games.outlaws.model.moves import (
    CALL,
    CHECK,
    FOLD,
    Bet,
    Call,
    Check,
    Fold,
    Play,
    Raise,
)
from standoff.games.outlaws.model.state import Gang, Outlaw, Outlaws, rounded_up
from standoff.games.outlaws.rules.effects import act, is_of_use, lay_down
from standoff.games.outlaws.rules.rewards import why_unplayable
from standoff.games.outlaws.rules.sides import Side, nobody, side_of


class OpenBetting(Step[Outlaws]):
    def resolve(self, game: Outlaws) -> None:
        _ask_next(game, game.betting_order(), 0, game.ante)


class Betting(Question[Outlaws]):
    """One turn to bet. `high` is the bet to match, and a full raise adds `raise_by` or more."""

    def __init__(self, seat: Seat, high: int, raise_by: int) -> None:
        self.seat: Final = seat
        self.high: Final = high
        self.raise_by: Final = raise_by

    def awaited(self, game: Outlaws) -> tuple[Seat, ...]:
        return ONLY[self.seat]

    def options(self, game: Outlaws, seat: Seat) -> list[Move]:
        gang = game.gangs[seat]
        outlaw, owed = gang.outlaws[gang.marker], self.high - gang.bet
        moves: list[Move] = [CALL, FOLD] if owed else [CHECK]
        most = self._max_bet(game, gang, outlaw)
        if self._why_no_raise(game, gang, most) is None:
            moves += _sample_bets(self.high, self.raise_by, game.pot() + owed, most)
        if outlaw.reward is not None:
            card = game.box.rewards[outlaw.reward]
            if card.moments & BETTING:
                moves += _plays(game, seat, card)
        return moves

    def blanks(self, game: Outlaws, seat: Seat) -> list[Blank]:
        gang = game.gangs[seat]
        most = self._max_bet(game, gang, gang.marked())
        if self._why_no_raise(game, gang, most) is not None:
            return []
        return [Amount("raise to {}" if self.high else "bet {}", self._min_bet(most), most, CHIP)]

    def _max_bet(self, game: Outlaws, gang: Gang, marked: Outlaw) -> int:
        """The highest bet allowed. It is legal even if it is a short raise or an odd amount."""
        everything, limit = gang.bet + marked.money, game.rules.bet_limit
        return limit if 0 < limit < everything else everything

    def _min_bet(self, most: int) -> int:
        return min(rounded_up(self.high + self.raise_by, CHIP), most)

    def _why_no_raise(self, game: Outlaws, gang: Gang, most: int) -> str | None:
        if most <= self.high:
            if most == game.rules.bet_limit:
                return f"The bet is at this table's limit of ${most}."
            return "A call takes all that your marked Outlaw has, so you cannot raise."
        if gang.acted and self.high - gang.bet < self.raise_by:
            return "Less than a full raise has been added since your turn, so call or fold."
        if not _has_a_rival(game, gang, self.high):
            return "Nobody has the money to answer a raise, so call or fold."
        return None

    def refusal(self, game: Outlaws, seat: Seat, move: Move) -> str | None:
        gang = game.gangs[seat]
        owed = self.high - gang.bet
        if isinstance(move, Play):
            if move in self.options(game, seat):
                return None
            is_timely = bool(game.box.rewards[move.reward].moments & BETTING)
            return why_unplayable(game, seat, gang.marker, move, is_timely, True)
        if isinstance(move, Check):
            return f"You cannot check with ${owed} to call." if owed else None
        if isinstance(move, Call | Fold):
            return None if owed else "Nobody has bet, so you may check for nothing."
        if isinstance(move, Bet | Raise):
            most = self._max_bet(game, gang, gang.marked())
            return self._why_no_raise(game, gang, most) or self._amount_refusal(game, move, most)
        verbs = ["call", "fold"] if owed else ["check"]
        if self.blanks(game, seat):
            verbs.insert(1, "raise" if self.high else "bet")
        return f"It is your turn to bet: {join_words(verbs, 'or')}."

    def _amount_refusal(self, game: Outlaws, move: Bet | Raise, most: int) -> str | None:
        least = self._min_bet(most)
        if isinstance(move, Bet) != (self.high == 0):
            rule = f"The bet is already ${self.high}" if self.high else "There is no bet to raise"
        elif move.amount > most:
            limited = most == game.rules.bet_limit
            rule = "That is over the limit" if limited else "Only your marked Outlaw's money counts"
        elif move.amount < min(self.high + self.raise_by, most):
            rule = f"{'A raise adds' if self.high else 'A bet is'} at least ${self.raise_by}"
        elif move.amount % CHIP and move.amount != most:
            rule = f"Bets go in steps of ${CHIP} unless they are all-in"
        else:
            return None
        span = f"${least} up to ${most}" if least < most else f"exactly ${most}"
        return f"{rule}. You may {'raise to' if self.high else 'bet'} {span}."

    def answer(self, game: Outlaws, seat: Seat, move: Move) -> None:
        gang, high, raise_by = game.gangs[seat], self.high, self.raise_by
        outlaw, bet = gang.outlaws[gang.marker], gang.bet
        if type(move) is Bet or type(move) is Raise:
            if move.amount - high > raise_by:
                raise_by = move.amount - high
            bet = high = move.amount
        elif type(move) is Call:
            bet = min(high, bet + outlaw.money)
        elif type(move) is Fold:
            gang.status = OUT
        elif type(move) is Play:
            game.push(self)
            me, rival = at_the_table(game, seat, move.target)
            act(game, lay_down(game, me, BETTING, move.target).actions, BETTING, me, rival)
            return
        paid = bet - gang.bet
        outlaw.money -= paid
        gang.bet, gang.acted = bet, True
        if game.log is not None:
            action = str(move).split()[0]
            game.tell(Wagered, seat, action, bet if paid else 0, outlaw.money == 0)
        _ask_next(game, game.ring.others[seat], high, raise_by)


def _sample_bets(high: int, raise_by: int, pot: int, most: int) -> list[Move]:
    """The least bet, half the pot, the pot, and the most."""
    moves: list[Move] = []
    last = 0
    for more in [raise_by, pot // 2, pot]:
        amount = high + more + -(high + more) % CHIP
        if amount >= most:
            break
        if amount > last:
            moves.append(_wager(high, amount))
            last = amount
    moves.append(_wager(high, most))
    return moves


# Caches of moves by amount, bounded by the money in the game.
_BETS: Final[dict[int, Move]] = {}
_RAISES: Final[dict[int, Move]] = {}


def _wager(high: int, amount: int) -> Move:
    cache = _RAISES if high else _BETS
    move = cache.get(amount)
    if move is None:
        move = cache[amount] = Raise(amount) if high else Bet(amount)
    return move


def _ask_next(game: Outlaws, order: tuple[Seat, ...], high: int, raise_by: int) -> None:
    """Asks the first who owes money, or who has had no turn and has a rival to bet against."""
    gangs = game.gangs
    for seat in order:
        gang = gangs[seat]
        if gang.status != IN or not gang.outlaws[gang.marker].money:
            continue
        if gang.bet < high or (not gang.acted and _has_a_rival(game, gang, high)):
            game.push(Betting(seat, high, raise_by))
            return


def _has_a_rival(game: Outlaws, gang: Gang, high: int) -> bool:
    """Whether anyone else in the hand could put in more than `high`."""
    for rival in game.gangs:
        if rival.status != IN or rival is gang:
            continue
        if rival.bet + rival.outlaws[rival.marker].money > high:
            return True
    return False


def at_the_table(game: Outlaws, seat: Seat, target: Seat | None) -> tuple[Side, Side]:
    """The marked Outlaws of a gang that plays a Reward, and of the one that it is played on."""
    me = side_of(game, seat, game.gangs[seat].marker, 0)
    return me, nobody() if target is None else side_of(game, target, game.gangs[target].marker, 0)


def _plays(game: Outlaws, seat: Seat, card: RewardCard) -> list[Move]:
    plays = [card.play]
    if card.is_aimed:
        plays = [Play(card.name, rival) for rival in game.in_hand() if rival != seat]
    return [play for play in plays if not card.is_conditional or _is_of_use(game, seat, card, play)]


def _is_of_use(game: Outlaws, seat: Seat, card: RewardCard, play: Play) -> bool:
    me, rival = at_the_table(game, seat, play.target)
    return is_of_use(card, BETTING, me, rival)
