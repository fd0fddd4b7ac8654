"""What a pack of bang may say: effects, the cards and characters that have them, and checks."""

from collections.abc import Iterator
from importlib.resources import files
from typing import Annotated, Literal

from msgspec import Meta, field

from standoff.engine.packs.checking import Path, refuse
from standoff.engine.packs.library import Packs
from standoff.engine.packs.model import Effect, Entry, Name, Pack, Part, about
from standoff.engine.wording import closest_match, quoted, unknown_name_message
from standoff.games.bang.model import terms

FOLDER = files("standoff.games.bang")

Word = Annotated[str, Meta(min_length=1, max_length=20)]
Who = Annotated[
    Literal["self", "target", "others", "all", "neighbours", "next"],
    about("Whom it affects, in seat order from its owner."),
]
Condition = Annotated[
    Literal[
        "always", "wounded", "unhurt", "last_life", "empty_hand", "armed", "unarmed", "sheriff"
    ],
    about("What must be true of a player for it to affect them."),
]
Lives = Annotated[int, about("How many lives.", 1, 9)]
Cards = Annotated[int, about("How many cards.", 1, 9)]
Misses = Annotated[int, about("How many Misses it takes to stop the shot.", 1, 2)]
Asked = Annotated[Word, about("The tag of the card that is asked for.")]
Blind = Annotated[bool, about("Whether it is a random card from the hand, not a chosen one.")]
Reach = Annotated[
    Literal["any", "range"] | Annotated[int, Meta(ge=1, le=9)],
    about("How far away the target may be: any distance, your gun's range, or a number."),
]
Cost = Annotated[int, about("Other cards that you discard to do it.", 0, 3)]
OrSelf = Annotated[bool, about("Whether you may be your own target.")]
SparesSheriff = Annotated[bool, about("Whether the Sheriff cannot be its target.")]


class BangEffect(Effect, frozen=True, kw_only=True):
    who: Who = "target"
    only_if: Condition = "always"


class OwnEffect(BangEffect, frozen=True, kw_only=True):
    who: Who = "self"


class Shoot(BangEffect, frozen=True, kw_only=True, tag="shoot"):
    """They lose a life, unless a Miss stops it."""

    misses: Misses = 1
    then: Annotated["tuple[AnyEffect, ...]", about("What follows a hit.")] = ()


class Wound(BangEffect, frozen=True, kw_only=True, tag="wound"):
    """They lose lives, and no card stops it."""

    amount: Lives = 1


class Duel(BangEffect, frozen=True, kw_only=True, tag="duel"):
    """You both discard cards with a tag in turn, they first. Whoever stops loses a life."""

    tag: Asked = terms.SHOOT


class Demand(BangEffect, frozen=True, kw_only=True, tag="demand"):
    """They discard a card with a tag, or lose a life."""

    tag: Asked = terms.SHOOT


class Heal(OwnEffect, frozen=True, kw_only=True, tag="heal"):
    """They regain lives."""

    amount: Lives = 1


class Draw(OwnEffect, frozen=True, kw_only=True, tag="draw"):
    """They draw cards."""

    amount: Cards = 1


class Discard(BangEffect, frozen=True, kw_only=True, tag="discard"):
    """They discard held cards of their own choice."""

    amount: Cards = 1


class Steal(BangEffect, frozen=True, kw_only=True, tag="steal"):
    """You take one of their cards."""

    blind: Blind = False


class Destroy(BangEffect, frozen=True, kw_only=True, tag="destroy"):
    """You discard one of their cards."""

    blind: Blind = False


class Check(OwnEffect, frozen=True, kw_only=True, tag="check"):
    """The top card of the deck is turned onto the discards, and its tags decide what follows."""

    tag: Asked = terms.SHOOT
    then: Annotated["tuple[AnyEffect, ...]", about("What follows if it has the tag.")] = ()
    otherwise: Annotated["tuple[AnyEffect, ...]", about("What follows if it does not.")] = ()


class Miss(OwnEffect, frozen=True, kw_only=True, tag="miss"):
    """It counts as one Miss against the shot at you."""


