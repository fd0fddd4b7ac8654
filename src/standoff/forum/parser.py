"""Parses a post into moves, claims and orders. The referee checks their legality later."""

import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from msgspec.structs import replace

from standoff.engine.errors import StandoffError
from standoff.engine.match import LONGEST_MOVE, Match
from standoff.engine.model import Seat
from standoff.engine.wording import quoted
from standoff.forum import clauses as english
from standoff.forum.card_names import CardNames, card_starting
from standoff.forum.clauses import Clause, Sentence
from standoff.forum.dialect import dialect_of
from standoff.forum.doubts import ParsedClause, distant_doubt, mark_doubts, targets_of
from standoff.forum.errors import ForumError
from standoff.forum.grammar import Grammar, grammar_for
from standoff.forum.markup import Stripped, strip_post, without_fences
from standoff.forum.names import NameIndex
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


@dataclasses.dataclass
class Reading:
    items: list[Item]
    notes: list[Note]
    """The reading is sure if none is doubtful."""
    plainly: str
    """The moves alone, as they could be posted."""


def read_post(match: Match, post: Post, nicknames: Mapping[str, Seat]) -> Reading:
    """Uses only public facts. It raises only for a fault of the whole text."""
    check_size(post.text, LONGEST_POST)
    if not INVISIBLE.sub("", post.text).strip():
        raise ForumError("The post is empty.")
    players = NameIndex(match.names, post.seat, nicknames)
    # Fences go first: a line of backticks is one, even if a player has that for a name.
    cards = CardNames(dialect_of(match).cards)
    stripped = strip_post(cards.masked(players.masked(without_fences(post.text))))
    stripped.text = cards.unmasked(stripped.text)
    for lines_left_out in stripped.aside, stripped.unsure:
        lines_left_out[:] = [(at, cards.unmasked(text), why) for at, text, why in lines_left_out]
    grammar = grammar_for(match, players, stripped.text)
    reader = _Parser(grammar, cards, post.private)
    lines = numbered_lines(stripped.text)
    _check_clauses(len(lines))
    lines, blocks, notes = grammar.extract_blocks(lines)
    for number, text in lines:
        reader.read_line(number, text)
    pieces = reader.pieces
    check_size("\n".join(one.clause.text for one in pieces if one.kind == "order"), LONGEST_ORDERS)
    mark_doubts(grammar, pieces, stripped.spoilers)
    notes += [*_excluded(grammar, stripped, pieces), *_notes(grammar, pieces)]
    items = [replace(item, source=post.source) for item in reader.items + blocks]
    plainly = ", ".join(grammar.wording(item) for item in items if item.is_move)
    return Reading(items, sorted(notes, key=lambda note: note.line), plainly)


def _check_clauses(count: int) -> None:
    if count > MOST_CLAUSES:
        raise ForumError(f"A post can hold {MOST_CLAUSES:,} clauses at most, outside quotes.")


