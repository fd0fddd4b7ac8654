# Hot: mypyc may compile this module, so it must define no Struct.
"""Duels, between two Outlaws or with a Sheriff."""

from typing import Final

from standoff.engine.model import Seat
from standoff.engine.state import Step
from standoff.games.outlaws.model import data, events
from standoff.games.outlaws.model.box import RewardCard
from standoff.games.outlaws.model.data import DIE, DUEL, ROLL, Place, Rank
from standoff.games.outlaws.model.state import Outlaws, without
from standoff.games.outlaws.rules import effects
from standoff.games.outlaws.rules.rewards import RewardWindow, ask_holders
from standoff.games.outlaws.rules.sides import Side, side_of, weigh


class Shootout(RewardWindow):
    """Rolls the dice. It stays on the stack until a roll settles it, so a tie rolls again."""

    def duellists(self) -> list[tuple[Seat, Place]]:
        """The Outlaws, in the order that they are asked."""
        raise NotImplementedError

    def sides(self, game: Outlaws) -> tuple[Side, Side]:
        """In that order, with all their modifiers counted."""
        raise NotImplementedError

    def hunted(self) -> Rank | None:
        return None

    def break_off(self, game: Outlaws, is_bribed: bool) -> None:
        """After a Reward has ended it without a shot."""

    def defeat_sheriff(self, game: Outlaws, sheriff: Side) -> None:
        raise NotImplementedError

    def parties(self, game: Outlaws, seat: Seat) -> tuple[Side, Side]:
        first, second = self.sides(game)
        return (first, second) if first.seat == seat else (second, first)

    def moments(self, game: Outlaws, seat: Seat) -> int:
        me = self.parties(game, seat)[0]
        if me.forbidden:
            return 0
        is_late = me.role == data.HELD_UP and game.rules.early_rewards
        return DUEL if is_late or me.role == data.HOLDUP else DUEL | me.role

    def begin(self, game: Outlaws) -> None:
        duellists = self.duellists()
        for seat, place in duellists:
            effects.reveal(game, seat, place)
        if game.box.named:
            first, second = self.sides(game)
            effects.act(game, first.card.actions, DUEL, first, second, self.hunted())
            effects.act(game, second.card.actions, DUEL, second, first, self.hunted())
        game.push(self)
        ask_holders(game, duellists)

    def play(self, game: Outlaws, seat: Seat) -> None:
        moments = self.moments(game, seat)
        me, rival = self.parties(game, seat)
        card = effects.lay_down(game, me, moments)
        left = effects.act(game, card.actions, moments, me, rival, self.hunted())
        if left & (effects.ESCAPES | effects.BRIBES):
            game.steps.pop()
            self.take_back_rewards(game)
            self.break_off(game, bool(left & effects.BRIBES))
        else:
            ask_holders(game, self.duellists())

    def resolve(self, game: Outlaws) -> None:
        first, second = self.sides(game)
        dice = game.dice(first.dice + second.dice)
        game.push(self)
        _push_roll(game, self, events.Fired, dice[: first.dice], dice[first.dice :])

    def take_back_rewards(self, game: Outlaws) -> None:
        for seat, place in self.duellists():
            effects.take_back_reward(game, seat, place)

    def settle(self, game: Outlaws, winner: Side, loser: Side) -> None:
        self.take_back_rewards(game)
        seat = loser.seat
        if seat is None:
            self.defeat_sheriff(game, loser)
        else:
            _defeat(game, winner, seat, loser)
        effects.act_after_duel(game, "winning", winner, loser)
        effects.act_after_duel(game, "losing", loser, winner)
        if seat is not None and not loser.survives:
            _bury(game, seat, winner.seat is None and loser.marked)


def _push_roll(
    game: Outlaws,
    duel: Shootout,
    event_type: type[events.Fired],
    own: tuple[int, ...],
    rivals: tuple[int, ...],
) -> None:
    rolled, early = Rolled(_highest(own), _highest(rivals)), game.rules.early_rewards
    game.push(rolled)
    if not early:
        ask_holders(game, duel.duellists())
    if game.log is not None:
        first, second = duel.sides(game)
        is_open = not early and any(
            rolled.asks(game, seat, place) for seat, place in duel.duellists()
        )
        game.tell(event_type, (first.shot(second, own), second.shot(first, rivals)), is_open)


