"""The cards, characters and roles of `data.toml`, under the names that the rules use."""

from importlib.resources import files
from typing import Final, Literal

import msgspec
from msgspec import Struct

# Plain strings: they compare fastest, and read well in views and saves.
Card = str
Character = str
Role = str


class CardData(Struct, frozen=True, forbid_unknown_fields=True):
    name: Card
    key: str
    copies: int
    kind: Literal["action", "gun", "horse", "prison"]
    help: str
    aimed: bool = False
    also: tuple[str, ...] = ()
    range: int = 0
    draws: int = 0


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    turn_draw: int
    outlaw_reward: int
    low_deck: int
    tables: dict[int, dict[str, int]]
    roles: dict[Role, str]
    characters: dict[Character, str]
    cards: tuple[CardData, ...]


FOLDER: Final = files("standoff.games.bang")
DATA: Final = msgspec.toml.decode((FOLDER / "data.toml").read_bytes(), type=Data)

CARDS: Final = {card.name: card for card in DATA.cards}
GUN_RANGE: Final = {card.name: card.range for card in DATA.cards if card.kind == "gun"}
HORSES: Final = frozenset(card.name for card in DATA.cards if card.kind == "horse")
DRAWS: Final = {card.name: card.draws for card in DATA.cards if card.draws}
CHARACTERS: Final = tuple(DATA.characters)
SEATS: Final = tuple(range(max(DATA.tables)))

SHOOT: Final = "Shoot"
MISS: Final = "Miss"
BEER: Final = "Beer"
STEAL: Final = "Steal"
DESTROY: Final = "Destroy"
DUEL: Final = "Duel"
PRISON: Final = "Prison"
HORSE_PLUS: Final = "Horse +1"
HORSE_MINUS: Final = "Horse -1"
VOLCANIC: Final = "Volcanic"
GATLING: Final = "Gatling"
SALOON: Final = "Saloon"

LAFAYETTE: Final = "S. Lafayette"
JANET: Final = "C. Janet"
CASSIDY: Final = "B. Cassidy"
KID: Final = "W. Kid"
KILLER: Final = "S. Killer"
SAM: Final = "V. Sam"
DOOLAN: Final = "R. Doolan"
KETCHUM: Final = "S. Ketchum"

SHERIFF: Final = "Sheriff"
DEPUTY: Final = "Deputy"
OUTLAW: Final = "Outlaw"
RENEGADE: Final = "Renegade"

# Where a player keeps a card.
IN_PLAY: Final = "in play"
FLOATING: Final = "floating"
HAND: Final = "hand"
