# Hot: mypyc may compile this module, so it must define no Struct.
"""Duels, between two Outlaws or with a Sheriff."""

from typing import Final

from standoff.engine.model import Seat
from standoff.engine.state import Step
from standoff.games.outlaws.model import data, events
from standoff.games.outlaws.model.data import DATA, DUEL_REWARDS, REWARDS, Place, Rank, Reward
from standoff.games.outlaws.model.state import Outlaws, without
from standoff.games.outlaws.rules.rewards import RewardWindow, ask_holders


def speed_in_duel(speed: int, own: Reward | None, rivals: Reward | None) -> int:
    """A speed once the Rewards that both sides played are counted."""
    if rivals == data.BLINDING_SUN:
        speed = min(speed, REWARDS[data.BLINDING_SUN].amount)
    return speed + (REWARDS[data.HAIR_TRIGGER].amount if own == data.HAIR_TRIGGER else 0)


def dice_in_duel(played: Reward | None) -> int:
    return 2 if played == data.SECOND_GUN else 1


class Side:
    """A duellist, and the Reward that it has played. `seat` is None for a Sheriff."""

    def __init__(self, seat: Seat | None, outlaw: Place, speed: int, reward: Reward | None) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw
        self.speed: Final = speed
        self.reward: Final = reward

    def lead(self, rival: "Side") -> int:
        speed = speed_in_duel(self.speed, self.reward, rival.reward)
        return speed - speed_in_duel(rival.speed, rival.reward, self.reward)

    def shot(self, rival: "Side", dice: tuple[int, ...]) -> events.Shot:
        speed = speed_in_duel(self.speed, self.reward, rival.reward)
        return events.Shot(self.seat, self.outlaw, self.reward, speed, dice, speed + max(dice))


def _side(game: Outlaws, seat: Seat, place: Place) -> Side:
    outlaw = game.outlaw(seat, place)
    return Side(seat, place, outlaw.speed, outlaw.reward if outlaw.face == data.PLAYED else None)


class Shootout(RewardWindow):
    """Rolls the dice. It stays on the stack until a roll settles it, so a tie rolls again."""

    def duellists(self) -> list[tuple[Seat, Place]]:
        """The Outlaws, in the order that they are asked."""
        raise NotImplementedError

    def sides(self, game: Outlaws) -> tuple[Side, Side]:
        raise NotImplementedError

    def settle(self, game: Outlaws, winner: Side, loser: Side) -> None:
        raise NotImplementedError

    def begin(self, game: Outlaws) -> None:
        for seat, place in self.duellists():
            outlaw = game.outlaw(seat, place)
            if not outlaw.revealed:
                outlaw.revealed = True
                game.tell(events.Revealed, seat, place, outlaw.speed)
        game.push(self)
        ask_holders(game, self.duellists())

    def play(self, game: Outlaws, seat: Seat, place: Place) -> None:
        _put_in_play(game, seat, place)
        ask_holders(game, self.duellists())

    def resolve(self, game: Outlaws) -> None:
        first, second = self.sides(game)
        count = dice_in_duel(first.reward)
        dice = game.dice(count + dice_in_duel(second.reward))
        game.push(self)
        _push_roll(game, self, events.Fired, dice[:count], dice[count:])

    def take_back_rewards(self, game: Outlaws) -> None:
        for seat, place in self.duellists():
            outlaw = game.outlaw(seat, place)
            if outlaw.face == data.PLAYED:
                outlaw.lose_reward()


def _put_in_play(game: Outlaws, seat: Seat, place: Place) -> Reward:
    outlaw = game.outlaw(seat, place)
    assert outlaw.reward is not None
    outlaw.face = data.PLAYED
    game.tell(events.RewardPlayed, seat, place, outlaw.reward)
    return outlaw.reward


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
            game.outlaw(seat, place).might_play(rolled.playable(game, seat))
            for seat, place in duel.duellists()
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

    def playable(self, game: Outlaws, seat: Seat) -> tuple[Reward, ...]:
        own, rival = current_duel(game).sides(game)
        die, rival_die = self.die, self.rival_die
        if own.seat != seat:
            own, rival, die, rival_die = rival, own, rival_die, die
        margin = own.lead(rival) + die - rival_die
        if margin > 0:
            return ()
        rewards: list[Reward] = [data.IRON_VEST] if margin < 0 else []
        for reward in DUEL_REWARDS:
            lead = Side(seat, own.outlaw, own.speed, reward).lead(rival)
            at_best = lead + (DATA.die if reward == data.SECOND_GUN else die) - rival_die
            if at_best > margin and at_best >= 0:
                rewards.append(reward)
        return tuple(rewards)

    def play(self, game: Outlaws, seat: Seat, place: Place) -> None:
        reward = _put_in_play(game, seat, place)
        if reward == data.IRON_VEST:
            return
        game.steps.pop()
        duel = current_duel(game)
        dice: list[tuple[int, ...]] = [(self.die,), (self.rival_die,)]
        if reward == data.SECOND_GUN:
            dice[duel.duellists().index((seat, place))] += game.dice(1)
        _push_roll(game, duel, events.Recounted, dice[0], dice[1])

    def resolve(self, game: Outlaws) -> None:
        duel = current_duel(game)
        first, second = duel.sides(game)
        margin = first.lead(second) + self.die - self.rival_die
        if margin:
            game.steps.pop()
            duel.take_back_rewards(game)
            winner, loser = (first, second) if margin > 0 else (second, first)
            duel.settle(game, winner, loser)


