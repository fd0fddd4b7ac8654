# Hot: mypyc may compile this module, so it must define no Struct.
"""Works through a list of effects: whom each affects, in which order, and what it costs."""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.engine.wording import pluralize
from standoff.games.bang.model.box import Action, Deed
from standoff.games.bang.model.events import Triggered
from standoff.games.bang.model.moves import Discard
from standoff.games.bang.model.player import Player
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import SHERIFF
from standoff.games.bang.rules.options import discard_options


def begin(game: Bang, seat: Seat, action: Action, target: Seat | None) -> None:
    """The cost is paid first."""
    first = action.first
    if action.cost:
        queue(game, first, seat, target)
        game.push(Discarding(seat, action.cost, "cost"))
    elif first is not None:
        _run(game, first, seat, target)


def queue(game: Bang, deed: Deed | None, seat: Seat, target: Seat | None) -> None:
    """Makes this effect, and the rest of its list, the next step."""
    if deed is not None:
        game.push(Effect(deed.key, seat, target))


def trigger(game: Bang, lists: list[Deed], seat: Seat, target: Seat | None) -> None:
    """A character's come first, and then those of the cards in the order that they were played."""
    for deed in reversed(lists):
        queue(game, deed, seat, target)


class Effect(Step[Bang]):
    """The effect with that key in the box. It belongs to `seat`, and lapses if they have died."""

    def __init__(self, effect: str, seat: Seat, target: Seat | None) -> None:
        self.effect: Final = effect
        self.seat: Final = seat
        self.target: Final = target

    def resolve(self, game: Bang) -> None:
        if game.is_alive(self.seat):
            _run(game, game.box.deeds[self.effect], self.seat, self.target)


def _run(game: Bang, deed: Deed, seat: Seat, target: Seat | None) -> None:
    queue(game, deed.rest, seat, target)
    players = affected(game, deed, seat, target)
    if players:
        if deed.announces:
            game.tell(Triggered, seat, deed.source)
        deed.perform(game, seat, players, target)


def affected(game: Bang, deed: Deed, seat: Seat, target: Seat | None) -> tuple[Seat, ...]:
    """It uses only public facts."""
    who = deed.who
    if who == "target":
        players = ONLY[target] if target is not None and game.is_alive(target) else NOBODY
    elif who == "self":
        players = ONLY[seat]
    elif who == "all":
        players = game.ring.round_from[seat]
    else:
        players = game.others(seat)
        if who == "next":
            players = players[:1]
        elif who == "neighbours" and len(players) > 2:
            players = players[:1] + players[-1:]
    if deed.only_if == "always":
        return players
    return tuple([one for one in players if _is(game.players[one], deed.only_if)])


def _is(player: Player, condition: str) -> bool:
    if condition in ("wounded", "unhurt"):
        return (player.life < player.max_life) == (condition == "wounded")
    if condition in ("armed", "unarmed"):
        return (player.kit.range > 0) == (condition == "armed")
    if condition == "last_life":
        return player.life == 1
    return player.held() == 0 if condition == "empty_hand" else player.role == SHERIFF


class Discarding(Question[Bang]):
    """The player gives up `count` held cards, one at a time: as a "cost", or "forced" to."""

    def __init__(self, seat: Seat, count: int, cause: str) -> None:
        self.seat: Final = seat
        self.count: Final = count
        self.cause: Final = cause

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat] if game.players[self.seat].held() else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return discard_options(game, seat)

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        if isinstance(move, Discard):
            return game.players[seat].lacks(move.held)
        why = "to pay for that" if self.cause == "cost" else "of your choice"
        return f"First discard {pluralize(self.count, 'card')} {why}."

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        assert isinstance(move, Discard)
        game.discard(seat, (move.held,), self.cause)
        if self.count > 1 and game.players[seat].held():
            game.push(Discarding(seat, self.count - 1, self.cause))
        game.fill_empty_hand(seat)
