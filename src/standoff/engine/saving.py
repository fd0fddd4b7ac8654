"""The saved form of a match: one JSON document that holds the state, never the moves."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Annotated, Any, cast

import msgspec
from msgspec import Meta, Struct

from standoff.engine.chance import Chance
from standoff.engine.errors import MissingGameError, SaveError, SetupError
from standoff.engine.formats import check_format
from standoff.engine.game import AnyGame
from standoff.engine.house_rules import HouseRules
from standoff.engine.model import Result, StepRecord
from standoff.engine.names import clean_names
from standoff.engine.seeded import SeededChance
from standoff.engine.state import State

FORMAT = 2

Count = Annotated[int, Meta(ge=0, le=1 << 31)]


class _Saved(Struct, kw_only=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)]
    game: str
    revision: Annotated[int, Meta(ge=1)] = 1
    """The `Game.revision` that it began under. Format 1 has none."""
    names: tuple[str, ...]
    rules: dict[str, Any]
    seed: int | None
    """None at a served table, whose key is kept apart from its states."""
    rolls: dict[str, Count]
    decisions: Count
    result: Result | None
    steps: list[StepRecord]
    position: Any


def require(condition: object, problem: str) -> None:
    """For a game's `check_state`."""
    if not condition:
        raise SetupError(problem)


def check_pieces(found: Iterable[str], expected: Iterable[str]) -> None:
    """Raises unless the cards on the table are exactly those that the game came with."""
    have, want = Counter(found), Counter(expected)
    for card in have | want:
        if have[card] != want[card]:
            raise SetupError(f"There are {have[card]} of {card}, and the deck has {want[card]}.")


def dump(game: AnyGame, rules: HouseRules | None, state: State) -> str:
    """Without `rules`, the caller keeps them, and gives them to `load`."""
    saved = _Saved(
        format=FORMAT,
        game=game.id,
        revision=state.revision or game.revision,
        names=state.names,
        rules=cast("dict[str, Any]", rules or {}),  # a Struct is encoded like a dict
        seed=state.chance.seed if isinstance(state.chance, SeededChance) else None,
        rolls=state.rolls,
        decisions=state.decisions,
        result=state.result,
        steps=game.steps.records(state.steps),
        position=game.position_of(state),
    )
    return msgspec.json.encode(saved).decode()


def load(
    text: str | bytes,
    find_game: Callable[[str], AnyGame],
    chance: Chance,
    rules: HouseRules | None = None,
) -> tuple[AnyGame, HouseRules, State]:
    """Reads a saved match. `chance` and `rules` are used if the save has none of its own."""
    if not isinstance(text, str | bytes | bytearray):
        raise SaveError(f"A saved match is JSON text, not a {type(text).__name__}.")
    try:
        # Windows editors put a byte order mark in front.
        data = (text.encode() if isinstance(text, str) else text).removeprefix(b"\xef\xbb\xbf")
        check_format(data, "format", FORMAT, "This")
        saved = msgspec.json.decode(data, type=_Saved)
        game = find_game(saved.game)
        if saved.rules or not isinstance(rules, game.setup.rules):
            rules = game.stored_rules(len(saved.names), saved.rules)
        state: State = game.saving.restore(
            rules,
            clean_names(saved.names),
            chance if saved.seed is None else SeededChance(saved.seed),
            msgspec.convert(saved.position, game.saving.position),
        )
        state.revision = saved.revision
        state.rolls = saved.rolls
        state.decisions = saved.decisions
        state.result = saved.result
        state.steps = [game.steps.step(record) for record in saved.steps]
        if saved.result and not set(saved.result.winners) <= set(range(len(saved.names))):
            raise SetupError("a winner has no seat.")
        game.saving.check_state(state)
    except MissingGameError as error:
        raise SaveError(f"The saved match cannot be opened. {error}") from None
    except (msgspec.MsgspecError, UnicodeError, RecursionError, SetupError) as error:
        raise SaveError(f"The saved match is damaged: {error}") from None
    state.settle()
    return game, rules, state
