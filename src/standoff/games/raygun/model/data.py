"""Loads the weapons and numbers of `data.toml`."""

from importlib.resources import files
from typing import Final, Literal, get_args

import msgspec
from msgspec import Struct

# A plain string: it compares fastest, and reads well in views and saves.
Weapon = str

Stage = Literal["attack", "defence", "recoil", "spoils", "pot"]


class WeaponData(Struct, frozen=True, forbid_unknown_fields=True):
    name: Weapon
    power: int
    deflector: int
    stage: Stage
    ability: str
    copies: int
    invented: bool
    amount: int = 0

    @property
    def key(self) -> str:
        return self.name.lower().replace(" ", "_")


class Taunts(Struct, frozen=True, forbid_unknown_fields=True):
    invented: bool
    each_round: int
    lines: dict[str, str]


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    shields: int
    crystals: int
    cards_dealt: int
    deflector_unit: int
    taunts: Taunts
    weapons: tuple[WeaponData, ...]


FOLDER: Final = files("standoff.games.raygun")
DATA: Final = msgspec.toml.decode((FOLDER / "data.toml").read_bytes(), type=Data)

WEAPONS: Final = {weapon.name: weapon for weapon in DATA.weapons}
POWER: Final = {weapon.name: weapon.power for weapon in DATA.weapons}
STOPS: Final = {weapon.name: weapon.deflector * DATA.deflector_unit for weapon in DATA.weapons}
"""The strongest shot that each weapon's deflector stops."""

STAGES: Final[tuple[Stage, ...]] = get_args(Stage)
"""In the order that they resolve. The hits land just before the spoils."""

SEATS: Final = tuple(range(10))

UNARMED: Final = ""
"""The weapon of a player who has yet to pick one."""

# What has become of a player's one negation of the round.
OPEN: Final = "open"
WAIVED: Final = "waived"
SPENT: Final = "spent"