class Leave(OwnEffect, frozen=True, kw_only=True, tag="leave"):
    """This card leaves its place in play."""

    to: Annotated[
        Literal["discards", "next"], about("The discard pile, or the next player with room for it.")
    ] = "discards"


AnyEffect = (
    Shoot | Wound | Duel | Demand | Heal | Draw | Discard | Steal | Destroy | Check | Miss | Leave
)
Effects = tuple[AnyEffect, ...]


class CountsAs(Part, frozen=True, kw_only=True):
    tag: Annotated[Word, about("The tag that the card has, or any.")] = terms.ANY
    stands_for: Annotated[Word, about("The tag that it is used as.")] = field(
        name="as", default=terms.MISS
    )


class Ability(Part, frozen=True, kw_only=True):
    """Something that its owner may choose to do."""

    effects: Annotated[Effects, about("What it does."), Meta(min_length=1)]
    reach: Reach = "any"
    or_self: OrSelf = False
    spares_sheriff: SparesSheriff = False
    cost: Cost = 0
    life_cost: Annotated[int, about("Lives that you pay, never your last.", 0, 3)] = 0
    per_turn: Annotated[int, about("How often in each of your turns.", 1, 9)] = 1
    any_time: Annotated[bool, about("Whether it works on any turn, any number of times.")] = False

    def __post_init__(self) -> None:
        only, *more = self.effects
        heals = isinstance(only, Heal) and only == Heal(amount=only.amount) and not more
        if self.any_time and not (heals and self.cost in (1, 2) and not self.life_cost):
            raise ValueError("Only healing yourself, for 1 or 2 cards, can be done at any time.")


CardIcon = Literal[
    "shoot", "miss", "beer", "steal", "destroy", "duel", "prison", "horse-plus-1", "horse-minus-1",
    "volcanic", "gun", "gun-2", "gun-3", "gun-4", "gatling", "stagecoach", "wells-fargo", "saloon",
    "wound", "demand", "horseshoe", "horse", "snake", "lasso", "bottle", "star",
]  # fmt: skip
Portrait = Literal[
    "s-lafayette", "c-janet", "b-cassidy", "w-kid", "s-killer", "v-sam", "r-doolan", "s-ketchum",
    "preacher", "gambler", "stranger",
]  # fmt: skip


class Traits(Entry, frozen=True, kw_only=True):
    """What a character does for its player, and a card for whoever has it in play."""

    copies: int = 0  # each section gives its bounds, and this keeps it the first key
    range: Annotated[int, about("How far your Shoots reach. The longest counts.", 0, 9)] = 0
    closer: Annotated[int, about("How much closer you see everyone.", -3, 3)] = 0
    further: Annotated[int, about("How much further away everyone sees you.", -3, 3)] = 0
    extra_shots: Annotated[int, about("More Shoots in a turn.", 0, 9)] = 0
    unlimited_shots: Annotated[bool, about("Whether you have no limit on Shoots.")] = False
    misses_needed: Annotated[int, about("Misses that it takes to stop your Shoot.", 1, 2)] = 1
    extra_draw: Annotated[int, about("More cards drawn in your turn.", -3, 3)] = 0
    extra_hand: Annotated[int, about("More cards kept at the end of your turn.", -3, 9)] = 0
    refill: Annotated[int, about("Cards drawn whenever your hand is empty.", 0, 3)] = 0
    inherits: Annotated[bool, about("Whether you take the cards of a player who dies.")] = False
    counts_as: Annotated[tuple[CountsAs, ...], about("Cards that you may use as others.")] = ()
    ability: Annotated[
        tuple[Ability, ...], Meta(description="What you may choose to do.", max_length=1)
    ] = ()
    when_turn_starts: Annotated[Effects, about("Before your draw.")] = ()
    when_turn_ends: Annotated[Effects, about("After your discards.")] = ()
    when_shot: Annotated[Effects, about("Before you answer. The target is the shooter.")] = ()
    when_hit: Annotated[Effects, about("For each life lost. The target is the attacker.")] = ()
    when_hitting: Annotated[Effects, about("For each life taken. The target lost it.")] = ()
    when_other_dies: Annotated[Effects, about("After another player's death.")] = ()


