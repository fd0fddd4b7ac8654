"""The words of bang that no pack changes."""

from typing import Final

# Plain strings: they compare fastest, and read well in views and saves.
Card = str
Character = str
Role = str
Tag = str

SHERIFF: Final = "Sheriff"
DEPUTY: Final = "Deputy"
OUTLAW: Final = "Outlaw"
RENEGADE: Final = "Renegade"

GOALS: Final = {
    SHERIFF: "Stay alive until every Outlaw and the Renegade are dead.",
    DEPUTY: "Keep the Sheriff alive until every Outlaw and the Renegade are dead.",
    OUTLAW: "See the Sheriff dead.",
    RENEGADE: "Be the last one alive. The Sheriff must be the last to fall.",
}

TABLES: Final = {
    4: {"deputies": 0, "outlaws": 2, "renegades": 1},
    5: {"deputies": 1, "outlaws": 2, "renegades": 1},
    6: {"deputies": 1, "outlaws": 3, "renegades": 1},
    7: {"deputies": 2, "outlaws": 3, "renegades": 1},
}
"""The roles besides the one Sheriff, by the number of players."""
SEATS: Final = tuple(range(max(TABLES)))

# Where a player keeps a card.
IN_PLAY: Final = "in play"
FLOATING: Final = "floating"
HAND: Final = "hand"

# The tags that the rules know. A pack may make up more.
SHOOT: Final = "shoot"
"""It is played once a turn, and answers a Duel."""
MISS: Final = "miss"
"""It stops a shot, and floats."""
BEER: Final = "beer"
"""It saves the dying, and is useless with two players left."""
ANY: Final = "any"
"""Every card has it."""
