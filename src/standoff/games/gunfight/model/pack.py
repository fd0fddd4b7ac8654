"""The types of a gunfight pack: classes, weapons, the character deck, and the game's tables.

"Rulebook" marks what the house rules by Paul O'Connor and Chris Ulm say, "base" what the base
game's playsheets say, and "ours" what we invented.
"""

import re
from typing import Annotated, Final, Literal

from msgspec import Meta, field

from standoff.engine.packs.checking import refuse
from standoff.engine.packs.library import Packs
from standoff.engine.packs.model import Entry, Name, Pack, Part, about
from standoff.engine.wording import quoted
from standoff.games.gunfight.model.data import (
    FOLDER,
    LAB_CARDS,
    LOCATIONS,
    NPC_NAMES,
    Find,
    OneDie,
    ScenarioEvent,
    TwoDice,
)
from standoff.games.gunfight.model.traits import Gear, Trait, Trigger

Rank = Annotated[int, about("A higher rank wins ties, and may use more bonus cards.", 1, 9)]
Stranger = Literal["bystanders", "zombies", "marshal", "constable", "ranger"]
Strangers = Annotated[tuple[Stranger, ...], about("The non-player figures that have it.")]
Outfit = Annotated[
    Literal["auto", "apron", "stetson", "duster", "poncho", "sombrero", "bonnet"],
    about("The figure's picture."),
]


class Gifted(Entry, frozen=True, kw_only=True):
    """A figure has all that its class, its weapon and its own card give it."""

    traits: Annotated[tuple[Trait, ...], Meta(max_length=6), about("What always holds.")] = ()
    triggers: Annotated[
        tuple[Trigger, ...], Meta(max_length=6), about("What follows an attack.")
    ] = ()
    items: Annotated[tuple[Gear, ...], Meta(max_length=3), about("What it starts with.")] = ()


class Class(Gifted, frozen=True, kw_only=True):
    rank: Rank
    move: Annotated[int, about("Dice to move.", 1, 6)] = 3
    move_and_fire: Annotated[int, about("Dice to move and fire.", 1, 6)] = 2
    whole_roll: Annotated[bool, about("Whether it must move all of its roll.")] = False
    falls_on: Annotated[int, about("So many 1s in a movement roll are a fall.", 1, 7)] = 3
    shooting: Annotated[int, about("Shooting dice gained or lost.", -6, 6)] = 0
    nerve: Annotated[int, about("Dice to keep its nerve.", 0, 12)] = 4
    hand_to_hand: Annotated[int, about("Dice to fight hand to hand.", 0, 12)] = 3
    strangers: Strangers = ()
    icon: Outfit = "auto"


class Weapon(Gifted, frozen=True, kw_only=True):
    dice: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=12)], ...],
        Meta(min_length=1, max_length=13),
        about("Dice at each of the ranges, then beyond. Where the list stops, there is no shot."),
    ]
    both_arms: Annotated[bool, about("Whether it takes both arms to fire.")] = False
    shots: Annotated[int, about("It is empty after so many. 0 for no limit.", 0, 12)] = 0
    reload: Annotated[int, about("Actions to reload it.", 1, 4)] = 1
    strangers: Strangers = ()
    icon: Annotated[
        Literal["auto", "revolver", "long_gun", "double_barrel", "pocket_gun", "scoped_gun"],
        about("Its picture."),
    ] = "auto"


class Card(Gifted, frozen=True, kw_only=True):
    class_: Annotated[Name, about("One of the pack's classes.")] = field(name="class")
    weapon: Annotated[Name, about("One of the pack's weapons.")]
    copies: Annotated[int, about("1, or 0 to take it out of the deck.", 0, 1)] = 1
    icon: Outfit = "auto"


