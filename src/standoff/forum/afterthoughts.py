"""Words that are no move, but may change one that the post has made: "No, Cleo", "twice"."""

from collections.abc import Sequence

from standoff.engine.records import Seat
from standoff.engine.words import quoted
from standoff.forum import signals
from standoff.forum.clauses import Clause, pattern
from standoff.forum.company import words_of
from standoff.forum.errors import ForumError
from standoff.forum.grammar import Grammar
from standoff.forum.records import Item

_WAVERING = pattern(
    r"(?:(?:oh|um+|hm+|sorry) )?(?:wait|oops|whoops|hang on|hold on|edit|eta|actually|or|rather"
    r"|no(?:pe)?$|nah$|(?:i )?meant?|make it|should (?:be|have been|say))\b"
)
_PROVISO = pattern(r"(?:only |not )?(?:if|unless|when|until|once(?= \w+ \w)|as long as|provided) ")
_QUALIFIERS = (
    "not no maybe perhaps possibly probably again twice thrice more times same ditto another too "
    "both later tomorrow eventually next last"
)
QUALIFIERS = frozenset(_QUALIFIERS.split())
"""Each can change a move's number, its time, or whether it is made."""
_PADDING = (
    "i it that the do to for at on with a one two three once yet guess think turn round time "
    "though tho just as well also now"
)
_FRAGMENT = QUALIFIERS.union(_PADDING.split())
_KEEPING = frozenset(["keep", "save", "hold", "not", "don", "dont", "won"])
_IN_EARNEST = signals.Words("not kidding, no kidding, not joking, not a joke")
_AGAIN = frozenset(["again", "another", "second", "more", "too", "also", "other", "then"])
_SHORT = 7


class Afterthoughts:
    """Follows a post clause by clause, and raises where its moves are left in doubt."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self.has_moved = False
        self.just_moved = False
        """Whether the last clause was a move."""
        self._targets: set[Seat] = set()
        self._wavering = ""
        self._is_wavering_here = False
        self._disclaimer = ""
        self._is_a_new_sentence = False
        self._last: tuple[str, bool] = ("", False)
        """The last move, and whether it had a subject."""

    def start_sentence(self, words: Sequence[str]) -> None:
        self._is_wavering_here = False
        if found := signals.DISCLAIMER.find(words):
            self._disclaimer = found
            if self.has_moved:
                raise self._disclaimed()
        self._is_a_new_sentence = True
        if self.has_moved:
            _check_retraction(words)

    def start_clause(self, text: str) -> None:
        """Only after a move."""
        found = _WAVERING.match(text)
        words = words_of(text)
        if found or ("instead" in words and "instead of" not in text.lower()):
            self._wavering, self._is_wavering_here = found[0] if found else "instead", True
        _check_retraction(words)

    def move(self, clause: Clause, item: Item, mine: bool) -> None:
        wording, closes = self._grammar.wording(item), self._grammar.closes(clause.text)
        company = self._grammar.company
        is_an_echo = self._is_a_new_sentence and self._last == (wording, not mine) and not closes
        has_moved, self.has_moved = self.has_moved, True
        self.just_moved, self._targets = True, company.named_in(company.masked(wording))
        self._last, self._is_a_new_sentence = (wording, mine), False
        if is_an_echo and not clause.joint and _AGAIN.isdisjoint(words_of(clause.text)):
            # A story often tells a move, and then gives it bare.
            raise ForumError(
                f'Is {quoted(wording)} made once or twice? Say it once, or add "again".'
            )
        if self._disclaimer and not has_moved:
            raise self._disclaimed()
        if self._wavering and not closes:
            wavering, self._wavering = self._wavering, ""
            raise _taken_back(wavering)
        comes_first = (
            has_moved and clause.joint.endswith("but") and "first" in words_of(clause.text)
        )
        if comes_first or (clause.joint == "before" and not has_moved):
            raise ForumError("Which move comes first? Give them in the order that they are made.")

    def talk(self, clause: Clause, is_last: bool) -> None:
        """Only after a move. `is_last` is whether the clause ends a statement."""
        grammar, text, words = self._grammar, clause.text, words_of(clause.text)
        is_next, self.just_moved = self.just_moved, False
        others = grammar.company.named_in(text) - self._targets - {grammar.company.author}
        if self._is_wavering_here and len(words) <= _SHORT and not signals.STATEMENT.find(words):
            has_a_number = any(map(str.isdigit, words))
            if others or has_a_number or (grammar.cues | _KEEPING).intersection(words):
                raise _taken_back(self._wavering)
        if not is_next or text.endswith(":"):
            return
        plain = [word for word in words if word not in grammar.company.words]
        is_a_fragment = _FRAGMENT.issuperset(plain)
        # "Shoot Ann, not Bob" only rules Bob out.
        changes = is_a_fragment and not QUALIFIERS.isdisjoint(plain) and not others
        adds = is_a_fragment and others and self._targets and "not" not in plain
        # "If you shoot back I'll jail you" is whole, and hangs on nothing before it.
        is_whole = len(words) > _SHORT + 1 or "i" in words[3:] or signals.THREAT.find(words)
        hangs = _PROVISO.match(text) and not is_whole
        if (adds and clause.joint) or ((is_last or clause.aside) and (changes or adds or hangs)):
            shown = quoted(grammar.shown(text))
            raise ForumError(
                f"{shown} is not a move. Does it change the move before it? Say each move in full."
            )

    def _disclaimed(self) -> ForumError:
        return ForumError(
            f"{quoted(self._disclaimer)} leaves it unclear whether the moves are meant. "
            "Post them without it."
        )


def _check_retraction(words: Sequence[str]) -> None:
    if (found := signals.RETRACTION.find(words)) and not _IN_EARNEST.find(words):
        raise _taken_back(found)


def _taken_back(words: str) -> ForumError:
    return ForumError(f"{quoted(words)} may take back a move. Post only the moves that are meant.")
