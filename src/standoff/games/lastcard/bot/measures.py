# Hot: mypyc may compile this module, so it must define no Struct.
"""What the lab measures in lastcard."""

from standoff.engine.measures import Groups, Measures
from standoff.engine.model import Move
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.moves import Card, Play
from standoff.games.lastcard.model.pack import ANY_NUMBER, PACKS
from standoff.games.lastcard.model.score import wins
from standoff.games.lastcard.model.state import LastCard


def _groups(game: LastCard) -> Groups:
    first = game.past_rounds[0].winners() if game.past_rounds else ()
    return {"first_round": ["won" if seat in first else "lost" for seat in range(len(game.names))]}


def _metrics(game: LastCard) -> dict[str, int]:
    return {
        "blocked_rounds": sum(min(past.left) > 0 for past in game.past_rounds),
        "best_score": max(wins(game.past_rounds, len(game.names))),
    }


def _cards(rules: Rules) -> tuple[str, ...]:
    return (ANY_NUMBER, *PACKS.of(rules).cards)


def _kind(card: Card) -> str:
    """A pack has no name that starts with a digit, and no suit that holds "of"."""
    return ANY_NUMBER if ord("0") <= ord(card[0]) <= ord("9") else card.rpartition(" of ")[0]


def _used(moves: list[Move]) -> list[str]:
    return [_kind(card) for move in moves if type(move) is Play for card in move.cards]


MEASURES = Measures(
    groups=_groups,
    metrics=_metrics,
    cards=_cards,
    used=_used,
    eliminates=False,
    invented="The deck, the number of rounds, the turn limit, and the penalty for a missed call.",
)
