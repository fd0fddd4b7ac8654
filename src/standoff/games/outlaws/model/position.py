"""The stored form of a state."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.model import Seat
from standoff.engine.ring import ring_of
from standoff.engine.saving import Count
from standoff.games.outlaws.model.box import box_of
from standoff.games.outlaws.model.data import Card, Rank, Reward
from standoff.games.outlaws.model.house_rules import Rules
from standoff.games.outlaws.model.state import Gang, Outlaw, Outlaws


class OutlawPosition(Struct, frozen=True, forbid_unknown_fields=True):
    speed: int
    money: Count
    alive: bool
    revealed: bool
    reward: Reward | None
    face: Literal["down", "up", "played"] | None
    wanted: tuple[Rank, ...]
    name: str | None = None


class GangPosition(Struct, frozen=True, forbid_unknown_fields=True):
    outlaws: Annotated[list[OutlawPosition], Meta(min_length=3, max_length=3)]
    marker: Annotated[int, Meta(ge=0, le=2)]
    hand: tuple[Card, ...]
    status: Literal["in", "out", "shown"]
    bet: Count
    acted: bool
    mirror: Seat | None
    plan: tuple[Count, Count, Count] | None


class Position(Struct, frozen=True, forbid_unknown_fields=True):
    gangs: list[GangPosition]
    round: Count
    dealer: Seat
    ante: Count
    antes: Count
    bank: Count
    flop: Card
    boxed: tuple[int, ...]
    overtime: bool = False
    boxed_names: tuple[str, ...] = ()


def restore(rules: Rules, names: tuple[str, ...], chance: Chance, position: Position) -> Outlaws:
    """Builds a state with no steps yet."""
    if len(position.gangs) != len(names):
        raise SetupError(f"There are {len(names)} names for {len(position.gangs)} gangs.")
    box, gangs = box_of(rules), []
    for g in position.gangs:
        outlaws = [
            Outlaw(
                box.gunman(o.speed, o.name),
                o.money,
                o.alive,
                o.revealed,
                o.reward,
                o.face,
                o.wanted,
            )
            for o in g.outlaws
        ]
        gangs.append(Gang(outlaws, g.marker, g.hand, g.status, g.bet, g.acted, g.mirror, g.plan))
    ring = ring_of(tuple(seat for seat, gang in enumerate(gangs) if gang.living()))
    game = Outlaws(rules, box, names, chance, gangs, ring)
    game.copy_public(position)
    game.antes = position.antes
    return game
