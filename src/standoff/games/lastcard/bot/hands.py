# Hot: mypyc may compile this module, so it must define no Struct.
"""How long the bots expect a card, and a whole hand, to take to shed."""

from typing import Final

from standoff.games.lastcard.model.deck import Action, CardType, Deck, Rank
from standoff.games.lastcard.model.moves import Card

TURN: Final = 100
"""The unit of `cost`, and the cost of a number. A set goes in one turn."""
_SPECIAL: Final = 115  # it joins no set, and follows fewer cards
_CHEAPEST: Final = 10
# A wild card takes a turn to play, like any other, but saves the draws of being stuck.
_WILD_SAVES: Final = 70
_FOLLOWING_SAVES: Final = {"any_number": 50, "any_special": 15}
_EFFECT_SAVES: Final = {
    "name_suit": 10,
    "stack": 20,
    "skip": 10,
    "again": 50,
    "swap": 25,
    "pass_hands": 10,
    "shed": 40,
}
_CARD: Final = 60  # for each that an effect brings to the hand
_NO_WAY_OUT: Final = 30
_SUIT_BITS: Final = 10
"""A hand's count of each suit takes this many bits of one integer, since a list is slow to make."""
_SUIT_MASK: Final = (1 << _SUIT_BITS) - 1


def in_turns(cost: int) -> float:
    return float(cost) / TURN


def _cards_brought(actions: list[Action]) -> int:
    """How many more cards these effects leave with whoever sets them off."""
    count = 0
    for action in actions:
        if action.changes_own_hand():
            count += -action.amount if action.do == "give" else action.amount
    return count


def _is_attack(action: Action) -> bool:
    return action.do in ("skip", "stack", "give") or (action.do == "draw" and action.who != "you")


def _cost(rank: Rank) -> int:
    if not rank.is_special:
        return TURN
    following = sum([_FOLLOWING_SAVES.get(word, 0) for word in set(rank.entry.follows)])
    cost = _SPECIAL - (_WILD_SAVES if rank.is_wild else following)
    for action in rank.effects:
        saved = _EFFECT_SAVES.get(action.do, 0) - _CARD * _cards_brought([action])
        if action.do == "draw" and action.who != "you":
            saved += 5 if action.who in ("next", "previous") else 10
        cost -= saved // 2 if action.tests else saved
    return max(_CHEAPEST, cost + (0 if rank.can_go_out else _NO_WAY_OUT))


def _feature(rank: Rank) -> str:
    """What the evaluation counts a special card as."""
    attacks = any(_is_attack(action) for action in rank.effects)
    if any(action.do in ("swap", "pass_hands") for action in rank.effects):
        return "swaps"
    if rank.is_wild:
        return "wild attacks" if attacks else "wild cards"
    return "attacks" if attacks else "other specials"


class CardInfo:
    def __init__(self, card: CardType) -> None:
        rank = card.rank
        self.card: Final = card
        self.number_bit: Final[int] = 0 if rank.is_special else 1 << rank.number
        self.suit_bit: Final[int] = 0 if rank.is_wild else card.suit_bit
        self.suit_count: Final[int] = 0 if rank.is_wild else 1 << _SUIT_BITS * card.suit_place
        self.cost: Final = _cost(rank)
        self.feature: Final = _feature(rank)
        # The cards that it brings to whoever covers it, and to whoever takes it.
        self.covering: Final = _cards_brought(rank.when_covered)
        self.taking: Final = _cards_brought(rank.when_taken)
        # Whether it changes nothing but what the next player must follow.
        self.is_quiet: Final = not self.covering and len(rank.effects) == int(rank.names_suit)


class HandSummary:
    """A summary of a hand, computed once so that scoring a play need not scan it again."""

    def __init__(self, hand: list[Card], deck: Deck) -> None:
        if not deck.infos:
            deck.infos = {name: CardInfo(card) for name, card in deck.types.items()}
        known: dict[Card, CardInfo] = deck.infos
        infos = [known[card] for card in hand]
        numbers = suit_bits = suits = by_suit = cost = plays = 0
        for info in infos:
            if info.suit_bit and not info.suit_bit & suit_bits:
                suit_bits |= info.suit_bit
                suits += 1
            by_suit += info.suit_count
            if numbers & info.number_bit == 0:
                numbers |= info.number_bit
                cost += info.cost
                plays += 1
        self.known: Final = known  # every card in the deck
        self.infos: Final = infos
        self.numbers: Final = numbers  # as bits
        self.suits: Final = suits  # how many, not counting wild cards
        self._by_suit: Final = by_suit
        self.cost: Final = cost
        self.plays: Final = plays  # the fewest that would shed it all
        # Made only if a play needs them. A huge hand may have thousands that do.
        self._without: dict[int, int] | None = None
        self._of_rivals: dict[int, int] | None = None

    def alike(self, info: CardInfo) -> int:
        """How many cards share its number or, for a special card, are duplicates of it."""
        return sum(one is info or one.number_bit & info.number_bit != 0 for one in self.infos)

    def of_suit(self, suit: int) -> int:
        """Not counting wild cards. A suit is given by its place."""
        return self._by_suit >> _SUIT_BITS * suit & _SUIT_MASK

    def cost_without(self, suit: int, deck: Deck) -> int:
        if self._without is None:
            self._without = {}
        if suit not in self._without:
            rest = [info.card.name for info in self.infos if info.card.suit_place != suit]
            self._without[suit] = HandSummary(rest, deck).cost
        return self._without[suit]

    def cost_of_rival(self, rival: int, seen: tuple[Card, ...], deck: Deck) -> int:
        """Of the cards that this hand's player knows a rival to hold."""
        if not seen:
            return 0
        if self._of_rivals is None:
            self._of_rivals = {}
        if rival not in self._of_rivals:
            self._of_rivals[rival] = HandSummary(list(seen), deck).cost
        return self._of_rivals[rival]