class Modifiers(Part, frozen=True, kw_only=True):
    """Ours."""

    aimed: Annotated[int, about("Dice for an aimed shot.", -6, 6)] = 2
    blazing: Annotated[int, about("Dice for blazing away.", -6, 6)] = 3
    moved: Annotated[int, about("Dice for a shot after a move.", -6, 6)] = -1
    from_behind: Annotated[int, about("Dice for a shot from behind.", -6, 6)] = 2
    hated: Annotated[int, about("Dice against a Hated target.", -6, 6)] = 1
    flesh_wound: Annotated[int, about("Dice for each, to the head or gun arm.", -6, 6)] = -1
    serious_wound: Annotated[int, about("Dice for each serious wound.", -6, 6)] = -2
    off_hand: Annotated[int, about("Dice for a shot with the other arm.", -6, 6)] = -2


HitRow = Annotated[
    OneDie[Annotated[str, Meta(max_length=30)]], about("The hit for each face of the second die.")
]
_ARM: Final = ("graze", "flesh", "flesh", "flesh", "serious useless", "serious down useless")


class Hits(Part, frozen=True, kw_only=True):
    """Base."""

    head: HitRow = ("graze", "graze", "flesh", "flesh out", "dead", "dead")
    chest: HitRow = ("graze", "flesh", "flesh down", "flesh down", "serious out", "dead")
    right_arm: HitRow = _ARM
    left_arm: HitRow = _ARM
    belly: HitRow = (
        *("graze", "flesh immobile", "flesh down immobile"),
        *("serious out immobile", "dead", "dead"),
    )
    legs: HitRow = (
        *("graze", "flesh slowed", "flesh down slowed", "flesh down slowed"),
        *("serious down immobile", "serious out immobile"),
    )


class Distances(Part, frozen=True, kw_only=True):
    """In inches. The first three are the rulebook's, `reposition` is base, and the rest ours."""

    reach: Annotated[int, about("For searching, picking up and hand to hand.", 1, 48)] = 1
    tracking: Annotated[int, about("A mover this near is tracked.", 1, 48)] = 8
    deploy_apart: Annotated[int, about("From enemies and Treasure Spots.", 1, 48)] = 6
    reposition: Annotated[int, about("The longest reposition.", 1, 48)] = 2
    cover: Annotated[int, about("From a figure to its cover.", 1, 48)] = 1
    home: Annotated[int, about("The depth of a home edge.", 1, 48)] = 2
    treasure_apart: Annotated[int, about("Between Treasure Spots.", 1, 48)] = 3
    stampede: Annotated[int, about("The width of a stampede.", 1, 48)] = 6
    stagecoach: Annotated[int, about("The width of the stagecoach's lane.", 1, 48)] = 3


_Throw = Annotated[int, about("The longest throw, in inches.", 1, 48)]
_Radius = Annotated[int, about("The blast's radius, in inches.", 1, 48)]
_BlastDice = Annotated[int, about("Dice against each figure in the blast.", 0, 12)]


class Stick(Part, frozen=True, kw_only=True):
    throw: _Throw = 12
    radius: _Radius = 3
    dice: _BlastDice = 4


class Bundle(Part, frozen=True, kw_only=True):
    throw: _Throw = 8
    radius: _Radius = 5
    dice: _BlastDice = 6


class Explosives(Part, frozen=True, kw_only=True):
    """Ours."""

    stick: Annotated[Stick, about("A stick of dynamite.")] = Stick()
    bundle: Annotated[Bundle, about("A bundle of dynamite.")] = Bundle()