class _Parser:
    """Parses each clause whole or not at all. `doubts` then judges the result."""

    def __init__(self, grammar: Grammar, cards: CardNames, private: bool) -> None:
        self._grammar, self._cards = grammar, cards
        self._private = private
        self.pieces: list[ParsedClause] = []
        self.items: list[Item] = []
        self._line = self._paragraph = self._tries = 0
        self._under_other_name = False
        """Whether the lines so far stand under another player's name."""

    def read_line(self, number: int, line: str) -> None:
        grammar = self._grammar
        if number > self._line + 1:
            self._paragraph, self._under_other_name = self._paragraph + 1, False
        self._line = number
        cards = self._cards
        line = cards.unmasked(english.normalize_line(cards.masked(line)))
        if (speaker := grammar.players.exact_seat(english.speaker(line))) is not None:
            self._under_other_name = speaker != grammar.players.author
            self._whole(Sentence(line, ""))
            return
        line = _SPEECH.sub(self._unquoted, grammar.preprocess(line))
        for masked in english.sentences(cards.masked(line)):
            sentence = Sentence(cards.unmasked(masked.text), masked.stop)
            if self._is_order(sentence.text):
                self._check_order(self._whole(sentence))
            else:
                self._sentence(sentence, english.clauses(masked.text))
            grammar.end_sentence()

    def _unquoted(self, speech: re.Match[str]) -> str:
        """Drops quotation marks around a card or a name. Others may enclose someone's words."""
        inside = speech[1].strip(" .,!")
        is_a_name = self._grammar.players.exact_seat(inside) is not None
        return inside if is_a_name or self._grammar.is_noun(inside) else speech[0]

    def _is_order(self, text: str) -> bool:
        # In the thread, "pass on Rewards" is about this time only.
        is_now = not self._private and "pass on" in text[:40].lower()
        return not is_now and is_order(dialect_of(self._grammar.match), text)

    def _whole(self, sentence: Sentence) -> ParsedClause:
        return self._add(sentence, Clause("", sentence.text, 0, len(sentence.text)))

    def _check_order(self, piece: ParsedClause) -> None:
        try:
            parse_orders(dialect_of(self._grammar.match), piece.clause.text)
            piece.kind, piece.detail = "order", "a standing order"
        except ForumError as error:
            piece.fault = str(error).removeprefix("line 1: ")

    def _add(self, sentence: Sentence, clause: Clause) -> ParsedClause:
        _check_clauses(len(self.pieces) + 1)
        self.pieces.append(ParsedClause(self._line, self._paragraph, sentence, clause))
        return self.pieces[-1]

    def _sentence(self, sentence: Sentence, masked: list[Clause]) -> None:
        parts = [dataclasses.replace(one, text=self._cards.unmasked(one.text)) for one in masked]
        index, after_talk = 0, False
        while index < len(parts):
            piece = self._add(sentence, parts[index])
            index += 1
            try:
                if not self._under_other_name:
                    index += self._clause(piece, parts[index : index + _LONGEST_JOIN], after_talk)
            except StandoffError as error:
                piece.fault = self._grammar.unmask(str(error))
                self._parse_prefix(piece)
            self._tries += bool(piece.fault) or piece.kind != "ignored"
            if max(len(self.items), self._tries) > MOST_ITEMS:
                raise ForumError(f"A post can hold {MOST_ITEMS} moves and claims at most.")
            if piece.kind == "ignored":
                after_talk = self._grammar.skip_talk(piece.clause.text)

    def _clause(self, piece: ParsedClause, rest: Sequence[Clause], after_talk: bool) -> int:
        """Reads one clause. Returns how many of the `rest` went with it."""
        grammar, clause = self._grammar, piece.clause
        if len(clause.text) > LONGEST_MOVE:
            return 0
        # "Well done" ends no turn.
        if "," not in clause.text and is_a_pleasantry(grammar.talk_tokens(clause.text)):
            return 0
        if (more := grammar.continue_list(clause, self.items)) is not None:
            piece.mine = True
            self._keep(piece, more)
            return 0
        if clause.separator and self._is_order(clause.text):
            self._check_order(piece)
            return 0
        body, piece.mine = grammar.strip_subject(clause.text)
        if (claims := grammar.parse_claim(body, piece.mine)) is not None:
            self._keep(piece, claims)
            return 0
        body, taken = grammar.join_clauses(body, rest)
        # In "I hold a Duel, a Beer and a Gatling", the list goes on.
        is_listed = after_talk and clause.separator in (",", "and") and not piece.mine
        if not body or (is_listed and grammar.is_noun(body)):
            return 0
        self._check_not_both(body)
        if (moves := grammar.parse_moves(body)) is None:
            if clause.text[0] == "/":
                raise ForumError(f"{quoted(grammar.unmask(clause.text))} is not a move.")
            return 0
        if taken:
            piece.clause = clause.through(rest[taken - 1], piece.sentence.text)
        self._keep(piece, moves)
        return taken

    def _check_not_both(self, body: str) -> None:
        """Raises for a card's name that also reads as a move, as "Draw Two" does."""
        grammar = self._grammar
        is_both = body.partition(" ")[0].lower() in grammar.verbs and grammar.is_noun(body)
        if is_both and (card := card_starting(grammar.match, body)):
            raise ForumError(
                f"{quoted(grammar.unmask(body))} could be the card {card}, or another move. Put "
                "a verb before the card's name, or say the move in other words."
            )

    def _parse_prefix(self, piece: ParsedClause) -> None:
        """Parses the move that a clause starts with, so that only the rest is doubtful."""
        clause = piece.clause
        body, mine = self._grammar.strip_subject(clause.text)
        words = body.split(" ")
        for length in range(min(len(words) - 1, _LONGEST_START), 1, -1):
            with suppress(StandoffError):
                if moves := self._grammar.parse_moves(" ".join(words[:length])):
                    piece.clause, extra = clause.cut(len(" ".join(words[length:])))
                    piece.mine, piece.fault = mine, ""
                    self._keep(piece, moves)
                    self._add(piece.sentence, extra)
                    return

    def _keep(self, piece: ParsedClause, items: list[Item]) -> None:
        grammar, last = self._grammar, self.items[-1] if self.items else None
        if last is not None and len(items) == 1 and grammar.is_duplicate(last, items[0]):
            items = []
        words = grammar.unmask(piece.clause.text)
        self.items += [replace(item, line=piece.line, words=words) for item in items]
        piece.items = items
        if self.items and self.items[-1].is_move:
            piece.kind = "move"
            piece.detail = ", ".join(map(grammar.wording, items or self.items[-1:]))
        else:
            piece.kind, piece.detail = "claim", (self.items[-1] if self.items else Item).label


