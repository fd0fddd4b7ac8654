"""Reading what a moderator pastes to change a `bang` game: a deck, or edited roster lines."""

from standoff.forum.errors import ForumError, at
from standoff.forum.formats import defused
from standoff.forum.markup import strip_roster
from standoff.forum.text import check_size, numbered_lines
from standoff.games.bang.game import BANG
from standoff.games.bang.model.data import Card
from standoff.games.bang.text.forum.roster import (
    DECK,
    FACE_DOWN,
    LIFE,
    NUMBERED,
    UNSEEN,
    Entry,
    deck_lines,
    read_deck,
    read_entry,
    roster_line,
)


def bare_deck(text: str) -> tuple[str, list[str]]:
    """What `reshuffle` takes from a paste, without the rest, and any warnings."""
    warnings: list[str] = []
    return "\n".join(deck_lines(deck_in(text, warnings))), warnings


def bare_correction(text: str) -> str:
    """What `correct` takes from a paste, without the rest."""
    entries, deck = edits_in(text, with_deck=True)
    last = {entry.name: entry for entry in entries}
    if len(last) > BANG.setup.max_players:
        raise ForumError(f"That has lines for {len(last)} players, which is more than a table has.")
    lines = [roster_line(place, entry) for place, entry in enumerate(last.values(), 1)]
    return "\n".join(map(defused, lines + ([] if deck is None else deck_lines(deck))))


def deck_in(text: str, warnings: list[str]) -> list[Card]:
    lines = _lines(text)
    if not any(DECK.fullmatch(line) for _, line in lines):
        lines.insert(0, (0, "Deck:"))
    if not (deck := read_deck(lines, warnings)):
        raise ForumError("There is no card in that list. Give the deck, top card first.")
    return deck


def edits_in(text: str, with_deck: bool) -> tuple[list[Entry], list[Card] | None]:
    lines, entries = _lines(text), []
    for number, line in lines:
        numbered = NUMBERED.fullmatch(line)
        if LIFE.search(line) or (numbered and "/" in line):
            with at(f"line {number}"):
                entries.append(entry := read_entry(numbered[2] if numbered else line, unseen=True))
                if UNSEEN in entry.hand and len(set(entry.hand)) > 1:
                    raise hand_needed(entry)
    is_listed = any(DECK.fullmatch(line) for _, line in lines)
    if not (with_deck and is_listed) or any(FACE_DOWN.search(line) for _, line in lines):
        return entries, None
    warnings: list[str] = []
    deck = read_deck(lines, warnings)
    if any("trails off" in warning for warning in warnings):
        raise ForumError("A corrected deck must be listed whole. Leave it out to keep it.")
    return entries, deck


def hand_needed(entry: Entry) -> ForumError:
    return ForumError(f"To change {entry.name}'s hand, list all its cards.")


def _lines(text: str) -> list[tuple[int, str]]:
    check_size(text)
    return numbered_lines(strip_roster(text))
