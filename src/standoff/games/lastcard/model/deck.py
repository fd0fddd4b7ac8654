# Hot: mypyc may compile this module, so it must define no Struct.
"""The tables that play reads, built once for each set of house rules.

Matching uses a bit for each suit, number and special kind. The top discard `shows` some of them,
and a card follows it if it `needs` any of those.
"""

from sys import intern
from typing import Any, Final

from standoff.engine.errors import SetupError
from standoff.engine.house_rules import cached_on_rules
from standoff.engine.model import Move, Seat
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.moves import Card, Play, Suit
from standoff.games.lastcard.model.pack import (
    ANY_NUMBER,
    MAX_PLAYERS,
    PACKS,
    AnyEffect,
    Condition,
    Special,
    is_aimed,
)

_ALWAYS: Final = 1
"""The bit that every discard shows, and a wild card needs."""
_MOST_LISTED: Final = 8


class Test:
    """A pack's condition, in a form that is quick to read."""

    def __init__(self, condition: Condition) -> None:
        self.kind: Final = str(condition.__struct_config__.tag)
        self.who: Final[str] = getattr(condition, "who", "you")
        self.at_least: Final[int] = getattr(condition, "at_least", 0)
        self.at_most: Final[int] = getattr(condition, "at_most", 0)
        self.card: Final[str] = getattr(condition, "card", "")


class Action:
    """A pack's effect, likewise, with any house rule for its amount filled in."""

    def __init__(self, effect: AnyEffect, rules: Rules) -> None:
        amount: int | str = getattr(effect, "amount", 0)
        self.do: Final = intern(str(effect.__struct_config__.tag))
        self.who: Final[str] = getattr(effect, "who", "you")
        self.amount: Final[int] = getattr(rules, amount) if isinstance(amount, str) else amount
        self.to: Final[str] = getattr(effect, "to", "")
        self.tests: Final = [Test(condition) for condition in getattr(effect, "when", ())]

    def changes_own_hand(self) -> bool:
        if self.do == "draw":
            return self.who in ("you", "everyone")
        return self.do in ("swap", "pass_hands", "give", "steal", "shed")


_PLAIN: Final = Special(copies=1, follows=("suit",))


class Rank:
    """A number, or a kind of special card."""

    def __init__(self, name: str, entry: Special, number: int, rules: Rules) -> None:
        """`number` is -1 for none."""
        effects = [Action(effect, rules) for effect in entry.effects]
        does = [action.do for action in effects]
        self.name: Final = name
        self.entry: Final = entry
        self.number: Final = number
        self.is_special: Final = entry is not _PLAIN
        self.kind: Final[str] = name if self.is_special else ANY_NUMBER
        self.effects: Final = effects
        self.when_covered: Final = [Action(effect, rules) for effect in entry.when_covered]
        self.when_taken: Final = [Action(effect, rules) for effect in entry.when_taken]
        self.is_wild: Final = "anything" in entry.follows
        self.is_aimed: Final = is_aimed(entry.effects)
        self.names_suit: Final = "name_suit" in does
        self.stacks: Final = "stack" in does
        self.swaps: Final = any(one.do == "swap" and one.who == "chosen" for one in effects)
        self.only_swaps: Final = self.swaps and len(effects) == 1 and not effects[0].tests
        self.changes_hand: Final = any(one.changes_own_hand() for one in effects)
        self.is_trap: Final = any(one.changes_own_hand() for one in self.when_covered)
        self.can_go_out: Final[bool] = entry.can_go_out
        self.can_be_taken: Final[bool] = not self.is_special or (
            entry.can_be_taken and rules.take_specials
        )
        self.shows = 0
        self.needs = 0


class PlayVariants:
    """One play, with and without the call of "Last Card"."""

    def __init__(
        self, cards: tuple[Card, ...], suit: Suit | None, target: Seat | None, swaps: bool
    ) -> None:
        self.silent: Final[Move] = Play(cards, suit, target, False, swaps)
        self.calling: Final[Move] = Play(cards, suit, target, True, swaps)
        self.size: Final = len(cards)


class CardType:
    """One rank in one suit."""

    def __init__(self, rank: Rank, suit: Suit, place: int, suits: int) -> None:
        """`place` is the suit's, among so many `suits`."""
        bit = 2 << place
        self.name: Final = card_of(rank.name, suit)
        self.rank: Final = rank
        self.suit: Final = suit
        self.suit_place: Final = place
        self.suit_bit: Final = 1 << place
        self.shows: Final = rank.shows | bit | _ALWAYS
        self.needs: Final = rank.needs | (bit if "suit" in rank.entry.follows else 0)
        # The plays that start with it, which `rules.options` makes when they are first needed.
        unmade: list[list[PlayVariants] | None] = [None]
        self.plays: Final = unmade * (MAX_PLAYERS + 1 if rank.is_special else 1 << suits)


def card_of(rank: str, suit: Suit) -> Card:
    return intern(f"{rank} of {suit}")  # interned, so that comparisons are by identity


