"""Decides whether a post was parsed with certainty. It was only if every word is accounted for:

- as part of a move, a claim or an order that the grammar has parsed whole;
- as small talk, or an aside, from the allowlists of `small_talk`; or
- as a whole sentence in an earlier paragraph that names no move, card or target, and has no hedge.

All else is doubtful. Nothing here uses a secret, so the question can be asked in the thread.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile

from standoff.engine.model import Seat
from standoff.engine.wording import quoted
from standoff.forum import small_talk
from standoff.forum.clauses import (
    LABEL_SEPARATOR,
    Clause,
    Sentence,
    is_only_lead_in,
    strip_lead_in,
    strip_trailing_filler,
    suggests_a_restart,
)
from standoff.forum.grammar import Grammar
from standoff.forum.names import split_words
from standoff.forum.records import Item, Verdict
from standoff.forum.small_talk import HEDGES

_UNKNOWN = "This is neither a move nor known small talk, so it may change what is meant."
_ADVICE = 'Is the move yours, or advice? If it is yours, start with "I".'

_HARMLESS = re.compile(
    r"'s\b|\bthis (?:morning|afternoon|evening|week|weekend|town)\b", re.IGNORECASE
)
_ANOTHER = frozenset(["again", "another", "second", "more", "too", "also", "other", "then"])
_LONGEST_HANDOVER = 2
"""In clauses."""
_WHOLE_SENTENCE = 4
"""Fewer words may be a heading, or a misspelt move."""


@dataclass
class ParsedClause:
    """A clause and how it was parsed. One that could not be parsed is `ignored`."""

    line: int
    paragraph: int
    sentence: Sentence
    clause: Clause
    kind: Verdict = "ignored"
    items: list[Item] = field(default_factory=list)
    detail: str = "table talk"
    mine: bool = False
    """Whether the author is its subject."""
    fault: str = ""
    """Why it could not be read, if it starts like a move."""
    doubt: str = ""


def mark_doubts(grammar: Grammar, pieces: Sequence[ParsedClause], spoilers: set[int]) -> None:
    """Sets each piece's `doubt`. `spoilers` are the lines that are wholly in a spoiler."""
    checker = _DoubtChecker(grammar, pieces, spoilers)
    last: ParsedClause | None = None
    for index, piece in enumerate(pieces):
        is_talk = piece.kind == "ignored"
        piece.doubt = checker.talk_doubt(index) if is_talk else checker.move_doubt(index, last)
        if piece.kind == "move" and piece.items:
            last = piece


def distant_doubt(grammar: Grammar, text: str, targets: set[Seat]) -> str:
    """Why text far from the moves may still affect them; empty if it cannot."""
    words = split_words(_HARMLESS.sub(" ", text).replace("'", ""))
    hedge = next((word for word in words if word in HEDGES), None)
    doubt = _hint_of_a_move(grammar, text, grammar.first_keyword(text), targets)
    return doubt or (f"{quoted(hedge)} may put the moves in doubt." if hedge else "")


def _hint_of_a_move(grammar: Grammar, text: str, keyword: str, targets: set[Seat]) -> str:
    if slip := _typo_hint(grammar, split_words(text.replace("'", ""))):
        return slip
    if keyword:
        return f"{quoted(grammar.unmask(keyword))} may be part of a move."
    if others := grammar.named_by(split_words(text)) - targets - {grammar.players.author}:
        return f"It names {grammar.players.names[min(others)]}, who may be a target."
    return ""


def _typo_hint(grammar: Grammar, words: Sequence[str]) -> str:
    is_short = 0 < len(words) <= _WHOLE_SENTENCE
    guess = grammar.typo_of(words[0]) if is_short else None
    return f'Did you mean "{guess}"?' if guess else ""


def targets_of(grammar: Grammar, pieces: Sequence[ParsedClause]) -> set[Seat]:
    return {seat for one in pieces if one.kind == "move" for seat in _players_in(grammar, one)}


def _players_in(grammar: Grammar, piece: ParsedClause) -> set[Seat]:
    return {seat for item in piece.items for seat in grammar.targets(item)}