TRIGGERS = tuple(key for key in Traits.__struct_fields__ if key.startswith("when_"))
_TRAITS = [
    key for key in Traits.__struct_fields__ if key not in (*Entry.__struct_fields__, "copies")
]
_WITH_NO_TARGET = ("when_turn_starts", "when_turn_ends", "when_other_dies")


class CardEntry(Traits, frozen=True, kw_only=True):
    copies: Annotated[int, about("Copies.", 0, 60)]
    tags: Annotated[tuple[Word, ...], about("Its kinds: shoot, miss, beer, or your own.")] = ()
    effects: Annotated[Effects, about("What it does when played, in order.")] = ()
    reach: Reach = "any"
    or_self: OrSelf = False
    spares_sheriff: SparesSheriff = False
    cost: Cost = 0
    stays: Annotated[
        Literal["never", "self", "target"], about("In front of whom it stays in play.")
    ] = "never"
    slot: Annotated[
        str, Meta(description="Nobody has two cards of one slot in play.", max_length=20)
    ] = ""
    prison: Annotated[bool, about("Whether its holder loses a turn, and then this card.")] = False
    when_answering: Annotated[
        Effects, about("When it is spent as an answer. The target is the attacker.")
    ] = ()
    order: Annotated[int, about("Where a list of cards has it. The lowest is first.", 0, 999)] = 999
    slang: Annotated[
        tuple[Name, ...], about("What posts may call it, where no card has that name.")
    ] = ()
    icon: Annotated[Literal["auto", CardIcon], about("Its picture.")] = "auto"

    def __post_init__(self) -> None:
        traits = [key for key in _TRAITS if getattr(self, key) != getattr(_NO_TRAITS, key)]
        if traits and self.stays == "never":
            raise ValueError(f'The key {traits[0]} works only in play. Add stays = "self".')
        if self.cost and not self.effects and self.stays == "never":
            raise ValueError("A cost is paid only to play a card, and never to answer with one.")
        if self.prison and self.stays != "target":
            raise ValueError('A prison is put on another player. Add stays = "target".')
        if self.stays == "target" and any(isinstance(one, Steal) for one in nested(self.effects)):
            raise ValueError("A card that stays on its target could steal itself back for ever.")
        if self.has(terms.SHOOT) and (self.stays != "never" or not needs_target(self.effects)):
            raise ValueError("A card with the tag shoot needs an effect on a target, and no stays.")

    def has(self, tag: str) -> bool:
        return tag.casefold() in (terms.ANY, *map(str.casefold, self.tags))


class CharacterEntry(Traits, frozen=True, kw_only=True):
    copies: Annotated[int, about("How many players may be this character.", 0, 7)] = 1
    extra_life: Annotated[int, about("More starting life than the house rule gives.", -3, 3)] = 0
    icon: Annotated[Literal["auto", Portrait], about("Its picture.")] = "auto"


_NO_TRAITS = Traits()


class BangPack(Pack, frozen=True, kw_only=True):
    turn_draw: Annotated[int, about("Cards drawn in a turn.", 0, 9)] = 2
    outlaw_reward: Annotated[int, about("Cards drawn for killing an Outlaw.", 0, 9)] = 3
    low_deck: Annotated[
        int, about("A turn that starts with fewer cards in the deck reshuffles.", 0, 99)
    ] = 10
    cards: dict[str, CardEntry]
    characters: dict[str, CharacterEntry]


def branches(effect: BangEffect) -> dict[str, Effects]:
    return {key: getattr(effect, key) for key in ("then", "otherwise") if hasattr(effect, key)}


def nested(effects: Effects) -> Iterator[AnyEffect]:
    for effect in effects:
        yield effect
        for branch in branches(effect).values():
            yield from nested(branch)


def needs_target(effects: Effects) -> bool:
    """Inside an effect on other players, the target is each of them."""
    return any(
        one.who == "target"
        or (one.who == "self" and any(map(needs_target, branches(one).values())))
        for one in effects
    )


