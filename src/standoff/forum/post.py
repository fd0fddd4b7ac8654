"""Splits a post into what it says. Each move is judged later, when its moment comes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import replace

from standoff.engine.errors import StandoffError
from standoff.engine.match import LONGEST_MOVE, Match
from standoff.engine.records import Seat
from standoff.forum import clauses as english
from standoff.forum.clauses import Clause, Sentence
from standoff.forum.company import Company
from standoff.forum.doubts import Piece, far_doubt, mark_doubts, targets_of
from standoff.forum.errors import ForumError
from standoff.forum.grammar import Grammar, grammar_for
from standoff.forum.markup import Stripped, strip_post, without_fences
from standoff.forum.orders import LONGEST_ORDERS, is_order, parse_orders
from standoff.forum.records import Item, Note, Post
from standoff.forum.small_talk import is_a_pleasantry
from standoff.forum.text import INVISIBLE, LONGEST_POST, check_size, numbered_lines

MOST_ITEMS = 100
"""Those that cannot be read count too, since they cost the most."""
MOST_CLAUSES = 3_000

_SPEECH = re.compile(r'"([^"]{1,300}+)"')
_LONGEST_JOIN = 5
_LONGEST_START = 8
"""The most words to try for a move, at the start of a clause that is not one as a whole."""
_WHOLE_QUOTE = re.compile(r"""[.!?]["')]?$""")


@dataclass
class Reading:
    items: list[Item]
    notes: list[Note]
    """The reading is sure if none is doubtful."""
    plainly: str
    """The moves alone, as they could be posted."""


def read_post(match: Match, post: Post, nicknames: Mapping[str, Seat]) -> Reading:
    """Goes by public facts alone. It raises only for a fault of the whole text."""
    check_size(post.text, LONGEST_POST)
    if not INVISIBLE.sub("", post.text).strip():
        raise ForumError("The post is empty.")
    company = Company(match.names, post.seat, nicknames)
    # Fences go first: a line of backticks is one, even if a player has that for a name.
    stripped = strip_post(company.masked(without_fences(post.text)))
    grammar = grammar_for(match, company, stripped.text)
    reader = _Reader(grammar, post.private)
    lines = numbered_lines(stripped.text)
    _check_clauses(len(lines))
    lines, blocks, notes = grammar.extract_blocks(lines)
    for number, text in lines:
        reader.read_line(number, text)
    pieces = reader.pieces
    check_size("\n".join(one.clause.text for one in pieces if one.kind == "order"), LONGEST_ORDERS)
    mark_doubts(grammar, pieces, stripped.spoilers)
    notes += [*_set_aside(grammar, stripped, pieces), *_notes(grammar, pieces)]
    items = [replace(item, source=post.source) for item in reader.items + blocks]
    plainly = ", ".join(grammar.wording(item) for item in items if item.is_move)
    return Reading(items, sorted(notes, key=lambda note: note.line), plainly)


def _check_clauses(count: int) -> None:
    if count > MOST_CLAUSES:
        raise ForumError(f"A post can hold {MOST_CLAUSES:,} clauses at most, outside quotes.")


