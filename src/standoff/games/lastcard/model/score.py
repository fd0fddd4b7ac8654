"""The rounds that are over, and who is ahead."""

from functools import lru_cache

from msgspec import Struct

from standoff.engine.model import Seat
from standoff.engine.saving import Count
from standoff.games.lastcard.model.moves import Card


class Round(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """How a round ended."""

    left: tuple[Count, ...]
    """The size of each hand."""
    top: Card
    """The last discard."""

    def winners(self) -> tuple[Seat, ...]:
        """The fewest cards win: none at all, unless everyone passed or the turns ran out."""
        fewest = min(self.left)
        return tuple([seat for seat, size in enumerate(self.left) if size == fewest])


@lru_cache(maxsize=256)
def wins(rounds: tuple[Round, ...], players: int) -> tuple[int, ...]:
    won = [0] * players
    for one in rounds:
        for seat in one.winners():
            won[seat] += 1
    return tuple(won)


@lru_cache(maxsize=256)
def leaders(rounds: tuple[Round, ...], players: int) -> tuple[Seat, ...]:
    score = wins(rounds, players)
    return tuple(seat for seat in range(players) if score[seat] == max(score))
