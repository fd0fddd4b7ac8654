"""Puts a pack's names in a form that the grammar can read.

The grammar's patterns hold the plain names, such as Wells Fargo. Any other is replaced by an alias,
which is one short word. So are plain names past a limit, which keeps the patterns small.
"""

import re
from collections.abc import Iterable
from itertools import product
from string import ascii_lowercase

from standoff.forum.clauses import NUMBERS, clauses, pattern, strip_trailing_filler
from standoff.forum.small_talk import COMMON
from standoff.games.bang.model.events import plural
from standoff.games.bang.model.terms import Card
from standoff.games.bang.text.forum.verbs import VERBS
from standoff.games.bang.text.spelling import DASHES, Finder, Spelling, forms_of, typed_key

INITIALLED = re.compile(r"[A-Z]\. [A-Za-z]+")
"""A character's name such as V. Sam, which posts write in many ways."""
DESCRIBED = (
    "his|her|their|your|that|this|other|last|only|own|new|extra|spare|second|remaining|stolen"
    "|trusty|shiny|old|nice|cold|quick|more"
)

_MOST_PLAIN = 600
"""Characters of plain spellings, in each section."""
_ALIAS = pattern(r"(?<!\w)(zq[a-z]{2}q)s?(?!\w)")
_SIMPLE = re.compile(r"(?:[+-][0-9] )?[A-Za-z]+(?: [A-Za-z]+)*(?: [+-]?[0-9])?")
_GRAMMAR = frozenset(
    [
        *COMMON,
        *VERBS,
        *NUMBERS,
        *DESCRIBED.split("|"),
        "both",
        "couple",
        "pair",
        "first",
        "open",
        "card",
    ]
)


def whole_names(spelling: Spelling) -> tuple[str, ...]:
    """Those that must not be split as a post is."""
    characters = [text for text in spelling.characters.names if not INITIALLED.fullmatch(text)]
    return (*spelling.cards.names, *characters)


def any_name(names: Iterable[str]) -> str:
    """A regular expression for any of them, with or without its spaces. Match it ignoring case."""
    patterns = [
        r"\s*".join(
            f"[{DASHES}]" if part == "-" else re.escape(part)
            for part in re.findall(r"[^\W\d_]+|\S", name)
        )
        for name in sorted(dict.fromkeys(names), key=len, reverse=True)
    ]
    return f"(?:{'|'.join(patterns) or '(?!)'})(?!\\w)"


def _is_plain(name: str) -> bool:
    """Whether the grammar can take none of it for a count, a verb or a link between moves."""
    if not _SIMPLE.fullmatch(name) or _ALIAS.search(name):
        return False
    words = re.findall("[a-z]+", name.lower())
    is_english = len(words) > 1 and not _GRAMMAR.isdisjoint(words)
    return not (is_english or clauses(f"x {name} x")[1:] or _is_filler(name))


def _is_filler(name: str) -> bool:
    return strip_trailing_filler(f"play it {name}") != f"play it {name}"


class Aliases:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self.plain: dict[str, str] = {}
        """The spellings that stay as they are, and the name of each."""
        for section in spelling.cards, spelling.characters:
            room = _MOST_PLAIN
            for text, name in section.names.items():
                is_initialled = section is spelling.characters and INITIALLED.fullmatch(text)
                if room >= len(text) and (is_initialled or _is_plain(text)):
                    self.plain[text], room = name, room - len(text)
        entries = [*spelling.pack.cards, *spelling.pack.characters]
        words = (f"Zq{one}{other}q" for one, other in product(ascii_lowercase, repeat=2))
        self._alias = {name: next(words) for name in entries if name not in self.plain}
        self._name = {alias.lower(): name for name, alias in self._alias.items()}

        # Plain spellings are found too, so that no slang is found inside one.
        self._instead = {typed_key(text): self.said(name) for text, name in self._slang().items()}
        for text, name in spelling.characters.names.items():
            self._instead[typed_key(text)] = "" if text in self.plain else self.said(name)
        self.plurals = {"floats"}
        singulars = {typed_key(text) for text in spelling.cards.names}
        for text, name in spelling.cards.names.items():
            forms = list(map(typed_key, forms_of(text)))
            plurals = set(forms[: len(forms) // 2]) - singulars
            self.plurals |= plurals
            for key in (key for key in forms if spelling.by_key[key] == name):
                said = plural(self.said(name)) if key in plurals else self.said(name)
                self._instead[key] = "" if text in self.plain else said
        self.plurals |= {f"{alias}s" for alias in self._name}
        self._finder = Finder(self._instead)

    def _slang(self) -> dict[str, Card]:
        """It gives way to any real name, and goes to the first card in the deck that has it."""
        spelling, found = self._spelling, dict[str, Card]()
        cards = spelling.pack.cards
        for name in sorted(cards, key=lambda one: not cards[one].copies):
            for text in cards[name].slang:
                if (spelling.cards.exact(text) or spelling.characters.exact(text)) in (None, name):
                    found.setdefault(text, name)
        return found

    def said(self, name: str) -> str:
        """A card or a character, as the grammar reads it."""
        return self._alias.get(name, name)

    def name_of(self, alias: str) -> str | None:
        found = _ALIAS.fullmatch(alias)
        return self._name.get(found[1].lower()) if found else None

    def unaliased(self, text: str) -> str:
        return _ALIAS.sub(lambda one: self.name_of(one[0]) or one[0], text) if self._name else text

    def any_of(self, names: Iterable[str]) -> str:
        """A regular expression for these cards and characters."""
        wanted = list(names)
        texts = [text for text, name in self.plain.items() if name in wanted]
        forms = any_name(form for text in texts for form in forms_of(text))
        letters = "|".join(self._alias[name][2:4] for name in wanted if name in self._alias)
        return rf"(?:{forms}|zq(?:{letters})qs?(?!\w))" if letters else forms

    def replaced(self, line: str, players: frozenset[str]) -> str:
        """The words of the `players`' names stay as they are."""
        parts, done = [], 0
        for start, end in self._finder.spans(line):
            text = line[start:end]
            instead = self._instead[typed_key(text)]
            if not instead or text.casefold() in players:
                continue
            # A card called Thanks is meant only after a verb or the like.
            starts_a_clause = line[start - 1 : start] != " " or line[start - 2] in ".,!"
            if not (starts_a_clause and _is_filler(text)):
                parts += [line[done:start], instead]
                done = end
        return "".join(parts) + line[done:]