def effect_lists(entry: Traits) -> dict[str, Effects]:
    keys = [*TRIGGERS, *(("effects", "when_answering") if isinstance(entry, CardEntry) else ())]
    lists = {key: getattr(entry, key) for key in keys}
    return lists | {"ability": entry.ability[0].effects if entry.ability else ()}


def _check(pack: BangPack) -> None:
    tags = [terms.SHOOT, terms.MISS, terms.BEER, terms.ANY]
    tags += sorted({tag.casefold() for card in pack.cards.values() for tag in card.tags} - {*tags})
    if not pack.characters:
        refuse((), 'There are no characters. Write some, or add extends = "standard" for ours.')
    _check_typos(pack)
    sections: dict[str, dict[str, CardEntry] | dict[str, CharacterEntry]]
    sections = {"cards": pack.cards, "characters": pack.characters}
    for section, entries in sections.items():
        for name, entry in entries.items():
            # An event gives these, or an entry's name, as the cause of a draw.
            if name in ("deal", "turn", "reward"):
                refuse((section, name), "The log uses this word. Give it a capital letter.")
            if name.casefold().startswith("floating "):
                refuse((section, name), "A move would read this name as a floating card.")
            for rule in entry.counts_as:
                for tag in rule.tag, rule.stands_for:
                    _check_tag(tag, tags, (section, name, "counts_as"))
            for key, effects in effect_lists(entry).items():
                path = section, name, key
                if problem := _problem(entry, key, effects):
                    refuse(path, problem)
                for effect in nested(effects):
                    _check_tag(getattr(effect, "tag", terms.ANY), tags, path)


def _check_typos(pack: BangPack) -> None:
    """Tags and slots are free words, so a slip of the pen would quietly make a new one."""
    slots = [card.slot.casefold() for card in pack.cards.values() if card.slot]
    for name, card in pack.cards.items():
        for tag in map(str.casefold, card.tags):
            meant = closest_match(tag, (terms.SHOOT, terms.MISS, terms.BEER), 85)
            if meant not in (None, tag):
                refuse(("cards", name, "tags"), f"Did you mean {meant}, and not {quoted(tag)}?")
        if slots.count(slot := card.slot.casefold()) == 1:
            shared = [one for one in slots if slots.count(one) > 1]
            if meant := closest_match(slot, shared, 85):
                refuse(("cards", name, "slot"), f"Did you mean {meant}, and not {quoted(slot)}?")


def _check_tag(tag: str, tags: list[str], path: Path) -> None:
    if tag.casefold() not in tags:
        refuse(path, unknown_name_message("tag", tag, tags))


def _problem(entry: Traits, key: str, effects: Effects) -> str | None:
    if key in _WITH_NO_TARGET and needs_target(effects):
        return 'There is no target at that moment. Say whom it affects, as in who = "others".'
    is_in_play = isinstance(entry, CardEntry) and key not in ("effects", "when_answering")
    for effect in nested(effects):
        word = effect.__struct_config__.tag
        if isinstance(effect, Shoot | Duel | Steal | Destroy) and effect.who in ("self", "all"):
            return f'Nobody can {word} themselves. Try who = "others".'
        if isinstance(effect, Miss | Leave) and effect.who != "self":
            return f"The effect {word} is only for its owner, so it takes no who."
        if isinstance(effect, Miss) and key != "when_shot":
            return "The effect miss works only in when_shot."
        if isinstance(effect, Leave) and not is_in_play:
            return "The effect leave works only in a trigger or ability of a card in play."
    return None


PACKS = Packs(
    "bang",
    FOLDER,
    BangPack,
    reserved=(
        *("card", "cards", "a card", "blind", "float", "floats", "unfloat", "take back", "hand"),
        *("pass", "done", "end", "end turn", "end my turn", "end the turn", "end of turn"),
        *("decline", "take the hit", "take a hit", "lose a life", "no heal", "no healing"),
    ),
    joiners=("and", "from", "on", "with", "as"),
    check=_check,
)