class _DoubtChecker:
    def __init__(
        self, grammar: Grammar, pieces: Sequence[ParsedClause], spoilers: set[int]
    ) -> None:
        # If every move is in a spoiler, the spoiler says nothing about any of them.
        has_open_move = any(one.kind == "move" and one.line not in spoilers for one in pieces)
        self._spoilers = spoilers if has_open_move else set()
        self._grammar = grammar
        self._pieces = pieces
        self._targets = targets_of(grammar, pieces)
        said = (at for at, piece in enumerate(pieces) if piece.kind != "ignored")
        self._start = next(said, len(pieces))
        self._has_talk = any(piece.kind == "ignored" for piece in pieces)
        acts = [at for at, piece in enumerate(pieces) if self._acts(piece)]
        self._among_moves = range(acts[0], acts[-1]) if acts else range(0)
        moves = [at for at, piece in enumerate(pieces) if piece.kind == "move" and piece.items]
        is_over = moves and not grammar.leaves_turn_open(pieces[moves[-1]].items[-1])
        self._after_the_turn = moves[-1] + 1 if is_over else len(pieces)
        self._siblings: dict[Sentence, list[ParsedClause]] = {}
        for piece in pieces:
            self._siblings.setdefault(piece.sentence, []).append(piece)
        self._moves = {one.sentence: one for one in reversed(pieces) if one.kind == "move"}
        self._whole: dict[Sentence, str | None] = {}

    def _acts(self, piece: ParsedClause) -> bool:
        return piece.kind == "move" and not all(map(self._grammar.ends_turn, piece.items))

    def move_doubt(self, index: int, last: ParsedClause | None) -> str:
        """Why a parsed clause is doubtful in its context. `last` is the move before it."""
        grammar, piece = self._grammar, self._pieces[index]
        clause = piece.clause
        if piece.sentence.is_question:
            return "Is this a move or a question? Leave out the question mark."
        if clause.is_a_heading and piece.items:
            return "Is this a move or a heading? Leave out the colon."
        if piece.kind != "move":
            return self._another_target(_players_in(grammar, piece))
        if piece.line in self._spoilers and grammar.is_noun(clause.text):
            return "Is this played, or only shown in a spoiler? Give it a verb."
        if not piece.mine and (doubt := self._without_a_subject(index, last)):
            return doubt
        if last is None or not self._acts(piece):
            return ""
        if suggests_a_restart(clause.text):
            return "Does this follow the move before it, or replace it? Give the moves in order."
        if clause.aside or (clause.separator == "-" and grammar.is_noun(clause.text)):
            return "Is this played, or only mentioned? Give a move a sentence of its own."
        if self._is_repeated(index):
            return 'Is it made once or twice? Say it once, or add "again".'
        if all(grammar.wording(one.items[0]).startswith("pick ") for one in (last, piece)):
            return "Which of the two do you pick? Name only that one."
        return ""

    def _is_repeated(self, index: int) -> bool:
        """A story or a title often mentions a move that is then listed again."""
        piece = self._pieces[index]
        words = split_words(piece.clause.text)
        told = [at for at in range(index) if piece.items[0] in self._pieces[at].items]
        if not told or not _ANOTHER.isdisjoint(words):
            return False
        first, *between = self._pieces[told[-1] : index]
        is_labelled = any(LABEL_SEPARATOR in one.clause.separator for one in (*between, piece))
        if is_labelled or first.paragraph != piece.paragraph:
            return True
        is_next = not piece.clause.separator and not any(map(self._acts, between))
        return is_next and words != split_words(first.clause.text)

    def _without_a_subject(self, index: int, last: ParsedClause | None) -> str:
        grammar, piece = self._grammar, self._pieces[index]
        text = piece.clause.text.lower()
        body = strip_trailing_filler(strip_lead_in(text)[0])
        if body in grammar.exclamations and (body != text or last or self._has_talk):
            return 'Is this a move or an exclamation? If it is a move, start with "I".'
        # As in "Shoot Bob, who loses a life and plays a Beer".
        before = self._pieces[index - 1]
        follows = piece.clause.separator and before.sentence is piece.sentence
        named = _players_in(grammar, before) if follows and before.kind == "claim" else set()
        if named - {grammar.players.author} and not self._is_imperative(piece):
            return 'Whose move is this? If it is yours, start with "I".'
        return ""

    def _is_imperative(self, piece: ParsedClause) -> bool:
        verb = strip_lead_in(piece.clause.text)[0].partition(" ")[0].lower()
        return not piece.mine and self._grammar.verbs.get(verb, verb) == verb

    def talk_doubt(self, index: int) -> str:
        piece = self._pieces[index]
        if piece.sentence not in self._whole:
            self._whole[piece.sentence] = self._sentence_doubt(piece)
        whole = self._whole[piece.sentence]
        if whole == "" or self._hands_over(index):
            return ""
        if not (doubt := self._clause_doubt(index)) and index in self._among_moves:
            return "Talk between two moves may take the first back. Put it before or after them."
        return doubt and (piece.fault or whole or doubt)

    def _hands_over(self, index: int) -> bool:
        sentence = self._pieces[index].sentence
        if index < self._after_the_turn or sentence.is_question:
            return False
        rest = takewhile(lambda one: one.kind == "ignored", reversed(self._siblings[sentence]))
        talk = list(islice(rest, _LONGEST_HANDOVER))[::-1]
        words = [word for one in talk for word in self._grammar.talk_tokens(one.clause.text)]
        return self._pieces[index] in talk and small_talk.hands_over(words)

    def _sentence_doubt(self, piece: ParsedClause) -> str | None:
        """The doubt about a sentence, if it can be judged without going by its clauses."""
        sentence, siblings = piece.sentence, self._siblings[piece.sentence]
        if self._start == len(self._pieces):
            # The post has no move, so the only risk is that one was taken for talk.
            keyword = self._grammar.first_keyword(sentence.text, everyday=True)
            fault = next((one.fault for one in siblings if one.fault), "")
            return fault or _hint_of_a_move(self._grammar, sentence.text, keyword, set())
        words = self._grammar.talk_tokens(sentence.text)
        if sentence.is_question or any(one.kind != "ignored" for one in siblings):
            return None
        if small_talk.is_an_aside(words, self._grammar.keywords):
            return ""
        is_earlier = piece.paragraph < self._pieces[self._start].paragraph
        if is_earlier and sentence.is_closed and len(words) >= _WHOLE_SENTENCE:
            return distant_doubt(self._grammar, sentence.text, self._targets)
        return None

    def _clause_doubt(self, index: int) -> str:
        """Why a clause is not known small talk, or is not safe in its context."""
        piece = self._pieces[index]
        clause = piece.clause
        words = self._grammar.talk_tokens(clause.text)
        if piece.sentence.is_question:
            return "A question may put the moves in doubt."
        if small_talk.is_own_heading(words):
            return ""
        if clause.is_a_heading:
            return "What comes under this heading may not be this turn's moves."
        if index < self._start and is_only_lead_in(clause.text):
            return ""
        if not small_talk.is_small_talk(words):
            return _typo_hint(self._grammar, words) or _UNKNOWN
        named = self._grammar.named_by(split_words(clause.text))
        move, is_bare = self._moves.get(piece.sentence), small_talk.only_addresses(words)
        is_to_the_target = named and named <= self._targets and not is_bare
        if move and self._is_imperative(move) and small_talk.addresses(words):
            return "" if is_to_the_target else _ADVICE
        stands_alone = len(self._siblings[piece.sentence]) == 1 or clause.separator not in ("", ",")
        if stands_alone and is_bare:
            return "Is this a target, or whose moves these are?"
        return self._another_target(named)

    def _another_target(self, named: set[Seat]) -> str:
        players = self._grammar.players
        if self._targets and (others := named - self._targets - {players.author}):
            return f"It names {players.names[min(others)]}, who is not the target."
        return ""
