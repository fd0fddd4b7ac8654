"""Splits a post into what it says. Each move is judged later, when its moment comes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from standoff.engine.errors import StandoffError
from standoff.engine.match import LONGEST_MOVE, Match
from standoff.engine.records import Seat
from standoff.forum import clauses as english
from standoff.forum import signals, talk
from standoff.forum.afterthoughts import Afterthoughts
from standoff.forum.bang.grammar import BangGrammar
from standoff.forum.bang.reposts import take_reposts
from standoff.forum.bare_grammar import BareGrammar
from standoff.forum.clauses import Clause, lead_in
from standoff.forum.company import Company, words_of
from standoff.forum.dialects import DIALECTS
from standoff.forum.errors import ForumError
from standoff.forum.grammar import Grammar
from standoff.forum.markup import QUOTED, strip_post, without_fences
from standoff.forum.mood import SOMEONE_ELSE, Mood, asks, taken_apart, why_not_meant
from standoff.forum.orders import is_order
from standoff.forum.records import Drew, Item, Note, Post, Verdict, is_move
from standoff.forum.talk import TALK
from standoff.forum.text import INVISIBLE, check_size, numbered_lines
from standoff.games.bang.game import BANG

MOST_ITEMS = 500
MOST_FAULTS = 20

THE_DRAW = "the draw"
_SPEECH = re.compile(r'"([^"]{1,300}+)"')
_FRAMED = "under a heading that is not about this turn"
_LONGEST_JOIN = 5
_SHORT = 4
"""So few words may be a misspelt move."""


@dataclass
class Reading:
    items: list[Item] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def grammar_for(match: Match, company: Company, text: str) -> Grammar:
    if match.game.id not in DIALECTS:
        return BareGrammar(match, company, text)
    return (BangGrammar if match.game is BANG else Grammar)(match, company)


def read_post(match: Match, post: Post, nicknames: Mapping[str, Seat]) -> Reading:
    """Raises for a fault of the whole text. A fault of one line is an `unread` note."""
    check_size(post.text)
    if not INVISIBLE.sub("", post.text).strip():
        raise ForumError("The post is empty.")
    company = Company(match.names, post.seat, nicknames)
    # Fences go first: a line of backticks is one, even if a player has that for a name.
    stripped = strip_post(company.masked(without_fences(post.text)))
    reader = _Reader(grammar_for(match, company, stripped.text), post)
    for reader.line, text, why in stripped.aside:
        reader.note(text.strip(), "ignored", why)
    for reader.line, text, why in stripped.unsure:
        reader.pass_over(text, why, sure=False)
    lines = numbered_lines(stripped.text)
    reposts: list[Item] = []
    if match.game is BANG:
        lines, reposts, notes = take_reposts(lines, company)
        reader.notes += notes
    for reader.line, text in lines:
        reader.read_line(text)
    items = reader.items + [replace(item, source=post.source) for item in reposts]
    for index, item in enumerate(items):
        if isinstance(item, Drew):
            items[index] = replace(item, opens=True)
        if is_move(item) or isinstance(item, Drew):
            break
    return Reading(items, sorted(reader.notes, key=lambda note: note.line))


class _Reader:
    def __init__(self, grammar: Grammar, post: Post) -> None:
        self.grammar = grammar
        self.company = grammar.company
        self.source = post.source
        self._private = post.private
        self.items: list[Item] = []
        self.notes: list[Note] = []
        self.line = 0
        self._faults = 0
        self._afterthoughts = Afterthoughts(grammar)
        self._framed_line = -1
        """The last line so far under a heading such as "Next turn:"."""
        self._looking_back = False
        self._in_the_third_person = False

    def note(self, text: str, kind: Verdict, detail: str) -> None:
        self.notes.append(Note(self.line, self.grammar.shown(text), kind, detail))

    def pass_over(self, text: str, why: str, *, sure: bool = True) -> None:
        """Ignores some words. Unless it is `sure`, any that name a move are pointed out."""
        doubt = not sure and not self.grammar.cues.isdisjoint(words_of(text))
        self.note(text, "doubtful" if doubt else "ignored", why)

    def read_line(self, line: str) -> None:
        if self.line == self._framed_line + 1 and ":" not in line:
            self._framed_line = self.line
            self.pass_over(line, _FRAMED, sure=False)
            return
        if line.endswith(":") and self._is_a_frame(re.split("[.!?]", line[-80:])[-1]):
            self._framed_line = self.line
        line = self.grammar.prepared(english.evened(line))
        if '"' in line:
            line = _SPEECH.sub(self._unquoted, line)
        self._looking_back = False
        for sentence, question in english.sentences(line):
            if self._faults >= MOST_FAULTS:
                return
            try:
                self._sentence(sentence, question)
            except ForumError as error:
                self._fault(sentence, str(error))
            self.grammar.end_sentence()

    def _frames(self, before: Clause, clause: Clause) -> bool:
        """Whether talk such as "Option A:" or "Tomorrow," governs the rest of its sentence."""
        if clause.joint == ":":
            return self._is_a_frame(before.text)
        is_short = not before.joint and before.text.count(" ") < 2
        return is_short and bool(signals.ANOTHER_TIME.find(words_of(before.text)))

    def _is_a_frame(self, heading: str) -> bool:
        """Whether what comes under it is something other than the author's moves."""
        words = words_of(heading)
        if signals.FRAME.find(words) or signals.ANOTHER_TIME.find(words):
            return True
        others = self.company.named_by(words) - {self.company.author}
        return bool(others) and len(words) > 1 and not {"i", "my", "sorry"} & set(words)

    def _is_order(self, text: str) -> bool:
        # In the thread, "pass on Rewards" is about this time only.
        is_now = not self._private and "pass on" in text[:40].lower()
        return not is_now and is_order(self.grammar.match.game.id, text)

    def _unquoted(self, speech: re.Match[str]) -> str:
        """Quotation marks round a card or a name are only marks. Others hold somebody's words."""
        inside = speech[1].strip(" .,!")
        if " " not in inside or self.grammar.is_thing(inside):
            return inside
        self.pass_over(inside, QUOTED, sure=speech[0] != speech.string)
        return " ; "

    def _fault(self, text: str, why: str) -> None:
        self._faults += 1
        self.note(text, "unread", why)

    def _sentence(self, sentence: str, question: bool) -> None:
        words, afterthoughts = words_of(sentence), self._afterthoughts
        afterthoughts.start_sentence(words)
        if self._is_order(sentence):
            self.note(sentence, "order", "a standing order")
            return
        mood = Mood(words, self._looking_back)
        if not words or self._is_plain(sentence, words):
            self.note(sentence, "ignored", TALK)
            self._speak_of(words)
        else:
            self._clauses(english.clauses(sentence), question, mood)
        if mood.carried == SOMEONE_ELSE or signals.PAST.find(words):
            self._looking_back = True

    def _is_plain(self, sentence: str, words: Sequence[str]) -> bool:
        """Whether a sentence is so surely talk that it need not be split."""
        if len(words) <= _SHORT or self._afterthoughts.has_moved:
            return False
        says = self.grammar.may_say_something(sentence, words)
        return not says and self.company.words.isdisjoint(words[1:])

    def _speak_of(self, words: Sequence[str]) -> None:
        if self.company.words.isdisjoint(words):
            return
        if named := self.company.named_by(words) - {self.company.author}:
            self.grammar.spoken_of, self._in_the_third_person = named, False

    def _clauses(self, parts: list[Clause], question: bool, mood: Mood) -> None:
        index, afterthoughts, taken = 0, self._afterthoughts, None
        if question and parts:
            # "Beer, Ann?" is one question, but "Beer, who's next?" starts with a move.
            is_one = asks(parts[0].text) or self.company.is_a_name(parts[-1].text)
            question_from = 0 if is_one else len(parts) - 1
        else:
            question_from = len(parts)
        while index < len(parts) and self._faults < MOST_FAULTS:
            clause = parts[index]
            mood.question = index >= question_from
            if index and taken is None and self._frames(parts[index - 1], clause):
                mood.frame = True
            elif "but" in clause.joint:
                mood.frame = False
            index += 1
            try:
                if afterthoughts.has_moved:
                    afterthoughts.start_clause(clause.text)
                taken = self._clause(clause, parts[index : index + _LONGEST_JOIN], mood)
                if taken is not None:
                    index, mood.last = index + taken, ""
                elif afterthoughts.has_moved:
                    is_last = index == len(parts) or _is_padding(parts[index])
                    afterthoughts.talk(clause, is_last and not mood.question)
            except StandoffError as error:
                self._fault(clause.text, str(error))
            self._speak_of(words_of(clause.text))

    def _clause(self, clause: Clause, rest: list[Clause], mood: Mood) -> int | None:
        """Reads one clause. Returns how many of the `rest` went with it, or None if it is talk."""
        grammar, text = self.grammar, clause.text
        if len(text) > LONGEST_MOVE:
            if lead_in(text[:LONGEST_MOVE])[0].partition(" ")[0].lower() in grammar.verbs:
                raise ForumError(f"A move has {LONGEST_MOVE} characters at most. Split it up.")
            self.pass_over(text, TALK, sure=False)
            return None
        in_doubt = mood.carried or mood.last or mood.condition or mood.question
        if not in_doubt and (more := grammar.listed(clause, self.items)) is not None:
            self._keep(clause, text, more)
            return 0
        if text[0] != "/" and not grammar.may_say_something(text, words_of(text)):
            self._plain_talk(clause, mood)
        elif clause.joint and self._is_order(text):
            self.note(text, "order", "a standing order")
        elif mood.frame:
            self.pass_over(text, _FRAMED, sure=False)
        else:
            return self._closely(clause, rest, mood)
        return None

    def _plain_talk(self, clause: Clause, mood: Mood) -> None:
        """The bulk of a long post, with no word of a move unless it is misspelt."""
        text, words, doubt = clause.text, words_of(clause.text), False
        if words and not self.company.is_a_name(text):
            if not (mood.question or mood.carried):
                doubt = talk.is_a_slip(self.grammar, text, mood, self._afterthoughts.just_moved)
            if signals.CONDITION.find(words):
                mood.condition = True
            elif signals.SPEECH.find(words) and words[0] != "i" and self.company.named_by(words):
                mood.carried = "somebody's words"
        self.note(text, "doubtful" if doubt else "ignored", TALK)
        if not clause.aside:
            mood.last = text

    def _closely(self, clause: Clause, rest: list[Clause], mood: Mood) -> int | None:
        grammar, text = self.grammar, clause.text
        command = text[0] == "/"
        body, mine = self._body(text.lstrip("/"))
        if not body or (not command and english.is_idiom(text, body)):
            self.note(text, "ignored", TALK)
            return None
        said = taken_apart(grammar, clause, body, mine, rest)
        why, sure = why_not_meant(grammar, said, mood)
        if why:
            self.pass_over(text, why, sure=sure)
            return None
        if (claims := grammar.claim(body, mine)) is not None:
            self._keep(clause, text, claims)
            return 0
        body, taken = grammar.joined(body, rest)
        if grammar.is_thing(body) and talk.is_only_mentioned(grammar, said, mood):
            self.pass_over(text, "only mentioned", sure=clause.joint == "and")
        elif (moves := grammar.moves(body)) is not None:
            talk.check_addressee(grammar, said, mood)
            self._keep(clause, body if taken else text, moves, mine)
            return taken
        elif command:
            raise talk.not_a_move(grammar, body)
        else:
            why, sure = talk.judged(grammar, said, mood, self._afterthoughts.just_moved)
            self.note(text, "ignored" if sure else "doubtful", why)
        mood.last = text
        return None

    def _body(self, text: str) -> tuple[str, bool]:
        """A clause without its subject and padding, and whether the author is that subject."""
        grammar, company = self.grammar, self.company
        body, mine = lead_in(text)
        opener = text.partition(" ")[0]
        if len(opener) > 1 and body != text and company.exactly(opener) is not None:
            # A player may be called Will.
            body, mine = text, False
        first, _, rest = body.partition(" ")
        verb = rest.partition(" ")[0].lower()
        if first.lower() in grammar.verbs:
            return english.without_reason(body), mine
        if verb not in grammar.verbs and not verb.startswith("i"):
            return body, mine
        seat = company.exactly(first)
        is_author = self._in_the_third_person and first.lower() in ("he", "she")
        if (is_author or seat == company.author) and verb in grammar.verbs:
            self._in_the_third_person = True
            return english.without_reason(rest), True
        if seat is not None and lead_in(rest)[1] and verb != "will":
            # "@Bob I shoot you"
            grammar.spoken_of = {seat}
            return lead_in(rest)
        return body, mine

    def _keep(self, clause: Clause, text: str, items: list[Item], mine: bool = False) -> None:
        grammar = self.grammar
        if len(self.items) + len(items) > MOST_ITEMS:
            self._faults = MOST_FAULTS
            raise ForumError(f"A post can hold {MOST_ITEMS} moves and claims at most.")
        if any(map(is_move, items)):
            self._afterthoughts.move(clause, items[-1], mine)
        words = grammar.shown(text)
        self.items += [replace(i, line=self.line, words=words, source=self.source) for i in items]
        last = items[-1] if items else self.items[-1] if self.items else None
        if last is not None and is_move(last) and (items or grammar.is_thing(text)):
            self.note(text, "move", ", ".join(map(grammar.wording, items or [last])))
        elif isinstance(last, Drew):
            self.note(text, "claim", THE_DRAW)
        else:
            self.note(text, "claim", "checked against the game" if items else "nothing more to do")


def _is_padding(clause: Clause) -> bool:
    return clause.text.lower() in ("though", "tho", "lol", "that is", "of course")
