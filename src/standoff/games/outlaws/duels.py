# Hot: mypyc may compile this module, so it must define no Struct.
"""Duels, between two Outlaws or with a Sheriff."""

from typing import Final

from standoff.engine.records import Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.outlaws.data import (
    BLINDING_SUN,
    BRIBE,
    HAIR_TRIGGER,
    IRON_VEST,
    OUT,
    PLAYED,
    REWARDS,
    SECOND_GUN,
    Place,
    Rank,
    Reward,
)
from standoff.games.outlaws.duel_events import (
    Beaten,
    Fired,
    Revealed,
    SheriffCame,
    SheriffLeft,
    SheriffsReturned,
    Shot,
)
from standoff.games.outlaws.events import RewardPlayed
from standoff.games.outlaws.moves import PASS, Pass, Play
from standoff.games.outlaws.rewards import play_refusal
from standoff.games.outlaws.state import Outlaws, without


def speed_in_duel(speed: int, own: Reward | None, rivals: Reward | None) -> int:
    """A speed once the Rewards that both sides played are counted."""
    if rivals == BLINDING_SUN:
        speed = min(speed, REWARDS[BLINDING_SUN].amount)
    return speed + (REWARDS[HAIR_TRIGGER].amount if own == HAIR_TRIGGER else 0)


def dice_in_duel(played: Reward | None) -> int:
    return 2 if played == SECOND_GUN else 1


class Side:
    """A duellist as the dice are rolled. `seat` is None for a Sheriff."""

    def __init__(self, seat: Seat | None, outlaw: Place, speed: int, reward: Reward | None) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw
        self.speed: Final = speed
        self.reward: Final = reward

    def shot(self, speed: int, dice: tuple[int, ...]) -> Shot:
        return Shot(self.seat, self.outlaw, self.reward, speed, dice, speed + max(dice))


def _side(game: Outlaws, seat: Seat, place: Place) -> Side:
    """Takes back the Reward that was played, if any, as it comes into effect."""
    outlaw = game.outlaw(seat, place)
    side = Side(seat, place, outlaw.speed, outlaw.reward if outlaw.face == PLAYED else None)
    if side.reward is not None:
        outlaw.lose_reward()
    return side


def _shoot_out(game: Outlaws, first: Side, second: Side) -> tuple[Side, Side]:
    """The winner and the loser."""
    speed = speed_in_duel(first.speed, first.reward, second.reward)
    rival_speed = speed_in_duel(second.speed, second.reward, first.reward)
    count = dice_in_duel(first.reward)
    while True:
        dice = game.dice(count + dice_in_duel(second.reward))
        own, rivals = dice[:count], dice[count:]
        if game.log is not None:
            game.tell(Fired, (first.shot(speed, own), second.shot(rival_speed, rivals)))
        lead = speed + _highest(own) - rival_speed - _highest(rivals)
        if lead:
            return (first, second) if lead > 0 else (second, first)


def _highest(dice: tuple[int, ...]) -> int:
    """Of one die or two. `max` on a tuple would leave compiled code."""
    return max(dice[0], dice[-1])


def _beat(game: Outlaws, winner: Side, loser: Side) -> None:
    assert loser.seat is not None
    gang = game.gangs[loser.seat]
    outlaw, killed = gang.outlaws[loser.outlaw], loser.reward != IRON_VEST
    spoils = outlaw.money if killed else game.half(outlaw)
    outlaw.money -= spoils
    if winner.seat is None:
        game.bank += spoils
    else:
        game.outlaw(winner.seat, winner.outlaw).money += spoils
    game.tell(Beaten, loser.seat, loser.outlaw, winner.seat, spoils, killed)
    if not killed:
        return
    game.box(outlaw)
    lost_the_hand = winner.seat is None and loser.outlaw == gang.marker
    if lost_the_hand:
        gang.status = OUT
    if not gang.living():
        game.knock_out(loser.seat, "outlaws")
    elif lost_the_hand and game.rules.sheriff_ends_gang:
        game.knock_out(loser.seat, "marker")


