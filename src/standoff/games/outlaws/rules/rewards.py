# Hot: mypyc may compile this module, so it must define no Struct.
"""Buying, showing and playing Rewards."""

from functools import cache
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.outlaws.model import data
from standoff.games.outlaws.model.data import PLACES, Place, Reward
from standoff.games.outlaws.model.events import Bought, RewardShown
from standoff.games.outlaws.model.house_rules import when_played
from standoff.games.outlaws.model.moves import PASS, Buy, Pass, Play, Show
from standoff.games.outlaws.model.state import Outlaws

_BUYS: Final = [Buy(place) for place in PLACES]
_SHOWS: Final = [Show(place) for place in PLACES]


class Shopping(Question[Outlaws]):
    """A gang may buy Rewards. After a purchase it is asked again, so that it may show the card."""

    def __init__(self, seat: Seat, bought: bool) -> None:
        self.seat: Final = seat
        self.bought: Final = bought

    def awaited(self, game: Outlaws) -> tuple[Seat, ...]:
        if self.bought:
            return ONLY[self.seat]
        for outlaw in game.gangs[self.seat].outlaws:
            if outlaw.face is None and outlaw.alive and outlaw.money >= game.rules.reward_price:
                return ONLY[self.seat] if game.rewards_left() else NOBODY
        return NOBODY

    def options(self, game: Outlaws, seat: Seat) -> list[Move]:
        moves: list[Move] = [PASS]
        outlaws, price = game.gangs[seat].outlaws, game.rules.reward_price
        for_sale = game.rewards_left()
        for place, outlaw in enumerate(outlaws):
            if outlaw.face is None:
                if for_sale and outlaw.money >= price and outlaw.alive:
                    moves.append(_BUYS[place])
            elif outlaw.face == data.DOWN:
                moves.append(_SHOWS[place])
        return moves

    def refusal(self, game: Outlaws, seat: Seat, move: Move) -> str | None:
        if isinstance(move, Pass):
            return None
        if not isinstance(move, Buy | Show):
            return "It is time for Rewards: buy one for an Outlaw, show one, or pass."
        outlaw, price = game.outlaw(seat, move.outlaw), game.rules.reward_price
        name = f"Your {data.LETTERS[move.outlaw]}"
        if not outlaw.alive:
            return f"{name} is dead."
        if isinstance(move, Show):
            return None if outlaw.face == data.DOWN else f"{name} has no face-down Reward to show."
        if outlaw.face is not None:
            return f"{name} already has a Reward, and an Outlaw holds only one at a time."
        if outlaw.money < price:
            return f"{name} has ${outlaw.money}, and a Reward costs ${price} of its own money."
        return None if game.rewards_left() else "There are no Rewards left in the deck."

    def answer(self, game: Outlaws, seat: Seat, move: Move) -> None:
        if type(move) is Buy:
            game.push(self if self.bought else Shopping(seat, True))
            _buy(game, seat, move.outlaw)
        elif type(move) is Show:
            outlaw = game.outlaw(seat, move.outlaw)
            assert outlaw.reward is not None
            outlaw.face = data.UP
            game.tell(RewardShown, seat, move.outlaw, outlaw.reward)
            more_to_show = any(other.face == data.DOWN for other in game.gangs[seat].outlaws)
            game.push(Shopping(seat, self.bought and more_to_show))


@cache
def shopping_round(order: tuple[Seat, ...]) -> tuple[Shopping, ...]:
    return tuple([Shopping(seat, False) for seat in reversed(order)])


def _buy(game: Outlaws, seat: Seat, place: Place) -> None:
    outlaw, price = game.gangs[seat].outlaws[place], game.rules.reward_price
    outlaw.money -= price
    game.bank += price
    outlaw.reward, outlaw.face = game.draw("rewards", game.reward_deck()), data.DOWN
    if game.log is not None:
        game.confide((seat,), Bought(seat, place, outlaw.reward), Bought(seat, place, None))
    game.check_for_a_winner()


class RewardWindow(Step[Outlaws]):
    """A step that Rewards can change, so their holders are asked just before it."""

    def playable(self, game: Outlaws, seat: Seat) -> tuple[Reward, ...]:
        """Those that could do something for this gang. It may depend on public facts only."""
        raise NotImplementedError

    def play(self, game: Outlaws, seat: Seat, place: Place) -> None:
        raise NotImplementedError


class Arming(Question[Outlaws]):
    """Asks whether an Outlaw plays its Reward. It is stacked above its `RewardWindow`."""

    def __init__(self, seat: Seat, outlaw: Place) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw

    def _playable(self, game: Outlaws) -> tuple[Reward, ...]:
        return current_window(game).playable(game, self.seat)

    def awaited(self, game: Outlaws) -> tuple[Seat, ...]:
        asked = game.outlaw(self.seat, self.outlaw).might_play(self._playable(game))
        return ONLY[self.seat] if asked else NOBODY

    def options(self, game: Outlaws, seat: Seat) -> list[Move]:
        reward = game.outlaw(seat, self.outlaw).reward
        if reward is not None and reward in self._playable(game):
            return [Play(reward), PASS]
        return [PASS]

    def refusal(self, game: Outlaws, seat: Seat, move: Move) -> str | None:
        if isinstance(move, Play):
            return play_refusal(game, seat, self.outlaw, move, self._playable(game))
        if isinstance(move, Pass):
            return None
        return f"First play the Reward of your {data.LETTERS[self.outlaw]}, or pass."

    def answer(self, game: Outlaws, seat: Seat, move: Move) -> None:
        if isinstance(move, Play):
            # Those who passed may now change their minds, so the window asks them all again.
            while isinstance(game.steps[-1], Arming):
                game.steps.pop()
            current_window(game).play(game, seat, self.outlaw)


def current_window(game: Outlaws) -> RewardWindow:
    """The window that the pending `Arming` questions belong to."""
    at = len(game.steps) - 1
    while isinstance(game.steps[at], Arming):
        at -= 1
    step: RewardWindow = game.steps[at]
    return step


def ask_holders(game: Outlaws, outlaws: list[tuple[Seat, Place]]) -> None:
    """Asks each of these Outlaws that has a Reward, in this order."""
    for seat, place in reversed(outlaws):
        face = game.outlaw(seat, place).face
        if face is not None and face != data.PLAYED:
            game.push(Arming(seat, place))


def play_refusal(
    game: Outlaws, seat: Seat, place: Place, move: Play, playable: tuple[Reward, ...]
) -> str | None:
    """Why this Outlaw cannot play that Reward in a step that allows these."""
    if move.reward not in playable:
        return f"{move.reward} is played {when_played(game.rules, move.reward)}."
    if game.outlaw(seat, place).reward != move.reward:
        return f"Your {data.LETTERS[place]} has no {move.reward}, and Rewards never change hands."
    if move.reward != data.MIRROR:
        return None if move.target is None else f"{move.reward} is not played on anyone."
    if move.target == seat or move.target not in game.in_hand():
        return "Play the Mirror on a rival who is still in the hand."
    return None