class GunfightPack(Pack, frozen=True, kw_only=True):
    classes: dict[str, Class]
    weapons: dict[str, Weapon]
    cards: dict[str, Card]
    # Rulebook.
    joker: Annotated[
        TwoDice[Annotated[int, Meta(ge=1, le=9)] | Literal["double", "scenario"]],
        about("The Joker's 2D6. A number places the bonus card of that rank."),
    ] = (1, 2, 3, 4, "double", "scenario", "double", 4, 3, 2, 1)
    events: Annotated[TwoDice[ScenarioEvent], about("Scenario events, on 2D6.")] = (
        *("zombies", "bystander", "stagecoach", "stampede", "bystander", "bystander"),
        *("bystander", "stagecoach", "stampede", "bystander", "lawmen"),
    )
    search: Annotated[TwoDice[Find], about("What a search finds, on 2D6.")] = (
        *("loot", "bundle", "stick", "whisky", "nothing", "nothing"),
        *("nothing", "whisky", "stick", "bundle", "loot"),
    )
    # Base.
    jam: Annotated[
        OneDie[Literal["ruined", "jammed", "ready"]], about("Fixing a jam, on one die.")
    ] = ("ruined", "ruined", "jammed", "jammed", "ready", "ready")
    hits: Annotated[Hits, about("The hit table. The first die picks the row.")] = Hits()
    # Ours.
    bystander: Annotated[
        TwoDice[Literal["flee", "hide", "wander", "shoot"]], about("What a bystander does, on 2D6.")
    ] = ("flee",) * 3 + ("hide",) * 4 + ("wander",) * 2 + ("shoot",) * 2
    ranges: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=48)], ...],
        Meta(min_length=1, max_length=12),
        about("Where each band of a weapon's dice ends, in inches."),
    ] = (2, 6, 12, 18, 24)
    dodge: Annotated[int, about("A figure dodges on this or more, on one die.", 1, 7)] = 4
    zombie_dice: Annotated[int, about("A zombie's dice, hand to hand.", 0, 12)] = 3
    modifiers: Annotated[Modifiers, about("Shooting dice gained or lost.")] = Modifiers()
    distances: Annotated[Distances, about("In inches.")] = Distances()
    dynamite: Annotated[Explosives, about("Throws and blasts.")] = Explosives()


_HIT: Final = re.compile(r"graze|dead|(flesh|serious)( down| out)?( slowed| immobile| useless)?")
_UNREADABLE: Final = re.compile(r"(?i)[{}]|[0-9],[0-9]| blazing$")
"""Braces mark a move's blanks. The others would be read as a point, and as a way to fire."""
_TAKEN: Final = re.compile(
    r"next|last|lawmen|zombies|the middle|the dropped \w+|(charge|Treasure Spot) [0-9]+"
)
"""What a Joker plan, the Fate deck or a suggested move holds in place of a figure's name."""


def check_pack(pack: GunfightPack) -> None:
    for section, entries in ("classes", pack.classes), ("weapons", pack.weapons):
        if not entries:
            refuse((section,), "There must be at least one.")
    if list(pack.ranges) != sorted(set(pack.ranges)):
        refuse(("ranges",), "They must rise from each to the next.")
    for name, weapon in pack.weapons.items():
        if len(weapon.dice) > (bands := len(pack.ranges) + 1):
            refuse(("weapons", name, "dice"), f"The ranges allow {bands} numbers at most.")
    for location in LOCATIONS:
        for hit in map(str.lower, getattr(pack.hits, location)):
            if not _HIT.fullmatch(hit) or ("useless" in hit and "arm" not in location):
                refuse(
                    ("hits", location),
                    f"{quoted(hit)} is not a hit there. Write graze, dead, or flesh or serious; "
                    "then down or out; then slowed, immobile or, for an arm, useless.",
                )
    for name in pack.classes.keys() & {"double", "scenario", "nothing"}:
        refuse(("classes", name), "The Joker's dice use this name.")
    taken = {*pack.classes, *pack.weapons, *(f"{name} bonus" for name in pack.classes)}
    for name, card in pack.cards.items():
        for text in (name, *card.also):
            if found := _UNREADABLE.search(text):
                refuse(("cards", name), f"A move could not hold a name with {quoted(found[0])}.")
        if name in taken or _TAKEN.fullmatch(name):
            refuse(("cards", name), "The game uses this name for something else.")


PACKS: Final = Packs(
    "gunfight",
    FOLDER,
    GunfightPack,
    groups={},
    references={("cards", "class"): "classes", ("cards", "weapon"): "weapons"},
    reserved=(*NPC_NAMES, "Joker", *LAB_CARDS),
    check=check_pack,
)
