"""Parses one clause of a post into moves, for any game."""

import re
from collections.abc import Sequence
from functools import cache

from standoff.engine.errors import IllegalMoveError, MoveError
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.wording import quoted
from standoff.forum.clauses import (
    Clause,
    inflections,
    numbers_to_digits,
    pattern,
    strip_lead_in,
    strip_trailing_filler,
)
from standoff.forum.dialect import dialect_of
from standoff.forum.errors import ForumError
from standoff.forum.names import PLACEHOLDER, NameIndex, split_words
from standoff.forum.records import Item, MoveText, Note
from standoff.forum.small_talk import AUTHOR, COMMON, PLAYER
from standoff.forum.text import Lines

MOST_REPEATS = 30

_EVERYDAY = frozenset(["go", "get", "do", "take", "keep", "put", "turn", "hold", "save", "stand"])
"""Verbs that start table talk as often as moves."""

_WEAK_NOUNS = frozenset(["all", "hold", "last", "card", "old", "hand", "grab", "the"])
"""Parts of nouns that mean nothing alone."""
_PLACE_WORDS = frozenset(["to", "the", "at", "by", "behind", "into", "towards", "and", "of"])
_TOKEN = re.compile(rf"({PLACEHOLDER}|[^\W_]+)(?:'([a-z]{{1,3}})\b)?|[^\s@,:/\-]")
_COMMAND = re.compile(r"^/(?=\w)")
_DIGIT = re.compile("[0-9]")
_TIMES = pattern(r" (?:x ?([0-9]{1,2})|([0-9]{1,2}) ?(?:x|times)|(twice)|(thrice))$")
_PRONOUN = pattern(r"(?<= )(?:him|her|them|you)$")
_POINT = re.compile(r"\((-?[0-9.]{1,8}), ?(-?[0-9.]{1,8})\)|(?<=[0-9]),(?=-?[0-9])")
# Replaces a comma that must not split a sentence.
_COMMA = "\u201a"


@cache
def _verb_forms(verbs: str) -> dict[str, str]:
    return inflections(verbs.split())


