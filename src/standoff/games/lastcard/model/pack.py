"""The vocabulary of a lastcard pack: suits, special cards, and what those do."""

from importlib.resources import files
from typing import Annotated, Literal, get_args

from msgspec import Meta

from standoff.engine.match import LONGEST_MOVE
from standoff.engine.packs.checking import refuse
from standoff.engine.packs.library import Packs
from standoff.engine.packs.model import MOST_CARDS, Effect, Entry, Pack, Part, about
from standoff.engine.packs.names import name_key
from standoff.engine.wording import quoted

FOLDER = files("standoff.games.lastcard")

MIN_PLAYERS = 2
MAX_PLAYERS = 5
MOST_SUITS = 6
"""The ways to lay a set more than double with each suit."""
MOST_SPECIALS = 400
"""Copies in all. One hand may come to hold them, with up to 24 ways to play each."""
HIGHEST_NUMBER = 20
ANY_NUMBER = "Any number"
"""What the lab counts every number card as."""

Rival = Literal["next", "previous", "chosen", "fewest", "most"]
Rivals = Literal[Rival, "others"]
Anybody = Literal[Rivals, "you", "everyone"]
Amount = Annotated[
    Annotated[int, about("How many cards.", 0, 12)] | Literal["outlaw_penalty", "bandit_penalty"],
    about("How many cards: a number, or the house rule that holds it."),
]


class Condition(Part, frozen=True, kw_only=True, tag_field="if"):
    """One of a union of conditions, which a file tells apart by `if`."""


class Holds(Condition, frozen=True, kw_only=True, tag="holds"):
    """The size of a hand."""

    who: Annotated[Literal["you", Rival], about("Whose hand is counted.")] = "you"
    at_least: Annotated[int, about("The fewest cards.", 1, MOST_CARDS)] = 1
    at_most: Annotated[int, about("The most cards.", 1, MOST_CARDS)] = MOST_CARDS

    def __post_init__(self) -> None:
        _check_range(self.at_least, self.at_most, (1, MOST_CARDS))


class Players(Condition, frozen=True, kw_only=True, tag="players"):
    """The size of the table."""

    at_least: Annotated[int, about("The fewest players.", MIN_PLAYERS, MAX_PLAYERS)] = MIN_PLAYERS
    at_most: Annotated[int, about("The most players.", MIN_PLAYERS, MAX_PLAYERS)] = MAX_PLAYERS

    def __post_init__(self) -> None:
        _check_range(self.at_least, self.at_most, (MIN_PLAYERS, MAX_PLAYERS))


class Covers(Condition, frozen=True, kw_only=True, tag="covers"):
    """What the card is played on."""

    card: Annotated[
        Literal["number", "special", "own_suit", "other_suit", "own_kind"],
        about("The card that it is played on."),
    ]


def _check_range(least: int, most: int, widest: tuple[int, int]) -> None:
    if least > most:
        raise ValueError("This never holds, since at_least is more than at_most.")
    if (least, most) == widest:
        raise ValueError("This always holds. Narrow it with at_least or at_most.")


class NameSuit(Effect, frozen=True, kw_only=True, tag="name_suit"):
    """You name the suit to follow."""


class Conditional(Effect, frozen=True, kw_only=True):
    when: Annotated[
        tuple[Holds | Players | Covers, ...],
        Meta(description="It happens only if all of these hold.", max_length=3),
    ] = ()


class Draw(Conditional, frozen=True, kw_only=True, tag="draw"):
    """Players draw from their own piles."""

    who: Annotated[Anybody, about("Who draws.")] = "next"
    amount: Amount = 1


class Stack(Conditional, frozen=True, kw_only=True, tag="stack"):
    """Whoever plays next draws and misses the turn, or passes that on with a card that stacks."""

    amount: Amount = 2


class Skip(Conditional, frozen=True, kw_only=True, tag="skip"):
    """The next players miss a turn."""

    amount: Annotated[int, about("How many players.", 1, MAX_PLAYERS - 1)] = 1


class Again(Conditional, frozen=True, kw_only=True, tag="again"):
    """You take another turn."""


class Reverse(Conditional, frozen=True, kw_only=True, tag="reverse"):
    """Play turns the other way."""


class Swap(Conditional, frozen=True, kw_only=True, tag="swap"):
    """You exchange hands with a player."""

    who: Annotated[Rival, about("Whose hand you get.")] = "chosen"


class PassHands(Conditional, frozen=True, kw_only=True, tag="pass_hands"):
    """Every hand goes to the next player."""


class Give(Conditional, frozen=True, kw_only=True, tag="give"):
    """You give cards at random."""

    who: Annotated[Rivals, about("Who gets them.")] = "chosen"
    amount: Amount = 1


