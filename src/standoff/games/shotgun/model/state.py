# Hot: mypyc may compile this module, so it must define no Struct.
"""The state of a shotgun game, and the basic updates to shells, cards and health."""

from __future__ import annotations

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.model import Result, Seat, Viewer
from standoff.engine.piles import remove_card
from standoff.engine.ring import Ring, ring_of
from standoff.engine.state import State
from standoff.games.shotgun.model.catalog import Catalog, catalog_of
from standoff.games.shotgun.model.events import Died, Drew, Ended, Healed, Hurt, Loaded, Reshuffled
from standoff.games.shotgun.model.house_rules import Rules
from standoff.games.shotgun.model.magazine import Magazine
from standoff.games.shotgun.model.pieces import FREE, LIVE, Cuffs, Item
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
        self.boost: int = source.boost
        self.plays: int = source.plays  # items, in this turn
        self.in_effect: tuple[Item, ...] = source.in_effect  # those that wait for its shot
        self.direction: int = source.direction  # up the seat numbers, or -1 for down
        self.turns: int = source.turns
        self.overtime: bool = source.overtime  # whether the items have been put away
        if isinstance(source, Shotgun):
            self.ring: Ring = source.ring
            self.catalog: Catalog = source.catalog
        else:
            self.catalog = catalog_of(rules, size)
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
        is_draw = result.finished and not result.winners
        last = [at for _, at in self.exits].count(self.decisions) if is_draw else 2
        self.tell(Ended, result, last)

    # Shells

    def load(self) -> None:
        shells = self.shuffled("magazine", list(self.catalog.load))
        self.magazine = Magazine(tuple(shells))
        live = shells.count(LIVE)
        self.tell(Loaded, live, len(shells) - live, self.turns > 0)

    def keep_loaded(self) -> bool:
        """Reloads an empty magazine. Says whether the game goes on, and so needs shells."""
        if len(self.ring.seats) < 2:
            return False
        magazine = self.magazine
        if magazine.spent == len(magazine.shells):
            self.load()
        return True

    def spare_shells(self) -> int:
        return self.catalog.most_shells - len(self.magazine.shells)

    # Cards

    def has_items(self) -> bool:
        return self.catalog.items and not self.overtime

    def room(self, seat: Seat) -> int:
        return self.catalog.hand_limit - len(self.hands[seat])

    def recall(self, viewer: Viewer, holder: Seat) -> tuple[Item, ...]:
        """What the viewer knows of a hand, in an order that no renaming changes."""
        return self.catalog.in_order(self.memory.recall(viewer, holder))

    def draw(self, seat: Seat, count: int) -> None:
        items = self.deck[:count]
        del self.deck[:count]
        if len(items) < count and self.discards:
            self.tell(Reshuffled, len(self.discards))
            deck, short = self.shuffled("deck", self.discards), count - len(items)
            items += deck[:short]
            self.deck, self.discards = deck[short:], []
        self.hands[seat] += items
        self.note_draws(seat, items)
        if self.log is not None:
            secret = Drew(seat, len(items), tuple(items))
            self.confide((seat,), secret, Drew(seat, len(items), None))

    def discard(self, seat: Seat, item: Item) -> None:
        remove_card(self.hands[seat], item)
        self.memory.remove_seen(seat, item)
        self.discards.append(item)

    def discard_hand(self, seat: Seat) -> tuple[Item, ...]:
        items = self.catalog.in_order(tuple(self.hands[seat]))
        for item in items:
            self.discard(seat, item)
        return items

    # Health

    def heal(self, seat: Seat, amount: int) -> None:
        amount = min(amount, self.catalog.health - self.health[seat])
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
