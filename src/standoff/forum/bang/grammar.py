"""The prose of `bang`: labels, lists of cards, claims, and the many ways to say a move."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from standoff.engine.errors import StandoffError
from standoff.engine.match import Match
from standoff.engine.records import Seat
from standoff.engine.words import listed, quoted
from standoff.forum.bang import phrases
from standoff.forum.bang.cards import OTHER_WORDS, Named, has_a_card, must_name, named
from standoff.forum.bang.lines import LABELLED, heading, rewritten
from standoff.forum.bang.results import result
from standoff.forum.bang.stand_ins import spelled_out
from standoff.forum.bang.standing import state_of
from standoff.forum.clauses import Clause, inflections, lead_in, pattern, without_tail
from standoff.forum.company import Company, words_of
from standoff.forum.dialects import open_step
from standoff.forum.errors import ForumError
from standoff.forum.grammar import Grammar
from standoff.forum.records import Befell, Discards, Does, Drew, Holds, Item
from standoff.forum.text import means_nothing
from standoff.games.bang import data
from standoff.games.bang.moves import END_TURN, TAKE_HIT, Held
from standoff.games.bang.spelling import CARD

END, HIT, PASS = str(END_TURN), str(TAKE_HIT), "pass"
"""A pass ends a turn, or takes a hit, whichever is open."""

_DISCARDS, _ANSWERS = "discard toss dump ditch", "answer respond reply dodge block counter"
_FOREIGN = "dynamite barrel indians kill attack stab punch murder"
_VERBS = inflections(
    f"{phrases.PLAYS} {' '.join(phrases.AIMS.values())} {_DISCARDS} {_ANSWERS} {_FOREIGN} "
    "float unfloat heal draw pick choose end pass decline throw send".split()
)
# These start a move only when a card or a player follows: "take care" and "use it" are talk.
_EVERYDAY = frozenset(
    f"{phrases.PLAYS} {_ANSWERS} {_FOREIGN} take grab rob lock fire blast trash challenge swipe "
    "throw send toss dump ditch pick choose end pass decline".split()
) - {"play", "equip"}
_BEFORE_A_COLON = f"{' '.join(phrases.AIMS.values())} float equip pick".split()
_CARD_WORDS = frozenset(
    word for card in data.DATA.cards for name in (card.name, *card.also) for word in words_of(name)
) - set("1234")
_CUES = frozenset(_VERBS) | _CARD_WORDS | OTHER_WORDS | {f"{word}s" for word in _CARD_WORDS}
_OTHER_CUES = "misses done life lives hp turn dead dies damage hand eot finished concede yield"

_END = pattern(
    r"end(?:s|ed|ing)?(?: of)?(?: (?:my|the|his|her|their))?(?: turn| go)?(?: there)?|done|eot"
    r"|finished"
    r"|all done|(?:my )?turn (?:is )?(?:over|ends?|ended|done|complete)|pass(?:es|ing)? (?:the "
    r"|my )?turn"
    r"(?: to .*)?|(?:that|this)(?:'?s| is|'ll be| will be| ends) (?:it|all|me(?: done)?|my (?:turn"
    r"|go))"
    r"(?: (?:from|for) me| folks)?|call it a (?:turn|day)|done with my turn"
)
_HIT = pattern(
    r"(?:tak(?:es?|ing)|took|eats?|accepts?) (?:the|a|1|one) (?:hit|damage|dmg|loss|bullet|shot"
    r"|wound)"
    r"|take it|(?:declines?|concedes?|yields?|forfeits?|give up|lose)(?: the duel)?|back down"
)
_NO_DISCARD = pattern(r"no (?:discards?|cards to discard)(?: needed)?|nothing to discard")
_PLAIN_DRAW = pattern(
    r"(?:my |his |her |the |top ){0,2}(?:(?:[1-3]|an?|one|two|three) ?)?(?:more )?(?:cards?)?"
)
_TAKE_BACK = pattern(
    r"(?:take|takes|took|taking|pick|pull)(?: back(?: up)?(?: (.+))?| (.+) back(?: .*hand)?)"
)
_GOT = pattern(r"(?:which )?(?:got|get|gets|getting|pulled|picked up|gives|giving)(?: me)? (.+)")
_HOLDS = pattern(r"(?:my )?(?:cards in )?hand (?:is|was|were)(?: now)? (.+)")
_OBJECT = pattern(
    r"(?:bring|put|leav|tak|drop|knock)(?:ing|s|es) (\S+) (?:with )?(.+)|(kill)(?:ing|s) (\S+)"
)
_PASSIVE = pattern(r"(.+) (floated|equipped|played|discarded)")
_SHOUTED_AT = pattern(r"\b(bang)! ([^\s.!]++)(?=[.!]*+$)")
_CARD_FIRST = pattern(
    rf"(.{{0,20}}?{CARD}(?: cards?)?) (?:on|at|against|as|for|to|first|down|out|goes"
    rf"|in(?:to)? play)\b.*"
)

# Talk of a card that is plainly no move.
_KEEPS = pattern(
    r"^(?:have|has|had|got|hold\w*|keep\w*|sav\w+|need|nice|good)\b|\b(?:is|was|has)\b"
)


class BangGrammar(Grammar):
    def __init__(self, match: Match, company: Company) -> None:
        super().__init__(match, company)
        self.verbs = _VERBS
        self.cues = _CUES | frozenset(_OTHER_CUES.split()) | set(map(str.lower, data.DATA.roles))
        self._phrases = phrases.Phrases(match, company, self.meant_by)
        self._drafting = open_step(match) == "draft"
        if self._drafting:
            self.cues |= {name[3:].lower() for name in data.CHARACTERS}
        self._list = ""
        """The verb that a bare card would share with the clause before it."""
        self._column = ""
        """The same under a label that has a line to itself."""
        self._it: Named | None = None
        self._subject: Seat | None = None

    def _verbs_on_offer(self) -> str:
        return ""

    def prepared(self, line: str) -> str:
        column = heading(line)
        line = rewritten(line, self.company.words)
        if "!" in line:
            line = _SHOUTED_AT.sub(self._shouted_at, line)
        if column is not None:
            self._column = column
        elif self._column and named(line.strip(" .,")) is None and not means_nothing(line):
            self._column = ""
        self._list = self._column
        return line

    def _shouted_at(self, said: re.Match[str]) -> str:
        return said[0] if self._phrases.known(said[2]) is None else f"{said[1]} {said[2]}"

    def shown(self, text: str) -> str:
        return self.company.unmasked(text).replace(LABELLED, ":")

    def is_thing(self, text: str) -> bool:
        return named(text) is not None

    def has_object(self, text: str) -> bool:
        start = text.split(" ")[:4]
        return bool(self.company.named_in(" ".join(start[:2])) or has_a_card(" ".join(start)))

    def could_act(self, text: str, mine: bool) -> bool:
        return self.has_object(text.partition(" ")[2])

    def names_a_move(self, text: str) -> bool:
        if _KEEPS.search(text):
            return False
        acts = text.partition(" ")[0].lower() in _VERBS and self.company.named_in(text)
        return bool(acts or has_a_card(text) or "discard" in text.lower())

    def is_denial(self, body: str) -> bool:
        return _NO_DISCARD.fullmatch(without_tail(body)) is not None

    def closes(self, body: str) -> bool:
        return _END.fullmatch(without_tail(body)) is not None

    def advice(self) -> str:
        return 'Moves look like "shoot Ann", "play Beer", "steal Gun 2 from Ann" or "end turn".'

    def wording(self, item: Item) -> str:
        if isinstance(item, Discards):
            return f"discard {listed(map(str, item.cards))}"
        return re.sub(
            r"(?<=from )[1-7]|(?<=^shoot )[1-7]|(?<=^duel )[1-7]|(?<=^prison )[1-7]",
            lambda number: self.company.names[int(number[0]) - 1],
            super().wording(item),
        )

    def joined(self, body: str, rest: Sequence[Clause]) -> tuple[str, int]:
        """ "Shoot: Ann", "Duel - Bob" and "Float: 2"."""
        if rest and _VERBS.get(body.lower()) in _BEFORE_A_COLON:
            joint, text = rest[0].joint, rest[0].text
            if joint == ":" or (joint in "->" and self._phrases.known(text) is not None):
                return f"{body} {text}", 1
        return body, 0

    def end_sentence(self) -> None:
        self._list, self._subject = self._column, None

    def listed(self, clause: Clause, items: list[Item]) -> list[Item] | None:
        verb, last = self._list, items[-1] if items else None
        self._list = ""
        if not verb or re.search(r"then|but|so|\)|by", clause.joint):
            return None
        if verb in ("shoot", "duel", "prison"):
            if clause.joint == "and" and self._phrases.known(clause.text) is not None:
                return self._phrase(verb, clause.text)
            return None
        card = named(without_tail(clause.text))
        if card is None or (clause.aside and clause.joint == "(" and verb != "draw"):
            return None
        if verb in ("steal", "destroy") and clause.joint != "and":
            return None
        self._list = verb
        if verb in ("float", "take back"):
            is_float = card.card == data.MISS or (card.card == data.SHOOT and self._is_janet())
            return phrases.floats(verb, clause.text) if is_float else None
        if verb in ("steal", "destroy"):
            raise ForumError(f"Is {quoted(clause.text)} taken too, or played? Give it a verb.")
        if isinstance(last, Does) and verb in ("heal", "answer"):
            self._list = ""
            items[-1] = replace(last, text=" and ".join([last.text, *map(str, card.held())]))
        elif isinstance(last, Befell):
            items[-1] = replace(last, names=last.names + (card.card,) * len(card.held()))
        elif isinstance(last, Drew | Discards | Holds) and (last.cards or verb != "draw"):
            items[-1] = replace(last, cards=last.cards + card.held())
        elif not isinstance(last, Drew):
            return None
        else:
            items[-1] = replace(last, cards=card.held())
        return []

    def _is_janet(self) -> bool:
        return self._phrases.known("janet") == self.company.author

    def claim(self, body: str, mine: bool) -> list[Item] | None:
        body = without_tail(body)
        verb, _, rest = body.partition(" ")
        holds = _HOLDS.fullmatch(body)
        if holds or verb.lower() == f"hand{LABELLED}":
            rest = holds[1] if holds else rest
            if not (means_nothing(rest) or named(rest)):
                return None
            self._list = "hand:"
            return [Holds(_held(rest))]
        if claim := self._result(body, mine):
            self._subject = claim.seat
            self._list = "draw" if claim.names and claim.fate == "drew" else ""
            return [claim]
        if _VERBS.get(verb.lower()) == "draw":
            rest = re.sub(r"(?i) (?:from|off) the (?:top|deck).*| for (?:the|my) .*", "", rest)
            if _PLAIN_DRAW.fullmatch(rest) or means_nothing(rest):
                self._list = self._column
                return [Drew(())]
            if len(rest.split()) > 3 and not has_a_card(rest):
                return None
        elif (said := _GOT.fullmatch(body)) and named(said[1]) and "'ve" not in body:
            if verb.lower() == "got" and mine:
                return None
            rest = said[1]
        else:
            return None
        self._list, self._it = "draw", must_name(rest)
        return [Drew(self._it.held())]

    def _result(self, body: str, mine: bool) -> Befell | None:
        author = self.company.author
        body = re.sub(r"(?i)^(?:which|that|this) (?=\w+s )", "", body)
        if said := _OBJECT.fullmatch(body):
            seat = self._subject_of(said[1] or said[4])
            return (
                None
                if seat is None
                else result(said[2] or "dies", seat) or result(f"at {said[2]}", seat)
            )
        words = re.sub(r"'s\b", " is", body, count=1).replace("'re ", " are ").split(" ")
        for length in range(min(3, len(words) - 1), 0, -1):
            if (seat := self._subject_of(" ".join(words[:length]))) is not None:
                rest = lead_in(" ".join(words[length:]))[0]
                found = result(rest, seat)
                # The author's own draws and hits are moves or claims of another kind.
                return None if seat == author and _HIT.fullmatch(rest) else found
        seat = author if mine or self._subject is None else self._subject
        found = result(body, seat)
        if found is None or (
            seat == author and (found.fate in ("drew", "saved", "dodged") or _HIT.fullmatch(body))
        ):
            return None
        if not mine and self._subject is None and found.fate == "life":
            # "Shoot Ann (3/4)" and "Beer, up to 4" speak of whoever the move was for.
            return replace(
                found, seat=author if self._phrases.target is None else self._phrases.target
            )
        return found

    def _subject_of(self, text: str) -> Seat | None:
        word = text.lower()
        if word in ("me", "myself"):
            return self.company.author
        if word in ("who", "he", "she", "they", "him", "her", "them", "you"):
            if word == "who" and self._phrases.target is not None:
                return self._phrases.target
            return next(iter(self.spoken_of)) if len(self.spoken_of) == 1 else None
        return None if word in _VERBS else self._phrases.known(text)

    def moves(self, body: str) -> list[Item] | None:
        try:
            return self._move(body)
        except StandoffError:
            if (run := self._run_on(body.split(" "))) is None:
                raise
            return run

    def _run_on(self, words: list[str]) -> list[Item] | None:
        """Moves with nothing between them: "float 2 misses shoot ann end turn"."""
        items: list[Item] = []
        while words:
            starts = [
                at
                for at in range(2, len(words))
                if _VERBS.get(words[at].lower()) or words[at].lower() == "done"
            ]
            for cut in reversed([*starts[:4], len(words)]):
                with suppress(StandoffError):
                    if found := self._move(" ".join(words[:cut])):
                        break
            else:
                return None
            items += found or []
            words = words[cut:]
        return items

    def _move(self, body: str) -> list[Item] | None:
        if _END.fullmatch(body) or _END.fullmatch(body := without_tail(body)):
            return [Does(END)]
        if _HIT.fullmatch(body):
            return [Does(HIT)]
        if _NO_DISCARD.fullmatch(body):
            return [Discards((), whole=True)]
        if (said := _PASSIVE.fullmatch(body)) and named(said[1]):
            body = f"{said[2]} {said[1]}"
        first, _, rest = body.partition(" ")
        if rest.lower().startswith(("is ", "was ", "are ", "were ")):
            return None
        verb = _VERBS.get(first.lower().removesuffix(LABELLED), "")
        if self._drafting:
            return self._pick(body)
        if verb == "pass" and not rest:
            return [Does(PASS)]
        if said := _TAKE_BACK.fullmatch(body):
            verb, rest = "unfloat", said[1] or said[2] or ""
            if rest and not named(rest) and not named(f"{rest} Miss"):
                return None
        elif named(body) or (verb not in _VERBS and _starts_with_a_card(body)):
            verb, rest = "play", body
        said = re.fullmatch(r"(?i)(?:it|that|them|both)\b(?: myself)?(.*)", rest)
        if said and self._it and not named(rest) and verb not in ("end", "take", "throw"):
            rest = f"{self._it.count or 'all'} {self._it.card}{said[1]}"
        if not verb or (verb in _EVERYDAY and not self._takes(verb, rest)):
            return None
        if verb not in _DISCARDS and re.fullmatch(
            r"(?i)nothing|none|neither|nobody|no ?one|no cards?", rest
        ):
            return []
        return self._phrase(verb, rest, whole=first.endswith(LABELLED))

    def _takes(self, verb: str, rest: str) -> bool:
        if verb in ("end", "pass", "decline", "pick", "choose"):
            return False
        pronoun = re.match(r"(?i)(?:at )?(?:him|her|you|his)\b(?! (?:all|guys))", rest)
        seat = re.fullmatch(r"(?i)(?:at |on )?(?:seat |player |#)?[0-9]", rest)
        aims = verb in ("fire", "blast", "challenge", "put", "lock", "throw", "send")
        return bool(
            self.has_object(rest)
            or named(rest)
            or seat
            or (pronoun and aims)
            or (verb == "fire" and rest == "back")
        )

    def _pick(self, body: str) -> list[Item] | None:
        said = re.fullmatch(
            r"(?i)(?:(pick|choose)\w*|take|want|go with|be|play(?: as)?|give me) (.+)", body
        )
        text = said[2] if said else body
        names = {name[3:].lower() for name in data.CHARACTERS}
        if (said and said[1]) or (
            not names.isdisjoint(words_of(text)[-1:]) and (said or len(text.split()) < 4)
        ):
            return phrases.pick(text)
        return None

    def _phrase(self, verb: str, rest: str, whole: bool = False) -> list[Item]:
        self._phrases.target = None
        if verb in _FOREIGN.split() or (verb == "hit" and not has_a_card(rest)):
            raise ForumError(
                f"{quoted(self.shown(f'{verb.title()} {rest}'))} is not a move. {self.advice()}"
            )
        if verb == "hit" and (said := re.fullmatch(r"(?i)(.+) with (.+)", rest)):
            verb, rest = "play", f"{said[2]} on {said[1]}"
        if verb in ("float", "unfloat"):
            self._list = "float" if verb == "float" else "take back"
            return phrases.floats(self._list, rest)
        is_thrown = verb in ("throw", "toss") and rest.lower().startswith(("away ", "out "))
        if is_thrown or (
            verb in _DISCARDS.split()
            and not re.search(r"(?i) (?:in|into|to) (?:jail|prison)$", rest)
        ):
            self._list = "discard"
            cards = _held(rest.partition(" ")[2] if is_thrown else rest)
            if not (cards or rest or whole):
                raise ForumError('Discard which cards? Name them, or say "discard nothing".')
            return [Discards(cards, whole or not cards)]
        if verb == "heal" or verb in _ANSWERS.split():
            verb = "heal" if verb == "heal" else "answer"
            cards = must_name(re.sub(r"(?i)^(?:(?:the duel|it|back) )?with ", "", rest)).held()
            is_ketchum = self._phrases.known("ketchum") == self.company.author
            if verb == "heal" and cards == (Held(data.BEER),) and not is_ketchum:
                return [Does(f"play {data.BEER}")]
            self._list = verb if len(cards) == 1 else ""
            return [Does(f"{verb} with {' and '.join(map(str, cards))}")]
        items = self._phrases.read(verb, rest)
        last = items[-1]
        assert isinstance(last, Does)
        if self._phrases.target is not None:
            self._list = last.text.partition(" ")[0]
            self.spoken_of = {self._phrases.target}
        text = spelled_out(last.text, state_of(self.match), self.company.author)
        if said := re.match(r"steal (.+) from", text):
            self._it = named(said[1])
        return items


def _held(text: str) -> tuple[Held, ...]:
    return (
        () if means_nothing(text) or text.lower() in ("no cards", "0") else must_name(text).held()
    )


def _starts_with_a_card(body: str) -> bool:
    """As in "2 Shoots at Ann" or "Stagecoach for me", but not "Beer is good"."""
    said = _CARD_FIRST.fullmatch(body) if has_a_card(body) else None
    return said is not None and named(said[1]) is not None
