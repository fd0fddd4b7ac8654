# Hot: mypyc may compile this module, so it must define no Struct.
"""What the lab measures in bang."""

from typing import Final

from standoff.engine.measures import Groups, Measures
from standoff.engine.model import Move
from standoff.games.bang.model.data import CARDS, MISS, SHOOT
from standoff.games.bang.model.moves import Answer, Float, Play, PlayOn, Shoot, Take
from standoff.games.bang.model.state import Bang

_PLAYS: Final = frozenset({Play, Shoot, PlayOn, Take})
_FLOATED = {card: f"{card}, floated" for card in (MISS, SHOOT)}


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
            cards.append(_FLOATED[move.card])
        elif type(move) is Answer:
            cards += [held.card for held in move.cards]
    return cards


MEASURES = Measures(
    revealed=("role", "character"),
    groups=_groups,
    metrics=_metrics,
    cards=(*CARDS, *_FLOATED.values()),
    used=_used,
    invented="The turn of sundown, and the rulings where the rules are silent.",
)