def _notes(grammar: Grammar, pieces: Sequence[ParsedClause]) -> Iterator[Note]:
    """Merges the table talk of one sentence, unless a part has a fault of its own."""

    def run_of(piece: ParsedClause) -> object:
        is_talk = piece.kind == "ignored" and not (piece.doubt and piece.fault)
        return (piece.sentence, bool(piece.doubt)) if is_talk else id(piece)

    for _, run in groupby(pieces, run_of):
        piece, *others = run
        end = (others or [piece])[-1].clause.end
        words = grammar.unmask(piece.sentence.text[piece.clause.start : end])
        if piece.kind != "ignored" or not piece.doubt:
            yield Note(piece.line, words, piece.kind, piece.detail)
        if piece.doubt:
            yield Note(piece.line, words, "doubtful", piece.doubt)


def _excluded(
    grammar: Grammar, stripped: Stripped, pieces: Sequence[ParsedClause]
) -> Iterator[Note]:
    """Notes on quotes and signatures. A guessed one is doubtful if it may affect the moves."""
    targets = targets_of(grammar, pieces)
    starts = {piece.line: piece for piece in reversed(pieces)}
    moves = [piece for piece in pieces if piece.kind == "move"]
    end = moves[-1].paragraph if moves else 0
    for line, text, why in stripped.aside:
        below = starts.get(line + 1) if line in stripped.prefixed else None
        if below and _quote_may_continue(grammar, text, below, end):
            doubt = "The line under this quote may be part of it. Leave a blank line between."
            yield Note(line, grammar.unmask(text.strip()), "doubtful", doubt)
        else:
            yield Note(line, grammar.unmask(text.strip()), "ignored", why)
    for line, text, why in stripped.unsure:
        if doubt := distant_doubt(grammar, text, targets):
            yield Note(line, grammar.unmask(text), "doubtful", f"This was {why}. {doubt}")
        else:
            yield Note(line, grammar.unmask(text), "ignored", why)


def _quote_may_continue(grammar: Grammar, quote: str, below: ParsedClause, end: int) -> bool:
    """Markdown carries a quote on to the next line, and Discord does not.

    `end` is the paragraph of the last move.
    """
    if below.kind == "ignored":
        return False
    quote = quote.strip()
    if below.paragraph < end and grammar.first_keyword(quote):
        return True
    if _WHOLE_QUOTE.search(quote):
        return False
    last = quote.rpartition(" ")[2].lower()
    is_whole = grammar.first_keyword(last) or grammar.named_by([last])
    return not (is_whole or (last[-1:].isalnum() and below.sentence.text[0].isupper()))
