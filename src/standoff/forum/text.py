"""Helpers for pasted text and for the messages about it."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import blake2b

from standoff.engine.wording import join_words
from standoff.forum.errors import ForumError

LONGEST_TEXT = 1_000_000
LONGEST_POST = 100_000

Lines = list[tuple[int, str]]
"""Each with its number from 1."""

ZERO_WIDTH_SPACE = "\u200b"
"""It keeps a name from being taken for markup or a mention."""

INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]")
_BULLET = re.compile(r"^[-*\u2022] ")
_RUN_OF_MARKS = re.compile(r"([^\w\x00-\x7f]{32})")


def normalize_nfc(text: str) -> str:
    """In chunks, since normalizing one long run of accents would block for minutes."""
    return "".join(unicodedata.normalize("NFC", piece) for piece in _RUN_OF_MARKS.split(text))


def check_size(text: str, limit: int = LONGEST_TEXT) -> None:
    if len(text) > limit:
        raise ForumError(f"That text is too long: the limit is {limit:,} characters.")


def numbered_lines(text: str) -> Lines:
    """The lines that are not blank, each with its number from 1 and with plain spacing."""
    lines = (" ".join(line.split()) for line in INVISIBLE.sub("", text).splitlines())
    return [(number, _BULLET.sub("", line)) for number, line in enumerate(lines, 1) if line]


def means_none(text: str) -> bool:
    return text.strip(" .").casefold() in ("", "none", "nothing", "empty", "(empty)", "-", "n/a")


def choices(texts: Iterable[str]) -> str:
    return join_words((f'"{text}"' for text in texts), "or")


def fingerprint(seat: int, text: str) -> str:
    """A hash of a post that ignores spacing, case and line ends, to detect repeats."""
    check_size(text, LONGEST_POST)
    words = normalize_nfc(INVISIBLE.sub("", text)).casefold().split()
    data = f"{seat} {' '.join(words)}".encode(errors="replace")
    return blake2b(data, digest_size=16).hexdigest()
