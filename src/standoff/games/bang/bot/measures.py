# Hot: mypyc may compile this module, so it must define no Struct.
"""What the lab measures in bang."""

from typing import Final

from standoff.engine.measures import Groups, Measures
from standoff.engine.model import Move
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.moves import Answer, Float, Play, PlayOn, Shoot, Take
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import MISS
from standoff.games.bang.rules.unpacking import box_of

_PLAYS: Final = frozenset({Play, Shoot, PlayOn, Take})
_FLOATED: Final = ", floated"


def _cards(rules: Rules) -> tuple[str, ...]:
    box = box_of(rules)
    return (*box.cards, *[card + _FLOATED for card in box.in_rank(box.usable_as(MISS))])


def _groups(game: Bang) -> Groups:
    groups = {
        "role": [player.role for player in game.players],
        "character": [player.character or "none" for player in game.players],
    }
    if game.rules.draft == "pick":
        groups["draft_order"] = [str(player.pick) for player in game.players]
    return groups


def _metrics(game: Bang) -> dict[str, int]:
    return {"turns": game.turns, "survivors": len(game.living)}


def _used(moves: list[Move]) -> list[str]:
    cards: list[str] = []
    for move in moves:
        if type(move) in _PLAYS:
            cards.append(move.card)  # type: ignore[attr-defined]
        elif type(move) is Float:
            # It is how a Miss is played, which would otherwise look like a dud.
            cards += [move.card, move.card + _FLOATED]
        elif type(move) is Answer:
            cards += [held.card for held in move.cards]
    return cards


MEASURES = Measures(
    revealed=("role", "character"),
    groups=_groups,
    metrics=_metrics,
    cards=_cards,
    used=_used,
    invented="The turn of sundown, and the rulings where the rules are silent.",
)
