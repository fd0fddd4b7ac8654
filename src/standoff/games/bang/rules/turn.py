# Hot: mypyc may compile this module, so it must define no Struct.
"""A turn: draw, play cards, discard down."""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.bang.model.events import Dusk, Floated, SunSet, TookBack, TurnBegan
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
    Use,
)
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import SEATS
from standoff.games.bang.rules import refusals
from standoff.games.bang.rules.dying import wound
from standoff.games.bang.rules.options import discard_options, turn_options
from standoff.games.bang.rules.playing import play, play_take, shoot, use
from standoff.games.bang.rules.resolving import trigger

_TURNS_OF_DUSK: Final = 20


class StartTurn(Step[Bang]):
    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def resolve(self, game: Bang) -> None:
        # The player may have died at the end of the turn before.
        seat = game.turn = self.seat if game.is_alive(self.seat) else game.ring.after(self.seat)
        game.turns += 1
        game.reshuffles = game.extra_shots = 0
        game.used = ()
        player = game.players[seat]
        in_prison = player.kit.prison != ""
        if game.turns == game.sundown + 1:
            game.tell(SunSet, game.sundown)
        elif game.turns == game.sundown + 1 - _TURNS_OF_DUSK:
            game.tell(Dusk, _TURNS_OF_DUSK)
        if in_prison and game.log is not None:
            game.tell(TurnBegan, seat, True, player.kit.prison)
        else:
            game.tell(TurnBegan, seat, False)
        if len(game.deck) < game.box.low_deck:
            game.reshuffle()
        # A hand may be empty for want of cards to draw, or have come so in a posted roster.
        for other in range(len(game.players)):
            if game.is_alive(other):
                game.fill_empty_hand(other)
        game.push(PrisonTurn(seat, False) if in_prison else _TURN[seat][False][False])
        under = len(game.steps)
        trigger(game, player.kit.when_turn_starts, seat, None)
        if game.after_sundown():
            wound(game, seat, None)
        if player.life > 0 and (not in_prison or game.rules.prisoner_draws):
            game.steps.insert(under, _DRAW[seat])


class Draw(Step[Bang]):
    """A step of its own, because a forum game rests just before it."""

    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def resolve(self, game: Bang) -> None:
        count = game.box.turn_draw + game.players[self.seat].kit.extra_draw
        if count > 0 and game.is_alive(self.seat):
            game.draw(self.seat, count, "turn")


class Turn(Question[Bang]):
    """The player plays any number of cards. `fired` is whether one was a Shoot.

    Once they have `floated` a card they take none back, or the turn could go on for ever.
    """

    def __init__(self, seat: Seat, fired: bool, floated: bool = False) -> None:
        self.seat: Final = seat
        self.fired: Final = fired
        self.floated: Final = floated

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat] if game.is_alive(self.seat) else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return turn_options(game, seat, self.fired, self.floated)

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        return refusals.on_turn(game, seat, move, self.fired, self.floated)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if type(move) is EndTurn:
            game.push(_DISCARD_DOWN[seat])
        elif type(move) is Shoot:
            if self.fired and not game.players[seat].kit.unlimited_shots:
                game.extra_shots += 1
            game.push(_TURN[seat][True][self.floated])
            shoot(game, seat, game.box.cards[move.card], move.target)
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
    """A prisoner may only heal. Once they have `healed`, they say when they are done."""

    def __init__(self, seat: Seat, healed: bool) -> None:
        self.seat: Final = seat
        self.healed: Final = healed

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat] if self.healed or game.can_heal(self.seat) else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return [*game.heal_options(seat), END_TURN]

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        reason = (
            f"You are in {game.players[seat].kit.prison or 'prison'}, and play no cards this turn."
        )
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
    """The player keeps no more cards than their limit. Then the turn passes."""

    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        player = game.players[self.seat]
        return ONLY[self.seat] if player.held() > player.hand_limit() else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        moves = discard_options(game, seat)
        return moves + game.heal_options(seat) if game.can_heal(seat) else moves

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        return refusals.while_discarding(game, seat, move)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        game.push(self)
        if type(move) is Discard:
            game.discard(seat, (move.held,), "limit")
        elif type(move) is Heal:
            game.heal_with(seat, move.cards)

    def resolve(self, game: Bang) -> None:
        kit = game.players[self.seat].kit
        if kit.prison:
            game.discard_from_play(self.seat, kit.prison, "freed")
        game.push(_START_TURN[game.ring.after(self.seat)])
        trigger(game, kit.when_turn_ends, self.seat, None)


# Steps never change, so those of every turn are made once.
_START_TURN: Final = [StartTurn(seat) for seat in SEATS]
_DRAW: Final = [Draw(seat) for seat in SEATS]
_TURN: Final = [
    [[Turn(seat, fired, floated) for floated in (False, True)] for fired in (False, True)]
    for seat in SEATS
]
_DISCARD_DOWN: Final = [DiscardDown(seat) for seat in SEATS]


def _act(game: Bang, seat: Seat, move: Move) -> None:
    if type(move) is Play:
        play(game, seat, game.box.cards[move.card], None)
    elif type(move) is TakeBack:
        game.players[seat].floats.remove(move.card)
        game.receive_openly(seat, [move.card])
        game.tell(TookBack, seat, move.card)
    elif type(move) is Take:
        play_take(game, seat, move)
    elif type(move) is PlayOn:
        play(game, seat, game.box.cards[move.card], move.target)
    elif type(move) is Heal:
        game.heal_with(seat, move.cards)
    elif type(move) is Use:
        use(game, seat, move)
