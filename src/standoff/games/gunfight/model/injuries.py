# Hot: mypyc may compile this module, so it must define no Struct.
"""What a figure's wounds add up to. Rules ask often, and a Struct's methods cannot be compiled."""

from standoff.games.gunfight.model.data import Location
from standoff.games.gunfight.model.pieces import Figure


def suffers(figure: Figure, effect: str) -> bool:
    return any(wound.effect == effect for wound in figure.wounds)


def serious_wounds(figure: Figure) -> int:
    return sum(wound.serious for wound in figure.wounds)


def good_arms(figure: Figure) -> list[Location]:
    """The gun arm first."""
    arms: list[Location] = ["right_arm", "left_arm"]
    for wound in figure.wounds:
        if wound.effect == "useless" and wound.location in arms:
            arms.remove(wound.location)
    return arms
