"""Logging set-up. The log holds no secret, and clients can neither forge a line nor flood it."""

import asyncio
import logging
from dataclasses import dataclass

from standoff.storage.errors import RefusedError
from standoff.tracebacks import redacted_traceback

MAX_REPEATS, REPEAT_SECONDS = 5, 60


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter())
    handler.addFilter(_is_worth_logging)
    handler.addFilter(RepeatFilter())
    # Below a warning, libraries log headers, addresses and queries, so `level` is only for us.
    least = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(least, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("standoff").setLevel(least)
    # Its warnings are about malformed requests, which the internet sends all day.
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)


class SafeFormatter(logging.Formatter):
    """Only a record's first line starts at the margin, and control characters are escaped."""

    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage().rstrip()
        if record.name == "asyncio":
            # The rest spells out a task, with its arguments and its error's message.
            text = text.partition("\n")[0].partition("(")[0]
        if left_out := getattr(record, "left_out", 0):
            text += f" ({left_out:,} more like this were left out.)"
        if (error := _error_in(record)) is not None:
            text += "\n" + redacted_traceback(error)
        lines = ("".join(map(_printable, line)) for line in text.split("\n"))
        time = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        return f"{time} {record.levelname} " + "\n  | ".join(lines)


def _printable(character: str) -> str:
    return character if character.isprintable() else ascii(character)[1:-1]


def _error_in(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """A request that shutdown cancels is no error, nor is a refusal that nobody awaits."""
    error = _error_in(record)
    is_unawaited = record.name == "asyncio" and isinstance(error, RefusedError)
    return not (is_unawaited or isinstance(error, asyncio.CancelledError))


@dataclass
class _Window:
    began: float
    count: int = 0


class RepeatFilter(logging.Filter):
    """Lets each warning or error through a few times a minute. The next says how many were not."""

    def __init__(self) -> None:
        super().__init__()
        self._windows: dict[tuple[str, int, type], _Window] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        kind = record.pathname, record.lineno, type(_error_in(record))
        window = self._windows.get(kind)
        if window is None or not 0 <= record.created - window.began < REPEAT_SECONDS:
            record.left_out = max(0, window.count - MAX_REPEATS) if window else 0
            window = self._windows[kind] = _Window(record.created)
        window.count += 1
        return window.count <= MAX_REPEATS
