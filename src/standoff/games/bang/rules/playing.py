# Hot: mypyc may compile this module, so it must define no Struct.
"""Playing a card, and using an ability."""

from typing import Final

from standoff.engine.model import Seat
from standoff.engine.state import Step
from standoff.games.bang.model import events
from standoff.games.bang.model.box import Action, CardType
from standoff.games.bang.model.moves import Take, Use
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import Card
from standoff.games.bang.rules.options import fired_as
from standoff.games.bang.rules.resolving import begin, queue
from standoff.games.bang.rules.taking import take

_BY_VERB: Final = {"duel": events.Challenged, "prison": events.Jailed}


class Resolving(Step[Bang]):
    """A played card lies on the table until its effect is over, so it can never draw itself."""

    def __init__(self, card: Card) -> None:
        self.card: Final = card

    def resolve(self, game: Bang) -> None:
        game.discards.append(self.card)
        _after_the_card(game)


def _after_the_card(game: Bang) -> None:
    if not game.box.refills_at_once:
        for seat in game.living:
            if game.players[seat].kit.refill and not game.players[seat].held():
                game.refill(seat)


def shoot(game: Bang, seat: Seat, card: CardType, target: Seat) -> None:
    model = fired_as(game, card)
    assert model is not None
    game.remove_from_hand(seat, card.name)
    if game.log is not None:
        event = events.Fired if card.verb == "shoot" else events.FiredWith
        game.tell(event, seat, card.name, target)
    game.fill_empty_hand(seat)
    game.push(card.resolving)
    _begin(game, seat, model.action, target)


def play(game: Bang, seat: Seat, card: CardType, target: Seat | None) -> None:
    game.remove_from_hand(seat, card.name)
    if game.log is not None:
        game.tell(_announcement(card, target), seat, card.name, target)
    game.fill_empty_hand(seat)
    if card.stays:
        holder = target if card.on_target and target is not None else seat
        old = game.card_in_slot(holder, card)
        if old is not None:
            game.discard_from_play(holder, old.name, "replaced")
        game.put_in_play(holder, card.name)
        if card.kit.refill:
            game.fill_empty_hand(holder)
        _after_the_card(game)
    else:
        game.push(card.resolving)
    _begin(game, seat, card.action, target)


def _announcement(card: CardType, target: Seat | None) -> type[events.Played]:
    if target is None:
        return events.Equipped if card.stays else events.Played
    return _BY_VERB.get(card.verb, events.PlayedOn)


def play_take(game: Bang, seat: Seat, move: Take) -> None:
    card = game.box.cards[move.card]
    first = card.action.first
    assert first is not None
    game.remove_from_hand(seat, card.name)
    if not card.is_plain:
        game.tell(events.PlayedOn, seat, card.name, move.target)
    game.push(card.resolving)
    queue(game, first.rest, seat, move.target)
    take(game, seat, first, move.target, move.place, move.loot)


def use(game: Bang, seat: Seat, move: Use) -> None:
    player, ability = game.players[seat], game.box.abilities[move.source]
    game.used += (move.source,)
    game.tell(events.Used, seat, move.source, move.target)
    if ability.life_cost:
        player.life -= ability.life_cost
        game.tell(events.PaidLife, seat, player.life)
    _begin(game, seat, ability, move.target)


def _begin(game: Bang, seat: Seat, action: Action, target: Seat | None) -> None:
    if target is not None and target != seat:
        if action.is_kind:
            game.count_favour(seat, target)
        else:
            game.count_attack(seat, target)
    begin(game, seat, action, target)
