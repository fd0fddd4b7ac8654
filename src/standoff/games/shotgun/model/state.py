# Hot: mypyc may compile this module, so it must define no Struct.
"""The state of a shotgun game, and the basic updates to shells, cards and health."""

from __future__ import annotations

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.model import Result, Seat
from standoff.engine.ring import Ring, ring_of
from standoff.engine.state import State
from standoff.games.shotgun.model.data import FREE, LIVE, Cuffs, Item
from standoff.games.shotgun.model.events import Died, Drew, Ended, Healed, Hurt, Loaded, Reshuffled
from standoff.games.shotgun.model.house_rules import Rules, full_load
from standoff.games.shotgun.model.magazine import Magazine
from standoff.games.shotgun.model.position import Position


class Shotgun(State):
    def __init__(
        self, rules: Rules, names: tuple[str, ...], chance: Chance, source: Shotgun | Position
    ) -> None:
        """A copy of the pieces of `source`, with no steps yet."""
        State.__init__(self, names, rules.cap, chance)
        size = len(names)
        self.rules = rules
        self.magazine: Magazine = source.magazine
        self.health: list[int] = source.health.copy()
        self.cuffs: list[Cuffs] = source.cuffs.copy()
        self.hands: list[list[Item]] = [hand.copy() for hand in source.hands]
        known = source.known
        self.memory: Memory = Memory(size, known.copy()) if known else Memory.blank(size)
        self.deck: list[Item] = source.deck.copy()  # the top card first
        self.discards: list[Item] = source.discards.copy()
        self.sawn: bool = source.sawn
        self.direction: int = source.direction  # up the seat numbers, or -1 for down
        self.turns: int = source.turns
        self.overtime: bool = source.overtime  # whether the items have been put away
        if isinstance(source, Shotgun):
            self.ring: Ring = source.ring
        else:
            self.ring = ring_of(tuple([at for at, left in enumerate(self.health[:size]) if left]))

    @property
    def known(self) -> list[tuple[Item, ...]]:
        """The memory, as `Position` stores it."""
        return self.memory.known

    def copy(self) -> Shotgun:
        clone = Shotgun(self.rules, self.names, self.chance, self)
        clone.copy_progress(self)
        return clone

    def end(self, result: Result) -> None:
        self.result = result
        self.tell(Ended, result)

    # Shells

    def load(self) -> None:
        shells = self.shuffled("magazine", list(full_load(self.rules, len(self.names))))
        self.magazine = Magazine(tuple(shells))
        live = shells.count(LIVE)
        self.tell(Loaded, live, len(shells) - live, self.turns > 0)

    def spend_shell(self) -> None:
        self.magazine = self.magazine.advanced()
        if self.magazine.left() == 0 and len(self.ring.seats) > 1:
            self.load()

    # Cards

    def has_items(self) -> bool:
        return self.rules.items and not self.overtime

    def draw(self, seat: Seat, count: int) -> None:
        items = self.deck[:count]
        del self.deck[:count]
        if len(items) < count and self.discards:
            self.tell(Reshuffled, len(self.discards))
            deck, short = self.shuffled("deck", self.discards), count - len(items)
            items += deck[:short]
            self.deck, self.discards = deck[short:], []
        self.hands[seat] += items
        if self.log is not None:
            secret = Drew(seat, len(items), tuple(items))
            self.confide((seat,), secret, Drew(seat, len(items), None))

    def discard(self, seat: Seat, item: Item) -> None:
        self.hands[seat].remove(item)
        self.memory.remove_seen(seat, item)
        self.discards.append(item)

    def discard_hand(self, seat: Seat) -> tuple[Item, ...]:
        # Sorted, since the order of a hand would tell which card was drawn when.
        items = tuple(sorted(self.hands[seat]))
        for item in items:
            self.discard(seat, item)
        return items

    # Health

    def heal(self, seat: Seat, amount: int) -> None:
        amount = min(amount, self.rules.health - self.health[seat])
        self.health[seat] += amount
        self.tell(Healed, seat, amount, self.health[seat])

    def hurt(self, seat: Seat, amount: int) -> None:
        """A death here does not end the game, since the same shot may yet kill the shooter."""
        amount = min(amount, self.health[seat])
        self.health[seat] -= amount
        self.tell(Hurt, seat, amount, self.health[seat])
        if self.health[seat] == 0:
            items = self.discard_hand(seat)
            self.cuffs[seat] = FREE
            self.ring = self.ring.without(seat)
            self.note_exit(seat)
            self.tell(Died, seat, items)
