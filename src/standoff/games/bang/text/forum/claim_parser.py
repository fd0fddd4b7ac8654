"""Parses claims: "drew a Beer", "who loses a life", "he's down to 2"."""

import re

from msgspec.structs import replace

from standoff.engine.house_rules import cached_on_rules
from standoff.engine.model import Seat
from standoff.forum.clauses import NUMBERS, pattern, strip_lead_in
from standoff.forum.grammar import Grammar
from standoff.forum.text import means_none
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.terms import BEER, MISS
from standoff.games.bang.text.forum.cards import lexicon_of
from standoff.games.bang.text.forum.items import DrawClaim, HandClaim, ResultClaim, ResultKind
from standoff.games.bang.text.forum.phrases import PhraseParser
from standoff.games.bang.text.forum.public_table import bang_state
from standoff.games.bang.text.forum.rewrites import LABEL_COLON
from standoff.games.bang.text.forum.verbs import TAKES_THE_HIT, VERBS

_N = r"([0-9]|zero|one|two|three|four|five)"
_SOME = r"(?:(?:an?|the|another|his|her|their|my|your) )?(?:last |only )?(?:([0-9]|one|two|both) )?"
_LIFE = r"(?:life|lives|hp|health|lp|hearts?)(?: points?)?"
_FLOAT = (
    r"(?:of (?:his|her|their|my|your) )?(?:(?:floating|floated) )?"
    r"(?:<miss>|floats?)(?: cards?)?"
)
_LOSES = r"(?:los(?:es?|t|ing)|drops?)"
_IS = r"(?:(?:is|am|are|was|gets?|got|goes|go|went|drops?|falls?|should be|has|have|now) )*+"
_TO = r"(?:down |back |up ){0,2}+(?:to|at|on)"
_RESULTS: list[tuple[ResultKind, str]] = [
    ("hit", rf"{_LOSES} {_SOME}{_LIFE}|-([0-9]) ?{_LIFE}"),
    ("hit", rf"(?:takes?|took|taking) {_SOME}(?:hit|damage|dmg|wound)|(?:is|gets) hit"),
    ("dodged", rf"(?:{_LOSES}|use[sd]?|spends?|burns?) {_SOME}{_FLOAT}"),
    ("dodged", rf"(?:dodges|blocks)(?: it)?(?: with {_SOME}{_FLOAT})?"),
    ("life", rf"{_IS}{_TO} {_N}(?: ?/ ?[0-9])?(?: {_LIFE})?(?: left)?"),
    ("life", rf"{_IS}{_N} {_LIFE}(?: left)?|\[?([0-9])/[0-9]\]?"),
    ("dead", r"dies|die|died|(?:is|am|are) (?:now )?(?:dead|killed|eliminated)"),
    ("healed", rf"(?:(?:re)?gain(?:s|ed|ing)?|heal(?:s|ed|ing)?|gets?) {_SOME}{_LIFE}(?: back)?"),
    ("saved", rf"(?:drinks|uses|is saved by) {_SOME}(?:emergency )?<beer>"),
    ("drew", rf"(?:draws|gets) {_SOME}cards?(?: for (?:it|the (?:hit|kill)))?"),
]
_DRAWS = pattern(r"(?:draws|drew) (.+)")
_ROLE = pattern(r"was (?:an?|the) (sheriff|deputy|outlaw|renegade)")
_PLAIN_DRAW = pattern(
    r"(?:my |his |her |the |top ){0,2}(?:(?:[1-3]|an?|one|two|three) ?)?(?:more )?(?:cards?)?"
)
_GOT = pattern(r"(?:which )?(?:got|get|gets|getting|pulled|picked up|gives|giving)(?: me)? (.+)")
_HOLDS = pattern(r"(?:my )?(?:cards in )?hand (?:is|was|were)(?: now)? (.+)")
_OBJECT = pattern(
    r"(?:bring|putt?|leav|tak|dropp?|knock)(?:ing|s|es) (\S+) (?:with )?(.+)|(kill)(?:ing|s) (\S+)"
)
_WHICH = pattern(r"(?:which|that|this) (?=\w+s )")
_SOURCE = pattern(r" (?:(?:from|off) the (?:top(?: of the deck)?|deck)|for (?:the|my) turn)$")


