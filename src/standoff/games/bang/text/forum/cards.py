"""Parses mentions of a pack's cards: "both my Misses", "Shoot x2", "a Schofield"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from standoff.engine.house_rules import cached_on_rules
from standoff.engine.model import Seat
from standoff.engine.wording import quoted
from standoff.forum.clauses import NUMBERS, pattern
from standoff.forum.errors import ForumError
from standoff.forum.grammar import checked_count
from standoff.forum.names import split_words
from standoff.forum.text import means_none
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.moves import Held
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import MISS, Card, Tag
from standoff.games.bang.rules.unpacking import box_of
from standoff.games.bang.text.forum.aliases import DESCRIBED, Aliases, any_name
from standoff.games.bang.text.forum.verbs import HINT_WORDS
from standoff.games.bang.text.spelling import spelling_of, typed_key

_RANGE = r"\+?([2-9]|two|three|four|five)"
_GUN = pattern(
    rf"\bgun (?:\({_RANGE}\)|(?:of )?(?:range )?{_RANGE}\b)|(?:\brange |\+){_RANGE} gun\b"
    rf"|\b{_RANGE}[ -]range gun\b"
)
_SHOUTED = pattern(r"\b(bang|missed|panic)!(?=s\b|,| (?:on|at|card|to|against|from|and|x[0-9])\b)")

_COUNTS = NUMBERS | {"both": 2, "couple": 2, "pair": 2}
_OWNED = rf"(?:(?:an?|my|the|another|card|{DESCRIBED}) )"
_COMMENT = pattern(rf"(?:(?:an?|the) )?(?:{DESCRIBED}) ")
_COUNTED = pattern(
    rf"{_OWNED}{{0,3}}+(?:all (?:of )?(?:my )?(?=[0-9]|two|three|four))?"
    rf"(?:(all|[0-9]{{1,3}}|{'|'.join(_COUNTS)})(?: ?x ?| )(?:of )?)?"
    rf"{_OWNED}{{0,3}}+"
    r"(floating |floated )?(.+?)(?: cards?)?(?: ?x ?([0-9]{1,3}))?"
)


@dataclass(frozen=True)
class CardMention:
    """`card` may be only a slot, such as "gun". `count` is None for "all my Misses"."""

    card: Card
    floating: bool
    count: int | None


def is_a_comment(text: str) -> bool:
    """With no verb before it, "nice horse" or "your Gatling" is not a card played."""
    return _COMMENT.match(text) is not None


class Lexicon:
    """The words of one pack."""

    def __init__(self, rules: Rules) -> None:
        self.box, self.spelling = box, spelling = box_of(rules), spelling_of(rules)
        self.aliases = aliases = Aliases(spelling)
        self.said, self.any_of = aliases.said, aliases.any_of
        plain = [text for text, name in aliases.plain.items() if name in box.cards]
        plain += [self.said(name) for name in box.cards if name not in aliases.plain]
        self.card = self.any_of(box.cards)
        """A regular expression for any card."""
        self._card = pattern(self.card)
        slots = [one.slot.casefold() for one in spelling.pack.cards.values()]
        self._slots = {word: word for word in slots if word}
        self._slots |= {"weapon": "gun"} if "gun" in self._slots else {}
        self.card_or_slot = f"(?:{self.card}|{any_name(self._slots)})"
        starts = re.findall(r"[^\W\d_]+", " ".join([*plain, *self._slots, "float"]).lower())
        self._prefilter = _prefilter(word[:3] for word in starts)
        self._by_slot = re.compile(
            rf"(?:play|steal|destroy) ({any_name(self._slots)})(?: from ([0-9])(?: \((.+?)\))?.*)?"
        )
        self._card_first = pattern(
            rf"(.{{0,20}}?{self.card_or_slot}(?: cards?)?) "
            r"(?:\[floating|(?:on|at|against|as|for|to|first|down|out|goes|in(?:to)? play)\b).*"
        )

        aimed = self.any_of(name for name, card in box.cards.items() if card.action.aimed)
        self._as_a_verb = pattern(rf"{aimed} (.+)")

        words = {word for word in split_words(" ".join(plain)) if not word.isdigit()}
        self.noun_words = frozenset(
            [*words, *(f"{word}s" for word in words), *HINT_WORDS, *self._slang_nouns()]
        )
        self.surnames = {
            split_words(text if text in aliases.plain else self.said(name))[-1]: name
            for text, name in spelling.characters.names.items()
        }
        self.parse_card = lru_cache(maxsize=1)(self._parse_card)

    def _slang_nouns(self) -> list[str]:
        """Each card's first, unless it is short or only part of the name."""
        cards = self.spelling.pack.cards.items()
        words = [(name, split_words(one.slang[0])[-1:]) for name, one in cards if one.slang]
        return [one for name, last in words for one in last if one[4:] and one not in name.lower()]

    def tagged(self, tag: Tag) -> str:
        """A regular expression for the cards with a tag."""
        return self.any_of(name for name, card in self.box.cards.items() if tag in card.tags)

    def replace_aliases(self, line: str, names: frozenset[str]) -> str:
        """`names` are the words of the players' names, which stay as they are."""

        def gun(found: re.Match[str]) -> str:
            reach = found[found.lastindex or 1].lower()
            cards, wanted = self.box.cards.values(), NUMBERS.get(reach) or int(reach)
            guns = [self.said(card.name) for card in cards if card.kit.range == wanted]
            if name := self.named(found[0]):
                return self.said(name)
            return guns[0] if guns else found[0]

        line = self.aliases.replaced(line, names)
        if "!" in line:
            line = _SHOUTED.sub(r"\1", line)
        return _GUN.sub(gun, line) if "gun" in line.lower() else line

    def named(self, text: str) -> Card | None:
        name = self.aliases.name_of(text)
        return name if name in self.box.cards else self.spelling.card_named(text)

    def _may_name_a_card(self, text: str) -> bool:
        """A prefilter, since the full patterns are slow to fail."""
        return self._prefilter.search(text.lower()) is not None

    def has_a_card(self, text: str) -> bool:
        return self._may_name_a_card(text) and self._card.search(text) is not None

    def starts_with_a_card(self, body: str) -> bool:
        """As in "2 Shoots at Ann" or "Stagecoach for me", but not "Beer is good"."""
        if self.noun_words.isdisjoint(split_words(body)):
            return False
        said = self._card_first.fullmatch(body)
        return said is not None and self.parse_card(said[1]) is not None

    def after_a_card_as_verb(self, body: str) -> str:
        """What follows a card with a target, as in "Lasso Ann's Beer"."""
        said = self._as_a_verb.fullmatch(body)
        return said[1] if said else ""

    def _parse_card(self, text: str) -> CardMention | None:
        said = _COUNTED.fullmatch(text) if len(text) < 80 and self._may_name_a_card(text) else None
        if said is None:
            return None
        name, floating = said[3].lower(), bool(said[2])
        if name in ("float", "floats"):
            card, floating = self.box.called(MISS), True
        elif not (card := self.named(name) or self._slots.get(name, "")):
            return None
        number = (said[4] or said[1] or "").lower()
        if number == "all" or (
            not number and name[-1] == "s" and typed_key(name) in self.aliases.plurals
        ):
            return CardMention(card, floating, None)
        count = _COUNTS.get(number) or int(number.replace("zero", "0") or 1)
        return CardMention(card, floating, checked_count(count))

    def require_card(self, text: str) -> CardMention:
        if found := self.parse_card(text):
            return found
        said = _COUNTED.fullmatch(text[:80])
        if said and not self.has_a_card(text):
            self.spelling.find_card(said[3])
        raise ForumError(f"{quoted(text)} is not one card. Put a comma after each move.")

    def held(self, mention: CardMention) -> tuple[Held, ...]:
        return (Held(self.spelling.find_card(mention.card), mention.floating),) * count_of(mention)

    def cards_in(self, text: str) -> tuple[Held, ...]:
        is_empty = means_none(text) or text.lower() in ("no cards", "0")
        return () if is_empty else self.held(self.require_card(text))

    def resolve_slot(self, text: str, game: Bang, seat: Seat) -> str:
        """Puts a card's name for "gun" or "horse", where the mover can see only one that fits."""
        said = self._by_slot.fullmatch(text)
        if said is None or self.spelling.card_named(said[1]):
            return text
        cards = game.players[seat].hand
        if said[2]:
            owner = game.players[int(said[2]) - 1]
            hand = owner.hand if game.memory is None else []
            cards = {"hand": hand, "in play": owner.in_play}.get(said[3], owner.in_play + hand)
        fitting = set(cards).intersection(self.spelling.in_slot(said[1]))
        if len(fitting) != 1:
            return text
        return text[: said.start(1)] + fitting.pop() + text[said.end(1) :]


def count_of(mention: CardMention) -> int:
    if mention.count is None:
        card = mention.card
        raise ForumError(f'How many of {card}? Give a number, as in "2 {card}".')
    return mention.count


def _prefilter(words: Iterable[str]) -> re.Pattern[str]:
    """It finds any of these in lower-case text, unless a letter other than an x comes before it."""
    return re.compile(
        "|".join(
            f"{re.escape(word)}(?<![a-wyz].{{{len(word)}}})"
            for word in sorted(set(map(str.lower, words)))
        )
        or "(?!)"
    )


@cached_on_rules
def lexicon_of(rules: Rules) -> Lexicon:
    return Lexicon(rules)
