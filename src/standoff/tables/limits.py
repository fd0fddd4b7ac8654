"""The server's limits on sizes, counts and rates, and the parser of `--limit`."""

import math
import re
from collections.abc import Iterable
from dataclasses import Field, dataclass, field, fields, replace
from typing import Any

from standoff.engine.errors import SetupError
from standoff.engine.names import LONGEST_NAME
from standoff.engine.wording import closest_match, quoted
from standoff.forum.text import LONGEST_TEXT

OFF = math.inf
MAX_PASSWORD_LENGTH = 300

MAX_MESSAGE_BYTES = 256 * 1024
"""uvicorn reads no larger WebSocket message, whatever the limit."""

_MAX_VALUE = 1_000_000_000


def _bound(default: int, least: int = 1, most: int | None = None) -> float:
    """A size or a time. One with a `most` cannot be switched off."""
    return field(default=default, metadata={"least": least, "most": most, "is_count": False})


def _count(default: int) -> float:
    """A count or a rate, which a plain `off` lifts."""
    return field(default=default, metadata={"least": 1, "most": None, "is_count": True})


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Each is a whole number, or `OFF`. docs/reference/limits.md says what they mean."""

    body_bytes: float = _bound(256 * 1024, least=1024)
    # The longest text that a desk reads fits, even with each character escaped.
    paste_bytes: float = _bound(6 * LONGEST_TEXT + 256 * 1024, least=1024)
    body_seconds: float = _bound(60)
    # Deeper than this, Python's own stack would be the limit.
    nesting: float = _bound(16, least=4, most=100)
    name_length: float = _bound(LONGEST_NAME, most=LONGEST_NAME)
    chat_length: float = _bound(300)
    message_bytes: float = _bound(4096, least=256, most=MAX_MESSAGE_BYTES)
    send_seconds: float = _bound(30)
    lab_games: float = _bound(50_000)
    lab_seconds: float = _bound(600)

    tables: float = _count(50_000)
    sockets: float = _count(10_000)
    address_sockets: float = _count(500)
    seat_sockets: float = _count(20)
    spectators: float = _count(200)
    log_lines: float = _count(2_000_000)
    uploads: float = _count(200)
    lab_queue: float = _count(6)
    address_lab_queue: float = _count(4)

    work_percent: float = _count(25)
    chat_lines: float = _count(5)
    requests: float = _count(12_000)
    messages: float = _count(12_000)
    costly: float = _count(600)
    advice: float = _count(120)
    pack_checks: float = _count(120)
    new_tables: float = _count(300)
    lab_jobs: float = _count(120)
    wrong_codes: float = _count(60)
    wrong_passwords: float = _count(20)


_BY_NAME = {one.name.replace("_", "-"): one for one in fields(Limits)}


def read_limits(texts: Iterable[str]) -> Limits:
    """Reads `NAME=NUMBER`, `NAME=off` and `off`, split by spaces or commas. The last one wins."""
    limits = Limits()
    for text in texts:
        for setting in re.findall(r"[^\s,]+", re.sub(r"\s*=\s*", "=", " ".join(text.split()))):
            limits = replace(limits, **_changes(setting))
    return limits


def _changes(setting: str) -> dict[str, float]:
    if setting.lower() == "off":
        return {one.name: OFF for one in _BY_NAME.values() if one.metadata["is_count"]}
    typed, equals, value = setting.partition("=")
    name = typed.lower().replace("_", "-")
    if not equals:
        raise SetupError(f"A limit is NAME=NUMBER, NAME=off or off, not {quoted(setting)}.")
    if name not in _BY_NAME:
        near = closest_match(name, _BY_NAME)
        advice = f"Did you mean {near}?" if near else f"They are {', '.join(_BY_NAME)}."
        raise SetupError(f"There is no limit called {quoted(typed)}. {advice}")
    return {_BY_NAME[name].name: _value(name, _BY_NAME[name], value)}


def _value(name: str, limit: Field[Any], text: str) -> float:
    least, most = limit.metadata["least"], limit.metadata["most"]
    if text.lower() == "off" and most is None:
        return OFF
    if re.fullmatch("[0-9]{1,10}", text) and least <= int(text) <= (most or _MAX_VALUE):
        return int(text)
    span = f"from {least} to {most or _MAX_VALUE}{'' if most else ', or off'}"
    raise SetupError(f"The limit {name} takes a whole number {span}, not {quoted(text)}.")