class Steal(Conditional, frozen=True, kw_only=True, tag="steal"):
    """You take cards from a hand, at random."""

    who: Annotated[Rivals, about("Who loses them.")] = "chosen"
    amount: Amount = 1


class Shed(Conditional, frozen=True, kw_only=True, tag="shed"):
    """You discard your cards of its suit, or of the suit that it names."""


class Show(Conditional, frozen=True, kw_only=True, tag="show"):
    """Players show their hands."""

    who: Annotated[Anybody, about("Whose hand is shown.")] = "chosen"
    to: Annotated[Literal["you", "everyone"], about("Who sees it.")] = "you"

    def __post_init__(self) -> None:
        if self.who == self.to == "you":
            raise ValueError('You see your own hand already. Add to = "everyone".')


OnTaking = Draw | Steal | Show | Reverse
OnCovering = OnTaking | Skip | Again | Swap | PassHands | Give
AnyEffect = OnCovering | NameSuit | Stack | Shed

CardIcon = Literal[
    "auto", "jester", "outlaw", "bandit", "swap", "reverse", "plus", "dynamite", "skip", "again",
    "wheel", "gift", "lasso", "broom", "eye", "snake", "tumbleweed", "ricochet",
]  # fmt: skip
SuitIcon = Literal[
    "auto", "boot", "cactus", "horseshoe", "star", "heart", "spade", "diamond", "club", "circle"
]
Colour = Literal["auto", "red", "green", "blue", "gold", "purple", "black"]


def is_aimed(effects: tuple[AnyEffect, ...]) -> bool:
    """Whether its player must choose another."""
    parts = [part for effect in effects for part in (effect, *getattr(effect, "when", ()))]
    return any(getattr(part, "who", "") == "chosen" for part in parts)


class Special(Entry, frozen=True, kw_only=True):
    copies: Annotated[int, about("Copies.", 0, 48)]
    follows: Annotated[
        tuple[Literal["suit", "kind", "any_number", "any_special", "anything"], ...],
        Meta(description="What it may be played on: any one of these.", min_length=1, max_length=5),
    ] = ("suit", "kind")
    number: Annotated[
        Annotated[int, about("The number that it replaces.", 0, HIGHEST_NUMBER)] | Literal["none"],
        about("The number whose cards it replaces. It follows and is followed as they were."),
    ] = "none"
    effects: Annotated[tuple[AnyEffect, ...], about("What playing it does, in order.")] = ()
    when_covered: Annotated[
        tuple[OnCovering, ...], about("What it does for whoever plays on it.")
    ] = ()
    when_taken: Annotated[
        tuple[OnTaking, ...], about("What it does for whoever takes it from the discards.")
    ] = ()
    can_be_taken: Annotated[bool, about("Whether it may be taken from the discards.")] = True
    can_go_out: Annotated[bool, about("Whether it may be played as a last card.")] = True
    icon: Annotated[CardIcon, about("Its picture.")] = "auto"
    order: Annotated[int, about("Its place in a list of moves, the lowest first.", 0, 999)] = 0

    def __post_init__(self) -> None:
        triggered = (*self.when_covered, *self.when_taken)
        if is_aimed(triggered):
            raise ValueError("Only the effects of playing a card can choose a player. Change who.")
        if any(isinstance(test, Covers) for effect in triggered for test in effect.when):
            raise ValueError("Only the effects of playing a card can ask what it covers.")
        if self.when_taken and not self.can_be_taken:
            raise ValueError("It cannot be taken, so when_taken would never happen.")
        _check_effects(self.effects)
        _check_effects(self.when_covered)


def _check_effects(effects: tuple[AnyEffect, ...]) -> None:
    for at, effect in enumerate(effects):
        earlier = {type(one) for one in effects[:at]}
        if isinstance(effect, NameSuit) and NameSuit in earlier:
            raise ValueError("A card names one suit at most.")
        if isinstance(effect, Reverse) and earlier & {Skip, Stack}:
            raise ValueError("Put reverse before skip and stack, since it changes who is next.")
        if isinstance(effect, Shed) and earlier & {Draw, Swap, PassHands, Give, Steal}:
            raise ValueError(
                "Put shed before the effects that move cards, or its player could not know "
                'whether to call "Last Card".'
            )
    certain = {type(effect) for effect in effects if not getattr(effect, "when", ())}
    if Again in certain and {Skip, Stack} & set(map(type, effects)):
        raise ValueError("With again there is no next player, so skip and stack cannot work.")


