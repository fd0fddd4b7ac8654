# Hot: mypyc may compile this module, so it must define no Struct.
"""What the lab measures in outlaws."""

from standoff.engine.measures import Groups, Measures
from standoff.engine.model import Move
from standoff.games.outlaws.model.moves import HoldUp, Play
from standoff.games.outlaws.model.pack import PACKS
from standoff.games.outlaws.model.state import Outlaws


def _groups(game: Outlaws) -> Groups:
    fastest: list[str] = []
    for gang in game.gangs:
        a, b, c = gang.outlaws
        fastest.append(str(max(a.speed, max(b.speed, c.speed))))
    return {"fastest": fastest}


def _metrics(game: Outlaws) -> dict[str, int]:
    survivors = sum(len(game.gangs[seat].living()) for seat in game.ring.seats)
    return {"rounds": game.round, "survivors": survivors, "bank": game.bank}


def _used(moves: list[Move]) -> list[str]:
    rewards: list[str] = []
    for move in moves:
        if type(move) is Play:
            rewards.append(move.reward)
        elif type(move) is HoldUp and (reward := move.reward) is not None:
            rewards.append(reward)
    return rewards


MEASURES = Measures(
    groups=_groups,
    metrics=_metrics,
    titles={"fastest": "Fastest Outlaw"},
    cards=lambda rules: (*PACKS.of(rules).cards, *PACKS.of(rules).outlaws),
    used=_used,
    invented="The Outlaws' and Sheriffs' speeds, the size of the Wanted deck, and every Reward.",
)
