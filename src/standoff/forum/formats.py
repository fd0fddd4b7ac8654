"""Renders messages in a site's markup, split to its length limit, with names escaped."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from standoff.forum.errors import ForumError
from standoff.forum.text import ZERO_WIDTH_SPACE

SHORTEST_LIMIT = 500
"""Room for a recipient's label, a code block's tags, and a roster line."""


class Format(StrEnum):
    plain = "plain"
    bbcode = "bbcode"
    markdown = "markdown"
    discord = "discord"


# Those of phpBB, Discourse and Discord.
LIMITS = {Format.bbcode: 60_000, Format.markdown: 32_000, Format.discord: 2_000}


class Style(Struct, frozen=True):
    format: Format = Format.plain
    limit: int | None = None
    """The most characters in one part. By default, that of the format's usual site."""

    def __post_init__(self) -> None:
        if self.limit is not None and self.limit < SHORTEST_LIMIT:
            raise ForumError(f"A length limit is {SHORTEST_LIMIT} or more, not {self.limit}.")


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "text", "list", "code"]
    lines: Sequence[str]


# Matches where a zero-width space disables a mention, tag, entity, escape, emoji or link, or a
# doubled delimiter.
_ACTIVE_MARKUP = re.compile(
    r"@|\[(?![0-9]+/[0-9]+\])|[<\\](?=\S)|&(?=[#\w]+;)|:(?=[^\s0-9]|\w+:)"
    r"|([*_~|`])(?=\1)|(?<=www)(?=\.)"
)
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>#]|^[-+=]|(?<=^[0-9])[.)]|(?<=^[0-9]{2})[.)]")
_CODE = {
    Format.plain: ("", ""),
    Format.bbcode: ("[code]\n", "\n[/code]"),
    Format.markdown: ("```text\n", "\n```"),
    Format.discord: ("```\n", "\n```"),
}


def escape_markup(text: str) -> str:
    """Inserts zero-width spaces so that no site interprets the text. Our parsers remove them."""
    return _ACTIVE_MARKUP.sub(
        lambda found: found[0] + ZERO_WIDTH_SPACE, text.replace(ZERO_WIDTH_SPACE, "")
    )


def render(blocks: Iterable[Block], style: Style, label: str = "") -> list[str]:
    """The parts of one message, each with its markup closed and with `label` on top."""
    top = _line("heading", label, style.format) if label else ""
    room = (style.limit or LIMITS.get(style.format, sys.maxsize)) - _size(top) - 2
    parts = [""]
    for block in blocks:
        for piece in _pieces(block, style.format, room):
            if parts[-1] and _size(parts[-1]) + 2 + _size(piece) > room:
                parts.append("")
            parts[-1] += f"\n\n{piece}" if parts[-1] else piece
    return [f"{top}\n\n{part}" if top else part for part in parts if part]


def webhook_bodies(parts: Iterable[str]) -> list[dict[str, object]]:
    """The JSON to send a Discord webhook for each part of a message in the `discord` format."""
    return [{"content": part, "allowed_mentions": {"parse": []}} for part in parts]


def _size(text: str) -> int:
    """In UTF-16 code units, as browsers count."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def _line(kind: str, text: str, form: Format) -> str:
    text = escape_markup(text)
    if kind == "code" or form is Format.plain:
        return text
    if form is Format.bbcode:
        return f"[b]{text}[/b]" if kind == "heading" else text
    text = _MARKDOWN.sub(r"\\\g<0>", text.strip())
    return {"heading": f"**{text}**", "list": f"- {text}"}.get(kind, text)


def _pieces(block: Block, form: Format, room: int) -> Iterator[str]:
    """The whole block if it fits in a part, or else runs of its lines."""
    before, after = _CODE[form] if block.kind == "code" else ("", "")
    # Markdown runs lines of text together.
    separator = "\n\n" if form is Format.markdown and block.kind == "text" else "\n"
    room -= len(before + after)
    run: list[str] = []
    used = 0
    for text in block.lines:
        for line in _wrapped(block.kind, text, form, room):
            if run and used + _size(line) > room:
                yield before + separator.join(run) + after
                run, used = [], 0
            run.append(line)
            used += _size(line) + len(separator)
    if run:
        yield before + separator.join(run) + after


def _wrapped(kind: str, text: str, form: Format, room: int) -> list[str]:
    """Halves an overlong line before marking it up, so that no escape is cut."""
    line = _line(kind, text, form)
    if _size(line) <= room:
        return [line]
    half = len(text) // 2
    cut = text.rfind(", ", half // 2, half) + 1 or text.rfind(" ", half // 2, half) + 1 or half
    halves = text[:cut].rstrip(), text[cut:].lstrip()
    return [line for part in halves for line in _wrapped(kind, part, form, room)]
