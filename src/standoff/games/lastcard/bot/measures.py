# Hot: mypyc may compile this module, so it must define no Struct.
"""What the lab measures in lastcard."""

from typing import Final

from standoff.engine.measures import Groups, Measures
from standoff.engine.model import Move
from standoff.games.lastcard.model.data import DATA, NUMBER, RANK
from standoff.games.lastcard.model.moves import Play
from standoff.games.lastcard.model.score import wins
from standoff.games.lastcard.model.state import LastCard

_ANY_NUMBER = "Any number"
_KIND: Final = {card: _ANY_NUMBER if card in NUMBER else rank for card, rank in RANK.items()}


def _groups(game: LastCard) -> Groups:
    first = game.past_rounds[0].winners() if game.past_rounds else ()
    return {"first_round": ["won" if seat in first else "lost" for seat in range(len(game.names))]}


def _metrics(game: LastCard) -> dict[str, int]:
    return {
        "blocked_rounds": sum(min(past.left) > 0 for past in game.past_rounds),
        "best_score": max(wins(game.past_rounds, len(game.names))),
    }


def _used(moves: list[Move]) -> list[str]:
    return [_KIND[card] for move in moves if type(move) is Play for card in move.cards]


MEASURES = Measures(
    groups=_groups,
    metrics=_metrics,
    cards=(_ANY_NUMBER, *DATA.specials),
    used=_used,
    eliminates=False,
    invented="The deck, the number of rounds, the turn limit, and the penalty for a missed call.",
)
