# Hot: mypyc may compile this module, so it must define no Struct.
"""Steal and Destroy."""

from typing import Final

from standoff.engine.model import Seat
from standoff.engine.state import Step
from standoff.games.bang.model.data import FLOATING, IN_PLAY, PRISON, STEAL, Card
from standoff.games.bang.model.events import TakeAnnounced, TakeFailed, Took
from standoff.games.bang.model.moves import Take
from standoff.games.bang.model.state import Bang
from standoff.games.bang.rules.combat import ChanceToHeal


def play_take(game: Bang, seat: Seat, move: Take) -> None:
    """The Steal or Destroy has left the hand, and now takes effect."""
    target, place = move.target, move.place
    if place == IN_PLAY and move.loot == PRISON:
        game.count_favour(seat, target)
    else:
        game.count_attack(seat, target)
    must_wait = place != IN_PLAY and game.heals_at_any_time(target)
    # Lafayette's draw for her last card comes first, and would make no sense in the log alone.
    if must_wait or game.draws_at_once(seat):
        game.tell(TakeAnnounced, seat, move.card, target, place, move.loot)
        game.fill_empty_hand(seat)
    if must_wait:
        game.push(Taking(seat, move.card, target, place, move.loot))
        game.push(ChanceToHeal(target, place, move.loot))
    else:
        _take(game, seat, move.card, target, place, move.loot)


class Taking(Step[Bang]):
    """A Steal or Destroy, by `means`, that has had to wait. Its loot may be gone by now."""

    def __init__(
        self, seat: Seat, means: Card, target: Seat, place: str, loot: Card | None
    ) -> None:
        self.seat: Final = seat
        self.means: Final = means
        self.target: Final = target
        self.place: Final = place
        self.loot: Final = loot

    def resolve(self, game: Bang) -> None:
        if game.players[self.target].holds(self.place, self.loot):
            _take(game, self.seat, self.means, self.target, self.place, self.loot)
        else:
            game.tell(TakeFailed, self.seat, self.means)


def _take(game: Bang, seat: Seat, card: Card, target: Seat, place: str, named: Card | None) -> None:
    victim = game.players[target]
    # Sorted, so that the order in which cards came to a hand never matters.
    loot = named or sorted(victim.hand)[game.roll("blind", len(victim.hand))]
    if named is None and card == STEAL and game.memory is not None:
        victim.hand.remove(loot)
        game.players[seat].hand.append(loot)
        game.memory.remove_unseen(target, loot, seat)
        game.memory.learn(target, seat, [loot])
        secret = Took(seat, card, target, place, loot)
        game.confide((seat, target), secret, Took(seat, card, target, place, None))
    else:
        if place == IN_PLAY:
            victim.in_play.remove(loot)
        elif place == FLOATING:
            victim.floats.remove(loot)
        else:
            game.remove_from_hand(target, loot)
        game.tell(Took, seat, card, target, place, loot)
        if card == STEAL:
            game.receive_openly(seat, [loot])
        else:
            game.discards.append(loot)
    game.fill_empty_hand(target)
