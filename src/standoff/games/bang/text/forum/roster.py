"""Parses and writes the roster and deck, in the rulebook's form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.names import clean_name
from standoff.engine.packs.library import STANDARD
from standoff.engine.wording import closest_match, pluralize, quoted
from standoff.forum.card_names import CardNames
from standoff.forum.errors import ForumError, at
from standoff.forum.formats import escape_markup
from standoff.forum.markup import strip_roster
from standoff.forum.text import check_size, means_none, numbered_lines
from standoff.games.bang.model.terms import SHERIFF, TABLES, Card, Character, Role
from standoff.games.bang.text.parse import split_count
from standoff.games.bang.text.spelling import Spelling, find_role, spelling_in

FORM = "1) Name/Character - [4/4]/(cards in play)/(floats)/(cards in hand)"

LONGEST_LINE = 2_000
MOST_CARDS = 2_000
"""In one list. No house rules make a deck so large, and "99 Shoots" is short."""

_CARDS_A_LINE = 140

UNSEEN = "?"
"""A card in a hidden hand."""

NUMBERED = re.compile(r"([0-9]{1,2}) ?[).] ?(.*)")
LIFE = re.compile(r"\[ ?([0-9]{1,2}) ?/ ?([0-9]{1,2}) ?\]")
_PILES = re.compile(r" ?/ ?\(([^()]*)\) ?/ ?\( ?([0-9]{0,2}) ?\) ?/ ?\(([^()]*)\)(.*)")
DECK = re.compile(
    r"(?:the )?(?:new |(?:re-?)?shuffled |updated |current |remaining )?deck"
    r"(?: ?\([^)]{0,20}\))? ?(?::(.*)|$)",
    re.IGNORECASE,
)
FACE_DOWN = re.compile(r"\([0-9]+ cards?, face down\)")
ELLIPSIS = ("...", "\u2026")


class Entry(Struct, frozen=True):
    """One line of a roster. `role` is None while it is secret."""

    name: str
    character: Character
    life: int
    max_life: int
    in_play: tuple[Card, ...]
    floating: int
    hand: tuple[Card, ...]
    role: Role | None


class ParsedRoster(Struct, frozen=True):
    roster: list[Entry]
    deck: list[Card]
    warnings: list[str]
    extra_life: list[int]
    """What each player's character adds to their starting life."""


@dataclass
class _Run:
    """Roster lines that stand together: (line number, place in the roster, the rest)."""

    lines: list[tuple[int, int, str]] = field(default_factory=list)
    cut_short: bool = False

    def names(self) -> list[str]:
        return [rest.partition("/")[0].strip().casefold() for _, _, rest in self.lines]

    def fault(self) -> str | None:
        for wanted, (number, place, _) in enumerate(self.lines, 1):
            if place != wanted:
                return f"line {number} is numbered {place}, where {wanted} should come"
        if self.cut_short:
            return f"the one that starts on line {self.lines[0][0]} is cut short by dots"
        if len(self.lines) < min(TABLES):
            return (
                f"the one that starts on line {self.lines[0][0]} lists {len(self.lines)}, "
                f"and bang takes {min(TABLES)} to {max(TABLES)} players"
            )
        return None


def stripped(text: str, spelling: Spelling, *, keep_quotes: bool = False) -> list[tuple[int, str]]:
    """The numbered lines of a paste, without its markup."""
    names = CardNames(spelling.written)
    return numbered_lines(names.unmasked(strip_roster(names.masked(text), keep_quotes=keep_quotes)))


