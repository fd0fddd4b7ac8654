# Hot: mypyc may compile this module, so it must define no Struct.
"""The legal moves of bang. `refusals` says why any other move is not among them."""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.piles import distinct
from standoff.games.bang.model import data
from standoff.games.bang.model.data import CARDS, SEATS, Card
from standoff.games.bang.model.moves import (
    END_TURN,
    Answer,
    Discard,
    Float,
    Held,
    Play,
    PlayOn,
    Shoot,
    Take,
    TakeBack,
)
from standoff.games.bang.model.player import Player, pairs
from standoff.games.bang.model.state import Bang

# The commonest moves are made once.
_PLAY: Final[dict[Card, Move]] = {
    name: Play(name) for name, card in CARDS.items() if not card.aimed and name != data.MISS
}
_SHOOT: Final[dict[Card, list[Move]]] = {
    card: [Shoot(target, card) for target in SEATS] for card in (data.SHOOT, data.MISS)
}
_PLAY_ON: Final[dict[Card, list[Move]]] = {
    card: [PlayOn(card, target) for target in SEATS] for card in (data.DUEL, data.PRISON)
}
_FLOAT: Final[dict[Card, Move]] = {card: Float(card) for card in (data.SHOOT, data.MISS)}
_TAKE_BACK: Final[dict[Card, Move]] = {card: TakeBack(card) for card in (data.SHOOT, data.MISS)}
_DISCARD: Final[dict[Card, Move]] = {card: Discard(Held(card)) for card in CARDS}


def turn_options(game: Bang, seat: Seat, fired: bool, floated: bool) -> list[Move]:
    player = game.players[seat]
    moves: list[Move] = []
    for card in distinct(player.hand):
        if card in _SHOOT:
            janet = player.character == data.JANET
            if (janet or card == data.SHOOT) and (not fired or player.shoots_freely()):
                shots = _SHOOT[card]
                for target in game.within(seat, player.range()):
                    moves.append(shots[target])
            if (janet or card == data.MISS) and game.rules.misses == "floating":
                moves.append(_FLOAT[card])
        elif card in _PLAY:
            if game.beer_works() if card == data.BEER else _has_free_slot(game, player, card):
                moves.append(_PLAY[card])
        elif card in _PLAY_ON:
            for target in game.others(seat):
                if card == data.DUEL or _can_be_jailed(game.players[target]):
                    moves.append(_PLAY_ON[card][target])
        else:
            for target in game.within(seat, 1) if card == data.STEAL else game.others(seat):
                _add_takes(moves, game, card, target)
    if game.can_heal(seat):
        moves += game.heal_options(seat)
    moves.append(END_TURN)
    # Last, so that a program that always takes the first option leaves its floats out.
    if player.floats and not floated:
        for card in (data.MISS, data.SHOOT):
            if card in player.floats:
                moves.append(_TAKE_BACK[card])
    return moves


def _has_free_slot(game: Bang, player: Player, card: Card) -> bool:
    if not player.in_play or game.rules.replacing:
        return True
    return player.card_in_slot(card, game.rules.two_horses) is None


def _can_be_jailed(player: Player) -> bool:
    return player.role != data.SHERIFF and data.PRISON not in player.in_play


def _add_takes(moves: list[Move], game: Bang, card: Card, target: Seat) -> None:
    victim = game.players[target]
    for loot in victim.in_play:
        moves.append(Take(card, target, data.IN_PLAY, loot))
    if victim.floats:
        for loot in distinct(victim.floats):
            moves.append(Take(card, target, data.FLOATING, loot))
    if game.memory is None:
        for loot in distinct(victim.hand):
            moves.append(Take(card, target, data.HAND, loot))
    elif victim.hand:
        moves.append(Take(card, target, data.HAND, None))


def discard_options(game: Bang, seat: Seat) -> list[Move]:
    player = game.players[seat]
    moves: list[Move] = []
    for card in distinct(player.hand):
        moves.append(_DISCARD[card])
    for card in distinct(player.floats):
        moves.append(Discard(Held(card, True)))
    return moves + game.heal_options(seat) if game.can_heal(seat) else moves


def answer_options(player: Player, wanted: Card, needed: int) -> list[Move]:
    """The ways to put up one or two of a `wanted` card: Shoots in a Duel, Misses when shot."""
    twin = data.MISS if wanted == data.SHOOT else data.SHOOT
    if needed == 1 and player.character != data.JANET:
        return [Answer((Held(wanted),))] if wanted in player.hand else []
    usable = [held for held in player.held_cards() if player.can_use(held.card, wanted, twin)]
    if needed == 2:
        return [Answer(pair) for pair in pairs(usable)]
    return [Answer((held,)) for held in dict.fromkeys(usable)]
