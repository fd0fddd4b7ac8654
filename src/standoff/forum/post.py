"""Splits a post into what it says. Each move is judged later, when its moment comes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from standoff.engine.errors import StandoffError
from standoff.engine.match import LONGEST_MOVE, Match
from standoff.engine.records import Seat
from standoff.engine.words import nearest, quoted
from standoff.forum import clauses as english
from standoff.forum.bang.grammar import BangGrammar
from standoff.forum.bang.reposts import take_reposts
from standoff.forum.clauses import Clause, lead_in
from standoff.forum.company import Company, words_of
from standoff.forum.errors import ForumError
from standoff.forum.grammar import Grammar
from standoff.forum.markup import QUOTED, strip_post
from standoff.forum.mood import Mood, asks, before_the_verb, why_not_meant
from standoff.forum.orders import is_order
from standoff.forum.records import Drew, Item, Note, Post, Verdict, is_move
from standoff.forum.text import check_size, numbered_lines
from standoff.games.bang.game import BANG

MOST_ITEMS = 500
MOST_FAULTS = 20

THE_DRAW = "the draw"
_TALK = "table talk"
_SPEECH = re.compile(r'"([^"]{1,300}+)"')
_PLANS = english.pattern(
    rf"(?:{english.ANOTHER_TIME.pattern}|\b(?:plans?|options?|ideas?|if|could|might"
    rf"|maybe)\b)[^.!?]*$"
)
_LONGEST_JOIN = 5
_SHORT = 3
"""A sentence of so few words may be a misspelt move, whatever its words."""


@dataclass
class Reading:
    items: list[Item] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def grammar_for(match: Match, company: Company) -> Grammar:
    return (BangGrammar if match.game is BANG else Grammar)(match, company)


def read_post(match: Match, post: Post, nicknames: Mapping[str, Seat]) -> Reading:
    """Raises for a fault of the whole text. A fault of one line is an `unread` note."""
    check_size(post.text)
    if not numbered_lines(post.text):
        raise ForumError("The post is empty.")
    company = Company(match.names, post.seat, nicknames)
    stripped = strip_post(company.masked(post.text))
    reader = _Reader(grammar_for(match, company), post)
    for reader.line, text, why in stripped.aside:
        reader.note(text.strip(), "ignored", why)
    for reader.line, text in stripped.unsure:
        reader.pass_over(text, "taken for a quote, which runs to the next blank line", sure=False)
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
        self._has_moved = False
        self._wavering = ""
        self._plans_line = -1
        """The last line so far under a heading such as "Next turn:"."""
        self._cues = grammar.cues | self.company.words

    def note(self, text: str, kind: Verdict, detail: str) -> None:
        self.notes.append(Note(self.line, self.grammar.shown(text), kind, detail))

    def pass_over(self, text: str, why: str, *, sure: bool = True) -> None:
        """Ignores some words. Unless it is `sure`, any that name a move are pointed out."""
        doubt = not sure and not self.grammar.cues.isdisjoint(words_of(text))
        self.note(text, "doubtful" if doubt else "ignored", why)

    def read_line(self, line: str) -> None:
        if self.line == self._plans_line + 1 and ":" not in line:
            self._plans_line = self.line
            self.pass_over(line, "under a heading about plans", sure=False)
            return
        if line.endswith(":") and _PLANS.search(line[-80:]):
            self._plans_line = self.line
        line = _SPEECH.sub(self._unquoted, self.grammar.prepared(english.evened(line)))
        for sentence, question in english.sentences(line):
            if self._faults >= MOST_FAULTS:
                return
            if self._has_moved and self._takes_back(sentence):
                continue
            words = words_of(sentence)
            if self._is_order(sentence):
                self.note(sentence, "order", "a standing order")
            elif len(words) > _SHORT and self._has_no_cue(sentence, words):
                self.note(sentence, "ignored", _TALK)
            else:
                self._sentence(sentence, question)
            self.grammar.end_sentence()

    def _has_no_cue(self, sentence: str, words: Sequence[str]) -> bool:
        if not self._cues.isdisjoint(words) or any(map(str.isdigit, words)):
            return False
        return sentence[0] != "/" and not self.grammar.closes(lead_in(sentence)[0])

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

    def _takes_back(self, text: str) -> bool:
        """Watches for second thoughts about an earlier move."""
        if found := english.RETRACTION.search(text):
            self._fault(text, _taken_back(found[0]))
        elif wavering := english.WAVERING.search(text):
            self._wavering = wavering[0]
        return found is not None

    def _fault(self, text: str, why: str) -> None:
        self._faults += 1
        self.note(text, "unread", why)

    def _sentence(self, sentence: str, question: bool) -> None:
        parts = english.clauses(sentence)
        mood = Mood(False, False, english.THREAT.search(sentence) is not None)
        index, had_moved = 0, self._has_moved
        while index < len(parts) and self._faults < MOST_FAULTS:
            clause = parts[index]
            index += 1
            mood.question = question and (index == len(parts) or asks(parts[0].text))
            if self._has_moved and not had_moved and self._takes_back(clause.text):
                return
            try:
                index += self._clause(clause, parts[index : index + _LONGEST_JOIN], mood)
            except StandoffError as error:
                self._fault(clause.text, str(error))
            if named := self.company.named_in(clause.text) - {self.company.author}:
                self.grammar.spoken_of = named

    def _clause(self, clause: Clause, rest: list[Clause], mood: Mood) -> int:
        """Reads one clause, and returns how many of the `rest` went with it."""
        grammar, text = self.grammar, clause.text
        if len(text) > LONGEST_MOVE:
            if lead_in(text[:LONGEST_MOVE])[0].partition(" ")[0].lower() in grammar.verbs:
                raise ForumError(f"A move has {LONGEST_MOVE} characters at most. Split it up.")
            self.pass_over(text, _TALK, sure=False)
            return 0
        if clause.joint and self._is_order(text):
            self.note(text, "order", "a standing order")
            return 0
        in_doubt = mood.carried or mood.last or mood.condition or mood.question
        if not in_doubt and (more := grammar.listed(clause, self.items)) is not None:
            self._keep(text, more)
            return 0
        command = text.startswith("/")
        if not command and self._is_plain_talk(text, mood):
            self.note(text, "ignored", _TALK)
            mood.last = text
            return 0
        body, mine = self._body(text.lstrip("/"))
        if not body or (not command and (english.IDIOM.match(text) or english.IDIOM.match(body))):
            self.note(text, "ignored", _TALK)
            return 0
        if why := why_not_meant(grammar, clause, body, mine, rest, mood):
            self.pass_over(text, why, sure=why != "conditional" or "you" in words_of(text))
            return 0
        if (claims := grammar.claim(body, mine)) is not None:
            self._keep(text, claims)
            mood.last = ""
            return 0
        body, taken = grammar.joined(body, rest)
        if not (grammar.is_thing(body) and self._is_only_mentioned(clause, body, mine, mood)):
            if (moves := grammar.moves(body)) is not None:
                self._check_addressee(clause, mine, mood)
                self._keep(body if taken else text, moves)
                mood.last = ""
                return taken
            self._not_a_move(clause, body, mine, command, mood)
        mood.last = text
        return 0

    def _is_plain_talk(self, text: str, mood: Mood) -> bool:
        """A quick way out for the bulk of a long post: no word of a move, nor a misspelt one."""
        words = words_of(text)
        may_be_a_slip = 0 < len(words) <= _SHORT and not mood.last
        if may_be_a_slip or not self.grammar.cues.isdisjoint(words) or self.grammar.closes(text):
            return False
        if not self.company.words.isdisjoint(words[1:]) or any(map(str.isdigit, words)):
            return False
        mood.condition = mood.condition or english.CONDITION.search(text) is not None
        return True

    def _body(self, text: str) -> tuple[str, bool]:
        body, mine = lead_in(text)
        first, _, rest = body.partition(" ")
        verb = rest.partition(" ")[0].lower()
        seat = None if first.lower() in self.grammar.verbs else self.company.exactly(first)
        if seat == self.company.author and verb in self.grammar.verbs:
            return rest, True
        if seat is not None and lead_in(rest)[1] and verb != "will":
            # "@Bob I shoot you"
            self.grammar.spoken_of = {seat}
            return lead_in(rest)
        return body, mine

    def _is_only_mentioned(self, clause: Clause, body: str, mine: bool, mood: Mood) -> bool:
        """A card's bare name is a move in a list of moves, and not in a list of cards held."""
        if mine or self.grammar.closes(body):
            return False
        if clause.aside or not self.grammar.cues.isdisjoint(words_of(mood.last)):
            self.pass_over(clause.text, "only mentioned", sure=clause.joint == "and")
            return True
        if mood.last and not english.APOLOGY.search(mood.last):
            raise ForumError(f'Is {quoted(self.grammar.shown(body))} a move? If so, say "play".')
        return False

    def _check_addressee(self, clause: Clause, mine: bool, mood: Mood) -> None:
        """ "Bob, shoot Ann" may be advice."""
        seat = self.company.exactly(mood.last) if mood.last else None
        is_addressed = seat not in (None, self.company.author) and clause.joint in (",", ":")
        if is_addressed and not mine and not self.grammar.closes(clause.text):
            raise ForumError('Is this your move, or advice? If it is yours, start with "I".')

    def _not_a_move(self, clause: Clause, body: str, mine: bool, command: bool, mood: Mood) -> None:
        """Lets table talk pass, and raises for what may be a move."""
        grammar, shown = self.grammar, quoted(self.grammar.shown(body))
        first, _, after = body.partition(" ")
        before, verb = before_the_verb(grammar, body)
        others = self.company.named_in(before) - {self.company.author}
        if verb and (others or english.SOMEONE_ELSE.search(before)):
            # "Bob shot" and "Bob gets a Shoot from me" may be the author's doing.
            is_passive = " " not in body[len(before) :].strip() or "from me" in body.lower()
            mood.carried = "about someone else"
            self.pass_over(clause.text, mood.carried, sure=not is_passive)
            return
        guess = None
        alone = not after and len(first) > 4 and not mood.last
        if (
            len(first) > 3
            and first.lower() not in self._cues
            and (alone or grammar.has_object(after))
        ):
            guess = nearest(first, sorted(set(grammar.verbs.values())), cutoff=80)
        acts = verb and grammar.could_act(body[len(before) :].strip(), mine)
        another_target = (
            clause.joint == "and" and self._just_moved() and self.company.exactly(body) is not None
        )
        if command or guess or acts or another_target:
            advice = f'Did you mean "{guess}"?' if guess else grammar.advice()
            raise ForumError(f"{shown} is not a move. {advice}")
        aimed = mine and (first.lower() in grammar.verbs or self.company.exactly(after) is not None)
        self.note(
            clause.text, "doubtful" if aimed or grammar.names_a_move(body) else "ignored", _TALK
        )

    def _just_moved(self) -> bool:
        return bool(self.notes) and self.notes[-1].kind == "move"

    def _keep(self, text: str, items: list[Item]) -> None:
        if len(self.items) + len(items) > MOST_ITEMS:
            self._faults = MOST_FAULTS
            raise ForumError(f"A post can hold {MOST_ITEMS} moves and claims at most.")
        if self._wavering and any(map(is_move, items)) and not self.grammar.closes(text):
            wavering, self._wavering = self._wavering, ""
            raise ForumError(_taken_back(wavering))
        words = self.grammar.shown(text)
        self.items += [replace(i, line=self.line, words=words, source=self.source) for i in items]
        last = items[-1] if items else self.items[-1] if self.items else None
        if last is not None and is_move(last) and (items or self.grammar.is_thing(text)):
            self._has_moved = True
            texts = [self.grammar.wording(item) for item in items or [last]]
            self.note(text, "move", ", ".join(texts))
        elif isinstance(last, Drew):
            self.note(text, "claim", THE_DRAW)
        else:
            self.note(text, "claim", "checked against the game" if items else "nothing more to do")


def _taken_back(words: str) -> str:
    return f"{quoted(words)} may take back a move. Post only the moves that are meant."
