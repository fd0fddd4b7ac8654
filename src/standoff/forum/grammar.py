"""From one clause that is meant to what it says. This much serves any game."""

import re
from collections.abc import Sequence
from functools import cache

from standoff.engine.errors import MoveError
from standoff.engine.match import LONGEST_MOVE, Match
from standoff.engine.records import Seat
from standoff.engine.words import quoted
from standoff.forum.clauses import Clause, in_digits, inflections, pattern, without_tail
from standoff.forum.company import Company
from standoff.forum.dialects import dialect_of
from standoff.forum.errors import ForumError
from standoff.forum.records import Does, Item
from standoff.forum.signals import Words

MOST_REPEATS = 30

_EVERYDAY = frozenset(["go", "get", "do", "take", "keep", "put", "turn", "hold", "save", "stand"])
"""These start talk as often as moves."""

_NO_THINGS = frozenset(["all", "hold", "last", "card", "old", "hand", "grab"])
"""Parts of nouns that say nothing alone."""
_THING_HINTS = Words("all in, allin, holdup, last card, lastcard")
_DIGIT = re.compile("[0-9]")
_TIMES = pattern(r" (?:x ?([0-9]{1,2})|([0-9]{1,2}) ?(?:x|times)|(twice)|(thrice))$")
_ONLY_TELLS = pattern(
    r"\b(?:have|has|had|got|hold\w*|keep\w*|sav\w+|needs?|nice|good|not|no|thanks|owe|love|hate"
    r"|(?:is|was|are|were)(?! (?:now )?\w+(?:ed|ing)\b))\b(?!.* for you)"
)
_PRONOUN = pattern(r"(?<= )(?:him|her|them|you)$")
_POINT = re.compile(r"\((-?[0-9.]{1,8}), ?(-?[0-9.]{1,8})\)|(?<=[0-9]),(?=-?[0-9])")
# A comma that no sentence splits at.
_COMMA = "\u201a"


@cache
def _forms(verbs: str) -> dict[str, str]:
    return inflections(verbs.split())


