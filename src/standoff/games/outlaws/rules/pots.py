# Hot: mypyc may compile this module, so it must define no Struct.
"""Main pots, side pots and splits."""

from standoff.engine.records import Seat

Pot = tuple[int, list[Seat]]
"""A sum, and who may win it."""


def layers(antes: int, bets: list[int], players: list[Seat]) -> list[Pot]:
    """The main pot and then the side pots. `players` are those who have not folded."""
    pots: list[Pot] = []
    amount, floor = antes, 0
    for level in sorted({bets[seat] for seat in players}):
        for bet in bets:
            if bet > floor:
                amount += (bet if bet < level else level) - floor
        pots.append((amount, [seat for seat in players if bets[seat] >= level]))
        amount, floor = 0, level
    return pots


def shares(amount: int, ways: int) -> list[int]:
    """Equal shares. The odd dollars go one each to the first."""
    each, odd = divmod(amount, ways)
    return [each + 1] * odd + [each] * (ways - odd)


def rounded_up(amount: int, step: int) -> int:
    return -(-amount // step) * step
