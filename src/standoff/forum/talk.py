"""A clause that is no move: whether to let it pass, point it out, or ask about it."""

from standoff.engine.words import quoted
from standoff.forum import signals
from standoff.forum.clauses import is_past, lead_in, pattern
from standoff.forum.company import words_of
from standoff.forum.errors import ForumError
from standoff.forum.grammar import Grammar
from standoff.forum.mood import SOMEONE_ELSE, Mood, Said

TALK = "table talk"

_SHORT = 5
_RECEIVES = frozenset(
    ["gets", "get", "takes", "eats", "getting", "goes", "is", "are", "be", "re", "s"]
)
_FROM_ME = pattern(r"\b(?:(?:from|by) me|me to)\b")


def judged(grammar: Grammar, said: Said, mood: Mood, after_a_move: bool) -> tuple[str, bool]:
    """Why it is ignored, and whether that is certain. Raises for what may well be a move."""
    company, body, words = grammar.company, said.body, words_of(said.body)
    others = company.named_by(said.before) - {company.author}
    if said.verb and (others or signals.SOMEONE_ELSE.find(said.before)):
        mood.carried = SOMEONE_ELSE
        return SOMEONE_ELSE, not _may_be_the_authors(grammar, said, bool(others))
    slip = is_a_slip(grammar, said.clause.text, mood, after_a_move)
    if said.verb and grammar.could_act(_from_the_verb(said), said.mine):
        raise not_a_move(grammar, body)
    return TALK, not (slip or (said.mine and said.outright) or grammar.names_a_move(body, words))


def _from_the_verb(said: Said) -> str:
    return said.body[max(0, f" {said.body.lower()}".find(f" {said.verb}")) :]


def _may_be_the_authors(grammar: Grammar, said: Said, is_named: bool) -> bool:
    """As with "Bob shot", "Bob is jailed", "Bob gets a Shoot", and a "he" who is nobody."""
    words = words_of(said.body)
    after = words[len(said.before) + 1 :]
    is_passive = is_past(said.verb) and (not after or said.before[-1] in _RECEIVES)
    receives = not _RECEIVES.isdisjoint(words[1:3]) and grammar.names_a_move(said.body, words)
    is_nobody = not is_named and said.before[0] in ("he", "she") and not grammar.spoken_of
    is_an_order = is_named and len(said.before) == 1 and grammar.verbs[said.verb] == said.verb
    is_mine = "i" in said.before or _FROM_ME.search(said.body)
    return bool(is_passive or receives or is_nobody or is_an_order or is_mine)


def is_only_mentioned(grammar: Grammar, said: Said, mood: Mood) -> bool:
    """A card's bare name is a move in a list of moves, and not in a list of cards held."""
    last = words_of(mood.last)
    if said.mine or said.clause.joint.endswith("so") or grammar.closes(said.body):
        return False
    if said.clause.aside or not grammar.cues.isdisjoint(last):
        return True
    if last and not (signals.APOLOGY.find(last) or _is_a_label(grammar, said, mood)):
        raise ForumError(f'Is {quoted(grammar.shown(said.body))} a move? If so, say "play".')
    return False


def _is_a_label(grammar: Grammar, said: Said, mood: Mood) -> bool:
    """Whether the last clause introduces the author's moves, as "Here's my turn:" does."""
    last = words_of(mood.last)
    is_signed = grammar.company.named_by(last) == {grammar.company.author}
    is_known = is_signed or signals.OWN_HEADING.find(last) or not lead_in(mood.last)[0]
    return said.clause.joint == ":" and bool(is_known or signals.APOLOGY.find(last))


def check_addressee(grammar: Grammar, said: Said, mood: Mood) -> None:
    """Raises for a move with no subject that is put to others, or has an unknown label."""
    joint, company, last = said.clause.joint, grammar.company, words_of(mood.last)
    if said.mine or grammar.closes(said.clause.text):
        return
    is_addressed = (
        joint in (",", ":", "-")
        and len(last) <= 3
        and (company.named_by(last) - {company.author} or signals.CROWD.find(last))
        and not signals.APOLOGY.find(last)
    )
    after = words_of(said.rest[0].text) if said.outright and said.rest else []
    is_a_call = 0 < len(after) <= (3 if "dare" in after else 1) and bool(signals.CROWD.find(after))
    is_a_call = is_a_call and after[0] not in grammar.verbs  # "taunt dare" is a move of its own
    if (
        is_addressed
        or is_a_call
        or (last and joint == ":" and not _is_a_label(grammar, said, mood))
    ):
        raise ForumError('Is this your move, or advice? If it is yours, start with "I".')


def is_a_slip(grammar: Grammar, text: str, mood: Mood, after_a_move: bool) -> bool:
    """Whether a clause may be a move, misspelt or in slang. Raises where that is likely."""
    words, company = words_of(text), grammar.company
    others = company.named_by(words[1:]) - {company.author}
    if not others and len(words) > (_SHORT if grammar.may_say_something(text, words) else 2):
        return False
    body, mine = lead_in(text)
    verb, _, target = body.partition(" ")
    guess = grammar.slip_for(verb.lower()) if len(words) <= _SHORT else None
    if guess and (grammar.has_object(target) if target else len(verb) > 4 and not mood.last):
        raise not_a_move(grammar, body, f'Did you mean "{guess}"?')
    if not others:
        return after_a_move and len(words) <= 2 and any(map(grammar.slip_for, words))
    if not company.named_in(target) or signals.BELIEF.find(words) or signals.STATEMENT.find(words):
        return False
    is_the_subject = mine or company.exactly(verb) == company.author
    return is_the_subject or (after_a_move and len(words) <= 3 and not signals.GREETING.find(words))


def not_a_move(grammar: Grammar, body: str, advice: str = "") -> ForumError:
    return ForumError(f"{quoted(grammar.shown(body))} is not a move. {advice or grammar.advice()}")
