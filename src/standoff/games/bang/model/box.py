# Hot: mypyc may compile this module, so it must define no Struct.
"""A pack as play reads it. `rules/unpacking.py` fills these in once, and states share them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Final

from standoff.engine.model import Move, Seat
from standoff.engine.state import Step
from standoff.games.bang.model.moves import Answer, Discard, Float, Held, Take, TakeBack
from standoff.games.bang.model.terms import (
    ANY,
    BEER,
    HAND,
    IN_PLAY,
    MISS,
    SHOOT,
    Card,
    Character,
    Tag,
)

if TYPE_CHECKING:
    from standoff.games.bang.model.state import Bang

ANY_DISTANCE: Final = 0
GUN_RANGE: Final = -1

# The move that plays a card, unless it is fired as the turn's Shoot.
UNPLAYABLE: Final = 0
PLAY: Final = 1
PLAY_ON: Final = 2
TAKE: Final = 3

# How many of those that play makes are kept for next time.
_MOST_KITS: Final = 2000
_MOST_TAKES: Final = 5000


class Deed:
    """One effect in its list. `rules/effects.py` has a subclass for each kind."""

    def __init__(self) -> None:
        self.key = ""  # its name in a step, such as "Lasso/effects.2.then.1"
        self.source = ""  # the card or character
        self.occasion = ""  # the key of its outermost list, such as "when_hit"
        self.announces = False  # whether the log first says that its source takes effect
        self.do = ""
        self.who = ""
        self.only_if = ""
        self.amount = 1
        self.tag: Tag = ""
        self.blind = False
        self.passes_on = False
        self.is_turns_shot = False
        self.then: Deed | None = None
        self.otherwise: Deed | None = None
        self.rest: Deed | None = None

    def is_plain_attack(self) -> bool:
        """Whether its step can do without its key."""
        if self.do == "shoot":
            return self.then is None and self.amount == 1
        return self.do == "duel" and self.tag == SHOOT

    def perform(
        self, game: Bang, seat: Seat, players: tuple[Seat, ...], target: Seat | None
    ) -> None:
        """Affects `players` in order. What could set off a trigger must be pushed as a step."""
        raise NotImplementedError


class Action:
    """What playing a card does, or using an ability."""

    def __init__(self, source: str, first: Deed | None) -> None:
        self.source: Final = source
        self.first: Final = first
        self.aimed = False
        self.reach = ANY_DISTANCE
        self.or_self = False
        self.spares_sheriff = False
        self.cost = 0
        self.life_cost = 0
        self.per_turn = 0
        self.is_selfish = False  # whether it touches no other player
        self.is_kind = False  # whether its target is the better for it
        self.moves: list[Move] = []  # by target, or just one


class Kit:
    """The modifiers and triggers of one card or character, or the sum of all that a player has."""

    def __init__(self) -> None:
        self.range = 0
        self.closer = 0
        self.further = 0
        self.extra_shots = 0
        self.unlimited_shots = False
        self.misses_needed = 1
        self.misses_source = ""
        self.extra_draw = 0
        self.extra_hand = 0
        self.refill = 0
        self.refill_source = ""
        self.inherits = False
        self.prison: Card = ""
        self.heal_cost = 0  # of the ability that works at any time
        self.heal_amount = 0
        self.heal_source = ""
        self.counts_as: list[tuple[Tag, Tag]] = []
        self.abilities: list[Action] = []
        self.when_turn_starts: list[Deed] = []
        self.when_turn_ends: list[Deed] = []
        self.when_shot: list[Deed] = []
        self.when_hit: list[Deed] = []
        self.when_hitting: list[Deed] = []
        self.when_other_dies: list[Deed] = []
        self.value = 0.0  # of one entry: see `worth.py`
        self.other_value = 0.0
        self.sums: dict[Card, Kit] = {}  # this with one more card, as far as play has needed

    def plus(self, other: Kit) -> Kit:
        both = Kit()
        both.range = max(self.range, other.range)
        both.closer = self.closer + other.closer
        both.further = self.further + other.further
        both.extra_shots = self.extra_shots + other.extra_shots
        both.unlimited_shots = self.unlimited_shots or other.unlimited_shots
        best = other if other.misses_needed > self.misses_needed else self
        both.misses_needed, both.misses_source = best.misses_needed, best.misses_source
        both.extra_draw = self.extra_draw + other.extra_draw
        both.extra_hand = self.extra_hand + other.extra_hand
        best = other if other.refill > self.refill else self
        both.refill, both.refill_source = best.refill, best.refill_source
        both.inherits = self.inherits or other.inherits
        both.prison = self.prison or other.prison
        is_cheaper = other.heal_amount * self.heal_cost > self.heal_amount * other.heal_cost
        best = other if is_cheaper or not self.heal_cost else self
        both.heal_cost, both.heal_amount = best.heal_cost, best.heal_amount
        both.heal_source = best.heal_source
        both.counts_as = self.counts_as + other.counts_as
        both.abilities = self.abilities + other.abilities
        both.when_turn_starts = self.when_turn_starts + other.when_turn_starts
        both.when_turn_ends = self.when_turn_ends + other.when_turn_ends
        both.when_shot = self.when_shot + other.when_shot
        both.when_hit = self.when_hit + other.when_hit
        both.when_hitting = self.when_hitting + other.when_hitting
        both.when_other_dies = self.when_other_dies + other.when_other_dies
        return both

    def can_use(self, card: CardType, tag: Tag) -> bool:
        if tag in card.tags:
            return True
        for has, stands_for in self.counts_as:  # noqa: SIM110 (a generator is slow when compiled)
            if stands_for == tag and has in card.tags:
                return True
        return False


class CardType:
    def __init__(
        self, name: Card, tags: set[Tag], kit: Kit, action: Action, resolving: Step[Any]
    ) -> None:
        self.name: Final = name
        self.tags: Final = tags
        self.kit: Final = kit
        self.action: Final = action
        self.resolving: Final = resolving
        self.is_shoot: Final = SHOOT in tags
        self.is_miss: Final = MISS in tags
        self.is_beer: Final = BEER in tags
        self.played_by = UNPLAYABLE
        self.stays = False
        self.on_target = False  # whether it stays in front of its target
        self.slot = ""
        self.saves = 1  # lives, as the emergency Beer
        self.when_answering: Deed | None = None
        self.verb = ""  # that its move starts with, if not "play"
        self.is_plain = False  # whether its verb alone stands for it
        self.worth = 0.0
        # Moves never change, so each is made once.
        self.held: Final = Held(name)
        self.floating: Final = Held(name, True)
        self.float_move: Final[Move] = Float(name)
        self.take_back_move: Final[Move] = TakeBack(name)
        self.discard_move: Final[Move] = Discard(self.held)
        self.discard_float_move: Final[Move] = Discard(self.floating)
        self.answer_move: Final[Move] = Answer((self.held,))
        self.shots: list[Move] = []  # by target, if anyone can fire it as their Shoot
        self.takes: list[dict[Card | None, Move]] = []  # see `Box.take_move`

    def shares_a_slot(self, other: CardType) -> bool:
        """Whether a player may have only one of the two in play."""
        return self is other or (self.slot != "" and self.slot == other.slot)


class Box:
    """All the cards and characters of one table's rules."""

    def __init__(self) -> None:
        self.cards: dict[Card, CardType] = {}
        self.characters: dict[Character, Kit] = {}
        self.extra_life: dict[Character, int] = {}
        self.picks: dict[Character, Move] = {}
        self.abilities: dict[str, Action] = {}
        self.deeds: dict[str, Deed] = {}
        self.choices: list[str] = []  # the keys of those that take a card which no move has named
        self.deck: tuple[Card, ...] = ()  # every copy
        self.cast: list[Character] = []  # the same
        self.rank: dict[Card, int] = {}
        self.ranked: list[Card] = []
        self.by_tag: dict[Tag, CardType] = {}  # the card that a tag is known by
        self.by_verb: dict[str, CardType] = {}
        self.share: dict[Tag, float] = {}  # of the deck
        self.turn_draw = 0
        self.outlaw_reward = 0
        self.low_deck = 0
        # House rules, since compiled code is slow to read a Struct.
        self.floating = False
        self.refills_at_once = False
        self.nobody: Final = Kit()
        self._kits = self._takes = 0

    def kit_of(self, character: Character, in_play: list[Card]) -> Kit:
        """Unknown names add nothing, so that a damaged save gets as far as its check."""
        kit = self.characters.get(character, self.nobody)
        for card in in_play:
            more = kit.sums.get(card)
            if more is not None:
                kit = more
            elif card in self.cards:
                more = kit.plus(self.cards[card].kit)
                if self._kits < _MOST_KITS:
                    self._kits += 1
                    kit.sums[card] = more
                kit = more
        return kit

    def kits(self) -> list[Kit]:
        """Of each character and each card."""
        return [*self.characters.values(), *[card.kit for card in self.cards.values()]]

    def in_rank(self, cards: list[Card]) -> list[Card]:
        """In the pack's order, so that neither names nor the order of a hand ever matter."""
        if len(cards) < 2:
            return cards.copy()
        # Compiled, this is quicker than sorting with a key.
        ranks = [self.rank[card] for card in cards]
        ranks.sort()
        return [self.ranked[rank] for rank in ranks]

    def take_move(self, card: CardType, target: Seat, place: str, loot: Card | None) -> Move:
        """These are most of all options, and too many to make in advance."""
        made = card.takes[3 * target + (0 if place == HAND else 1 if place == IN_PLAY else 2)]
        move = made.get(loot)
        if move is None:
            move = Take(card.name, target, place, loot, card.verb, card.is_plain)
            if self._takes < _MOST_TAKES:
                self._takes += 1
                made[loot] = move
        return move

    def in_order(self, cards: Iterable[Held]) -> tuple[Held, ...]:
        """The one order in which a move lists several cards."""
        return tuple(sorted(cards, key=lambda held: (held.floating, self.rank[held.card])))

    def usable_as(self, tag: Tag) -> list[Card]:
        """The cards that anyone could ever use as one with this tag."""
        rules = [rule for kit in self.kits() for rule in kit.counts_as]
        tags = {tag} | {has for has, stands_for in rules if stands_for == tag}
        return [name for name, card in self.cards.items() if not tags.isdisjoint(card.tags)]

    def called(self, tag: Tag) -> str:
        """What a message calls a card with this tag."""
        if tag == ANY:
            return "card"
        is_named = tag in (SHOOT, MISS, BEER) and tag in self.by_tag
        return self.by_tag[tag].name if is_named else f"{tag} card"
