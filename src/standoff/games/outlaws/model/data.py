"""Loads the cards and numbers of `data.toml`."""

from importlib.resources import files
from typing import Final

import msgspec
from msgspec import Struct

Card = str
"""A rank and a suit's letter: "10H", "AS"."""
Rank = str
Reward = str
Place = int
"""Where an Outlaw lies in its gang's row, from 0 on the left. People say A, B and C."""


class DeckData(Struct, frozen=True, forbid_unknown_fields=True):
    invented: bool
    speeds: tuple[int, ...] = ()
    copies: int = 1


class RewardData(Struct, frozen=True, forbid_unknown_fields=True):
    name: Reward
    invented: bool
    copies: int
    window: str
    help: str
    amount: int = 0

    @property
    def key(self) -> str:
        return self.name.lower().replace(" ", "_")


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    money: int
    stake: int
    ante: int
    ante_rise: int
    chip: int
    reward_price: int
    must_fight: int
    die: int
    ranks: tuple[Rank, ...]
    suits: dict[str, str]
    outlaws: DeckData
    sheriffs: DeckData
    wanted: DeckData
    rewards: tuple[RewardData, ...]
    windows: dict[str, str]
    early_windows: dict[str, str]


FOLDER: Final = files("standoff.games.outlaws")
DATA: Final = msgspec.toml.decode((FOLDER / "data.toml").read_bytes(), type=Data)

STAKE: Final = DATA.stake
CHIP: Final = DATA.chip
MAX_PLAYERS: Final = 5
LETTERS: Final = "ABC"
PLACES: Final = (0, 1, 2)

POKER_DECK: Final = tuple(rank + suit for rank in DATA.ranks for suit in DATA.suits)
RANK_NAMES: Final = dict(zip(DATA.ranks, ("Ten", "Jack", "Queen", "King", "Ace"), strict=True))
REWARDS: Final = {reward.name: reward for reward in DATA.rewards}
DUEL_REWARDS: Final = tuple(reward.name for reward in DATA.rewards if reward.window == "duel")

HAIR_TRIGGER: Final = "Hair Trigger"
SECOND_GUN: Final = "Second Gun"
BLINDING_SUN: Final = "Blinding Sun"
IRON_VEST: Final = "Iron Vest"
BRIBE: Final = "Bribe"
SLEEVE_CARD: Final = "Sleeve Card"
MIRROR: Final = "Mirror"
FAST_HORSE: Final = "Fast Horse"
BANDANA: Final = "Bandana"

# How a Reward lies on its Outlaw. A played one stays there until its duel is over.
DOWN: Final = "down"
UP: Final = "up"
PLAYED: Final = "played"

# Where a gang stands in the poker hand.
IN: Final = "in"
OUT: Final = "out"
SHOWN: Final = "shown"
