# Hot: mypyc may compile this module, so it must define no Struct.
"""Operations on lists of cards, written to be quick once compiled."""

from standoff.engine.chance import Chance


def distinct(cards: list[str]) -> list[str]:
    """Unique cards, in order. Compiled, this is several times quicker than `dict.fromkeys`."""
    found: list[str] = []
    for card in cards:
        for other in found:
            if other == card:
                break
        else:
            found.append(card)
    return found


def remove_card(pile: list[str], card: str) -> None:
    """`list.remove`, whose comparisons are slow."""
    for at, other in enumerate(pile):
        if other == card:
            pile.pop(at)
            return
    raise ValueError(f"There is no {card} to take out.")


def unseen(pack: tuple[str, ...], seen: list[str], purpose: str, chance: Chance) -> list[str]:
    """The pack without the seen cards, shuffled. A purpose always gives the same order."""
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