def read_posted(text: str, pack: str = STANDARD) -> ParsedRoster:
    """The last complete roster in a text, and the deck after it."""
    check_size(text)
    spelling = spelling_in(pack)
    lines = stripped(text, spelling)
    runs = _runs(lines)
    if all(run.fault() for run in runs):
        # A quoted roster is an old one, unless there is no other.
        lines = stripped(text, spelling, keep_quotes=True)
        runs = _runs(lines)
    if not runs:
        raise ForumError(f"There is no roster in that text. Its lines look like: {FORM}")
    run = _last_complete(runs)
    warnings = []
    if run is not runs[-1]:
        warnings.append(
            f"The roster on line {runs[-1].lines[0][0]} is not complete, "
            f"so the one on line {run.lines[0][0]} counts."
        )
    roster = []
    for number, _, rest in run.lines:
        with at(f"line {number}"):
            roster.append(read_entry(rest, spelling))
    deck = read_deck([line for line in lines if line[0] > run.lines[-1][0]], spelling, warnings)
    extra_life = [spelling.pack.characters[entry.character].extra_life for entry in roster]
    return ParsedRoster(roster, deck, warnings, extra_life)


def _runs(lines: list[tuple[int, str]]) -> list[_Run]:
    runs: list[_Run] = []
    run: _Run | None = None
    for number, line in lines:
        numbered = NUMBERED.fullmatch(line)
        # The next number belongs to the roster however it is mistyped, or a player would be lost.
        follows = numbered and run and int(numbered[1]) == run.lines[-1][1] + 1
        if numbered and (follows or (line.count("/") > 1 and line.count("(") > 1)):
            if run is None or int(numbered[1]) == 1:
                runs.append(run := _Run())
            run.lines.append((number, int(numbered[1]), numbered[2]))
        elif run and line in ELLIPSIS:
            run.cut_short = True
        elif run and LIFE.search(line):
            run.lines.append((number, 0, line))
        else:
            run = None
    return runs


def _last_complete(runs: list[_Run]) -> _Run:
    found: _Run | None = None
    for run in runs:
        names = run.names()
        known = found.names() if found else []
        is_excerpt = len(names) < len(known) and known[: len(names)] == names
        if run.fault() is None and not is_excerpt:
            found = run
    if found is None:
        raise ForumError(f"There is no complete roster: {runs[-1].fault()}.")
    return found


def unnumbered(line: str) -> str:
    numbered = NUMBERED.fullmatch(line)
    return numbered[2] if numbered else line


def read_entry(line: str, spelling: Spelling, *, unseen: bool = False) -> Entry:
    """A line without its number. With `unseen`, the hand may be a count, as in "3 cards"."""
    _check_length(line)
    names = CardNames(spelling.written)
    text, plain = names.masked(line), names.unmasked
    lives = list(LIFE.finditer(text))
    piles = _PILES.fullmatch(text, lives[-1].end()) if lives else None
    name, slash, character = text[: lives[-1].start() if lives else 0].rpartition("/")
    if not piles or not slash:
        raise ForumError(f"{quoted(line)} is not a roster line. They look like: {FORM}")
    role = plain(piles[4]).strip(" -\u2013\u2014()[].,;:")
    return Entry(
        name=clean_name(plain(name)),
        character=spelling.find_character(plain(character.strip(" -\u2013\u2014"))),
        life=int(lives[-1][1]),
        max_life=int(lives[-1][2]),
        in_play=tuple(_cards(plain(piles[1]), spelling)),
        floating=int(piles[2] or 0),
        hand=tuple(_cards(plain(piles[3]), spelling, unseen)),
        role=find_role(role) if role else None,
    )