class Suit(Entry, frozen=True, kw_only=True):
    copies: Annotated[int, about("How many it has of each number.", 0, 4)] = 1
    icon: Annotated[SuitIcon, about("Its shape.")] = "auto"
    colour: Annotated[Colour, about("Its colour.")] = "auto"


class LastCardPack(Pack, frozen=True, kw_only=True):
    cards: Annotated[dict[str, Special], about("The special cards.")]
    suits: Annotated[dict[str, Suit], about("The suits.")]
    lowest: Annotated[int, about("The lowest number in each suit.", 0, HIGHEST_NUMBER)] = 1
    highest: Annotated[int, about("The highest number in each suit.", 0, HIGHEST_NUMBER)] = 10
    pile_size: Annotated[int, about("The cards in a face-down pile, when it is full.", 1, 20)] = 5

    def suits_in_play(self) -> dict[str, Suit]:
        return {name: suit for name, suit in self.suits.items() if suit.copies}

    def plain_numbers(self) -> list[int]:
        """Those that no special card replaces."""
        replaced = {card.number for card in self.cards.values() if card.copies}
        return [number for number in range(self.lowest, self.highest + 1) if number not in replaced]

    def suit_looks(self) -> dict[str, tuple[str, str]]:
        """The icon and colour of each suit in play. `auto` gets the first that is free."""
        suits = self.suits_in_play()
        icons = _allotted([suit.icon for suit in suits.values()], get_args(SuitIcon))
        colours = _allotted([suit.colour for suit in suits.values()], get_args(Colour))
        return dict(zip(suits, zip(icons, colours, strict=True), strict=True))


def _allotted(wanted: list[str], choices: tuple[str, ...]) -> list[str]:
    free = (choice for choice in choices if choice not in ("auto", *wanted))
    return [next(free) if one == "auto" else one for one in wanted]


def _check(pack: LastCardPack) -> None:
    if not 1 <= (count := len(pack.suits_in_play())) <= MOST_SUITS:
        refuse(("suits",), f"A deck has 1 to {MOST_SUITS} suits, not {count}.")
    if (count := sum(card.copies for card in pack.cards.values())) > MOST_SPECIALS:
        refuse(("cards",), f"There are {count:,} copies in all, and the limit is {MOST_SPECIALS}.")
    if pack.lowest > pack.highest:
        refuse(("highest",), f"This is below the lowest number, {pack.lowest}.")
    for name, card in pack.cards.items():
        if card.copies and card.number != "none" and not pack.lowest <= card.number <= pack.highest:
            refuse(("cards", name, "number"), f"The numbers run {pack.lowest} to {pack.highest}.")
    if not pack.plain_numbers():
        refuse(("cards",), "Special cards replace every number. Leave at least one.")
    owners: dict[tuple[str, str], str] = {}
    for name, look in pack.suit_looks().items():
        if (owner := owners.setdefault(look, name)) != name:
            refuse(("suits", name), f"It looks just like {owner}. Change its icon or colour.")
    _check_names("cards", dict(pack.cards), ("of",))
    _check_names("suits", dict(pack.suits), ("and", "naming", "on", "with"))
    whole_set = " and ".join(f"{pack.highest} of {suit}" for suit in pack.suits_in_play())
    if len(f"last card: play {whole_set}") > LONGEST_MOVE:
        refuse(("suits",), f"Shorten the names, so that a set fits in {LONGEST_MOVE} characters.")


def _check_names(section: str, entries: dict[str, Entry], joiners: tuple[str, ...]) -> None:
    """A card's text is "RANK of SUIT", and `joiners` are what may follow these names in a move."""
    spellings = [(name, text) for name, one in entries.items() for text in (name, *one.also)]
    keys = {name_key(text): name for name, text in spellings}
    for name, text in spellings:
        key, path = name_key(text), (section, name)
        if key[0].isdigit():
            refuse(path, f"A move would read the start of {quoted(text)} as a number card.")
        if "lastcard" in key:
            refuse(path, f'A move would read {quoted(text)} as the call of "Last Card".')
        if section == "suits" and "of" in text.casefold().split():
            refuse(path, f'The word "of" comes before a suit, so {quoted(text)} cannot hold it.')
        for end in range(1, len(key)):
            if key.startswith(joiners, end) and keys.get(key[:end], name) != name:
                refuse(path, f"A move would read the start of {quoted(text)} as {keys[key[:end]]}.")


PACKS = Packs(
    "lastcard",
    FOLDER,
    LastCardPack,
    reserved=("play", "draw", "take", "pass", "catch", "discard", "the", ANY_NUMBER),
    joiners=("of", "and", "then", "naming", "on", "with"),
    check=_check,
)
