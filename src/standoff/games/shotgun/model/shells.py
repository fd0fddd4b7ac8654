# Hot: mypyc may compile this module, so it must define no Struct.
"""What every shot and every view asks of the magazine, whose own methods cannot be compiled."""

from standoff.engine.model import Viewer
from standoff.games.shotgun.model.magazine import Magazine
from standoff.games.shotgun.model.pieces import LIVE, Shell


def acts_live(shell: Shell, inverted: bool) -> bool:
    return (shell == LIVE) != inverted


def advanced(magazine: Magazine) -> Magazine:
    return Magazine(magazine.shells, magazine.spent + 1, False, magazine.peeks, magazine.shown)


def known_to(magazine: Magazine, viewer: Viewer) -> tuple[Shell | None, ...]:
    """The shells left, the next first: each as printed, or None if the viewer cannot tell."""
    spent: int = magazine.spent
    rest = magazine.shells[spent:]
    known: list[Shell | None] = [None] * len(rest)
    for peek in magazine.peeks:
        if peek.seat == viewer and (index := peek.index) is not None and index >= spent:
            known[index - spent] = rest[index - spent]
    for index in magazine.shown:
        if index >= spent:
            known[index - spent] = rest[index - spent]
    live = blanks = 0
    for place, shell in enumerate(rest):
        if known[place] is None:
            if shell == LIVE:
                live += 1
            else:
                blanks += 1
    # The counts are public, so whoever has placed all of one kind has placed the other too.
    return tuple(known) if live and blanks else rest


def live_odds(known: tuple[Shell | None, ...], live_left: int, inverted: bool) -> tuple[int, int]:
    """The chance that the next shell acts as a live one, as a numerator and a denominator."""
    if not known:
        return 0, 1
    if (first := known[0]) is not None:
        return int(acts_live(first, inverted)), 1
    live, unknown = live_left - known.count(LIVE), known.count(None)
    return unknown - live if inverted else live, unknown
