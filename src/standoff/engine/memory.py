# Hot: mypyc may compile this module, so it must define no Struct.
"""Card tracking: which cards each viewer knows to be in each hidden hand."""

from __future__ import annotations

from standoff.engine.model import Seat, Viewer

Card = str


class Memory:
    """For each viewer and each hand, the cards that the viewer knows for sure are in it."""

    __slots__ = ("known", "players")

    def __init__(self, players: int, known: list[tuple[Card, ...]]) -> None:
        self.players = players
        # One row of hands for each seat, then one for spectators. Each entry is sorted.
        self.known = known

    @staticmethod
    def blank(players: int) -> Memory:
        nothing: tuple[Card, ...] = ()
        return Memory(players, [nothing] * (players * (players + 1)))

    def copy(self) -> Memory:
        return Memory(self.players, self.known.copy())

    def recall(self, viewer: Viewer, holder: Seat) -> tuple[Card, ...]:
        return self.known[(self.players if viewer is None else viewer) * self.players + holder]

    def learn(self, viewer: Viewer, holder: Seat, cards: list[Card]) -> None:
        row = self.players if viewer is None else viewer
        if row != holder:
            at = row * self.players + holder
            self.known[at] = _with(self.known[at], cards)

    # Most viewers know the same of a hand, so these two compute one tuple and share it.

    def all_learn(self, holder: Seat, cards: list[Card]) -> None:
        before = self.recall(None, holder)
        after = _with(before, cards)
        for viewer in range(self.players + 1):
            if viewer != holder:
                at = viewer * self.players + holder
                known = self.known[at]
                self.known[at] = after if known is before else _with(known, cards)

    def remove_seen(self, holder: Seat, card: Card) -> None:
        before = self.recall(None, holder)
        after = _without(before, card)
        for viewer in range(self.players + 1):
            at = viewer * self.players + holder
            known = self.known[at]
            if known:
                self.known[at] = after if known is before else _without(known, card)

    def remove_unseen(self, holder: Seat, card: Card, thief: Seat) -> None:
        """To all but the thief it could be any card, so they are sure of one fewer of each."""
        for viewer in range(self.players + 1):
            at = viewer * self.players + holder
            if viewer == thief:
                self.known[at] = _without(self.known[at], card)
            elif self.known[at]:
                for other in set(self.known[at]):
                    self.known[at] = _without(self.known[at], other)

    def inherit(self, dead: Seat, heir: Seat, hand: list[Card]) -> None:
        for viewer in range(self.players + 1):
            at = viewer * self.players + dead
            self.learn(viewer, heir, hand if viewer == dead else list(self.known[at]))
            self.known[at] = ()

    def trade(self, one: Seat, other: Seat, ones: list[Card], others: list[Card]) -> None:
        """Two seats exchange the hands `ones` and `others`. Each knows all that it gave away."""
        known = self.known
        for row in range(0, len(known), self.players):
            known[row + one], known[row + other] = known[row + other], known[row + one]
        known[one * self.players + one] = known[other * self.players + other] = ()
        known[one * self.players + other] = tuple(sorted(ones))
        known[other * self.players + one] = tuple(sorted(others))

    def is_consistent_with(self, hands: list[list[Card]]) -> bool:
        return len(self.known) == len(hands) * (len(hands) + 1) and all(
            known.count(card) <= hands[at % len(hands)].count(card)
            for at, known in enumerate(self.known)
            for card in known
        )


def _with(known: tuple[Card, ...], cards: list[Card]) -> tuple[Card, ...]:
    more = list(known) + cards
    more.sort()
    return tuple(more)


def _without(known: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    for place, other in enumerate(known):
        if other == card:
            return known[:place] + known[place + 1 :]
    return known
