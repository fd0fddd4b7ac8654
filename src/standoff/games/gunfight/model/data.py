"""Loads `data.toml`, and parses and validates the TOML files that house rules hold."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import Annotated, Any, Final, Literal, TypeVar, get_args
from unicodedata import category
from unicodedata import name as name_of

import msgspec
from msgspec import Meta, Struct, field

from standoff.engine.errors import SetupError
from standoff.engine.toml_text import parse_toml
from standoff.engine.wording import comparison_key, quoted, unaccented

FOLDER: Final = files("standoff.games.gunfight")
MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 6
MAX_FIGURES: Final = 30
MAX_TREASURE: Final = 12
MAX_NAME_LENGTH: Final = 20

Class = Literal["citizen", "gunman", "shootist", "legend"]
Weapon = Literal["pistol", "rifle", "shotgun"]
Location = Literal["head", "chest", "right_arm", "left_arm", "belly", "legs"]
Gun = Literal["ready", "empty", "jammed", "ruined"]
Dynamite = Literal["stick", "bundle"]
Item = Literal["loot", "whisky", "stick", "bundle"]
Dice = tuple[int, ...]
ScenarioEvent = Literal["bystander", "stagecoach", "stampede", "lawmen", "zombies", "nothing"]

CLASSES: Final[tuple[Class, ...]] = get_args(Class)
"""From the lowest to the highest."""
CLASS_RANK: Final = {name: place for place, name in enumerate(CLASSES)}
LOCATIONS: Final[tuple[Location, ...]] = get_args(Location)
DYNAMITE: Final[tuple[Dynamite, ...]] = get_args(Dynamite)

# Non-player figures. We invented the names.
BYSTANDER_NAMES: Final = ("Barber", "Parson", "Schoolmarm", "Undertaker")
LAWMAN_NAMES: Final = ("Marshal", "Constable", "Ranger")
ZOMBIE_NAMES: Final = ("Gristle", "Lurch", "Mildew", "Rattles", "Shambles", "Wormwood")
NPC_NAMES: Final = BYSTANDER_NAMES + LAWMAN_NAMES + ZOMBIE_NAMES

T = TypeVar("T")
TwoDice = Annotated[tuple[T, ...], Meta(min_length=11, max_length=11)]
OneDie = Annotated[tuple[T, ...], Meta(min_length=6, max_length=6)]
DiceCount = Annotated[int, Meta(ge=0, le=12)]
MoveDice = Annotated[int, Meta(ge=1, le=6)]
Modifier = Annotated[int, Meta(ge=-6, le=6)]
Inches = Annotated[int, Meta(ge=1, le=48)]

_MOVE_KEYWORDS: Final = ("at", "before", "on", "off", "and", "blazing")
_HIT: Final = re.compile(r"graze|dead|(flesh|serious)( down| out)?( slowed| immobile| useless)?")


class Strict(Struct, frozen=True, forbid_unknown_fields=True):
    """A record that is read from a file or a save."""


class ClassData(Strict, frozen=True):
    move: MoveDice
    move_and_fire: MoveDice
    whole_roll: bool
    falls_on: Annotated[int, Meta(ge=1, le=7)]
    shooting: Modifier
    nerve: DiceCount
    hand_to_hand: DiceCount


class WeaponData(Strict, frozen=True):
    dice: Annotated[tuple[DiceCount, ...], Meta(min_length=1)]
    both_arms: bool


class Modifiers(Strict, frozen=True):
    aimed: Modifier
    blazing: Modifier
    moved: Modifier
    from_behind: Modifier
    hated: Modifier
    flesh_wound: Modifier
    serious_wound: Modifier
    off_hand: Modifier


class Distances(Strict, frozen=True):
    reach: Inches
    reposition: Inches
    tracking: Inches
    deploy_apart: Inches
    cover: Inches
    home: Inches
    treasure_apart: Inches
    stampede: Inches
    stagecoach: Inches


class DynamiteData(Strict, frozen=True):
    throw: Inches
    radius: Inches
    dice: DiceCount


class Character(Struct, frozen=True):
    name: str
    class_: Class = field(name="class")
    weapon: Weapon


class Tables(Strict, frozen=True):
    joker: TwoDice[Literal["citizen", "gunman", "shootist", "legend", "double", "scenario"]]
    events: TwoDice[ScenarioEvent]
    search: TwoDice[Literal["loot", "whisky", "stick", "bundle", "nothing"]]
    jam: OneDie[Literal["ruined", "jammed", "ready"]]
    bystander: TwoDice[Literal["flee", "hide", "wander", "shoot"]]
    ranges: Annotated[tuple[Inches, ...], Meta(min_length=1, max_length=12)]
    dodge: Annotated[int, Meta(ge=1, le=7)]
    zombie_dice: DiceCount
    classes: dict[Class, ClassData]
    weapons: dict[Weapon, WeaponData]
    modifiers: Modifiers
    hits: dict[Location, OneDie[str]]
    distances: Distances
    dynamite: dict[Dynamite, DynamiteData]
    characters: dict[Class, dict[Weapon, tuple[str, ...]]]

    def character_deck(self) -> list[Character]:
        return [
            Character(name, class_, weapon)
            for class_, by_weapon in self.characters.items()
            for weapon, names in by_weapon.items()
            for name in names
        ]


_STANDARD: Final = tomllib.loads((FOLDER / "data.toml").read_text(encoding="utf-8"))
STANDARD: Final = msgspec.convert(_STANDARD, Tables)


@lru_cache(maxsize=32)
def tables_of(rule: str) -> Tables:
    """The standard tables, with any overrides from the house rule `tables`."""
    if rule == "standard":
        return STANDARD
    changes = parse_file(rule, "tables")
    values = _deep_merge(_STANDARD, changes)
    if isinstance(cast := changes.get("characters"), dict):
        values["characters"] = _STANDARD["characters"] | cast
    tables = validate_file(values, Tables, "tables")
    _check(tables)
    return tables


def _deep_merge(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _deep_merge(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in changes.items()
    }


def _check(tables: Tables) -> None:
    if list(tables.ranges) != sorted(set(tables.ranges)):
        raise SetupError("In the tables file, ranges must rise from each to the next.")
    for name, weapon in tables.weapons.items():
        if len(weapon.dice) > len(tables.ranges) + 1:
            raise SetupError(f"In the tables file, the {name} has more entries than ranges allow.")
    for location, row in tables.hits.items():
        for entry in row:
            if not _HIT.fullmatch(entry) or ("useless" in entry and "arm" not in location):
                raise SetupError(
                    f"In the tables file, {quoted(entry)} is not a hit to the {location}. Write "
                    "graze, dead, or flesh or serious; then down or out; then slowed, immobile "
                    "or, for an arm, useless."
                )
    # The Fate deck holds figures by name.
    taken = {name_key(name) for name in (*NPC_NAMES, "Joker")}
    for character in tables.character_deck():
        if (problem := _name_error(character.name)) is not None:
            raise SetupError(f"In the tables file, the name {quoted(character.name)} {problem}.")
        if (key := name_key(character.name)) in taken:
            raise SetupError(f"In the tables file, the name {character.name} is taken.")
        taken.add(key)


def _name_error(name: str) -> str | None:
    """A name must fit on the map, and never be mistaken for markup or for part of a move."""
    if not 2 <= len(name) <= MAX_NAME_LENGTH:
        return f"must have 2 to {MAX_NAME_LENGTH} characters"
    for char in name:
        if char not in " '\u2019-." and category(char)[0] not in "LM":
            allowed = "letters, spaces, apostrophes, hyphens and full stops"
            return f"can have only {allowed}: no {name_of(char, ascii(char)).lower()}"
    if not name[0].isalpha() or name[0].islower():
        return "must start with a capital letter"
    words = name.lower().split()
    if len(words) != name.count(" ") + 1:
        return "has a space too many"
    if len(words) > 1 and (word := next((one for one in words if one in _MOVE_KEYWORDS), None)):
        return f'cannot have the word "{word}", which moves use'
    return None


def name_key(name: str) -> str:
    """The name without case or accents, since not every keyboard can type José."""
    return comparison_key(unaccented(name))


_MAX_DEPTH = 4
"""Neither file nests deeper than this, so the recursion can stop here."""


def parse_file(text: str, rule: str) -> dict[str, Any]:
    values = parse_toml(text, f"The {rule} file")
    if not values:
        raise SetupError(f"The {rule} file is empty.")
    lowered: dict[str, Any] = _lowercased(values, rule, _MAX_DEPTH, is_name=False)
    return lowered


def _lowercased(value: Any, rule: str, depth: int, *, is_name: bool) -> Any:
    """Lowercases keys and keywords, so that any case is accepted. Names keep their case."""
    if isinstance(value, str):
        return value if is_name else " ".join(value.lower().split())
    if depth and isinstance(value, list):
        return [_lowercased(one, rule, depth - 1, is_name=is_name) for one in value]
    if not (depth and isinstance(value, dict)):
        return value
    table: dict[str, Any] = {}
    for key, one in value.items():
        if (key := key.lower()) in table:
            raise SetupError(f"The {rule} file has the key {quoted(key)} twice.")
        keeps_case = is_name or key in ("name", "characters")
        table[key] = _lowercased(one, rule, depth - 1, is_name=keeps_case)
    return table


def validate_file(values: dict[str, Any], kind: type[T], rule: str) -> T:
    """Validates parsed TOML, and rewords msgspec's errors for the file's author."""
    try:
        return msgspec.convert(values, kind)
    except (msgspec.ValidationError, UnicodeError, OverflowError) as error:
        problem, _, place = str(error).partition(" - at `")
        # msgspec counts entries from 0, and people from 1.
        place = re.sub(r"\[(\d+)\]", lambda entry: f", entry {int(entry[1]) + 1}", place)
        place = re.sub(r"^key` in `|\$\.?|`|\[\.\.\.\]", "", place)
        problem = problem.replace("Object contains unknown field", "there is no such key as")
        problem = problem.replace("Object missing required field", "there must be a key")
        problem = problem.replace("Invalid enum value", "there is no such thing as")
        where = f", at {place}" if place else ""
        raise SetupError(f"In the {rule} file{where}: {problem[:200]}.") from None
