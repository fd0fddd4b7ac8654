"""Whether a clause is meant: not asked, denied, wished for, or put off to another time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from standoff.forum import signals
from standoff.forum.clauses import Clause, is_past, lead_in, pattern, without_tail
from standoff.forum.company import words_of
from standoff.forum.errors import ForumError
from standoff.forum.grammar import Grammar

SOMEONE_ELSE = "about someone else"
_NEGATED, _POSSIBLE, _ELSEWHEN = "negated", "only a possibility", "about another time"

_ASKS = pattern(
    r"(?:can|could|should|shall|may|do|does|did|am|is|are|would|will|what|who|why|how|when|where)\b"
)
_REQUEST = pattern(r"(?:can|could|may) (?:i|you)\b")
_PROVISO = pattern(r"(?:only )?(?:if|unless|assuming|provided) ")
_BARGAIN = pattern(r"you\b|i(?:'?ll| will) .*\byour?\b")


@dataclass
class Mood:
    """What the earlier clauses of a sentence mean for the next."""

    sentence: Sequence[str]
    looking_back: bool = False
    """Whether the line has been telling of another time, or of another player."""
    question: bool = False
    condition: bool = False
    frame: bool = False
    """Whether a heading such as "Option A:" has come before."""
    carried: str = ""
    """Why the last clause was ignored, if that may hold for what follows it."""
    last: str = ""
    """The last clause, if it was table talk."""

    @cached_property
    def is_a_threat(self) -> bool:
        return bool(signals.THREAT.find(self.sentence))

    @cached_property
    def is_put_to_someone(self) -> bool:
        return "you" in self.sentence


class Said(Struct):
    """A clause, taken apart."""

    clause: Clause
    body: str
    """Without its lead-in."""
    mine: bool
    """Whether the author is its subject."""
    before: Sequence[str]
    """The words before the first verb; all of them, if there is none."""
    verb: str
    rest: Sequence[Clause]

    @property
    def outright(self) -> bool:
        return bool(self.verb) and not self.before


def taken_apart(
    grammar: Grammar, clause: Clause, body: str, mine: bool, rest: Sequence[Clause]
) -> Said:
    words = words_of(body)
    for at, word in enumerate(words):
        if word in grammar.verbs:
            return Said(clause, body, mine, words[:at], word, rest)
    return Said(clause, body, mine, words, "", rest)


def asks(text: str) -> bool:
    return _ASKS.match(text) is not None


def why_not_meant(grammar: Grammar, said: Said, mood: Mood) -> tuple[str, bool]:
    """Why a clause is not to be played, if it is not; and whether that is certain."""
    clause, words = said.clause, words_of(said.body)
    if mood.question:
        if said.outright and not asks(clause.text) and not mood.is_a_threat:
            raise ForumError("Is this a move or a question? Leave out the question mark.")
        return "a question", not (said.verb and _REQUEST.match(clause.text))
    if "but" in clause.joint or clause.joint.startswith(";"):
        mood.condition, mood.carried = False, ""
    if signals.ANOTHER_TIME.find(words) or _is_put_off(said, mood):
        mood.carried = _ELSEWHEN
        return _ELSEWHEN, not (said.outright and signals.PAST.find(words)) or is_past(said.verb)
    if mood.condition or _has_a_condition(said, words):
        mood.condition = True
        is_a_dare = words[1:2] == ["me"] and "you" in words
        is_a_threat = is_a_dare or mood.is_a_threat
        if said.outright and not is_a_threat:
            raise ForumError("A move cannot hang on a condition. Make it, or leave it out.")
        may_be_a_move = said.outright or (said.verb and "i" in words)
        return "conditional", not may_be_a_move or (is_a_threat and mood.is_put_to_someone)
    if said.before and said.verb:
        if (no := signals.NEGATION.find(said.before)) and not grammar.is_denial(said.body):
            mood.carried = _NEGATED
            after = said.before[said.before.index(words_of(no)[0]) :]
            return _NEGATED, not signals.DOUBLE_NEGATION.find(after)
        if signals.HEDGE.find(said.before):
            mood.carried = _POSSIBLE
            return _POSSIBLE, not signals.WEAK_HEDGE.find(words_of(clause.text))
    if said.outright and said.verb.endswith("ing") and signals.STATEMENT.find(words):
        return "a remark", not said.mine
    if clause.joint.endswith(("cause", "cuz", "since")) and not said.outright:
        return "a reason", True
    _check_outright(said, mood)
    if not mood.carried:
        return "", True
    # A bare card, or a verb after no more than a comma, may have left the reason behind.
    is_loose = grammar.is_thing(said.body) or (clause.joint == "," and said.verb.endswith("ing"))
    return _carried(grammar, said, mood), not (is_loose or grammar.closes(said.body))


def _is_put_off(said: Said, mood: Mood) -> bool:
    """As in "I'll shoot Ann and steal her gun next turn"."""
    if not (said.verb and said.rest and said.rest[0].joint == "and"):
        return False
    after = said.rest[0].text
    is_later = signals.ANOTHER_TIME.find(words_of(after)) and not lead_in(after)[1]
    return bool(is_later and mood.is_a_threat)


def _has_a_condition(said: Said, words: Sequence[str]) -> bool:
    if len(said.rest) == 1 and _PROVISO.match(said.rest[0].text):
        return True
    if signals.CONDITION.find(words):
        return bool(signals.CONDITION.find(words_of(without_tail(said.body))))
    return said.body[:5].lower() == "once "


def _check_outright(said: Said, mood: Mood) -> None:
    """Raises for a move that is plain enough alone, but not where it stands."""
    if not said.outright:
        return
    if mood.looking_back and is_past(said.verb) and not mood.carried:
        raise ForumError("Is this a move, or what happened before? Put a move in the present.")
    after = said.rest[0].text if said.rest and said.rest[0].joint == "and" else ""
    if not said.mine and _BARGAIN.match(after):
        raise ForumError('Is this your move, or an offer? If it is yours, start with "I".')


def _carried(grammar: Grammar, said: Said, mood: Mood) -> str:
    """Whether the reason to ignore the last clause holds for this one too."""
    joint, why = said.clause.joint, mood.carried
    if said.mine or joint.endswith("so"):
        mood.carried = ""
    elif not said.verb or grammar.is_thing(said.body):
        pass
    elif why == SOMEONE_ELSE and grammar.verbs[said.verb] != said.verb:
        pass  # "Bob drew, shot Ann and ended his turn."
    elif why == _POSSIBLE and any(later.text.lower().startswith("or ") for later in said.rest):
        pass  # "I could shoot Ann, duel Bob, or wait."
    elif joint in ("and", "and then"):
        if why == _NEGATED and said.outright:
            raise ForumError("Is this negated too? Give a move a sentence of its own.")
    elif said.outright and why != _NEGATED and not grammar.closes(said.body):
        raise ForumError(
            f"Is this a move? What comes before it is {why}. Give a move a sentence of its own."
        )
    else:
        mood.carried = ""
    return mood.carried