class Order:
    """An order of cards that does not depend on their names."""

    def __init__(self, cards: list[Card]) -> None:
        self._cards: Final = cards
        self._places: Final = {card: place for place, card in enumerate(cards)}

    def arrange(self, cards: list[Card]) -> list[Card]:
        """Compiled, this is quicker than sorting by a key."""
        places = [self._places[card] for card in cards]
        places.sort()
        return [self._cards[place] for place in places]

    def insert(self, hand: list[Card], card: Card) -> None:
        place, low, high = self._places[card], 0, len(hand)
        while low < high:
            middle = (low + high) >> 1
            if self._places[hand[middle]] < place:
                low = middle + 1
            else:
                high = middle
        hand.insert(low, card)


class Deck:
    def __init__(self, rules: Rules) -> None:
        pack = PACKS.of(rules)
        suits = pack.suits_in_play()
        numbers = [Rank(str(number), _PLAIN, number, rules) for number in pack.plain_numbers()]
        specials = [
            Rank(name, entry, entry.number if isinstance(entry.number, int) else -1, rules)
            for name, entry in pack.cards.items()
        ]
        ranks = numbers + specials
        _set_matching(ranks, len(suits) + 1, rules.neighbours)
        names = list(suits)
        types = [
            CardType(rank, suit, place, len(names))
            for rank in ranks
            for place, suit in enumerate(names)
        ]
        cards = [
            card.name
            for card in types
            if not card.rank.is_special
            for _ in range(suits[card.suit].copies)
        ]
        for rank in specials:
            cards += [card_of(rank.name, names[at % len(names)]) for at in range(rank.entry.copies)]

        self.suits: Final = names
        self.suit_places: Final = {suit: place for place, suit in enumerate(names)}
        self.ranks: Final = [rank for rank in ranks if rank.entry.copies]
        self.types: Final = {card.name: card for card in types}
        """Every rank in every suit, whether or not the deck has a copy."""
        self.cards: Final[tuple[Card, ...]] = tuple(cards)
        self.display_order: Final = Order([card.name for card in types])
        """How a hand is shown: by number, and then the special cards."""
        self.order: Final = Order([card.name for card in sorted(types, key=_order_key)])
        """How a hand is kept, and so how its moves are listed."""
        self.pile_size: Final[int] = pack.pile_size
        # Compiled code is slow to read a Struct, so here are the rules that every turn needs.
        self.must_draw: Final[bool] = rules.must_draw
        self.turn_limit: Final[int] = rules.turn_limit
        self.infos: dict[Card, Any] = {}
        """What bots make of each card. They fill it in when they first need it."""

    def shown_by(self, top: CardType, named: Suit | None) -> int:
        return top.shows if named is None else 2 << self.suit_places[named] | _ALWAYS

    def wanted(self, top: Card, named: Suit | None) -> list[str]:
        """For display: the suit, and then the ranks, that follow `top`. Wild cards always do."""
        if named is not None:
            return [named]
        card = self.types[top]
        fitting = [r.name for r in self.ranks if r.needs & card.rank.shows and not r.is_wild]
        if len(fitting) > _MOST_LISTED:
            fitting[_MOST_LISTED:] = ["other card that says so"]
        return [card.suit, *fitting]

    def as_set(self, cards: list[Card]) -> tuple[Card, ...]:
        """A set's canonical order. Only its first and last cards matter, so the rest are sorted."""
        if len(cards) < 4:
            return tuple(cards)
        return (cards[0], *self.order.arrange(cards[1:-1]), cards[-1])


def _order_key(card: CardType) -> tuple[bool, str, int]:
    """Numbers go by their digits, with 10 before 2, since seeded games depend on that."""
    rank = card.rank
    return rank.is_special, "" if rank.is_special else rank.name, rank.entry.order


def _set_matching(ranks: list[Rank], first_bit: int, neighbours: bool) -> None:
    first_kind = first_bit + max([rank.number for rank in ranks]) + 2
    any_number = (1 << first_kind) - (1 << first_bit)
    specials = [rank for rank in ranks if rank.is_special]
    for place, rank in enumerate(specials):
        rank.shows = 1 << first_kind + place
        needs = {
            "suit": 0,
            "kind": rank.shows,
            "any_number": any_number,
            "any_special": (1 << len(specials)) - 1 << first_kind,
            "anything": _ALWAYS,
        }
        for word in rank.entry.follows:
            rank.needs |= needs[word]
    for rank in ranks:
        if rank.number >= 0:
            bit = 1 << first_bit + rank.number
            rank.shows |= bit
            rank.needs |= (bit >> 1 | bit | bit << 1) & any_number if neighbours else bit


@cached_on_rules
def deck_of(rules: Rules) -> Deck:
    return Deck(rules)


def check_rules(rules: Rules, players: int) -> None:
    deck = deck_of(rules)
    dealt = players * (rules.hand_size + deck.pile_size)
    if len(deck.cards) < dealt:
        raise SetupError(
            f"{players} hands of {rules.hand_size} and piles of {deck.pile_size} need {dealt} "
            f"cards, and the deck has {len(deck.cards)}."
        )
