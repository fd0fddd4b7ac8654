"""The record of a game that is over: one JSON document, with all that it takes to check it."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from standoff.engine import saving
from standoff.engine.chance import Chance, Outcome
from standoff.engine.errors import SaveError
from standoff.engine.formats import check_format
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.registry import find_game
from standoff.storage.rows import LogRow, MoveSummary, Person, TableRow
from standoff.tables.tokens import fingerprint

FORMAT = 2

ROSTER = "roster and deck"
FIRST_TURN = "first turn"


class Player(Struct, frozen=True):
    name: str
    seat: Seat
    bot: str | None


class ByHand(Struct, frozen=True):
    """Something that a person entered, which the key therefore did not decide."""

    step: int
    what: str
    text: str


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True):
    step: int
    at: float
    seat: Seat | None = None
    move: str | None = None
    extra: bool = False
    bot: str | None = None
    back_to: int | None = None
    outcomes: list[Outcome] = []
    log: list[LogRow] = []


class Record(Struct, frozen=True, kw_only=True):
    record: Annotated[int, Meta(ge=1)]
    """The format."""
    table: str
    game: str
    revision: Annotated[int, Meta(ge=1)] = 1
    """Of the rules that the game began under. Format 1 has none."""
    rules: dict[str, Any]
    players: list[Player]
    """In the order of arrival, which the draw for seats uses."""
    fingerprint: str
    key: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
    by_hand: list[ByHand]
    steps: Annotated[list[Step], Meta(min_length=1)]
    final: dict[str, Any]
    """The game at its end, as a saved match."""


def final_match(record: Record, chance: Chance) -> Match:
    return Match(*saving.load(msgspec.json.encode(record.final), find_game, chance))


def record_of(
    row: TableRow, people: Sequence[Person], steps: Sequence[MoveSummary], saved: str
) -> Record:
    entered = {ROSTER: row.opening, FIRST_TURN: row.turn}
    by_hand = [ByHand(0, what, text) for what, text in entered.items() if text is not None]
    by_hand += [ByHand(step.number, one.what, one.text) for step in steps for one in step.by_hand]
    final = msgspec.json.decode(saved)
    return Record(
        record=FORMAT,
        table=row.id,
        game=row.game,
        revision=final["revision"],
        rules=row.rules,
        players=[Player(p.name, p.seat, p.bot) for p in people if p.seat is not None],
        fingerprint=fingerprint(row.shuffle_key),
        key=row.shuffle_key.hex(),
        by_hand=by_hand,
        steps=[
            Step(
                step=step.number,
                at=round(step.made_at, 3),
                seat=step.seat,
                move=step.move,
                extra=step.is_extra,
                bot=step.bot,
                back_to=step.back_to,
                outcomes=step.outcomes,
                log=step.log,
            )
            for step in steps
        ],
        final=final,
    )


def read_record(text: str) -> Record:
    try:
        check_format(text, "record", FORMAT, "This")
        return msgspec.json.decode(text, type=Record)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise SaveError(f"This is not the whole record of a game: {error}") from None
