"""Asks a bot for a move, and falls back to the heuristic if it fails or answers illegally."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from standoff.bots import find_bot
from standoff.bots.advice import Advice
from standoff.bots.levels import DEFAULT_BOT, SEARCH, iterations_of
from standoff.bots.search import SearchBot
from standoff.engine.errors import MoveError
from standoff.engine.game import Bot
from standoff.engine.match import Match
from standoff.engine.model import Extra, Move, Seat
from standoff.registry import find_game

logger = logging.getLogger(__name__)

MOVES_ADVISED = 3


class Question(NamedTuple):
    """All that a bot is given. It holds a view, and never the state."""

    game: str
    bot: str
    seed: int
    view: Any
    options: list[Move]


class Choice(NamedTuple):
    move: Move
    bot: str
    """The bot that made it, after any fallback."""


def question_for(match: Match, seat: Seat, bot: str, seed: int) -> Question:
    return Question(match.game.id, bot, seed, match.view(seat), match.options(seat))


def hint_question(match: Match, seat: Seat) -> Question:
    # The seed is public, so a hint is only what the player could have worked out.
    return question_for(match, seat, SEARCH, match.state.decisions)


def search(question: Question, seconds: float) -> Move:
    return _searcher(question, seconds).choose(question.view, question.options)


def advise(question: Question, seconds: float) -> list[Advice]:
    return _searcher(question, seconds).advise(question.view, question.options)[:MOVES_ADVISED]


def _searcher(question: Question, seconds: float) -> SearchBot:
    """`search:N` may stop sooner than its time, and never later."""
    game, most = find_game(question.game), iterations_of(question.bot)
    return SearchBot(game, question.seed, iterations=most, seconds=seconds)


def attempt(make: Callable[[], Bot], name: str, match: Match, seat: Seat) -> Move | None:
    """A bot's move, in this process. A fault is logged, and gives None."""
    try:
        move = make().choose(match.view(seat), match.options(seat))
    except Exception:
        log_fault(match.game.id, name, "it raised an error", trace=True)
        return None
    if not is_legal(match, seat, move):
        log_fault(match.game.id, name, "its answer is not a legal move")
        return None
    return move


def quick_choice(match: Match, seat: Seat, bot: str, seed: int) -> Choice:
    """Asks a bot that does not search, then the heuristic, and then picks at random."""
    for name in dict.fromkeys([bot, DEFAULT_BOT]):
        move = attempt(partial(find_bot(name), match.game, seed), name, match, seat)
        if move is not None:
            return Choice(move, name)
    options = match.options(seat)
    return Choice(options[seed % len(options)], "random")


def checked(match: Match, seat: Seat, asked: Question, answer: Move | None) -> Choice:
    """A search's answer, or the heuristic's if it gave none that is legal now."""
    if answer is not None and is_legal(match, seat, answer):
        return Choice(answer, asked.bot)
    # One that was offered is no fault: someone who is awaited too has moved in the meantime.
    if answer is not None and answer not in asked.options:
        log_fault(asked.game, asked.bot, "its answer is not a legal move")
    return quick_choice(match, seat, DEFAULT_BOT, asked.seed)


def is_legal(match: Match, seat: Seat, move: object) -> bool:
    # An extra answers nothing, so a bot that kept to extras would be awaited for ever.
    if not isinstance(move, Move) or isinstance(move, Extra):
        return False
    try:
        if move not in match.options(seat):
            match.copy().play(seat, move)
    except (MoveError, LookupError, TypeError, ValueError, NotImplementedError):
        return False
    return True


def log_fault(game: str, bot: str, why: object, *, trace: bool = False) -> None:
    logger.error("The %s bot failed at %s, so another answers: %s", bot, game, why, exc_info=trace)
