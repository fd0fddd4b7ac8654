"""The words for shotgun's pieces, and the limits that no pack changes."""

from importlib.resources import files
from typing import Final, Literal

Item = str
Shell = Literal["live", "blank"]
Cuffs = Literal["free", "cuffed", "released"]
"""A released player has missed a turn, and has not had one since."""

FOLDER: Final = files("standoff.games.shotgun")

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 6

MOST_PLAYS: Final = 20
"""Items in one turn. Free ones that draw could otherwise be played for ever."""
MOST_ACTIONS: Final = 12
MOST_BOOST: Final = 12
"""Damage that items add to one shot, or take off it."""
MOST_PEEKS: Final = 400
"""In one load, since each is kept until the reload. The standard items cannot reach it."""

LIVE: Final[Shell] = "live"
BLANK: Final[Shell] = "blank"

FREE: Final = "free"
CUFFED: Final = "cuffed"
RELEASED: Final = "released"
