# Hot: mypyc may compile this module, so it must define no Struct.
"""A turn: draw, play cards, discard down."""

from typing import Final

from standoff.engine.records import Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.bang import refusals
from standoff.games.bang.combat import Duel, Shot
from standoff.games.bang.data import (
    BEER,
    CARDS,
    DATA,
    DRAWS,
    FLOATING,
    GATLING,
    GUN_RANGE,
    HORSES,
    IN_PLAY,
    KILLER,
    LAFAYETTE,
    PRISON,
    SALOON,
    SEATS,
    STEAL,
    Card,
)
from standoff.games.bang.events import Floated, Played, Took, TookBack, TurnBegan
from standoff.games.bang.moves import (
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
from standoff.games.bang.options import discard_options, heal_options, turn_options
from standoff.games.bang.state import Bang


class StartTurn(Step[Bang]):
    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def resolve(self, game: Bang) -> None:
        seat = game.turn = self.seat
        game.turns += 1
        in_prison = PRISON in game.players[seat].in_play
        game.tell(TurnBegan, seat, in_prison)
        if len(game.deck) < DATA.low_deck:
            game.reshuffle()
        game.push(PrisonTurn(seat, False) if in_prison else _TURN[seat])
        if not in_prison or game.rules.prisoner_draws:
            game.push(_DRAW[seat])


class Draw(Step[Bang]):
    """A step of its own, because a forum game rests just before it."""

    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def resolve(self, game: Bang) -> None:
        game.draw(self.seat, DATA.turn_draw, "turn")


class Turn(Question[Bang]):
    """The player plays any number of cards. `fired` is whether one was a Shoot."""

    def __init__(self, seat: Seat, fired: bool) -> None:
        self.seat: Final = seat
        self.fired: Final = fired

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat] if self.seat in game.living else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return turn_options(game, seat, self.fired)

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        return refusals.on_turn(game, seat, move, self.fired)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if type(move) is EndTurn:
            game.push(_DISCARD_DOWN[seat])
        elif type(move) is Shoot:
            game.push(_TURN_AFTER_SHOOT[seat])
            _shoot(game, seat, move)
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
        return ONLY[self.seat] if self.healed or game.players[self.seat].can_heal() else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return [*heal_options(game.players[seat]), END_TURN]

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        return refusals.in_prison(game.players[seat], move)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if type(move) is Heal:
            game.push(PrisonTurn(seat, True))
            game.trade_for_life(seat, move.cards)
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
        return discard_options(game.players[seat])

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        return refusals.while_discarding(game.players[seat], move)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        game.push(self)
        if type(move) is Discard:
            game.discard(seat, (move.held,), "limit")
        elif type(move) is Heal:
            game.trade_for_life(seat, move.cards)

    def resolve(self, game: Bang) -> None:
        if PRISON in game.players[self.seat].in_play:
            game.discard_from_play(self.seat, PRISON, "freed")
        game.push(_START_TURN[game.ring.after(self.seat)])


class Resolving(Step[Bang]):
    """A played card lies on the table until its effect is over, so it can never draw itself."""

    def __init__(self, card: Card) -> None:
        self.card: Final = card

    def resolve(self, game: Bang) -> None:
        game.discards.append(self.card)
        _refill_lafayette(game)


# Steps never change, so those of every turn are made once.
_START_TURN: Final = [StartTurn(seat) for seat in SEATS]
_DRAW: Final = [Draw(seat) for seat in SEATS]
_TURN: Final = [Turn(seat, False) for seat in SEATS]
_TURN_AFTER_SHOOT: Final = [Turn(seat, True) for seat in SEATS]
_DISCARD_DOWN: Final = [DiscardDown(seat) for seat in SEATS]
_RESOLVING: Final = {card: Resolving(card) for card in CARDS}


def _refill_lafayette(game: Bang) -> None:
    seat = game.playing_as(LAFAYETTE)
    if seat is not None and game.players[seat].held() == 0:
        game.draw(seat, 1, LAFAYETTE)