class Rolled(RewardWindow):
    """Holds the die that counts for each side, while a Reward can still change the roll."""

    def __init__(self, die: int, rival_die: int) -> None:
        self.die: Final = die
        self.rival_die: Final = rival_die

    def shots(self, game: Outlaws) -> tuple[events.Shot, events.Shot]:
        first, second = current_duel(game).sides(game)
        return first.shot(second, (self.die,)), second.shot(first, (self.rival_die,))

    def parties(self, game: Outlaws, seat: Seat) -> tuple[Side, Side]:
        return current_duel(game).parties(game, seat)

    def _dice(self, me: Side) -> tuple[int, int]:
        """This side's die, and then its rival's."""
        is_second = me.role == data.HELD_UP
        return (self.rival_die, self.die) if is_second else (self.die, self.rival_die)

    def moments(self, game: Outlaws, seat: Seat) -> int:
        me, rival = self.parties(game, seat)
        die, rival_die = self._dice(me)
        return 0 if me.forbidden or me.margin(rival, die, rival_die) > 0 else DUEL | ROLL

    def suits(self, game: Outlaws, seat: Seat, card: RewardCard) -> bool:
        return bool(card.moments & ROLL) or self.could_help(game, seat, card)

    def could_help(self, game: Outlaws, seat: Seat, card: RewardCard) -> bool:
        """Whether it softens a loss, or with the best of luck gets level or ahead."""
        me, rival = self.parties(game, seat)
        die, rival_die = self._dice(me)
        margin, dice = me.margin(rival, die, rival_die), me.dice
        if margin < 0 and card.softens_a_loss:
            return True
        me.reward = card
        weigh(me, rival)
        if me.dice > dice:
            die = DIE
        for action in card.actions:
            if action.do == "reroll":
                die, rival_die = (die, 1) if action.on_rival else (DIE, rival_die)
        at_best = me.margin(rival, die, rival_die)
        return at_best > margin and at_best >= 0

    def play(self, game: Outlaws, seat: Seat) -> None:
        duel = current_duel(game)
        me, rival = duel.parties(game, seat)
        card = effects.lay_down(game, me, DUEL | ROLL)
        left = effects.act(game, card.actions, DUEL | ROLL, me, rival, duel.hunted())
        now, rival_now = duel.parties(game, seat)
        if not left and _rolls_alike(me, now) and _rolls_alike(rival, rival_now):
            ask_holders(game, duel.duellists())
            return
        game.steps.pop()
        die, rival_die = self._dice(me)
        own = _thrown(game, die, me, now, bool(left & effects.REROLLS))
        rivals = _thrown(game, rival_die, rival, rival_now, bool(left & effects.RIVAL_REROLLS))
        if me.role == data.HELD_UP:
            own, rivals = rivals, own
        _push_roll(game, duel, events.Recounted, own, rivals)

    def resolve(self, game: Outlaws) -> None:
        duel = current_duel(game)
        first, second = duel.sides(game)
        margin = first.margin(second, self.die, self.rival_die)
        if margin:
            game.steps.pop()
            winner, loser = (first, second) if margin > 0 else (second, first)
            duel.settle(game, winner, loser)


def _rolls_alike(before: Side, now: Side) -> bool:
    return (
        before.speed == now.speed and before.dice >= now.dice and before.wins_ties == now.wins_ties
    )


def _thrown(game: Outlaws, die: int, before: Side, now: Side, again: bool) -> tuple[int, ...]:
    """A side's dice after a Reward: all new, or its die and any that it has gained."""
    if again:
        return game.dice(now.dice)
    return (die, *game.dice(now.dice - before.dice)) if now.dice > before.dice else (die,)


def current_duel(game: Outlaws) -> Shootout:
    steps: list[object] = game.steps  # mypyc fails on a reversed list of Any
    for step in reversed(steps):
        if isinstance(step, Shootout):
            return step
    raise AssertionError("There is no duel.")


