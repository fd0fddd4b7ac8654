"""What every pack shares: the rulebook's sums, the poker deck, and the moments for a Reward."""

from importlib.resources import files
from typing import Final

Card = str
"""A rank and a suit's letter: "10H", "AS"."""
Rank = str
Reward = str
Place = int
"""Where an Outlaw lies in its gang's row, from 0 on the left. People say A, B and C."""

FOLDER: Final = files("standoff.games.outlaws")

STAKE: Final = 100  # what the marked Outlaw must hold to be dealt in
ANTE_RISE: Final = 10  # for each gang knocked out
CHIP: Final = 10  # bets are multiples of this, unless they are all-in
MUST_FIGHT: Final = 30  # an Outlaw with this much or less cannot cower
DIE: Final = 6
MAX_PLAYERS: Final = 5
LETTERS: Final = "ABC"
PLACES: Final = (0, 1, 2)

FASTEST: Final = 9  # on a card
# What no effects can go past.
MAX_SPEED: Final = 20
MAX_DICE: Final = 4
MAX_HAND: Final = 5

RANK_NAMES: Final = {"10": "Ten", "J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}
RANKS: Final = tuple(RANK_NAMES)
SUITS: Final = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
POKER_DECK: Final = tuple(rank + suit for rank in RANKS for suit in SUITS)

# The moments at which a Reward is played. They are bits, so that a number is a set of them.
DUEL: Final = 1
ROLL: Final = 2
HELD_UP: Final = 4
SHERIFF: Final = 8
HOLDUP: Final = 16
BETTING: Final = 32
BOUGHT: Final = 64

# How a Reward lies on its Outlaw. A played one stays there for as long as it has an effect.
DOWN: Final = "down"
UP: Final = "up"
PLAYED: Final = "played"

# Where a gang stands in the poker hand.
IN: Final = "in"
OUT: Final = "out"
SHOWN: Final = "shown"