def _square_up(game: Outlaws, duel: Step[Outlaws], sides: list[tuple[Seat, Place]]) -> None:
    """Turns the duellists face up, and lets each that has a Reward think about it, in turn."""
    game.push(duel)
    above_the_duel = len(game.steps)
    for seat, place in sides:
        outlaw = game.gangs[seat].outlaws[place]
        if not outlaw.revealed:
            outlaw.revealed = True
            game.tell(Revealed, seat, place, outlaw.speed)
        if outlaw.face is not None:
            game.steps.insert(above_the_duel, Arming(seat, place))


class Duel(Step[Outlaws]):
    """The dice of a holdup, once both sides have had their say. `seat` attacks."""

    def __init__(self, seat: Seat, outlaw: Place, rival: Seat, rival_outlaw: Place) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw
        self.rival: Final = rival
        self.rival_outlaw: Final = rival_outlaw

    def begin(self, game: Outlaws) -> None:
        _square_up(game, self, [(self.seat, self.outlaw), (self.rival, self.rival_outlaw)])

    def resolve(self, game: Outlaws) -> None:
        attacker = _side(game, self.seat, self.outlaw)
        winner, loser = _shoot_out(game, attacker, _side(game, self.rival, self.rival_outlaw))
        _beat(game, winner, loser)


class Manhunt(Step[Outlaws]):
    """One Wanted card has matched the flop. An earlier Sheriff may have got there first."""

    def __init__(self, seat: Seat, outlaw: Place, rank: Rank) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw
        self.rank: Final = rank

    def resolve(self, game: Outlaws) -> None:
        if self.rank not in game.outlaw(self.seat, self.outlaw).wanted:
            return
        deck = game.sheriff_deck()
        if not deck:
            deck, game.boxed = list(game.boxed), ()
            game.tell(SheriffsReturned)
        speed = game.draw("sheriffs", deck)
        game.tell(SheriffCame, self.seat, self.outlaw, self.rank, speed)
        duel = SheriffDuel(self.seat, self.outlaw, self.rank, speed)
        _square_up(game, duel, [(self.seat, self.outlaw)])


class SheriffDuel(Step[Outlaws]):
    def __init__(self, seat: Seat, outlaw: Place, rank: Rank, speed: int) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw
        self.rank: Final = rank
        self.speed: Final = speed

    def resolve(self, game: Outlaws) -> None:
        hunted = _side(game, self.seat, self.outlaw)
        if hunted.reward != BRIBE:
            winner, loser = _shoot_out(game, hunted, Side(None, 0, self.speed, None))
            if loser is hunted:
                _beat(game, winner, loser)
                return
            game.boxed = tuple(sorted([*game.boxed, self.speed]))
        outlaw = game.outlaw(self.seat, self.outlaw)
        outlaw.wanted = tuple(without(outlaw.wanted, (self.rank,)))
        game.tell(SheriffLeft, self.seat, self.outlaw, hunted.reward == BRIBE)


class Arming(Question[Outlaws]):
    """A duellist may play its Reward. It lies on top of its duel."""

    def __init__(self, seat: Seat, outlaw: Place) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw

    def _windows(self, game: Outlaws) -> tuple[str, ...]:
        return ("duel", "sheriff") if isinstance(game.steps[-2], SheriffDuel) else ("duel",)

    def awaited(self, game: Outlaws) -> tuple[Seat, ...]:
        outlaw = game.outlaw(self.seat, self.outlaw)
        asked = outlaw.face != PLAYED and outlaw.might_play(self._windows(game))
        return ONLY[self.seat] if asked else NOBODY

    def options(self, game: Outlaws, seat: Seat) -> list[Move]:
        outlaw = game.outlaw(seat, self.outlaw)
        if outlaw.reward is not None and outlaw.can_play(self._windows(game)):
            return [Play(outlaw.reward), PASS]
        return [PASS]

    def refusal(self, game: Outlaws, seat: Seat, move: Move) -> str | None:
        if isinstance(move, Play):
            return play_refusal(game, seat, self.outlaw, move, self._windows(game))
        return None if isinstance(move, Pass) else "You are in a duel: play a Reward, or pass."

    def answer(self, game: Outlaws, seat: Seat, move: Move) -> None:
        if isinstance(move, Play):
            game.outlaw(seat, self.outlaw).face = PLAYED
            game.tell(RewardPlayed, seat, self.outlaw, move.reward)
            duel = game.steps[-1]
            if isinstance(duel, Duel) and seat == duel.rival:
                # An attacker who passed may now think again.
                game.push(Arming(duel.seat, duel.outlaw))