class _Reader:
    """Reads each clause whole or not at all, and leaves `doubts` to say what that is worth."""

    def __init__(self, grammar: Grammar, private: bool) -> None:
        self._grammar = grammar
        self._private = private
        self.pieces: list[Piece] = []
        self.items: list[Item] = []
        self._line = self._paragraph = self._tries = 0
        self._is_anothers = False
        """Whether the lines so far stand under another player's name."""

    def read_line(self, number: int, line: str) -> None:
        grammar = self._grammar
        if number > self._line + 1:
            self._paragraph, self._is_anothers = self._paragraph + 1, False
        self._line = number
        line = english.evened(line)
        if (speaker := grammar.company.exactly(english.speaker(line))) is not None:
            self._is_anothers = speaker != grammar.company.author
            self._whole(Sentence(line, ""))
            return
        for sentence in english.sentences(_SPEECH.sub(self._unquoted, grammar.prepared(line))):
            if self._is_order(sentence.text):
                self._check_order(self._whole(sentence))
            else:
                self._sentence(sentence)
            grammar.end_sentence()

    def _unquoted(self, speech: re.Match[str]) -> str:
        """Quotation marks round a card or a name are only marks. Others hold somebody's words."""
        inside = speech[1].strip(" .,!")
        is_a_name = self._grammar.company.exactly(inside) is not None
        return inside if is_a_name or self._grammar.is_thing(inside) else speech[0]

    def _is_order(self, text: str) -> bool:
        # In the thread, "pass on Rewards" is about this time only.
        is_now = not self._private and "pass on" in text[:40].lower()
        return not is_now and is_order(self._grammar.match.game, text)

    def _whole(self, sentence: Sentence) -> Piece:
        return self._add(sentence, Clause("", sentence.text, 0, len(sentence.text)))

    def _check_order(self, piece: Piece) -> None:
        try:
            parse_orders(self._grammar.match.game, piece.clause.text)
            piece.kind, piece.detail = "order", "a standing order"
        except ForumError as error:
            piece.fault = str(error).removeprefix("line 1: ")

    def _add(self, sentence: Sentence, clause: Clause) -> Piece:
        _check_clauses(len(self.pieces) + 1)
        self.pieces.append(Piece(self._line, self._paragraph, sentence, clause))
        return self.pieces[-1]

    def _sentence(self, sentence: Sentence) -> None:
        parts, index, after_talk = english.clauses(sentence.text), 0, False
        while index < len(parts):
            piece = self._add(sentence, parts[index])
            index += 1
            try:
                if not self._is_anothers:
                    index += self._clause(piece, parts[index : index + _LONGEST_JOIN], after_talk)
            except StandoffError as error:
                piece.fault = self._grammar.shown(str(error))
                self._salvage(piece)
            self._tries += bool(piece.fault) or piece.kind != "ignored"
            if max(len(self.items), self._tries) > MOST_ITEMS:
                raise ForumError(f"A post can hold {MOST_ITEMS} moves and claims at most.")
            if piece.kind == "ignored":
                after_talk = self._grammar.passed_over(piece.clause.text)

    def _clause(self, piece: Piece, rest: Sequence[Clause], after_talk: bool) -> int:
        """Reads one clause. Returns how many of the `rest` went with it."""
        grammar, clause = self._grammar, piece.clause
        if len(clause.text) > LONGEST_MOVE:
            return 0
        # "Well done" ends no turn.
        if "," not in clause.text and is_a_pleasantry(grammar.spoken(clause.text)):
            return 0
        if (more := grammar.listed(clause, self.items)) is not None:
            piece.mine = True
            self._keep(piece, more)
            return 0
        if clause.joint and self._is_order(clause.text):
            self._check_order(piece)
            return 0
        body, piece.mine = grammar.body(clause.text)
        if (claims := grammar.claim(body, piece.mine)) is not None:
            self._keep(piece, claims)
            return 0
        body, taken = grammar.joined(body, rest)
        # In "I hold a Duel, a Beer and a Gatling", the list goes on.
        is_listed = after_talk and clause.joint in (",", "and") and not piece.mine
        if not body or (is_listed and grammar.is_thing(body)):
            return 0
        if (moves := grammar.moves(body)) is None:
            if clause.text[0] == "/":
                raise grammar.not_a_move(clause.text)
            return 0
        if taken:
            piece.clause = clause.through(rest[taken - 1], piece.sentence.text)
        self._keep(piece, moves)
        return taken

    def _salvage(self, piece: Piece) -> None:
        """Reads the move that a clause starts with, so that only the rest of it is doubtful."""
        clause = piece.clause
        body, mine = self._grammar.body(clause.text)
        words = body.split(" ")
        for length in range(min(len(words) - 1, _LONGEST_START), 1, -1):
            with suppress(StandoffError):
                if moves := self._grammar.moves(" ".join(words[:length])):
                    piece.clause, extra = clause.cut(len(" ".join(words[length:])))
                    piece.mine, piece.fault = mine, ""
                    self._keep(piece, moves)
                    self._add(piece.sentence, extra)
                    return

    def _keep(self, piece: Piece, items: list[Item]) -> None:
        grammar, last = self._grammar, self.items[-1] if self.items else None
        if last is not None and len(items) == 1 and grammar.is_an_echo(last, items[0]):
            items = []
        words = grammar.shown(piece.clause.text)
        self.items += [replace(item, line=piece.line, words=words) for item in items]
        piece.items = items
        if self.items and self.items[-1].is_move:
            piece.kind = "move"
            piece.detail = ", ".join(map(grammar.wording, items or self.items[-1:]))
        else:
            piece.kind, piece.detail = "claim", (self.items[-1] if self.items else Item).label


def _notes(grammar: Grammar, pieces: Sequence[Piece]) -> Iterator[Note]:
    """Talk in one sentence goes together, unless a part of it has a fault of its own."""

    def run_of(piece: Piece) -> object:
        is_talk = piece.kind == "ignored" and not (piece.doubt and piece.fault)
        return (piece.sentence, bool(piece.doubt)) if is_talk else id(piece)

    for _, run in groupby(pieces, run_of):
        piece, *others = run
        end = (others or [piece])[-1].clause.end
        words = grammar.shown(piece.sentence.text[piece.clause.start : end])
        if piece.kind != "ignored" or not piece.doubt:
            yield Note(piece.line, words, piece.kind, piece.detail)
        if piece.doubt:
            yield Note(piece.line, words, "doubtful", piece.doubt)


def _set_aside(grammar: Grammar, stripped: Stripped, pieces: Sequence[Piece]) -> Iterator[Note]:
    """Quotes, spoilers and signatures. Where one is a guess, it must not bear on the moves."""
    targets = targets_of(grammar, pieces)
    starts = {piece.line: piece for piece in reversed(pieces)}
    moves = [piece for piece in pieces if piece.kind == "move"]
    end = moves[-1].paragraph if moves else 0
    for line, text, why in stripped.aside:
        below = starts.get(line + 1) if line in stripped.prefixed else None
        if below is not None and below.kind != "ignored" and _runs_on(grammar, text, below, end):
            doubt = "The line under this quote may be part of it. Leave a blank line between."
            yield Note(line, grammar.shown(text.strip()), "doubtful", doubt)
        else:
            yield Note(line, grammar.shown(text.strip()), "ignored", why)
    for line, text, why in stripped.unsure:
        if doubt := far_doubt(grammar, text, targets):
            yield Note(line, grammar.shown(text), "doubtful", f"This was {why}. {doubt}")
        else:
            yield Note(line, grammar.shown(text), "ignored", why)


def _runs_on(grammar: Grammar, quote: str, below: Piece, end: int) -> bool:
    """Markdown carries a quote on to the next line, and Discord does not.

    `end` is the paragraph of the last move.
    """
    quote = quote.strip()
    if below.paragraph < end and grammar.cue_in(quote):
        return True
    if _WHOLE_QUOTE.search(quote):
        return False
    last = quote.rpartition(" ")[2].lower()
    is_whole = grammar.cue_in(last) or grammar.named_by([last])
    return not (is_whole or (last[-1:].isalnum() and below.sentence.text[0].isupper()))