def _deletions(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


@cache
def _typo_index(words: frozenset[str]) -> dict[str, str]:
    """A symmetric-delete index: two words are one typo apart if they share a deletion."""
    return {short: word for word in sorted(words, reverse=True) for short in _deletions(word)}


class Grammar:
    """Parses the clauses of one post in order, and tracks who and what was last mentioned."""

    def __init__(self, match: Match, players: NameIndex) -> None:
        self._dialect = dialect = dialect_of(match)
        self.match = dialect.hide_secrets(match, players.author)
        self.players = players
        self.exclamations = dialect.exclamations
        self.last_mentioned: set[Seat] = set()
        self._actor = dialect.actor(match).lower()
        self._in_the_third_person = False
        self._rewrites = (*dialect.rewrites, *dialect.rewrites_now(match))
        self._nouns = pattern(dialect.nouns)
        self._a_noun = pattern(rf"\b(?:{dialect.nouns})\b")
        names = " ".join([dialect.nouns, *dialect.pieces(match)]).lower()
        noun_words = frozenset(re.findall("[a-z]{3,}", names)) - _WEAK_NOUNS
        self._set_vocabulary(_verb_forms(dialect.verbs), noun_words)

    def _set_vocabulary(self, verbs: dict[str, str], noun_words: frozenset[str]) -> None:
        self.verbs = verbs
        self._noun_words = noun_words
        self.keywords = noun_words.union(verbs)
        """The verbs and nouns that moves are made of."""
        self._typo_index = _typo_index(noun_words.union(verbs.values()) - _EVERYDAY)

    def first_keyword(self, text: str, *, everyday: bool = False) -> str:
        """The first word that names a move, a card or an amount. "Take" needs `everyday`."""
        for word in split_words(text):
            is_weak = not everyday and self.verbs.get(word) in _EVERYDAY
            if (word in self.keywords and not is_weak) or (word.isdigit() and len(word) < 4):
                return word
        noun = self._a_noun.search(text)
        return noun[0] if noun else ""

    def named_by(self, words: Sequence[str]) -> set[Seat]:
        return self.players.named_by(words)

    def talk_tokens(self, text: str) -> list[str]:
        """The tokens that `small_talk` matches: words, and symbols that may carry meaning."""
        words = []
        for token in _TOKEN.finditer(text.casefold()):
            named = self.named_by([token[1]]) if token[1] else set()
            if not named or token[2] not in (None, "s"):
                words.append(token[0].replace("'", ""))
            else:
                words.append(AUTHOR if named == {self.players.author} else PLAYER)
        return words

    def targets(self, item: Item) -> set[Seat]:
        """The players that a move or a claim is about."""
        try:
            text = self.match.read(self.players.author, self.wording(item)).text(self.match.names)
        except MoveError:
            return set()
        return self.players.named_in(self.players.masked(text))

    def skip_talk(self, text: str) -> bool:
        """Records whom some table talk names. Returns whether it names a move or a card."""
        if named := self.named_by(split_words(text)) - {self.players.author}:
            self.last_mentioned, self._in_the_third_person = named, False
        return bool(self.first_keyword(text))

    def strip_subject(self, text: str) -> tuple[str, bool]:
        """A clause without its subject and filler, and whether the author is that subject."""
        text = _COMMAND.sub("", text)
        body, mine = strip_lead_in(text)
        opener = text.partition(" ")[0].rstrip(",:")
        if len(opener) > 1 and self.players.exact_seat(opener) is not None:
            # A player may be called Will.
            body, mine = text, False
        first, _, rest = body.partition(" ")
        if first.lower() in self.verbs:
            return body, mine
        seat = self.players.exact_seat(first)
        is_author = seat == self.players.author or first.lower() == self._actor
        is_still_so = self._in_the_third_person and first.lower() in ("he", "she")
        if (is_author or is_still_so) and rest.partition(" ")[0].lower() in self.verbs:
            self._in_the_third_person = True
            return rest, True
        return body, mine

    def typo_of(self, word: str) -> str | None:
        """The verb or noun that a word may be a typo for."""
        if not 2 < len(word) < 12 or word in self.keywords or word in self.players.words:
            return None
        near = (self._typo_index.get(short, "") for short in sorted(_deletions(word)))
        for meant in near:
            # With one letter changed, a short word is mostly another word.
            is_changed = len(word) == len(meant) < 5 and sorted(word) != sorted(meant)
            if meant[:1] == word[0] and not is_changed:
                return meant
        return None

    def extract_blocks(self, lines: Lines) -> tuple[Lines, list[Item], list[Note]]:
        """Takes out what spans several lines. Returns the other lines, its claims and its notes."""
        return lines, [], []

    def preprocess(self, line: str) -> str:
        """Rewrites a line so that splitting it into clauses breaks no move."""
        for old, new in self._dialect.joins:
            line = re.sub(old, new, line, flags=re.IGNORECASE)
        # As in "Zeke: reload". Before a player's name, it could be their post.
        heading, colon, rest = line.partition(": ")
        is_the_actor = colon and self._actor and heading.lower() == self._actor
        if is_the_actor and not self.named_by(split_words(heading)):
            line = rest
        if not _DIGIT.search(line):
            return line
        return _POINT.sub(lambda point: _COMMA.join(filter(None, point.groups())) or _COMMA, line)

    def unmask(self, text: str) -> str:
        return self.players.unmasked(text).replace(_COMMA, ",")

    def is_noun(self, text: str) -> bool:
        """Whether the text is no more than the name of a card or piece."""
        return self._nouns.fullmatch(strip_trailing_filler(text)) is not None

    def ends_turn(self, item: Item) -> bool:
        return False

    def leaves_turn_open(self, item: Item) -> bool:
        """Whether "your turn" after this move would stand for one more."""
        return False

    def is_duplicate(self, last: Item, item: Item) -> bool:
        """Whether `item` only repeats `last`, as the end of "Locked in. Ready!" does."""
        if not (self._dialect.once and isinstance(last, MoveText) and isinstance(item, MoveText)):
            return False
        try:
            moves = {str(self.match.read(self.players.author, one.text)) for one in (last, item)}
        except MoveError:
            return False
        return len(moves) == 1 and moves <= self._dialect.once

    def wording(self, item: Item) -> str:
        return item.text if isinstance(item, MoveText) else item.words

    def join_clauses(self, body: str, rest: Sequence[Clause]) -> tuple[str, int]:
        """The body with the clauses after it that belong to its move, and how many those are."""
        if not self._starts_a_move(body) and self._dialect.verbs:
            return body, 0
        for count in range(len(rest), 0, -1):
            tail = "".join(
                f"{' ' if c.separator[0].isalpha() else ''}{c.separator} {c.text}"
                for c in rest[:count]
            )
            if self._parse_error(self._move_text(body + tail)) is None:
                return body + tail, count
        return body, 0

    def end_sentence(self) -> None:
        """Resets what lasts for one sentence, such as an open list."""

    def continue_list(self, clause: Clause, items: list[Item]) -> list[Item] | None:
        """Parses a clause that continues a list. It may change the last of `items`."""
        return None

    def parse_claim(self, body: str, mine: bool) -> list[Item] | None:
        return None

    def parse_moves(self, body: str) -> list[Item] | None:
        """None if the clause is no move. Raises if it starts as one and cannot be read."""
        # With no list of verbs, only the game's parser can tell.
        if not self._starts_a_move(body) and (self._dialect.verbs or not self._is_recognized(body)):
            return None
        # A game's own wording comes first: "joker next" has no filler.
        text, times = self.unmask(body), 1
        if self._parse_error(text) is not None:
            body = strip_trailing_filler(numbers_to_digits(body, self.players.words))
            if found := _PRONOUN.search(body):
                seat = self.resolve_pronoun(found[0])
                body = body[: found.start()] + self.players.placeholder(seat)
            body, times = split_repeat_count(body)
            text, more = split_repeat_count(self._move_text(body))
            times *= more
        self._check(text)
        if others := self.targets(MoveText(text)) - {self.players.author}:
            self.last_mentioned = others
        return [MoveText(text)] * times

    def _check(self, text: str) -> None:
        """Raises unless the game's parser accepts every word."""
        words = split_words(text)
        try:
            meant = split_words(self.match.read(self.players.author, text).text(self.match.names))
        except IllegalMoveError:
            # A place means nothing until a figure is acting, which an earlier move may bring about.
            if all(one.isdigit() or one in self.keywords or one in _PLACE_WORDS for one in words):
                return
            raise
        if words[-1] in COMMON and words[-1] not in meant:
            for name in meant:
                if name.startswith(words[-1]):
                    raise ForumError(f'Is "{words[-1]}" short for {name.title()}? Write it out.')

    def resolve_pronoun(self, pronoun: str) -> Seat:
        if (seat := self.players.exact_seat(pronoun)) is not None:
            return seat
        if len(self.last_mentioned) != 1:
            raise ForumError(f"Who is {quoted(pronoun)}? Give a name or a seat number.")
        return next(iter(self.last_mentioned))

    def _starts_a_move(self, body: str) -> bool:
        return body.partition(" ")[0].lower() in self.verbs or self.is_noun(body)

    def _move_text(self, body: str) -> str:
        plain = strip_trailing_filler(numbers_to_digits(body, self.players.words))
        verb, space, rest = plain.partition(" ")
        text = (verb if self.is_noun(body) else self.verbs.get(verb.lower(), verb)) + space + rest
        for old, new in self._rewrites:
            text = re.sub(old, new, text, flags=re.IGNORECASE)
        text = self.unmask(text.replace(" @", " "))
        # A game's own wording comes first: a piece may be called "One Eye".
        typed = self.unmask(body)
        return typed if typed != text and self._parse_error(typed) is None else text

    def _is_recognized(self, text: str) -> bool:
        """Whether the game's parser recognizes the text as a move, even a faulty one."""
        return " is not a move." not in (self._parse_error(self.unmask(text)) or "")

    def _parse_error(self, text: str) -> str | None:
        try:
            self.match.read(self.players.author, text)
        except MoveError as error:
            return str(error)
        return None


def split_repeat_count(text: str) -> tuple[str, int]:
    """Takes "x2" or "twice" off the end."""
    found = _TIMES.search(text, max(0, len(text) - 10))
    if found is None:
        return text, 1
    return text[: found.start()], checked_count(int(found[1] or found[2] or (2 if found[3] else 3)))


def checked_count(count: int) -> int:
    if not 1 <= count <= MOST_REPEATS:
        raise ForumError(f"A count runs from 1 to {MOST_REPEATS}, not {count}.")
    return count


_ENDINGS = ("", "s", "es", "ed", "ing")


class BareGrammar(Grammar):
    """For a dialect that lists no verbs. It asks the game's parser which words are verbs."""

    def __init__(self, match: Match, players: NameIndex, post: str) -> None:
        """The verbs on offer are not enough: a post's first move may bring others."""
        super().__init__(match, players)
        seat = players.author
        moves = [*match.options(seat), *match.extras(seat)]
        texts = [*map(str, moves), *(blank.template for blank in match.blanks(seat))]
        verbs = {text.split()[0].lower() for text in texts}
        stems = {stem for word in set(split_words(post)) - players.words for stem in _stems(word)}
        verbs |= {one for one in stems if any(map(self._is_recognized, (one, f"{one} 1")))}
        self._set_vocabulary(inflections(sorted(verbs)), self._noun_words)


def _stems(word: str) -> set[str]:
    """Whatever the word could be a form of."""
    cut = {word.removesuffix(ending) for ending in _ENDINGS}
    guesses = {guess for stem in cut for guess in (stem, stem + "e", stem[:-1]) if guess.isalpha()}
    return {guess for guess in guesses if word in inflections([guess])}


def grammar_for(match: Match, players: NameIndex, post: str) -> Grammar:
    dialect = dialect_of(match)
    if dialect.grammar is None and not dialect.verbs:
        return BareGrammar(match, players, post)
    return (dialect.grammar or Grammar)(match, players)