def _act(game: Bang, seat: Seat, move: Move) -> None:
    player = game.players[seat]
    if type(move) is Play:
        _play(game, seat, move.card)
    elif type(move) is Float:
        game.show(seat, move.card)
        player.floats.append(move.card)
        game.tell(Floated, seat, move.card)
    elif type(move) is TakeBack:
        player.floats.remove(move.card)
        game.receive_openly(seat, [move.card])
        game.tell(TookBack, seat, move.card)
    elif type(move) is Take:
        _take(game, seat, move)
    elif type(move) is PlayOn:
        _play_on(game, seat, move.card, move.target)
    elif type(move) is Heal:
        game.trade_for_life(seat, move.cards)


def _shoot(game: Bang, seat: Seat, move: Shoot) -> None:
    game.show(seat, move.card)
    game.tell(Played, seat, move.card, move.target)
    game.note_attack(seat, move.target)
    game.push(_RESOLVING[move.card])
    game.push(Shot(move.target, seat, 2 if game.players[seat].character == KILLER else 1))


def _play(game: Bang, seat: Seat, card: Card) -> None:
    game.show(seat, card)
    game.tell(Played, seat, card)
    if card in GUN_RANGE or card in HORSES:
        _equip(game, seat, card)
        return
    game.push(_RESOLVING[card])
    if card == BEER:
        game.heal(seat)
    elif card == SALOON:
        for guest in [seat, *game.others(seat)]:
            game.heal(guest)
    elif card == GATLING:
        for target in reversed(game.others(seat)):
            game.push(Shot(target, seat, 1))
    else:
        game.draw(seat, DRAWS[card], card)


def _equip(game: Bang, seat: Seat, card: Card) -> None:
    player = game.players[seat]
    for old in player.in_play:
        if share_a_place(old, card, game.rules.two_horses):
            game.discard_from_play(seat, old, "replaced")
            break
    player.in_play.append(card)
    _refill_lafayette(game)


def share_a_place(one: Card, other: Card, two_horses: bool) -> bool:
    """Whether a player may have only one of these two permanents in play."""
    if one in HORSES and other in HORSES and not two_horses:
        return True
    return one == other or (one in GUN_RANGE and other in GUN_RANGE)


def _play_on(game: Bang, seat: Seat, card: Card, target: Seat) -> None:
    game.show(seat, card)
    game.tell(Played, seat, card, target)
    game.note_attack(seat, target)
    if card == PRISON:
        game.players[target].in_play.append(card)
        _refill_lafayette(game)
    else:
        game.push(_RESOLVING[card])
        game.push(Duel(target, seat))


def _take(game: Bang, seat: Seat, move: Take) -> None:
    card, target, place = move.card, move.target, move.place
    victim = game.players[target]
    game.show(seat, card)
    game.push(_RESOLVING[card])
    if place == IN_PLAY and move.loot == PRISON:
        game.note_favour(seat, target)
    else:
        game.note_attack(seat, target)

    # Sorted, so that the order in which cards came to a hand never matters.
    loot = move.loot or sorted(victim.hand)[game.roll("blind", len(victim.hand))]
    if move.loot is None and card == STEAL and game.memory is not None:
        victim.hand.remove(loot)
        game.players[seat].hand.append(loot)
        game.memory.left_unseen(target, loot, seat)
        game.memory.learn(target, seat, [loot])
        secret = Took(seat, card, target, place, loot)
        game.confide((seat, target), secret, Took(seat, card, target, place, None))
        return

    if place == IN_PLAY:
        victim.in_play.remove(loot)
    elif place == FLOATING:
        victim.floats.remove(loot)
    else:
        game.show(target, loot)
    game.tell(Took, seat, card, target, place, loot)
    if card == STEAL:
        game.receive_openly(seat, [loot])
    else:
        game.discards.append(loot)