@cached_on_rules
def _results(rules: Rules) -> list[tuple[ResultKind, re.Pattern[str]]]:
    cards = {f"<{tag}>": lexicon_of(rules).tagged(tag) for tag in (MISS, BEER)}
    return [
        (fate, pattern(re.sub("|".join(cards), lambda tag: cards[tag[0]], text)))
        for fate, text in _RESULTS
    ]


class ClaimParser:
    def __init__(self, grammar: Grammar, phrases: PhraseParser) -> None:
        self._grammar = grammar
        self._phrases = phrases
        rules = bang_state(grammar.match).rules
        self._words, self._results = lexicon_of(rules), _results(rules)
        self.subject: Seat | None = None
        """The subject of the sentence's last claim."""

    def read(self, body: str, mine: bool) -> HandClaim | ResultClaim | DrawClaim | None:
        words = self._words
        verb, _, rest = body.partition(" ")
        holds = _HOLDS.fullmatch(body)
        if holds or verb.lower() == f"hand{LABEL_COLON}":
            rest = holds[1] if holds else rest
            is_a_hand = means_none(rest) or words.parse_card(rest)
            return HandClaim(words.cards_in(rest)) if is_a_hand else None
        if found := self._result(body, mine):
            self.subject = found.seat
            return found
        if VERBS.get(verb.lower()) == "draw":
            rest = _SOURCE.sub("", rest)
            if _PLAIN_DRAW.fullmatch(rest) or means_none(rest):
                return DrawClaim(())
            return DrawClaim(words.held(words.require_card(rest)))
        said = _GOT.fullmatch(body)
        if said and (card := words.parse_card(said[1])) and not (verb.lower() == "got" and mine):
            return DrawClaim(words.held(card))
        return None

    def _result(self, body: str, mine: bool) -> ResultClaim | None:
        author = self._grammar.players.author
        if which := _WHICH.match(body):
            body = body[which.end() :]
        if said := _OBJECT.fullmatch(body):
            if (seat := self._subject_of(said[1] or said[4])) is None:
                return None
            return self._fate(said[2] or "dies", seat) or self._fate(f"at {said[2]}", seat)
        words = body.replace("'s ", " is ", 1).replace("'re ", " are ").split(" ")
        for length in range(min(3, len(words) - 1), 0, -1):
            if (seat := self._subject_of(" ".join(words[:length]))) is not None:
                rest = strip_lead_in(" ".join(words[length:]))[0]
                found = self._fate(rest, seat)
                # The author's own draws and hits are moves or claims of another kind.
                return None if seat == author and TAKES_THE_HIT.fullmatch(rest) else found
        seat = author if mine or self.subject is None else self.subject
        if (found := self._fate(body, seat)) is None:
            return None
        is_a_move = found.fate in ("drew", "saved", "dodged") or TAKES_THE_HIT.fullmatch(body)
        if seat == author and is_a_move:
            return None
        target = self._phrases.target
        if not mine and self.subject is None and found.fate == "life" and target is not None:
            # "Shoot Ann (3/4)" and "Beer, up to 4" speak of whoever the move was for.
            return replace(found, seat=target)
        return found

    def _subject_of(self, text: str) -> Seat | None:
        word = text.lower()
        if word in ("me", "myself"):
            return self._grammar.players.author
        if word in ("who", "he", "she", "they", "him", "her", "them", "you"):
            if word == "who" and self._phrases.target is not None:
                return self._phrases.target
            last_mentioned = self._grammar.last_mentioned
            return next(iter(last_mentioned)) if len(last_mentioned) == 1 else None
        return None if word in VERBS else self._phrases.known(text)

    def _fate(self, text: str, seat: Seat) -> ResultClaim | None:
        for fate, wording in self._results:
            if said := wording.fullmatch(text):
                number = (
                    (said[said.lastindex] if said.lastindex else "1").lower().replace("both", "2")
                )
                return ResultClaim(
                    seat, fate, NUMBERS[number] if number in NUMBERS else int(number)
                )
        if (
            (said := _DRAWS.fullmatch(text))
            and (card := self._words.parse_card(said[1]))
            and card.count
        ):
            return ResultClaim(seat, "drew", card.count, (card.card,) * card.count)
        if said := _ROLE.fullmatch(text):
            return ResultClaim(seat, "role", names=(said[1].title(),))
        return None