def _shortened(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


@cache
def _slips(words: frozenset[str]) -> dict[str, str]:
    """Two words are one slip apart if taking a letter out of either or both makes them alike."""
    return {short: word for word in sorted(words, reverse=True) for short in _shortened(word)}


class Grammar:
    """Reads the clauses of one post in order, and remembers who and what was last spoken of."""

    def __init__(self, match: Match, company: Company) -> None:
        self.match = match
        self.company = company
        self.spoken_of: set[Seat] = set()
        self._dialect = dialect_of(match)
        self._nouns = pattern(self._dialect.nouns)
        nouns = frozenset(re.findall("[a-z]{3,}", self._nouns.pattern.lower())) - {"the"}
        self._know(_forms(self._dialect.verbs), nouns - _NO_THINGS, _THING_HINTS)

    def _know(self, verbs: dict[str, str], things: frozenset[str], hints: Words) -> None:
        self.verbs = verbs
        self._things = things
        self.cues = things.union(verbs)
        """The words of moves."""
        self._hints = hints
        self._slips = _slips(things.union(verbs.values()) - _EVERYDAY)

    def may_say_something(self, text: str, words: Sequence[str]) -> bool:
        """A quick look. Where it fails, the text is talk or a misspelt move."""
        return bool(
            not self.cues.isdisjoint(words) or self._hints.find(words) or _DIGIT.search(text)
        )

    def slip_for(self, word: str) -> str | None:
        """The verb or thing that a word may be a slip for."""
        if not 2 < len(word) < 12 or word in self.cues or word in self.company.words:
            return None
        near = (self._slips.get(short, "") for short in sorted(_shortened(word)))
        for meant in near:
            # With one letter changed, a short word is mostly another word.
            is_changed = len(word) == len(meant) < 5 and sorted(word) != sorted(meant)
            if meant[:1] == word[0] and not is_changed:
                return meant
        return None

    def prepared(self, line: str) -> str:
        """The line, with whatever must not be split put beyond splitting."""
        for old, new in self._dialect.joins:
            line = re.sub(old, new, line, flags=re.IGNORECASE)
        if not _DIGIT.search(line):
            return line
        return _POINT.sub(lambda point: _COMMA.join(filter(None, point.groups())) or _COMMA, line)

    def shown(self, text: str) -> str:
        return self.company.unmasked(text).replace(_COMMA, ",")

    def is_thing(self, text: str) -> bool:
        """Whether the text is no more than the name of a card or piece."""
        return self._nouns.fullmatch(without_tail(text)) is not None

    def has_object(self, text: str) -> bool:
        """Whether the words after a verb start with something that a move could act on."""
        start = " ".join(text.split()[:3])
        return bool(self.company.named_in(start) or re.search("[0-9]", start))

    def could_act(self, text: str, mine: bool) -> bool:
        """Whether some words, from a verb on, would make a move."""
        rest = text.partition(" ")[2]
        if self.has_object(rest):
            return True
        return bool(rest or mine) and self._failure(self._text(text)) is None

    def names_a_move(self, text: str, words: Sequence[str]) -> bool:
        """Whether table talk comes near enough to a move to be pointed out."""
        return not self._things.isdisjoint(words) and not _ONLY_TELLS.search(text)

    def is_denial(self, body: str) -> bool:
        """Whether a clause such as "no holdup" is a move, though it starts with "no"."""
        return self.is_thing(body)

    def closes(self, body: str) -> bool:
        """Whether the clause ends the turn."""
        return False

    def advice(self) -> str:
        return "Start a move with its verb, in a sentence of its own."

    def wording(self, item: Item) -> str:
        return item.text if isinstance(item, Does) else item.words

    def joined(self, body: str, rest: Sequence[Clause]) -> tuple[str, int]:
        """The body with the clauses after it that belong to its move, and how many those are."""
        if not self._starts_a_move(body) and self._dialect.verbs:
            return body, 0
        for count in range(len(rest), 0, -1):
            tail = "".join(
                f"{' ' if c.joint[0].isalpha() else ''}{c.joint} {c.text}" for c in rest[:count]
            )
            if self._failure(self._text(body + tail)) is None:
                return body + tail, count
        return body, 0

    def end_sentence(self) -> None:
        """No list runs on past a full stop."""

    def listed(self, clause: Clause, items: list[Item]) -> list[Item] | None:
        """Reads a clause that carries on a list. It may change the last of `items`."""
        return None

    def claim(self, body: str, mine: bool) -> list[Item] | None:
        return None

    def moves(self, body: str) -> list[Item] | None:
        """None if the clause is no move. Raises if it starts as one and cannot be read."""
        if not self._starts_a_move(body):
            if self._dialect.verbs:
                return None
            # With no list of verbs, the game's reader is the only judge.
            if not self._is_known(self.shown(body)):
                return None
        # A game's own wording comes first: "joker next" has no filler.
        if self._failure(self.shown(body)) is None:
            return [Does(self.shown(body))]
        body, times = repeats(without_tail(in_digits(body, self.company.words)))
        if found := _PRONOUN.search(body):
            body = body[: found.start()] + self.company.mark(self.meant_by(found[0]))
        text = self._text(body)
        failure = self._failure(text)
        if failure is not None and (" is not a move." in failure or len(text) > LONGEST_MOVE):
            if text.partition(" ")[0] in _EVERYDAY:
                return None
            raise ForumError(failure)
        return [Does(text)] * times

    def meant_by(self, pronoun: str) -> Seat:
        if (seat := self.company.exactly(pronoun)) is not None:
            return seat
        if len(self.spoken_of) != 1:
            raise ForumError(f"Who is {quoted(pronoun)}? Give a name or a seat number.")
        return next(iter(self.spoken_of))

    def _starts_a_move(self, body: str) -> bool:
        return body.partition(" ")[0].lower() in self.verbs or self.is_thing(body)

    def _text(self, body: str) -> str:
        verb, space, rest = without_tail(in_digits(body, self.company.words)).partition(" ")
        text = (verb if self.is_thing(body) else self.verbs.get(verb.lower(), verb)) + space + rest
        for old, new in self._dialect.rewrites:
            text = re.sub(old, new, text, flags=re.IGNORECASE)
        text = self.shown(text.replace(" @", " "))
        # A game's own wording comes first: a piece may be called "One Eye".
        typed = self.shown(body)
        return typed if typed != text and self._failure(typed) is None else text

    def _is_known(self, text: str) -> bool:
        """Whether the game's reader takes the text for a move, if only for a faulty one."""
        return " is not a move." not in (self._failure(text) or "")

    def _failure(self, text: str) -> str | None:
        try:
            self.match.read(self.company.author, text)
        except MoveError as error:
            return str(error)
        return None


def repeats(text: str) -> tuple[str, int]:
    """Takes "x2" or "twice" off the end."""
    found = _TIMES.search(text, max(0, len(text) - 10))
    if found is None:
        return text, 1
    return text[: found.start()], checked_count(int(found[1] or found[2] or (2 if found[3] else 3)))


def checked_count(count: int) -> int:
    if not 1 <= count <= MOST_REPEATS:
        raise ForumError(f"A count runs from 1 to {MOST_REPEATS}, not {count}.")
    return count
