# Hot: mypyc may compile this module, so it must define no Struct.
"""When the items of a player's own turn may be played, and what they do."""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.piles import distinct
from standoff.games.shotgun.model import data
from standoff.games.shotgun.model.data import AMOUNTS, ITEMS, Item
from standoff.games.shotgun.model.events import Ejected, Peeked, Played, Stole
from standoff.games.shotgun.model.moves import Play
from standoff.games.shotgun.model.state import Shotgun

PLAY: Final = {item: Play(item) for item in ITEMS}
_PLAY_ON: Final = {
    item: [Play(item, seat) for seat in range(data.MAX_PLAYERS)]
    for item in ITEMS
    if ITEMS[item].aimed
}
COST: Final = {item: about.actions for item, about in ITEMS.items() if not about.off_turn}
"""The actions that each item of a player's own turn takes."""


def add_item_options(game: Shotgun, seat: Seat, actions: int, options: list[Move]) -> None:
    for item in distinct(game.hands[seat]):
        cost = COST.get(item)
        if cost is None or cost > actions:
            continue
        if item in _PLAY_ON:
            plays = _PLAY_ON[item]
            for target in targets(game, seat, item):
                options.append(plays[target])
        elif no_effect_refusal(game, seat, item) is None:
            options.append(PLAY[item])


def targets(game: Shotgun, seat: Seat, item: Item) -> list[Seat]:
    if item == data.HANDCUFFS:
        return [other for other in game.ring.others[seat] if game.cuffs[other] == data.FREE]
    return [other for other in game.ring.others[seat] if game.hands[other]]


def no_effect_refusal(game: Shotgun, seat: Seat, item: Item) -> str | None:
    """Why the item cannot be played, if everyone can see that it would do nothing."""
    if item == data.CIGARETTES and game.health[seat] == game.rules.health:
        return "You are at full health, so Cigarettes would do nothing."
    if item == data.SAW and game.sawn:
        return "The barrel is sawn already, and a Hand Saw does not stack."
    if item == data.PHONE and game.magazine.left() == 1:
        return "A Burner Phone tells of a shell after the next, and only one is left."
    if item == data.REMOTE and len(game.ring.seats) == 2:
        return "With two players left, a Remote would change nothing."
    return None


def play_item(game: Shotgun, seat: Seat, item: Item, target: Seat | None) -> None:
    """An off-turn card does nothing more here: its effect is part of the shot."""
    game.discard(seat, item)
    game.tell(Played, seat, item, target)
    if target is not None:
        if item == data.HANDCUFFS:
            game.cuffs[target] = data.CUFFED
        else:
            _steal(game, seat, target)
    elif item == data.GLASS:
        _peek(game, seat, 0)
    elif item == data.PHONE:
        _peek(game, seat, 1 + game.roll("phone", game.magazine.left() - 1))
    elif item == data.BEER:
        game.tell(Ejected, seat, game.magazine.next_shell())
        game.spend_shell()
    elif item == data.INVERTER:
        game.magazine = game.magazine.flipped()
    elif item == data.SAW:
        game.sawn = True
    elif item == data.CIGARETTES:
        game.heal(seat, AMOUNTS.cigarettes)
    elif item == data.MEDICINE:
        if game.roll("medicine", 2) == 0:
            game.heal(seat, AMOUNTS.medicine_heals)
        else:
            game.hurt(seat, AMOUNTS.medicine_hurts)
    elif item == data.REMOTE:
        game.direction = -game.direction


def _peek(game: Shotgun, seat: Seat, place: int) -> None:
    magazine = game.magazine = game.magazine.shown_to(seat, place)
    if game.log is not None:
        shell = magazine.shells[magazine.spent + place]
        game.confide((seat,), Peeked(seat, place, shell, magazine.inverted and place == 0))


def _steal(game: Shotgun, seat: Seat, target: Seat) -> None:
    hand = game.hands[target]
    item = hand.pop(game.roll("adrenaline", len(hand)))
    game.hands[seat].append(item)
    game.memory.remove_unseen(target, item, seat)
    game.memory.learn(target, seat, [item])
    if game.log is not None:
        game.confide((seat, target), Stole(seat, target, item), Stole(seat, target, None))