def _check_length(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise ForumError(f"This line is too long: the limit is {LONGEST_LINE:,} characters.")


def _pieces(text: str, spelling: Spelling) -> list[tuple[int, str]]:
    names = CardNames(spelling.written)
    parts = (names.unmasked(one.strip(' ."\u2026')) for one in re.split("[,;]", names.masked(text)))
    return [
        (1, part) if spelling.card_named(part) else split_count(part)
        for part in parts
        if spelling.card_named(part) or not means_none(part)
    ]


def _cards(text: str, spelling: Spelling, unseen: bool = False) -> list[Card]:
    cards: list[Card] = []
    for count, name in _pieces(text, spelling):
        is_unseen = unseen and name in ("card", "cards")
        cards += [UNSEEN if is_unseen else spelling.find_card(name)] * count
        _check_count(cards)
    return cards


def _check_count(cards: list[Card]) -> None:
    if len(cards) > MOST_CARDS:
        raise ForumError(f"That is too many cards: the limit is {MOST_CARDS:,} in one list.")


def read_deck(lines: list[tuple[int, str]], spelling: Spelling, warnings: list[str]) -> list[Card]:
    """The cards under the first "Deck:" in these lines."""
    start = next((index for index, (_, line) in enumerate(lines) if DECK.fullmatch(line)), None)
    if start is None:
        raise ForumError('There is no deck after the roster. Put "Deck:" and then its cards.')
    number, heading = lines[start]
    listing = [(number, heading.partition(":")[2])]
    listing += [(number, unnumbered(line)) for number, line in lines[start + 1 :]]
    deck: list[Card] = []
    for index, (number, line) in enumerate(listing):
        runs_on = index > 0 and number == listing[index - 1][0] + 1
        later = [text for _, text in listing[index + 1 : index + 6]]
        if index and not _belongs(line, runs_on, later, spelling):
            if runs_on or not (deck or listing[index - 1][1]):
                warnings.append(f"The deck ends before line {number}, with {len(deck)} cards.")
            break
        with at(f"line {number}"):
            _check_length(line)
            deck += _cards(line, spelling)
            _check_count(deck)
        if line.endswith(ELLIPSIS):
            warnings.append(f"The deck trails off on line {number}. The rest count as discards.")
    return deck


def _belongs(line: str, runs_on: bool, later: list[str], spelling: Spelling) -> bool:
    """Whether a line is part of the deck. A typo must be reported, not taken for its end."""
    if ":" in line and not all_cards(line, spelling):
        return False
    names = [name for _, name in _pieces(line[:LONGEST_LINE], spelling)]
    known = spelling.pack.cards
    cards = sum(bool(spelling.card_named(one) or closest_match(one, known, 75)) for one in names)
    named = sum(end - start for start, end in spelling.finder.spans(line[:LONGEST_LINE]))
    if 2 * cards >= len(names) or 2 * named > len(line) or (runs_on and line.isalpha()):
        return True
    return any(all_cards(one, spelling) for one in takewhile(lambda text: ":" not in text, later))


def all_cards(line: str, spelling: Spelling) -> bool:
    pieces = _pieces(line[:LONGEST_LINE], spelling)
    return bool(pieces) and all(spelling.card_named(name) for _, name in pieces)


def roster_lines(roster: Sequence[Entry]) -> list[str]:
    # The Sheriff is known by his starting life, unless another has as much.
    lives = [entry.max_life for entry in roster]
    tied = lives.count(max(lives)) > 1
    lines = ["Roster"]
    for place, entry in enumerate(roster, 1):
        is_outgrown = entry.role == SHERIFF and entry.max_life < max(lives)
        is_told = entry.life == 0 or tied or is_outgrown
        lines.append(roster_line(place, entry if is_told else replace(entry, role=None)))
    return lines


def roster_line(place: int, entry: Entry) -> str:
    hand = pluralize(len(entry.hand), "card") if UNSEEN in entry.hand else ", ".join(entry.hand)
    return (
        f"{place}) {entry.name}/{entry.character} - [{entry.life}/{entry.max_life}]"
        f"/({', '.join(entry.in_play)})/({entry.floating})/({hand}) {entry.role or ''}"
    ).rstrip()


def deck_lines(deck: Sequence[Card]) -> list[str]:
    if UNSEEN in deck:
        return ["Deck:", f"({pluralize(len(deck), 'card')}, face down)"]
    # A longer line would not read back.
    size = min(_CARDS_A_LINE, LONGEST_LINE // (2 + max(map(len, deck), default=0)))
    rows = [deck[at : at + size] for at in range(0, len(deck), size)]
    return ["Deck:", *(map(", ".join, rows) if rows else ["(empty)"])]


def write_posted(roster: Sequence[Entry], deck: Sequence[Card]) -> str:
    return "\n".join(map(escape_markup, roster_lines(roster) + deck_lines(deck)))
