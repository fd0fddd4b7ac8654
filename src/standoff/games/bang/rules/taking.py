# Hot: mypyc may compile this module, so it must define no Struct.
"""Stealing and destroying cards."""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.bang.model.box import Box, Deed
from standoff.games.bang.model.events import (
    AboutToDestroy,
    AboutToSteal,
    Destroyed,
    TakeFailed,
    Took,
)
from standoff.games.bang.model.moves import Choose
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import FLOATING, IN_PLAY, Card
from standoff.games.bang.rules import refusals
from standoff.games.bang.rules.dying import ChanceToHeal
from standoff.games.bang.rules.options import add_takes


def take(game: Bang, seat: Seat, deed: Deed, target: Seat, place: str, loot: Card | None) -> None:
    """The player has named the card, and now the effect takes it."""
    if place == IN_PLAY and loot is not None and game.box.cards[loot].kit.value < 0:
        game.count_favour(seat, target)
    else:
        game.count_attack(seat, target)
    must_wait = place != IN_PLAY and game.heals_at_any_time(target)
    # A draw for playing one's last card comes first, and would make no sense in the log alone.
    if must_wait or game.refills(seat):
        event = AboutToSteal if deed.do == "steal" else AboutToDestroy
        game.tell(event, seat, deed.source, target, place, loot)
        game.fill_empty_hand(seat)
    if must_wait:
        queue_take(game, seat, deed, target, place, loot)
    else:
        _take(game, seat, deed, target, place, loot)


def queue_take(
    game: Bang, seat: Seat, deed: Deed, target: Seat, place: str, loot: Card | None
) -> None:
    """For a held card, which its owner may get the chance to heal with."""
    is_first = first_effect(game.box, deed.source) is deed
    game.push(Taking(seat, deed.source, target, place, loot, "" if is_first else deed.key))
    if game.heals_at_any_time(target):
        game.push(ChanceToHeal(target, place, loot))


def first_effect(box: Box, source: str) -> Deed | None:
    return box.cards[source].action.first if source in box.cards else None


class Taking(Step[Bang]):
    """A take that has had to wait. Its loot may be gone by now.

    `means` is the card or character. With no `effect`, it is the first one of that card.
    """

    def __init__(
        self, seat: Seat, means: str, target: Seat, place: str, loot: Card | None, effect: str = ""
    ) -> None:
        self.seat: Final = seat
        self.means: Final = means
        self.target: Final = target
        self.place: Final = place
        self.loot: Final = loot
        self.effect: Final = effect

    def deed(self, box: Box) -> Deed | None:
        return box.deeds.get(self.effect) if self.effect else first_effect(box, self.means)

    def resolve(self, game: Bang) -> None:
        deed = self.deed(game.box)
        assert deed is not None
        if game.players[self.target].holds(self.place, self.loot):
            _take(game, self.seat, deed, self.target, self.place, self.loot)
        else:
            game.tell(TakeFailed, self.seat, self.means)


class Choosing(Question[Bang]):
    """Which of the target's cards the effect steals or destroys."""

    def __init__(self, seat: Seat, target: Seat, effect: str) -> None:
        self.seat: Final = seat
        self.target: Final = target
        self.effect: Final = effect

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        victim = game.players[self.target]
        return ONLY[self.seat] if victim.held() or victim.in_play else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        moves: list[Move] = []
        add_takes(moves, game, None, self.target)
        return moves

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        if isinstance(move, Choose) and move.target == self.target:
            return refusals.of_loot(game, move)
        example = self.options(game, seat)[0].text(game.names)
        return f'First choose one of {game.names[self.target]}\'s cards, as in "{example}".'

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        assert isinstance(move, Choose)
        take(game, seat, game.box.deeds[self.effect], self.target, move.place, move.loot)


def _take(game: Bang, seat: Seat, deed: Deed, target: Seat, place: str, named: Card | None) -> None:
    victim, keeps = game.players[target], deed.do == "steal"
    loot = named or game.box.in_rank(victim.hand)[game.roll("blind", len(victim.hand))]
    if named is None and keeps and game.memory is not None:
        victim.hand.remove(loot)
        game.players[seat].hand.append(loot)
        game.memory.remove_unseen(target, loot, seat)
        game.memory.learn(target, seat, [loot])
        if game.log is not None:
            secret = Took(seat, deed.source, target, place, loot)
            game.confide((seat, target), secret, Took(seat, deed.source, target, place, None))
    else:
        if place == IN_PLAY:
            game.remove_from_play(target, loot)
        elif place == FLOATING:
            victim.floats.remove(loot)
        else:
            game.remove_from_hand(target, loot)
        if game.log is not None:
            game.tell(Took if keeps else Destroyed, seat, deed.source, target, place, loot)
        if keeps:
            game.receive_openly(seat, [loot])
        else:
            game.discards.append(loot)
    game.fill_empty_hand(target)
