# Hot: mypyc may compile this module, so it must define no Struct.
"""Searching Treasure Spots, and drinking whisky."""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.state import NOBODY, Question
from standoff.games.gunfight.model.data import Item
from standoff.games.gunfight.model.events import Did, Drank, Healed, Searched
from standoff.games.gunfight.model.moves import DRINK, KEEP_WHISKY, Heal
from standoff.games.gunfight.model.pieces import Figure, TreasureSpot, Wound
from standoff.games.gunfight.model.state import Gunfight


def spot_in_reach(game: Gunfight, figure: Figure) -> TreasureSpot | None:
    for spot in game.treasure:
        if game.can_reach(figure, spot.x, spot.y):
            return spot
    return None


def is_sure_loot(game: Gunfight) -> bool:
    return game.rules.last_is_loot and len(game.treasure) == 1 and not game.loot_found


def search(game: Gunfight, figure: Figure) -> None:
    spot = spot_in_reach(game, figure)
    assert spot is not None
    game.break_lull()
    dice = game.dice(2)
    find = "loot" if is_sure_loot(game) else game.tables.pack.search[sum(dice) - 2]
    game.treasure = tuple([other for other in game.treasure if other != spot])
    game.loot_found |= find == "loot"
    game.tell(Searched, figure.name, spot.number, dice, find)
    if find != "nothing":
        game.change(figure.name, items=(*figure.items, find))
    if find == "whisky":
        game.push(FoundWhisky(figure.name))


def use_up(game: Gunfight, figure: Figure, item: Item) -> None:
    items = list(figure.items)
    items.remove(item)
    game.change(figure.name, items=tuple(items))


def drink(game: Gunfight, figure: Figure) -> None:
    use_up(game, figure, "whisky")
    stones = game.roll("dice", 6) // 2 + 1
    game.tell(Drank, figure.name, stones)
    game.push(Healing(figure.name, stones))


class FoundWhisky(Question[Gunfight]):
    """Whisky that has just been found can be drunk for free."""

    def __init__(self, figure: str) -> None:
        self.figure: Final = figure

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        figure = game.figure(self.figure)
        return (figure.side,) if figure.wounds and "whisky" in figure.items else NOBODY

    def options(self, game: Gunfight, seat: Seat) -> list[Move]:
        return [DRINK, KEEP_WHISKY]

    def refusal(self, game: Gunfight, seat: Seat, move: Move) -> str | None:
        if move in (DRINK, KEEP_WHISKY):
            return None
        return f"{self.figure} has just found whisky: drink it now, or keep it."

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        if move == DRINK:
            drink(game, game.figure(self.figure))
        else:
            game.tell(Did, self.figure, "keep whisky")


class Healing(Question[Gunfight]):
    """The drinker chooses which stones to remove, if there is any choice."""

    def __init__(self, figure: str, stones: int) -> None:
        self.figure: Final = figure
        self.stones: Final = stones

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        figure = game.figure(self.figure)
        chooses = 0 < self.stones < len(figure.wounds) and len(set(figure.wounds)) > 1
        return (figure.side,) if chooses else NOBODY

    def resolve(self, game: Gunfight) -> None:
        for wound in game.figure(self.figure).wounds[: self.stones]:
            self._heal(game, wound)

    def options(self, game: Gunfight, seat: Seat) -> list[Move]:
        return [Heal(wound) for wound in dict.fromkeys(game.figure(self.figure).wounds)]

    def refusal(self, game: Gunfight, seat: Seat, move: Move) -> str | None:
        if not isinstance(move, Heal):
            return f"Choose which of {self.figure}'s wounds the whisky heals."
        if move.wound not in game.figure(self.figure).wounds:
            return f"{self.figure} has no such wound."
        return None

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        assert isinstance(move, Heal)
        self._heal(game, move.wound)
        game.push(Healing(self.figure, self.stones - 1))

    def _heal(self, game: Gunfight, wound: Wound) -> None:
        wounds = list(game.figure(self.figure).wounds)
        wounds.remove(wound)
        game.change(self.figure, wounds=tuple(wounds))
        game.tell(Healed, self.figure, wound)
