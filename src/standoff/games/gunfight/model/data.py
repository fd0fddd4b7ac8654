"""The limits, words and small records that the rest of the game shares."""

from importlib.resources import files
from typing import Annotated, Final, Literal, TypeVar, get_args

from msgspec import Meta, Struct, field

FOLDER: Final = files("standoff.games.gunfight")
MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 6
MAX_FIGURES: Final = 30
MAX_TREASURE: Final = 12
MAX_CHARGES: Final = 12
"""Lit at once. Each takes a card for its fuse, and the deck must still deal to every figure."""

SHIPPED: Final = ("main_street", "ranch", "desert")
RANDOM_TOWN: Final = "random_town"

Location = Literal["head", "chest", "right_arm", "left_arm", "belly", "legs"]
Gun = Literal["ready", "empty", "jammed", "ruined"]
Dynamite = Literal["stick", "bundle"]
Item = Literal["loot", "whisky", "stick", "bundle"]
Find = Literal[Item, "nothing"]
Dice = tuple[int, ...]
ScenarioEvent = Literal["bystander", "stagecoach", "stampede", "lawmen", "zombies", "nothing"]

LOCATIONS: Final[tuple[Location, ...]] = get_args(Location)
DYNAMITE: Final[tuple[Dynamite, ...]] = get_args(Dynamite)

# Non-player figures. We invented the names.
BYSTANDER_NAMES: Final = ("Barber", "Parson", "Schoolmarm", "Undertaker")
LAWMAN_NAMES: Final = ("Marshal", "Constable", "Ranger")
ZOMBIE_NAMES: Final = ("Gristle", "Lurch", "Mildew", "Rattles", "Shambles", "Wormwood")
NPC_NAMES: Final = BYSTANDER_NAMES + LAWMAN_NAMES + ZOMBIE_NAMES

LAB_CARDS: Final = ("Bonus card", "Dynamite", "Whisky")
"""What the lab calls the things that are played, none of which is in a pack."""

T = TypeVar("T")
TwoDice = Annotated[tuple[T, ...], Meta(min_length=11, max_length=11)]
OneDie = Annotated[tuple[T, ...], Meta(min_length=6, max_length=6)]


class Strict(Struct, frozen=True, forbid_unknown_fields=True):
    """A record that is read from a save."""


class Character(Struct, frozen=True):
    name: str
    class_: str = field(name="class")
    weapon: str


def capitalized(name: str) -> str:
    return name[:1].upper() + name[1:]
