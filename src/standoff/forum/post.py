"""Splits a post into what it says. Each move is read later, when its moment comes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from standoff.engine.reading import fits
from standoff.forum.errors import ForumError, at
from standoff.forum.text import check_length, means_nothing, numbered_lines
from standoff.games.bang.data import MISS, SHOOT
from standoff.games.bang.moves import Held
from standoff.games.bang.reading import END_OF_TURN, held_cards, split_count
from standoff.games.bang.spelling import CARD, card_named


@dataclass(frozen=True)
class Does:
    line: int
    text: str


@dataclass(frozen=True)
class Drew:
    """A claim, to be checked against the deck."""

    line: int
    cards: list[Held]
    opens: bool = False
    """Whether it comes first in its post."""


@dataclass(frozen=True)
class Discards:
    """Ends the turn. A `Discard:` line is the `whole` list; a bare move may be one of several."""

    line: int
    cards: list[Held]
    whole: bool


Item = Does | Drew | Discards

_LABEL = re.compile(r"(draw|play|discard)s? ?:(.*)", re.IGNORECASE)
_REMARK = re.compile(r"(?:who|which) .*", re.IGNORECASE)
_MORE_REMARK = re.compile(r"(?:loses|draws|dies|drinks|uses|has|is|was)\b.*", re.IGNORECASE)
_PLAIN_DRAW = re.compile(r"draw(?: (?:2|two|3|three)(?: cards)?)?", re.IGNORECASE)
_BEGIN = re.compile(r"\((?:begin|start)[^()]*\)|(?:begin|start) turn\.?$", re.IGNORECASE)
_END = re.compile(r"\((end(?: of)? turn)\.?\)", re.IGNORECASE)
_BARE_CARD = re.compile(rf"(?:an? )?(?:floating )?{CARD}", re.IGNORECASE)
_COUNTED = re.compile(r"(float|take back|play|drink|use) (.+)", re.IGNORECASE)
_TRADE = re.compile(
    r"discard ([^;]{1,80}?) to (?:heal|(?:re)?gain (?:a|1|one) life(?: point)?)", re.IGNORECASE
)


def read_post(text: str, names: Sequence[str]) -> list[Item]:
    items: list[Item] = []
    lines = numbered_lines(text)
    if not lines:
        raise ForumError("The post is empty.")
    for number, line in lines:
        with at(f"line {number}"):
            check_length(line)
            items += _line(number, line, names)
    if items and isinstance(items[0], Drew):
        items[0] = replace(items[0], opens=True)
    return items


def closes_the_turn(item: Item) -> bool:
    if isinstance(item, Does):
        return fits(END_OF_TURN, item.text) is not None
    return isinstance(item, Discards)


def _line(number: int, line: str, names: Sequence[str]) -> list[Item]:
    line, *ending = _END.split(_BEGIN.sub("", line), maxsplit=1)
    label = _LABEL.fullmatch(line.strip())
    kind, rest = (label[1].lower(), label[2].strip(" .")) if label else ("play", line)
    # A label is the verb of the list after it.
    text = rest if kind == "play" else f"{kind} {rest or 'none'}"
    items = list(_moves(number, text, names, labelled=kind == "discard"))
    if ending:
        items += [Does(number, "end turn"), *_line(number, _END.sub("", ending[1]), names)]
    return items


def _moves(number: int, text: str, names: Sequence[str], labelled: bool) -> Iterator[Item]:
    for phrase in _phrases(_TRADE.sub(r"heal with \1", text), names):
        verb, _, rest = phrase.partition(" ")
        verb = verb.lower().rstrip(":")
        if _PLAIN_DRAW.fullmatch(phrase):
            continue
        if verb in ("draw", "discard"):
            cards = [] if means_nothing(rest) else held_cards(rest)
            whole = labelled or not cards
            yield Drew(number, cards) if verb == "draw" else Discards(number, cards, whole)
        elif said := _COUNTED.fullmatch(phrase):
            count, what = (int(said[2]), "Miss") if _is_count(said[2]) else split_count(said[2])
            yield from [Does(number, f"{said[1]} {what}")] * count
        else:
            yield Does(number, phrase)


def _is_count(text: str) -> bool:
    return re.fullmatch("[1-9]", text) is not None


def _phrases(text: str, names: Sequence[str]) -> list[str]:
    """One phrase a move. A lone card goes with the verb before it, if that takes a list."""
    phrases: list[str] = []
    for clause in _split(r"[,;]|\. |\.$|\bthen\b", text, names):
        pieces = _split(r"\band\b|&", clause, names)
        if _REMARK.fullmatch(clause):
            pieces = list(dropwhile(_is_more_remark, pieces[1:]))
        for piece in pieces:
            last = phrases[-1] if phrases else ""
            verb = last.partition(" ")[0].lower().rstrip(":")
            if not _is_bare_card(piece):
                phrases.append(piece)
            elif _takes_a_list(verb, last):
                phrases[-1] += f" and {piece}"
            elif verb == "float" and card_named(piece.split()[-1]) in (MISS, SHOOT):
                phrases.append(f"float {piece}")
            else:
                phrases.append(f"play {piece}")
    return phrases


def _is_bare_card(text: str) -> bool:
    return _BARE_CARD.fullmatch(split_count(text)[1]) is not None


def _is_more_remark(text: str) -> bool:
    return _MORE_REMARK.fullmatch(text) is not None


def _takes_a_list(verb: str, phrase: str) -> bool:
    if verb == "heal":  # until it has its two cards
        return re.search(r"(?i) and |(?:with|heal:?) (?:2|two|both) ", phrase) is None
    return verb in ("draw", "discard") and not _PLAIN_DRAW.fullmatch(phrase)


def _split(separator: str, text: str, names: Sequence[str]) -> list[str]:
    """Splits, but never inside a player's name: "Dr. G" and "Salt and Pepper" stay whole."""
    whole = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = rf"(?<!\w)(?:{whole})(?!\w)|({separator})"
    pieces, start = [], 0
    for found in re.finditer(pattern, text, re.IGNORECASE):
        if found[1] is not None:
            pieces.append(text[start : found.start()])
            start = found.end()
    pieces.append(text[start:])
    return [piece.strip() for piece in pieces if not means_nothing(piece)]
