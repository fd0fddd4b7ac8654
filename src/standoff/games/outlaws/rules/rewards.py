# Hot: mypyc may compile this module, so it must define no Struct.
"""Buying, showing and playing Rewards."""

from functools import cache
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.outlaws.model import data
from standoff.games.outlaws.model.box import RewardCard
from standoff.games.outlaws.model.data import PLACES, Place
from standoff.games.outlaws.model.events import Bought, RewardShown
from standoff.games.outlaws.model.moves import PASS, Buy, Pass, Play, Show
from standoff.games.outlaws.model.state import Outlaws
from standoff.games.outlaws.rules.effects import act, is_of_use, lay_down, take_back_reward
from standoff.games.outlaws.rules.sides import Side, nobody, side_of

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
        if outlaw.face == data.PLAYED:
            return f"{name} has had its Reward for this round."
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
        else:
            self.resolve(game)

    def resolve(self, game: Outlaws) -> None:
        if len(game.box.keepable) < len(game.box.reward_deck):
            for place in PLACES:
                take_back_reward(game, self.seat, place)


@cache
def shopping_round(order: tuple[Seat, ...]) -> tuple[Shopping, ...]:
    return tuple([Shopping(seat, False) for seat in reversed(order)])


def _buy(game: Outlaws, seat: Seat, place: Place) -> None:
    outlaw, price = game.gangs[seat].outlaws[place], game.rules.reward_price
    outlaw.money -= price
    game.bank += price
    reward = game.draw("rewards", game.reward_deck())
    outlaw.reward, outlaw.face = reward, data.DOWN
    if game.draws is not None:
        game.note_draws(seat, [reward])
    is_kept = game.box.rewards[reward].moments != data.BOUGHT
    if not is_kept:
        game.tell(Bought, seat, place, None)
        me = side_of(game, seat, place, 0)
        act(game, lay_down(game, me, data.BOUGHT).actions, data.BOUGHT, me, nobody())
    elif game.log is not None:
        game.confide((seat,), Bought(seat, place, reward), Bought(seat, place, None))
    game.check_for_a_winner()


class RewardWindow(Step[Outlaws]):
    """A step that Rewards can change, so their holders are asked just before it."""

    def moments(self, game: Outlaws, seat: Seat) -> int:
        """Those that it is for this gang, if any. It goes by public facts, and never the deck."""
        raise NotImplementedError

    def suits(self, game: Outlaws, seat: Seat, card: RewardCard) -> bool:
        """Whether it is not too late for a Reward of those moments."""
        return True

    def parties(self, game: Outlaws, seat: Seat) -> tuple[Side, Side]:
        """This gang's Outlaw, and its rival."""
        raise NotImplementedError

    def play(self, game: Outlaws, seat: Seat) -> None:
        raise NotImplementedError

    def is_timely(self, game: Outlaws, seat: Seat, card: RewardCard) -> bool:
        return bool(card.moments & self.moments(game, seat)) and self.suits(game, seat, card)

    def allows(self, game: Outlaws, seat: Seat, card: RewardCard) -> bool:
        if not self.is_timely(game, seat, card):
            return False
        if not card.is_conditional:
            return True
        me, rival = self.parties(game, seat)
        return is_of_use(card, self.moments(game, seat), me, rival)

    def asks(self, game: Outlaws, seat: Seat, place: Place) -> bool:
        """Judged on public facts. Skipping a useless face-down Reward would give it away."""
        outlaw = game.outlaw(seat, place)
        if outlaw.face == data.DOWN:
            return self.moments(game, seat) != 0
        card = unplayed(game, seat, place)
        return card is not None and self.allows(game, seat, card)


def unplayed(game: Outlaws, seat: Seat, place: Place) -> RewardCard | None:
    outlaw = game.outlaw(seat, place)
    if outlaw.reward is None or outlaw.face == data.PLAYED:
        return None
    return game.box.rewards[outlaw.reward]


class Arming(Question[Outlaws]):
    """Asks whether an Outlaw plays its Reward. It is stacked above its `RewardWindow`."""

    def __init__(self, seat: Seat, outlaw: Place) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw

    def awaited(self, game: Outlaws) -> tuple[Seat, ...]:
        asked = current_window(game).asks(game, self.seat, self.outlaw)
        return ONLY[self.seat] if asked else NOBODY

    def options(self, game: Outlaws, seat: Seat) -> list[Move]:
        card = unplayed(game, seat, self.outlaw)
        if card is not None and current_window(game).allows(game, seat, card):
            return [card.play, PASS]
        return [PASS]

    def refusal(self, game: Outlaws, seat: Seat, move: Move) -> str | None:
        if move in self.options(game, seat):
            return None
        if isinstance(move, Play):
            is_timely = current_window(game).is_timely(game, seat, game.box.rewards[move.reward])
            return why_unplayable(game, seat, self.outlaw, move, is_timely)
        return f"First play the Reward of your {data.LETTERS[self.outlaw]}, or pass."

    def answer(self, game: Outlaws, seat: Seat, move: Move) -> None:
        if isinstance(move, Play):
            # Those who passed may now change their minds, so the window asks them all again.
            while isinstance(game.steps[-1], Arming):
                game.steps.pop()
            current_window(game).play(game, seat)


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
        if game.outlaw(seat, place).is_armed():
            game.push(Arming(seat, place))


def why_unplayable(
    game: Outlaws, seat: Seat, place: Place, move: Play, is_timely: bool, takes_aim: bool = False
) -> str:
    """For a Reward that is not on offer. `takes_aim` if the player chooses the rival here."""
    name, outlaw = move.reward, game.outlaw(seat, place)
    card = game.box.rewards[name]
    if not card.actions:
        return f"{name} does nothing, and is never played."
    if not is_timely:
        return f"{name} is played {card.when(game.rules.early_rewards)}."
    if outlaw.reward != name:
        return f"Your {data.LETTERS[place]} has no {name}, and Rewards never change hands."
    if outlaw.face == data.PLAYED:
        return f"{name} is already in play."
    if not (card.is_aimed and takes_aim):
        if move.target is not None:
            return f"{name} is not played on anyone."
    elif move.target == seat or move.target not in game.in_hand():
        return f"Play the {name} on a rival who is still in the hand."
    return f"{name} cannot be played now: its conditions do not hold, or you cannot pay for it."
