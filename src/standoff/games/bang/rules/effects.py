# Hot: mypyc may compile this module, so it must define no Struct.
"""What each kind of effect does. Steps are pushed last player first, to resolve in seat order."""

from typing import Final

from standoff.engine.model import Seat
from standoff.engine.state import Step
from standoff.games.bang.model.box import Deed
from standoff.games.bang.model.events import Checked, Deflected, Drew, DrewForHit, PassedOn
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import HAND
from standoff.games.bang.rules.combat import Demand, Duel, Shot, fire, misses_needed
from standoff.games.bang.rules.dying import Wound
from standoff.games.bang.rules.options import has_room
from standoff.games.bang.rules.resolving import Discarding, queue
from standoff.games.bang.rules.taking import Choosing, queue_take

Seats = tuple[Seat, ...]


class Shoots(Deed):
    def perform(self, game: Bang, seat: Seat, players: Seats, target: Seat | None) -> None:
        needed = misses_needed(game, self, seat)
        effect = "" if self.is_plain_attack() else self.key
        for player in reversed(players):
            if player != seat:
                fire(game, Shot(player, seat, needed, effect))


class Wounds(Deed):
    def perform(self, game: Bang, seat: Seat, players: Seats, target: Seat | None) -> None:
        for player in reversed(players):
            for _ in range(self.amount):
                game.push(Wound(player, seat))


class Duels(Deed):
    def perform(self, game: Bang, seat: Seat, players: Seats, target: Seat | None) -> None:
        for player in reversed(players):
            if player != seat:
                game.push(Duel(player, seat, "" if self.is_plain_attack() else self.key))


class Demands(Deed):
    def perform(self, game: Bang, seat: Seat, players: Seats, target: Seat | None) -> None:
        for player in reversed(players):
            game.push(Demand(player, seat, self.key))


class Heals(Deed):
    def perform(self, game: Bang, seat: Seat, players: Seats, target: Seat | None) -> None:
        for player in players:
            game.heal(player, self.amount)


class Draws(Deed):
    def perform(self, game: Bang, seat: Seat, players: Seats, target: Seat | None) -> None:
        event = DrewForHit if self.occasion == "when_hit" else Drew
        for player in players:
            game.draw(player, self.amount, self.source, event)


class Discards(Deed):
    def perform(self, game: Bang, seat: Seat, players: Seats, target: Seat | None) -> None:
        for player in reversed(players):
            game.push(Discarding(player, self.amount, "forced"))


class Takes(Deed):
    """Steals or destroys."""

    def perform(self, game: Bang, seat: Seat, players: Seats, target: Seat | None) -> None:
        for player in reversed(players):
            if player == seat:
                continue
            if not self.blind:
                game.push(Choosing(seat, player, self.key))
            elif game.players[player].hand:
                queue_take(game, seat, self, player, HAND, None)


class Checks(Deed):
    def perform(self, game: Bang, seat: Seat, players: Seats, target: Seat | None) -> None:
        for player in reversed(players):
            game.push(Check(self.key, seat, target if self.who == "self" else player))


class Check(Step[Bang]):
    """`seat` turns up a card. What follows has this `target`."""

    def __init__(self, effect: str, seat: Seat, target: Seat | None) -> None:
        self.effect: Final = effect
        self.seat: Final = seat
        self.target: Final = target

    def resolve(self, game: Bang) -> None:
        if game.is_alive(self.seat):
            deed, cards = game.box.deeds[self.effect], game.top_cards(1)
            game.discards += cards
            game.tell(Checked, self.seat, deed.source, cards[0] if cards else None)
            has_the_tag = len(cards) > 0 and deed.tag in game.box.cards[cards[0]].tags
            queue(game, deed.then if has_the_tag else deed.otherwise, self.seat, self.target)


class Misses(Deed):
    def perform(self, game: Bang, seat: Seat, players: Seats, target: Seat | None) -> None:
        for at in range(len(game.steps) - 1, -1, -1):
            shot = game.steps[at]
            if isinstance(shot, Shot) and shot.seat == seat:
                if shot.needed:
                    # A stopped shot stays, so that a second Miss does not go to an older one.
                    game.steps[at] = Shot(seat, shot.shooter, shot.needed - 1, shot.effect)
                    game.tell(Deflected, seat, self.source, shot.needed - 1)
                return


class Leaves(Deed):
    def perform(self, game: Bang, seat: Seat, players: Seats, target: Seat | None) -> None:
        card = self.source
        if card not in game.players[seat].in_play:
            return
        if not self.passes_on:
            game.discard_from_play(seat, card, "spent")
            return
        for other in game.others(seat):
            if has_room(game, other, game.box.cards[card]):
                game.remove_from_play(seat, card)
                game.put_in_play(other, card)
                game.tell(PassedOn, seat, card, other)
                return


DEEDS: Final[dict[str, type[Deed]]] = {
    "shoot": Shoots,
    "wound": Wounds,
    "duel": Duels,
    "demand": Demands,
    "heal": Heals,
    "draw": Draws,
    "discard": Discards,
    "steal": Takes,
    "destroy": Takes,
    "check": Checks,
    "miss": Misses,
    "leave": Leaves,
}
"""By the `do` of the pack."""
