# Hot: mypyc may compile this module, so it must define no Struct.
"""Whom an effect acts on, and whether it would do anything. All of it goes by public facts.

Throughout, `seat` plays the card. With no rival, `rival` is that seat too.
"""

from standoff.engine.model import Seat
from standoff.engine.state import NOBODY, ONLY
from standoff.games.shotgun.model.catalog import Card, Effect
from standoff.games.shotgun.model.pieces import CUFFED, FREE
from standoff.games.shotgun.model.state import Shotgun


def affected(game: Shotgun, who: str, seat: Seat, rival: Seat) -> tuple[Seat, ...]:
    """Only the living."""
    if who == "me":
        return ONLY[seat] if game.health[seat] else NOBODY
    if who == "rival":
        return ONLY[rival] if rival != seat and game.health[rival] else NOBODY
    if who == "everyone":
        return game.ring.seats
    others = tuple([other for other in game.ring.seats if other != seat])
    if who == "others" or not others:
        return others
    return ONLY[game.ring.after(seat, game.direction if who == "next" else -game.direction)]


def is_so(game: Shotgun, effect: Effect, seat: Seat, rival: Seat, in_hand: int) -> bool:
    """An `if` that is not about a shell. `in_hand` is 1 while the card itself is still held."""
    check = effect.check
    if check == "sawn":
        return game.sawn
    for player in affected(game, effect.who, seat, rival):
        health = game.health[player]
        if check == "wounded":
            return health < game.catalog.health
        if check == "last_health":
            return health == 1
        if check == "weakest":
            return all(health < game.health[other] for other in game.ring.others[player])
        if check == "empty_handed":
            return len(game.hands[player]) == (in_hand if player == seat else 0)
        return game.cuffs[player] == CUFFED
    return False


def latest_discard(game: Shotgun, card: Card) -> int:
    """The place in the pile of what this card would recover, or -1."""
    at = len(game.discards) - 1
    while at >= 0 and game.discards[at] == card.name:
        at -= 1
    return at


def is_useful(game: Shotgun, card: Card, seat: Seat, rival: Seat) -> bool:
    return card.is_always_useful or _any_acts(game, card, card.effects, seat, rival)


def _any_acts(game: Shotgun, card: Card, effects: list[Effect], seat: Seat, rival: Seat) -> bool:
    for effect in effects:
        if effect.always_acts:
            acts = True
        elif effect.is_on_shells:
            acts = game.spare_shells() > 0 if effect.do == "add" else game.magazine.left() > 1
        elif effect.is_branch:
            acts = _branch_acts(game, card, effect, seat, rival)
        elif effect.who:
            acts = False
            for player in affected(game, effect.who, seat, rival):
                acts = acts or _acts_on(game, effect.do, seat, player)
        elif effect.do == "saw":
            acts = not game.sawn
        elif effect.do == "reverse":
            acts = len(game.ring.seats) > 2
        else:
            acts = latest_discard(game, card) >= 0
        if acts:
            return True
    return False


def _branch_acts(game: Shotgun, card: Card, effect: Effect, seat: Seat, rival: Seat) -> bool:
    if effect.check:
        branch = effect.then if is_so(game, effect, seat, rival, 1) else effect.otherwise
        return _any_acts(game, card, branch, seat, rival)
    return _any_acts(game, card, effect.then, seat, rival) or _any_acts(
        game, card, effect.otherwise, seat, rival
    )


def _acts_on(game: Shotgun, do: str, seat: Seat, player: Seat) -> bool:
    if do == "heal":
        return game.health[player] < game.catalog.health
    if do == "cuff":
        return game.cuffs[player] == FREE
    if do == "steal" or do == "discard" or do == "spy":
        return len(game.hands[player]) > int(player == seat)
    if do == "uncuff":
        return game.cuffs[player] == CUFFED
    if do == "draw":
        return player == seat or game.room(player) > 0
    return len(game.hands[seat]) + len(game.hands[player]) > 1  # a swap
