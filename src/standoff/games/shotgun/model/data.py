"""Loads the numbers and items of `data.toml`."""

from importlib.resources import files
from typing import Final, Literal

import msgspec
from msgspec import Struct

Item = str
Shell = Literal["live", "blank"]
Cuffs = Literal["free", "cuffed", "released"]
"""A released player has missed a turn, and has not had one since."""


class ItemData(Struct, frozen=True, forbid_unknown_fields=True):
    name: Item
    key: str
    copies: int
    actions: int
    help: str
    aimed: bool = False
    off_turn: bool = False
    invented: bool = False
    also: tuple[str, ...] = ()


class Formula(Struct, frozen=True, forbid_unknown_fields=True):
    live_per_player: int
    blanks_per_player: int
    extra_live: int
    extra_blanks: int


class Amounts(Struct, frozen=True, forbid_unknown_fields=True):
    invented: bool
    shot: int
    sawn_shot: int
    vest: int
    grab: int
    cigarettes: int
    medicine_heals: int
    medicine_hurts: int


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    health: int
    hand_limit: int
    actions: int
    draws: int
    extra_draws: int
    magazine: Formula
    amounts: Amounts
    items: tuple[ItemData, ...]


FOLDER: Final = files("standoff.games.shotgun")
DATA: Final = msgspec.toml.decode((FOLDER / "data.toml").read_bytes(), type=Data)

AMOUNTS: Final = DATA.amounts
ITEMS: Final = {item.name: item for item in DATA.items}
MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 6

LIVE: Final[Shell] = "live"
BLANK: Final[Shell] = "blank"

FREE: Final = "free"
CUFFED: Final = "cuffed"
RELEASED: Final = "released"

GLASS: Final = "Magnifying Glass"
BEER: Final = "Beer"
CIGARETTES: Final = "Cigarettes"
SAW: Final = "Hand Saw"
HANDCUFFS: Final = "Handcuffs"
PHONE: Final = "Burner Phone"
INVERTER: Final = "Inverter"
ADRENALINE: Final = "Adrenaline"
MEDICINE: Final = "Expired Medicine"
REMOTE: Final = "Remote"
VEST: Final = "Vest"
GRAB: Final = "Grab the Barrel"
