"""Small packs for raygun, and flags that make its games short."""

NASTY = "=_$x^$ <b>[b]:cat:, 光線銃 with a long name"
SHORT = {"shields": 1, "crystals": 1, "cards_dealt": 1}
QUICK = {"players": 2, "bots": "random", "seed": 1}


def box(name="Our box", power=9000):
    """Atomizer hits anything and stops anything, Popgun does neither, and the twins are alike."""
    return f"""
game = "raygun"
name = "{name}"
[cards.Atomizer]
copies = 2
power = {power}
deflector = 9
[cards.Popgun]
copies = 2
power = 1000
[cards.Castor]
copies = 4
power = 5000
deflector = 3
[cards.Pollux]
like = "Castor"
[cards."{NASTY}"]
like = "Castor"
[cards.Spare]
like = "Castor"
copies = 0
"""


BOX = box()
