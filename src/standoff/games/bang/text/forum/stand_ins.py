"""Which card a post means when it names one loosely.

A roster shows floats only as a count, and Janet's Shoots and Misses are alike to her, so players
write "discard Miss" for a float, and she writes "Shoot Ben" when she fires a Miss.
"""

import re
from itertools import product

from standoff.engine.records import Move, Seat
from standoff.games.bang.model.data import CARDS, FLOATING, MISS, SHOOT
from standoff.games.bang.model.moves import (
    PASS,
    Answer,
    Discard,
    Float,
    Heal,
    Held,
    Shoot,
    Take,
    TakeBack,
    TakeHit,
    in_order,
)
from standoff.games.bang.model.state import Bang
from standoff.games.bang.rules.combat import Duel

_TWIN = {SHOOT: MISS, MISS: SHOOT}
_KIND = re.compile(r"(?:play|steal|destroy) (gun|horse)(?: from ([0-9])(?: \((.+)\))?)?")


def spelled_out(text: str, game: Bang, seat: Seat) -> str:
    """Puts a card's name for "gun" or "horse", where the mover can see only one that fits."""
    said = _KIND.fullmatch(text)
    if said is None:
        return text
    cards = game.players[seat].hand
    if said[2]:
        owner = game.players[int(said[2]) - 1]
        hand = owner.hand if game.memory is None else []
        cards = {"hand": hand, "in play": owner.in_play}.get(said[3], owner.in_play + hand)
    fitting = {card for card in cards if CARDS[card].kind == said[1]}
    return text.replace(said[1], fitting.pop()) if len(fitting) == 1 else text


def as_meant(move: Move, game: Bang, seat: Seat) -> Move:
    """The move itself if it is legal; else the nearest that is; else the move, to be refused."""
    duel = game.question()
    if isinstance(duel, Duel) and isinstance(move, Shoot) and move.target == duel.rival:
        move = Answer((Held(move.card),))
    options = game.options(seat) + game.extras(seat)
    return next((near for near in [move, *_stand_ins(move)] if near in options), move)


def _stand_ins(move: Move) -> list[Move]:
    match move:
        case Shoot(target, card) if card == SHOOT:
            return [Shoot(target, MISS)]
        case Float(card) if card == MISS:
            return [Float(SHOOT)]
        case TakeBack(card) if card == MISS:
            return [TakeBack(SHOOT)]
        case Take(card, target, _, loot) if loot == MISS:
            return [Take(card, target, FLOATING, SHOOT)]
        case TakeHit():
            return [PASS]
        case Discard(held):
            return [Discard(near) for near in _places(held)]
        case Heal(cards) if len(cards) == 2:
            return [Heal(in_order(pair)) for pair in product(*map(_places, cards))]
        case Answer((held,)) if held.card in _TWIN:
            twins = [held, Held(_TWIN[held.card], held.floating)]
            places = [near for twin in twins for near in _places(twin)]
            return [Answer((near,)) for near in sorted(places, key=lambda near: near.floating)]
        case _:
            return []


def _places(held: Held) -> list[Held]:
    places = [held, Held(held.card, floating=True)]
    return [*places, Held(SHOOT, floating=True)] if held.card == MISS else places
