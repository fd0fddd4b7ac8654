# Hot: mypyc may compile this module, so it must define no Struct.
"""The cards that a viewer has not seen, for imagining a game."""

from standoff.engine.chance import Chance


def unseen(pack: tuple[str, ...], seen: list[str], purpose: str, chance: Chance) -> list[str]:
    """The rest of the pack, shuffled. Each purpose serves once."""
    counts: dict[str, int] = {}
    for card in seen:
        counts[card] = counts.get(card, 0) + 1
    rest: list[str] = []
    for card in pack:
        count = counts.get(card, 0)
        if count:
            counts[card] = count - 1
        else:
            rest.append(card)
    return [rest[place] for place in chance.order(purpose, 0, len(rest))]
