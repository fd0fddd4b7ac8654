"""Whether a clause is meant: not asked, denied, wished for, or put off to another time."""

import re
from dataclasses import dataclass

from standoff.forum import clauses as english
from standoff.forum.clauses import Clause, lead_in
from standoff.forum.errors import ForumError
from standoff.forum.grammar import Grammar


@dataclass
class Mood:
    """What the earlier clauses of a sentence mean for the next."""

    question: bool
    condition: bool
    threat: bool
    carried: str = ""
    """Why the last clause was ignored, if that may hold for what follows it."""
    last: str = ""
    """The last clause, if it was table talk."""


def why_not_meant(
    grammar: Grammar, clause: Clause, body: str, mine: bool, rest: list[Clause], mood: Mood
) -> str:
    """Why a clause is not to be played, if it is not."""
    joint = clause.joint
    before, verb = before_the_verb(grammar, body)
    outright = verb and not before and not mood.threat
    if mood.question:
        if outright and not asks(clause.text):
            raise ForumError("Is this a move or a question? Leave out the question mark.")
        return "a question"
    if grammar.is_thing(body) and not (mood.carried or mood.condition):
        return ""
    if english.ANOTHER_TIME.search(clause.text):
        mood.carried = "about another time"
        return mood.carried
    # "I'll shoot Ann and steal her gun next turn."
    after = rest[0].text if verb and mood.threat and rest and rest[0].joint == "and" else ""
    if english.ANOTHER_TIME.search(after) and not lead_in(after)[1]:
        return "about another time"
    if joint.startswith(("but", ";")):
        mood.condition, mood.carried = False, ""
    ahead = (
        rest
        and re.match("(?i)(?:only )?(?:if|unless|assuming|provided) ", rest[0].text)
        and len(rest) == 1
    )
    if mood.condition or ahead or english.CONDITION.search(english.without_tail(body)):
        mood.condition = True
        if outright:
            raise ForumError("A move cannot hang on a condition. Make it, or leave it out.")
        return "conditional"
    if verb and english.NEGATION.search(before) and not grammar.is_denial(body):
        mood.carried = "negated"
    elif verb and english.HEDGE.search(before):
        mood.carried = "only a possibility"
    elif joint in ("because", "cause", "cuz", "since") and not outright:
        return "a reason"
    elif mine or joint.startswith("so") or not mood.carried:
        mood.carried = ""
    elif not verb:
        pass
    elif joint not in ("and", "and then") and not grammar.is_thing(body):
        if outright and mood.carried != "negated" and not grammar.closes(body):
            raise ForumError(
                f"Is this a move? What comes before it is {mood.carried}. "
                "Give a move a sentence of its own."
            )
        mood.carried = ""
    elif mood.carried == "negated" and outright:
        raise ForumError("Is this negated too? Give a move a sentence of its own.")
    return mood.carried


def before_the_verb(grammar: Grammar, body: str) -> tuple[str, bool]:
    words = body.split(" ")
    for index, word in enumerate(words):
        if word.lower() in grammar.verbs:
            return " ".join(words[:index]), True
    return body, False


def asks(text: str) -> bool:
    starts = "can|could|should|shall|may|do|does|did|is|are|would|will|what|who|why|how|when|where"
    return re.match(rf"(?i)(?:{starts})\b", text) is not None
