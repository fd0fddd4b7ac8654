"""Hints for a player, computed only from what that player sees."""

import asyncio
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec import Struct

from standoff.bots.advice import Advice
from standoff.bots.levels import DEFAULT_BOT
from standoff.engine.match import Match
from standoff.engine.model import Move, Seat
from standoff.tables.bots import fallback
from standoff.tables.documents import Option
from standoff.tables.errors import ConflictError
from standoff.tables.table import Table

SECONDS = 0.75
LIMIT = 5.0


class RatedOption(Option):
    chance: float | None
    """None if the search failed, and the heuristic's move is all that there is."""
    tries: int


class Hint(Struct):
    prompt: int
    moves: list[RatedOption]


def quick_hint(match: Match, seat: Seat) -> Move:
    if seat not in match.waiting:
        raise ConflictError(match.state.out_of_turn(seat))
    return fallback.quick_choice(match, seat, DEFAULT_BOT, match.state.decisions).move


class _Search(NamedTuple):
    prompt: int
    options: list[Move]
    task: asyncio.Task[list[Advice]]


_searches: WeakKeyDictionary[Table, dict[Seat, _Search]] = WeakKeyDictionary()
"""Each seat's last search, for as long as its table is in memory."""


async def advise(table: Table, match: Match, seat: Seat) -> Hint:
    """Searches once for a prompt, or again if someone else's move has changed its options."""
    if (prompt := table.prompt_of(seat)) is None:
        raise ConflictError(match.state.out_of_turn(seat))
    options, searches = match.options(seat), _searches.setdefault(table, {})
    if (search := searches.get(seat)) is None or search[:2] != (prompt, options):
        task = asyncio.create_task(_search(table, fallback.hint_question(match, seat)))
        search = searches[seat] = _Search(prompt, options, task)

    def rated(move: Move, chance: float | None, tries: int) -> RatedOption:
        return RatedOption(str(move), move.text(match.names), move, chance, tries)

    moves = [
        rated(one.move, round(one.chance, 3), one.tries)
        for one in await asyncio.shield(search.task)
        if fallback.is_legal(match, seat, one.move)
    ]
    return Hint(prompt, moves or [rated(quick_hint(match, seat), None, 0)])


async def _search(table: Table, question: fallback.Question) -> list[Advice]:
    pool = table.search_pools.hints
    await pool.ready()
    return await pool.ask(fallback.advise, question, SECONDS, LIMIT) or []
