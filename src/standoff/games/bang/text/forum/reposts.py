"""Extracts a reposted roster and deck from a post, as claims."""

import re
from functools import partial

from standoff.engine.errors import StandoffError
from standoff.forum.names import NameIndex
from standoff.forum.records import Item, Note
from standoff.forum.text import Lines, means_none
from standoff.games.bang.text.forum.items import DeckClaim, RosterClaim
from standoff.games.bang.text.forum.roster import (
    DECK,
    ELLIPSIS,
    LIFE,
    all_cards,
    read_deck,
    read_entry,
    unnumbered,
)
from standoff.games.bang.text.spelling import Spelling

_HEADING = re.compile(r"(?:the |new |updated |current )?roster:?|\.\.\.|\u2026", re.IGNORECASE)
_PILE = re.compile(
    r"(?:the )?discard(?:s| pile)? pile ?:(.*)|\([0-9]+ cards?, face down\)", re.IGNORECASE
)
_MOST_LINES = 300


def extract_reposts(
    lines: Lines, players: NameIndex, spelling: Spelling
) -> tuple[Lines, list[Item], list[Note]]:
    """The other lines, the claims, and how they were read. Only the last claim of each counts."""
    others: Lines = []
    claims: dict[int | None, Item] = {}
    notes: list[Note] = []
    index = 0
    while index < len(lines):
        number, masked = lines[index]
        line = players.unmasked(masked)
        block = [(number, line)]
        try:
            if _HEADING.fullmatch(line) or _is_a_pile(line, spelling):
                notes.append(Note(number, line, "ignored", "part of the roster"))
            elif line.count("/") > 2 and LIFE.search(line):
                entry = read_entry(unnumbered(line), spelling, unseen=True)
                seat = players.seat(entry.name)
                claims[seat] = RosterClaim(seat, entry, line=number, words=line)
                notes.append(Note(number, line, "claim", "a line of the roster"))
            elif DECK.fullmatch(line):
                block += _cards_under(
                    lines[index + 1 : index + _MOST_LINES], line, players, spelling
                )
                whole = not block[-1][1].endswith(ELLIPSIS)
                if cards := read_deck(block, spelling, []):
                    claims[None] = DeckClaim(tuple(cards), whole, line=number, words=line)
                notes.append(Note(number, line, "claim", "the deck"))
            else:
                others.append((number, masked))
        except StandoffError as error:
            notes.append(Note(number, line, "doubtful", f"This could not be checked: {error}"))
        index += len(block)
    return others, list(claims.values()), notes


def _is_a_pile(line: str, spelling: Spelling) -> bool:
    pile = _PILE.fullmatch(line)
    return pile is not None and (means_none(pile[1] or "") or all_cards(pile[1].strip(), spelling))


def _cards_under(lines: Lines, heading: str, players: NameIndex, spelling: Spelling) -> Lines:
    """The deck's lines. One typo between good lines is included, so that it is not played."""
    block: Lines = []
    is_cards = partial(all_cards, spelling=spelling)
    one_line = bool(heading.partition(":")[2].strip()) and not heading.endswith(",")
    for index, (number, masked) in enumerate(lines):
        line = unnumbered(players.unmasked(masked))
        if one_line and not (is_cards(line) and line.count(",") > 1):
            break
        follows = index + 1 < len(lines) and is_cards(unnumbered(lines[index + 1][1]))
        is_a_list = not block and line.count(",") > 2 and any(map(is_cards, line.split(",")[:2]))
        if not (is_cards(line) or line in ELLIPSIS or is_a_list or (follows and " " not in line)):
            break
        block.append((number, line))
    return block
