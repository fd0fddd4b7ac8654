# Hot: mypyc may compile this module, so it must define no Struct.
"""What several games do with a few cards."""


def distinct(cards: list[str]) -> list[str]:
    """Each once, in order. Compiled, this is several times quicker than `dict.fromkeys`."""
    found: list[str] = []
    for card in cards:
        for other in found:
            if other == card:
                break
        else:
            found.append(card)
    return found
