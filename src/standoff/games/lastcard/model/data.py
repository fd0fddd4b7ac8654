"""Loads the cards and numbers of `data.toml`."""

from importlib.resources import files
from sys import intern
from typing import Final

import msgspec
from msgspec import Struct

# Plain strings, which read well in views and saves: "7 of Stars", "7" and "Stars".
Card = str
Rank = str
Suit = str


class MatchData(Struct, frozen=True, forbid_unknown_fields=True):
    invented: bool
    rounds: int
    catch_penalty: int


class DeckData(Struct, frozen=True, forbid_unknown_fields=True):
    invented: bool
    suits: tuple[Suit, ...]
    highest: int
    copies: int


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    hand_size: int
    pile_size: int
    outlaw_penalty: int
    bandit_penalty: int
    match: MatchData
    deck: DeckData
    help: dict[str, str]
    specials: dict[Rank, str]


def card_of(rank: Rank, suit: Suit) -> Card:
    return intern(f"{rank} of {suit}")  # interned, so that comparisons are by identity


FOLDER: Final = files("standoff.games.lastcard")
DATA: Final = msgspec.toml.decode((FOLDER / "data.toml").read_bytes(), type=Data)

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 5

JACK: Final = "Jack"
OUTLAW: Final = "Outlaw"
BANDIT: Final = "Bandit"
SWAP: Final = "Swap"
REVERSE: Final = "Reverse"
WILD: Final = (JACK, OUTLAW)
AIMED: Final = (BANDIT, SWAP)

SUITS: Final = DATA.deck.suits
NUMBERS: Final = tuple(str(number) for number in range(1, DATA.deck.highest + 1))
RANKS: Final = (*NUMBERS, *DATA.specials)

RANK: Final = {card_of(rank, suit): rank for rank in RANKS for suit in SUITS}
SUIT: Final = {card_of(rank, suit): suit for rank in RANKS for suit in SUITS}
NUMBER: Final = {card: int(rank) for card, rank in RANK.items() if rank in NUMBERS}
DISPLAY_ORDER: Final = {card: place for place, card in enumerate(RANK)}
"""The order in which a hand is shown: by number, and then the special cards."""