def current_duel(game: Outlaws) -> Shootout:
    steps: list[object] = game.steps  # mypyc fails on a reversed list of Any
    for step in reversed(steps):
        if isinstance(step, Shootout):
            return step
    raise AssertionError("There is no duel.")


def _highest(dice: tuple[int, ...]) -> int:
    """Of one die or two. `max` on a tuple would leave compiled code."""
    return max(dice[0], dice[-1])


def _defeat(game: Outlaws, winner: Side, loser: Side) -> None:
    assert loser.seat is not None
    gang = game.gangs[loser.seat]
    outlaw, killed = gang.outlaws[loser.outlaw], loser.reward != data.IRON_VEST
    spoils = outlaw.money if killed else game.half(outlaw)
    outlaw.money -= spoils
    if winner.seat is None:
        game.bank += spoils
    else:
        game.outlaw(winner.seat, winner.outlaw).money += spoils
    game.tell(events.Beaten, loser.seat, loser.outlaw, winner.seat, spoils, killed)
    if not killed:
        return
    game.remove_outlaw(outlaw)
    lost_the_hand = winner.seat is None and loser.outlaw == gang.marker
    if lost_the_hand:
        gang.status = data.OUT
    if not gang.living():
        game.knock_out(loser.seat, "outlaws")
    elif lost_the_hand and game.rules.sheriff_ends_gang:
        game.knock_out(loser.seat, "marker")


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
        return _side(game, self.seat, self.outlaw), _side(game, self.rival, self.rival_outlaw)

    def playable(self, game: Outlaws, seat: Seat) -> tuple[Reward, ...]:
        may_flee = seat == self.rival and not game.rules.early_rewards
        return (*DUEL_REWARDS, data.FAST_HORSE) if may_flee else DUEL_REWARDS

    def play(self, game: Outlaws, seat: Seat, place: Place) -> None:
        if game.outlaw(seat, place).reward == data.FAST_HORSE:
            game.spend_reward(seat, place)
            game.steps.pop()
            self.take_back_rewards(game)
        else:
            super().play(game, seat, place)

    def settle(self, game: Outlaws, winner: Side, loser: Side) -> None:
        _defeat(game, winner, loser)


class Manhunt(Step[Outlaws]):
    """Brings a Sheriff for a Wanted card that matched the flop, if the Outlaw still has it."""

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
            game.tell(events.SheriffsReturned)
        speed = game.draw("sheriffs", deck)
        game.tell(events.SheriffCame, self.seat, self.outlaw, self.rank, speed)
        SheriffDuel(self.seat, self.outlaw, self.rank, speed).begin(game)


class SheriffDuel(Shootout):
    def __init__(self, seat: Seat, outlaw: Place, rank: Rank, speed: int) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw
        self.rank: Final = rank
        self.speed: Final = speed

    def duellists(self) -> list[tuple[Seat, Place]]:
        return [(self.seat, self.outlaw)]

    def sides(self, game: Outlaws) -> tuple[Side, Side]:
        return _side(game, self.seat, self.outlaw), Side(None, 0, self.speed, None)

    def playable(self, game: Outlaws, seat: Seat) -> tuple[Reward, ...]:
        return (*DUEL_REWARDS, data.BRIBE)

    def play(self, game: Outlaws, seat: Seat, place: Place) -> None:
        if game.outlaw(seat, place).reward == data.BRIBE:
            game.spend_reward(seat, place)
            game.steps.pop()
            self._leave(game, True)
        else:
            super().play(game, seat, place)

    def settle(self, game: Outlaws, winner: Side, loser: Side) -> None:
        if loser.seat is None:
            game.boxed = tuple(sorted([*game.boxed, self.speed]))
            self._leave(game, False)
        else:
            _defeat(game, winner, loser)

    def _leave(self, game: Outlaws, bribed: bool) -> None:
        outlaw = game.outlaw(self.seat, self.outlaw)
        outlaw.wanted = tuple(without(outlaw.wanted, (self.rank,)))
        game.tell(events.SheriffLeft, self.seat, self.outlaw, bribed)
