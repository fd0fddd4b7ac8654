# Hot: mypyc may compile this module, so it must define no Struct.
"""A turn: draw, play cards, discard down."""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.bang.model import data
from standoff.games.bang.model.data import CARDS, DATA, DRAWS, GUN_RANGE, HORSES, SEATS, Card
from standoff.games.bang.model.events import Dusk, Floated, Played, SunSet, TookBack, TurnBegan
from standoff.games.bang.model.moves import (
    END_TURN,
    Discard,
    EndTurn,
    Float,
    Heal,
    Play,
    PlayOn,
    Shoot,
    Take,
    TakeBack,
)
from standoff.games.bang.model.state import Bang
from standoff.games.bang.rules import refusals
from standoff.games.bang.rules.combat import Duel, fire, wound
from standoff.games.bang.rules.options import discard_options, turn_options
from standoff.games.bang.rules.taking import play_take

_TURNS_OF_DUSK: Final = 20


class StartTurn(Step[Bang]):
    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def resolve(self, game: Bang) -> None:
        seat = game.turn = self.seat
        game.turns += 1
        game.reshuffles = 0
        player = game.players[seat]
        in_prison = data.PRISON in player.in_play
        if game.turns == game.sundown + 1:
            game.tell(SunSet, game.sundown)
        elif game.turns == game.sundown + 1 - _TURNS_OF_DUSK:
            game.tell(Dusk, _TURNS_OF_DUSK)
        game.tell(TurnBegan, seat, in_prison)
        if len(game.deck) < DATA.low_deck:
            game.reshuffle()
        # Lafayette may have found nothing to draw, or have come empty-handed in a posted roster.
        for other in game.living:
            game.fill_empty_hand(other)
        game.push(PrisonTurn(seat, False) if in_prison else _TURN[seat][False][False])
        if game.after_sundown():
            wound(game, seat, None)
        if player.life > 0 and (not in_prison or game.rules.prisoner_draws):
            game.push(_DRAW[seat])


class Draw(Step[Bang]):
    """A step of its own, because a forum game rests just before it."""

    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def resolve(self, game: Bang) -> None:
        game.draw(self.seat, DATA.turn_draw, "turn")


class Turn(Question[Bang]):
    """The player plays any number of cards. `fired` is whether one was a Shoot.

    Once they have `floated` a card they take none back, or the turn could go on for ever.
    """

    def __init__(self, seat: Seat, fired: bool, floated: bool = False) -> None:
        self.seat: Final = seat
        self.fired: Final = fired
        self.floated: Final = floated

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat] if self.seat in game.living else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return turn_options(game, seat, self.fired, self.floated)

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        return refusals.on_turn(game, seat, move, self.fired, self.floated)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if type(move) is EndTurn:
            game.push(_DISCARD_DOWN[seat])
        elif type(move) is Shoot:
            game.push(_TURN[seat][True][self.floated])
            _shoot(game, seat, move)
        elif type(move) is Float:
            game.push(self if game.rules.free_take_back else _TURN[seat][self.fired][True])
            game.remove_from_hand(seat, move.card)
            game.players[seat].floats.append(move.card)
            game.tell(Floated, seat, move.card)
        else:
            game.push(self)
            _act(game, seat, move)

    def resolve(self, game: Bang) -> None:
        game.push(_DISCARD_DOWN[self.seat])


class PrisonTurn(Question[Bang]):
    """Only Ketchum has anything to do in Prison. Once he has `healed`, he says when he is done."""

    def __init__(self, seat: Seat, healed: bool) -> None:
        self.seat: Final = seat
        self.healed: Final = healed

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat] if self.healed or game.can_heal(self.seat) else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return [*game.heal_options(seat), END_TURN]

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        reason = "You are in Prison, and play no cards this turn."
        return refusals.unless_healing(game, seat, move, END_TURN, reason)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if type(move) is Heal:
            game.push(PrisonTurn(seat, True))
            game.heal_with(seat, move.cards)
        else:
            self.resolve(game)

    def resolve(self, game: Bang) -> None:
        game.push(_DISCARD_DOWN[self.seat])


