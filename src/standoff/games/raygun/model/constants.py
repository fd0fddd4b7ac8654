"""What no pack changes."""

from typing import Final

# A weapon's name. A plain string compares fastest, and reads well in views and saves.
Weapon = str

SEATS: Final = tuple(range(10))

UNARMED: Final = ""
"""The weapon of a player who has yet to pick one."""

DEFLECTOR_UNIT: Final = 1000
"""The kill-o-watts that each point of a deflector stops."""

# What has become of a player's one negation of the round.
OPEN: Final = "open"
WAIVED: Final = "waived"
SPENT: Final = "spent"

TAUNTS_A_ROUND: Final = 2
TAUNT_LINES: Final = {
    "boast": "You should see what I'm holding.",
    "dare": "Go on. Pull the trigger.",
    "warn": "Fold while you still have atoms.",
    "plead": "Can't we talk about this?",
}
