"""The server's log: it holds no secret, nobody can forge a line of it, and nobody can flood it."""

import asyncio
import logging
import traceback
from dataclasses import dataclass

from standoff.storage.errors import RefusedError

REPEATS, REPEAT_SECONDS = 5, 60


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Lines())
    handler.addFilter(_is_news)
    handler.addFilter(Repeats())
    # Below a warning, libraries log headers, addresses and queries, so `level` is only for us.
    least = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(least, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("standoff").setLevel(least)
    # Its warnings are about malformed requests, which the internet sends all day.
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)


def trace_of(error: BaseException) -> str:
    """A traceback without the errors' own words, which may quote a card, a role or a token."""
    return "".join(_trace(error, set())).rstrip()


def _trace(error: BaseException, seen: set[int]) -> list[str]:
    seen.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    lines = []
    for cause in (earlier, *inner):
        if cause is not None and id(cause) not in seen:
            lines += [*_trace(cause, seen), "That led to:\n"]
    # The system's own reason, such as a full disk, quotes nothing.
    reason = f": {error.strerror}" if isinstance(error, OSError) and error.strerror else ""
    return [*lines, *traceback.format_tb(error.__traceback__), f"{type(error).__name__}{reason}\n"]


class Lines(logging.Formatter):
    """Only a record's first line starts at the margin, and nothing in it can steer a terminal."""

    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage().rstrip()
        if record.name == "asyncio":
            # The rest spells out a task, with its arguments and its error's words.
            text = text.partition("\n")[0].partition("(")[0]
        if left_out := getattr(record, "left_out", 0):
            text += f" ({left_out:,} more like this were left out.)"
        if (error := _error_in(record)) is not None:
            text += "\n" + trace_of(error)
        lines = ("".join(map(_printable, line)) for line in text.split("\n"))
        time = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        return f"{time} {record.levelname} " + "\n  | ".join(lines)


def _printable(character: str) -> str:
    return character if character.isprintable() else ascii(character)[1:-1]


def _error_in(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _is_news(record: logging.LogRecord) -> bool:
    """A request that a stop cuts off is no fault, nor is a refusal that nobody waits for."""
    error = _error_in(record)
    is_unheard = record.name == "asyncio" and isinstance(error, RefusedError)
    return not (is_unheard or isinstance(error, asyncio.CancelledError))


@dataclass
class _Spell:
    began: float
    count: int = 0


class Repeats(logging.Filter):
    """Lets each warning or error through a few times a minute. The next says how many were not."""

    def __init__(self) -> None:
        super().__init__()
        self._spells: dict[tuple[str, int, type], _Spell] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        kind = record.pathname, record.lineno, type(_error_in(record))
        spell = self._spells.get(kind)
        if spell is None or not 0 <= record.created - spell.began < REPEAT_SECONDS:
            record.left_out = max(0, spell.count - REPEATS) if spell else 0
            spell = self._spells[kind] = _Spell(record.created)
        spell.count += 1
        return spell.count <= REPEATS
