"""Evening out what browsers and editors do to pasted text."""

import re

from standoff.forum.errors import ForumError

LONGEST_TEXT = 1_000_000
LONGEST_LINE = 2_000
"""For a line that has to be understood. Chat around a roster may be any length."""

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\x1a"))
_BULLET = re.compile(r"^[-*\u2022] ")


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank, each with its number from 1 and with plain spacing."""
    if len(text) > LONGEST_TEXT:
        raise ForumError(f"That text is too long: the limit is {LONGEST_TEXT:,} characters.")
    lines = (" ".join(line.split()) for line in text.translate(_INVISIBLE).splitlines())
    return [(number, _BULLET.sub("", line)) for number, line in enumerate(lines, 1) if line]


def check_length(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise ForumError(f"This line is too long: the limit is {LONGEST_LINE:,} characters.")


def means_nothing(text: str) -> bool:
    return text.strip(" .").casefold() in ("", "none", "nothing", "empty", "(empty)", "-", "n/a")
