"""Advice for a player, from nothing but what that player sees."""

import asyncio

from msgspec import Struct

from standoff.bots.advice import Advice
from standoff.bots.levels import USUAL_BOT
from standoff.engine.match import Match
from standoff.engine.records import Move, Seat
from standoff.tables.bots import fallback
from standoff.tables.bots.search_pools import Thinkers
from standoff.tables.errors import WrongMomentError
from standoff.tables.table import Hinted, Table
from standoff.tables.worded import Option

SECONDS = 0.75
LIMIT = 5.0


class Advised(Option):
    chance: float | None
    """None if the search failed, and the heuristic's move is all that there is."""
    tries: int


class Hint(Struct):
    prompt: int
    moves: list[Advised]


def quick_hint(match: Match, seat: Seat) -> Move:
    if seat not in match.waiting:
        raise WrongMomentError(match.state.out_of_turn(seat))
    return fallback.quick_choice(match, seat, USUAL_BOT, match.state.decisions).move


async def hint(table: Table, match: Match, seat: Seat) -> Hint:
    """Searched once for a prompt, or again if someone else's move has changed its options."""
    if (prompt := table.prompt_of(seat)) is None:
        raise WrongMomentError(match.state.out_of_turn(seat))
    options, kept = match.options(seat), table.hints.get(seat)
    if kept is None or (kept.prompt, kept.options) != (prompt, options):
        search = _search(table.search_pools.hints, fallback.hint_question(match, seat))
        kept = table.hints[seat] = Hinted(prompt, options, asyncio.create_task(search))
    found = await asyncio.shield(kept.search)
    moves: list[tuple[Move, float | None, int]] = [
        (one.move, round(one.chance, 3), one.tries)
        for one in found
        if fallback.is_legal(match, seat, one.move)
    ]
    return Hint(
        prompt,
        [
            Advised(str(move), move.text(match.names), move, chance, tries)
            for move, chance, tries in moves or [(quick_hint(match, seat), None, 0)]
        ],
    )


async def _search(thinkers: Thinkers, question: fallback.Question) -> list[Advice]:
    await thinkers.ready()
    return await thinkers.ask(fallback.advise, question, SECONDS, LIMIT) or []
