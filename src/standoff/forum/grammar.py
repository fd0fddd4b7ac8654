"""From one clause that is meant to what it says. This much serves any game."""

import re
from collections.abc import Sequence
from functools import cache

from standoff.engine.errors import IllegalMoveError, MoveError
from standoff.engine.match import Match
from standoff.engine.records import Seat
from standoff.engine.words import quoted
from standoff.forum.clauses import Clause, in_digits, inflections, lead_in, pattern, without_tail
from standoff.forum.company import MARK, Company, words_of
from standoff.forum.dialect import dialect_of
from standoff.forum.errors import ForumError
from standoff.forum.records import Does, Item, Note
from standoff.forum.small_talk import AUTHOR, COMMON, PLAYER
from standoff.forum.text import Lines

MOST_REPEATS = 30

_EVERYDAY = frozenset(["go", "get", "do", "take", "keep", "put", "turn", "hold", "save", "stand"])
"""These start talk as often as moves."""

_NO_THINGS = frozenset(["all", "hold", "last", "card", "old", "hand", "grab", "the"])
"""Parts of nouns that say nothing alone."""
_IN_A_PLACE = frozenset(["to", "the", "at", "by", "behind", "into", "towards", "and", "of"])
_TOKEN = re.compile(rf"({MARK}|[^\W_]+)(?:'([a-z]{{1,3}})\b)?|[^\s@,:/\-]")
_COMMAND = re.compile(r"^/(?=\w)")
_DIGIT = re.compile("[0-9]")
_TIMES = pattern(r" (?:x ?([0-9]{1,2})|([0-9]{1,2}) ?(?:x|times)|(twice)|(thrice))$")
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
        self._dialect = dialect = dialect_of(match.game)
        self.match = dialect.hide_secrets(match, company.author)
        self.company = company
        self.exclamations = dialect.exclamations
        self.spoken_of: set[Seat] = set()
        self._actor = dialect.actor(match).lower()
        self._in_the_third_person = False
        self._rewrites = (*dialect.rewrites, *dialect.rewrites_now(match))
        self._nouns = pattern(dialect.nouns)
        self._a_noun = pattern(rf"\b(?:{dialect.nouns})\b")
        names = " ".join([dialect.nouns, *dialect.pieces(match)]).lower()
        self._know(_forms(dialect.verbs), frozenset(re.findall("[a-z]{3,}", names)) - _NO_THINGS)

    def _know(self, verbs: dict[str, str], things: frozenset[str]) -> None:
        self.verbs = verbs
        self._things = things
        self.cues = things.union(verbs)
        """The words of moves."""
        self._slips = _slips(things.union(verbs.values()) - _EVERYDAY)

    def cue_in(self, text: str, *, everyday: bool = False) -> str:
        """The first word that names a move, a card or an amount. "Take" is only an everyday one."""
        for word in words_of(text):
            is_a_cue = word in self.cues and (everyday or self.verbs.get(word) not in _EVERYDAY)
            if is_a_cue or (word.isdigit() and len(word) < 4):
                return word
        noun = self._a_noun.search(text)
        return noun[0] if noun else ""

    def named_by(self, words: Sequence[str]) -> set[Seat]:
        return self.company.named_by(words)

    def spoken(self, text: str) -> list[str]:
        """The words as `small_talk` takes them. A sign that may mean something is one too."""
        words = []
        for token in _TOKEN.finditer(text.casefold()):
            named = self.named_by([token[1]]) if token[1] else set()
            if not named or token[2] not in (None, "s"):
                words.append(token[0].replace("'", ""))
            else:
                words.append(AUTHOR if named == {self.company.author} else PLAYER)
        return words

    def targets(self, item: Item) -> set[Seat]:
        """The players that a move or a claim is about."""
        try:
            text = self.match.read(self.company.author, self.wording(item)).text(self.match.names)
        except MoveError:
            return set()
        return self.company.named_in(self.company.masked(text))

    def passed_over(self, text: str) -> bool:
        """Takes note of whom some talk names. Returns whether it names a move or a card."""
        if named := self.named_by(words_of(text)) - {self.company.author}:
            self.spoken_of, self._in_the_third_person = named, False
        return bool(self.cue_in(text))

    def body(self, text: str) -> tuple[str, bool]:
        """A clause without its subject and padding, and whether the author is that subject."""
        text = _COMMAND.sub("", text)
        body, mine = lead_in(text)
        opener = text.partition(" ")[0].rstrip(",:")
        if len(opener) > 1 and self.company.exactly(opener) is not None:
            # A player may be called Will.
            body, mine = text, False
        first, _, rest = body.partition(" ")
        if first.lower() in self.verbs:
            return body, mine
        seat = self.company.exactly(first)
        is_author = seat == self.company.author or first.lower() == self._actor
        is_still_so = self._in_the_third_person and first.lower() in ("he", "she")
        if (is_author or is_still_so) and rest.partition(" ")[0].lower() in self.verbs:
            self._in_the_third_person = True
            return rest, True
        return body, mine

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

    def extract_blocks(self, lines: Lines) -> tuple[Lines, list[Item], list[Note]]:
        """Takes out what spans several lines. Returns the other lines, its claims and its notes."""
        return lines, [], []

    def prepared(self, line: str) -> str:
        """The line, with whatever must not be split put beyond splitting."""
        for old, new in self._dialect.joins:
            line = re.sub(old, new, line, flags=re.IGNORECASE)
        # As in "Zeke: reload". Before a player's name, it could be their post.
        heading, colon, rest = line.partition(": ")
        is_the_actor = colon and self._actor and heading.lower() == self._actor
        if is_the_actor and not self.named_by(words_of(heading)):
            line = rest
        if not _DIGIT.search(line):
            return line
        return _POINT.sub(lambda point: _COMMA.join(filter(None, point.groups())) or _COMMA, line)

    def shown(self, text: str) -> str:
        return self.company.unmasked(text).replace(_COMMA, ",")

    def is_thing(self, text: str) -> bool:
        """Whether the text is no more than the name of a card or piece."""
        return self._nouns.fullmatch(without_tail(text)) is not None

    def closes(self, item: Item) -> bool:
        """Whether it ends the turn."""
        return False

    def leaves_turn_open(self, item: Item) -> bool:
        """Whether "your turn" after this move would stand for one more."""
        return False

    def is_an_echo(self, last: Item, item: Item) -> bool:
        """As the second of "Locked in. Ready!" is."""
        if not (self._dialect.once and isinstance(last, Does) and isinstance(item, Does)):
            return False
        try:
            moves = {str(self.match.read(self.company.author, one.text)) for one in (last, item)}
        except MoveError:
            return False
        return len(moves) == 1 and moves <= self._dialect.once

    def not_a_move(self, text: str) -> ForumError:
        return ForumError(f"{quoted(self.shown(text))} is not a move.")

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
        text, times = self.shown(body), 1
        if self._failure(text) is not None:
            body = without_tail(in_digits(body, self.company.words))
            if found := _PRONOUN.search(body):
                body = body[: found.start()] + self.company.mark(self.meant_by(found[0]))
            body, times = repeats(body)
            text, more = repeats(self._text(body))
            times *= more
        self._check(text)
        self.spoken_of = self.targets(Does(text)) - {self.company.author} or self.spoken_of
        return [Does(text)] * times

    def _check(self, text: str) -> None:
        """Raises unless the game's reader takes every word."""
        words = words_of(text)
        try:
            meant = words_of(self.match.read(self.company.author, text).text(self.match.names))
        except IllegalMoveError:
            # A place means nothing until a figure is acting, which an earlier move may bring about.
            if all(word.isdigit() or word in self.cues or word in _IN_A_PLACE for word in words):
                return
            raise
        if words[-1] in COMMON and words[-1] not in meant:
            for name in meant:
                if name.startswith(words[-1]):
                    raise ForumError(f'Is "{words[-1]}" short for {name.title()}? Write it out.')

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
        for old, new in self._rewrites:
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