def _highest(dice: tuple[int, ...]) -> int:
    """`max` on a tuple would leave compiled code."""
    highest = 0
    for die in dice:
        highest = max(highest, die)
    return highest


def _defeat(game: Outlaws, winner: Side, seat: Seat, loser: Side) -> None:
    outlaw = game.outlaw(seat, loser.outlaw)
    spoils = game.share(outlaw, loser.loses)
    outlaw.money -= spoils
    game.credit(winner.seat, winner.outlaw, spoils)
    if loser.survives:
        game.tell(events.Beaten, seat, loser.outlaw, winner.seat, spoils, False, loser.saved_by)
    else:
        game.tell(events.Beaten, seat, loser.outlaw, winner.seat, spoils, True)
        game.remove_outlaw(outlaw)


def _bury(game: Outlaws, seat: Seat, lost_the_hand: bool) -> None:
    gang = game.gangs[seat]
    if lost_the_hand:
        gang.status = data.OUT
    if not gang.living():
        game.knock_out(seat, "outlaws")
    elif lost_the_hand and game.rules.sheriff_ends_gang:
        game.knock_out(seat, "marker")


class Duel(Shootout):
    """The duel of a holdup. `seat` attacks."""

    def __init__(self, seat: Seat, outlaw: Place, rival: Seat, rival_outlaw: Place) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw
        self.rival: Final = rival
        self.rival_outlaw: Final = rival_outlaw

    def duellists(self) -> list[tuple[Seat, Place]]:
        return [(self.seat, self.outlaw), (self.rival, self.rival_outlaw)]

    def sides(self, game: Outlaws) -> tuple[Side, Side]:
        robber = side_of(game, self.seat, self.outlaw, data.HOLDUP)
        victim = side_of(game, self.rival, self.rival_outlaw, data.HELD_UP)
        weigh(robber, victim)
        return robber, victim


class Manhunt(Step[Outlaws]):
    """Brings a Sheriff for a Wanted card that matched the flop, if the Outlaw still has it."""

    def __init__(self, seat: Seat, outlaw: Place, rank: Rank) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw
        self.rank: Final = rank

    def resolve(self, game: Outlaws) -> None:
        if self.rank not in game.outlaw(self.seat, self.outlaw).wanted:
            return
        if len(game.boxed) == len(game.box.sheriffs):
            game.boxed, game.boxed_names = (), ()
            game.tell(events.SheriffsReturned)
        card = game.draw("sheriffs", game.sheriff_deck())
        game.tell(events.SheriffCame, self.seat, self.outlaw, self.rank, card.speed, card.name)
        SheriffDuel(self.seat, self.outlaw, self.rank, card.speed, card.name).begin(game)


class SheriffDuel(Shootout):
    def __init__(
        self, seat: Seat, outlaw: Place, rank: Rank, speed: int, name: str | None = None
    ) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw
        self.rank: Final = rank
        self.speed: Final = speed
        self.name: Final = name

    def duellists(self) -> list[tuple[Seat, Place]]:
        return [(self.seat, self.outlaw)]

    def sides(self, game: Outlaws) -> tuple[Side, Side]:
        outlaw = side_of(game, self.seat, self.outlaw, data.SHERIFF)
        sheriff = Side(None, 0, game.box.gunman(self.speed, self.name), 0)
        weigh(outlaw, sheriff)
        return outlaw, sheriff

    def hunted(self) -> Rank | None:
        return self.rank

    def break_off(self, game: Outlaws, is_bribed: bool) -> None:
        if is_bribed:
            self._leave(game, True)

    def defeat_sheriff(self, game: Outlaws, sheriff: Side) -> None:
        if not sheriff.survives:
            game.boxed = tuple(sorted([*game.boxed, self.speed]))
            if self.name is not None:
                game.boxed_names = (*game.boxed_names, self.name)
        self._leave(game, False)

    def _leave(self, game: Outlaws, bribed: bool) -> None:
        outlaw = game.outlaw(self.seat, self.outlaw)
        outlaw.wanted = tuple(without(outlaw.wanted, (self.rank,)))
        game.tell(events.SheriffLeft, self.seat, self.outlaw, bribed)