class DiscardDown(Question[Bang]):
    """The player keeps no more cards than they have lives. Then the turn passes."""

    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        player = game.players[self.seat]
        return ONLY[self.seat] if player.held() > player.life else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return discard_options(game, seat)

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        return refusals.while_discarding(game, seat, move)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        game.push(self)
        if type(move) is Discard:
            game.discard(seat, (move.held,), "limit")
        elif type(move) is Heal:
            game.heal_with(seat, move.cards)

    def resolve(self, game: Bang) -> None:
        if data.PRISON in game.players[self.seat].in_play:
            game.discard_from_play(self.seat, data.PRISON, "freed")
        game.push(_START_TURN[game.ring.after(self.seat)])


class Resolving(Step[Bang]):
    """A played card lies on the table until its effect is over, so it can never draw itself."""

    def __init__(self, card: Card) -> None:
        self.card: Final = card

    def resolve(self, game: Bang) -> None:
        game.discards.append(self.card)
        _after_the_card(game)


# Steps never change, so those of every turn are made once.
_START_TURN: Final = [StartTurn(seat) for seat in SEATS]
_DRAW: Final = [Draw(seat) for seat in SEATS]
_TURN: Final = [
    [[Turn(seat, fired, floated) for floated in (False, True)] for fired in (False, True)]
    for seat in SEATS
]
_DISCARD_DOWN: Final = [DiscardDown(seat) for seat in SEATS]
_RESOLVING: Final = {card: Resolving(card) for card in CARDS}


def _after_the_card(game: Bang) -> None:
    if game.rules.lafayette == "after_the_card":
        seat = game.playing_as(data.LAFAYETTE)
        if seat is not None and game.players[seat].held() == 0:
            game.draw(seat, 1, data.LAFAYETTE)


def _play_face_up(game: Bang, seat: Seat, card: Card, target: Seat | None) -> None:
    game.remove_from_hand(seat, card)
    game.tell(Played, seat, card, target)
    game.fill_empty_hand(seat)
    if target is not None:
        game.count_attack(seat, target)


def _act(game: Bang, seat: Seat, move: Move) -> None:
    player = game.players[seat]
    if type(move) is Play:
        _play(game, seat, move.card)
    elif type(move) is TakeBack:
        player.floats.remove(move.card)
        game.receive_openly(seat, [move.card])
        game.tell(TookBack, seat, move.card)
    elif type(move) is Take:
        game.remove_from_hand(seat, move.card)
        game.push(_RESOLVING[move.card])
        play_take(game, seat, move)
    elif type(move) is PlayOn:
        _play_on(game, seat, move.card, move.target)
    elif type(move) is Heal:
        game.heal_with(seat, move.cards)


def _shoot(game: Bang, seat: Seat, move: Shoot) -> None:
    _play_face_up(game, seat, move.card, move.target)
    game.push(_RESOLVING[move.card])
    fire(game, seat, move.target, 2 if game.players[seat].character == data.KILLER else 1)


def _play(game: Bang, seat: Seat, card: Card) -> None:
    _play_face_up(game, seat, card, None)
    if card in GUN_RANGE or card in HORSES:
        _equip(game, seat, card)
        return
    game.push(_RESOLVING[card])
    if card == data.BEER:
        game.heal(seat)
    elif card == data.SALOON:
        for guest in [seat, *game.others(seat)]:
            game.heal(guest)
    elif card == data.GATLING:
        for target in reversed(game.others(seat)):
            fire(game, seat, target, 1)
    else:
        game.draw(seat, DRAWS[card], card)


def _equip(game: Bang, seat: Seat, card: Card) -> None:
    player = game.players[seat]
    old = player.card_in_slot(card, game.rules.two_horses)
    if old is not None:
        game.discard_from_play(seat, old, "replaced")
    player.in_play.append(card)
    _after_the_card(game)


def _play_on(game: Bang, seat: Seat, card: Card, target: Seat) -> None:
    _play_face_up(game, seat, card, target)
    if card == data.PRISON:
        game.players[target].in_play.append(card)
        _after_the_card(game)
    else:
        game.push(_RESOLVING[card])
        game.push(Duel(target, seat))