_ENDINGS = ("", "s", "es", "ed", "ing")


class BareGrammar(Grammar):
    """For a dialect that lists no verbs. It asks the game's parser which words are verbs."""

    def __init__(self, match: Match, company: Company, post: str) -> None:
        """The verbs on offer are not enough: a post's first move may bring others."""
        super().__init__(match, company)
        seat = company.author
        moves = [*match.options(seat), *match.extras(seat)]
        texts = [*map(str, moves), *(blank.template for blank in match.blanks(seat))]
        verbs = {text.split()[0].lower() for text in texts}
        stems = {stem for word in set(words_of(post)) - company.words for stem in _stems(word)}
        verbs |= {stem for stem in stems if self._is_known(stem) or self._is_known(f"{stem} 1")}
        self._know(inflections(sorted(verbs)), self._things)


def _stems(word: str) -> set[str]:
    """Whatever the word could be a form of."""
    cut = {word.removesuffix(ending) for ending in _ENDINGS}
    guesses = {guess for stem in cut for guess in (stem, stem + "e", stem[:-1]) if guess.isalpha()}
    return {guess for guess in guesses if word in inflections([guess])}


def grammar_for(match: Match, company: Company, post: str) -> Grammar:
    dialect = dialect_of(match.game)
    if dialect.grammar is None and not dialect.verbs:
        return BareGrammar(match, company, post)
    return (dialect.grammar or Grammar)(match, company)
