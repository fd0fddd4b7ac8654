"""Parses mentions of a pack's cards: "both my Misses", "Shoot x2", "a Schofield"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from standoff.engine.house_rules import cached_on_rules
from standoff.engine.model import Seat
from standoff.engine.wording import quoted
from standoff.forum.clauses import NUMBERS, clauses, pattern, strip_trailing_filler
from standoff.forum.errors import ForumError
from standoff.forum.grammar import checked_count
from standoff.forum.names import split_words
from standoff.forum.small_talk import COMMON
from standoff.forum.text import means_none
from standoff.games.bang.model.events import plural
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.moves import Held
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import MISS, Card, Tag
from standoff.games.bang.rules.unpacking import box_of
from standoff.games.bang.text.forum.verbs import HINT_WORDS, VERBS
from standoff.games.bang.text.spelling import any_name, spelling_of, typed_key

_RANGE = r"\+?([2-9]|two|three|four|five)"
_GUN = pattern(
    rf"\bgun (?:\({_RANGE}\)|(?:of )?(?:range )?{_RANGE}\b)|(?:\brange |\+){_RANGE} gun\b"
    rf"|\b{_RANGE}[ -]range gun\b"
)
_SHOUTED = pattern(r"\b(bang|missed|panic)!(?=s\b|,| (?:on|at|card|to|against|from|and|x[0-9])\b)")

_COUNTS = NUMBERS | {"both": 2, "couple": 2, "pair": 2}
_DESCRIBED = (
    "his|her|their|your|that|this|other|last|only|own|new|extra|spare|second|remaining|stolen"
    "|trusty|shiny|old|nice|cold|quick|more"
)
_OWNED = rf"(?:(?:an?|my|the|another|card|{_DESCRIBED}) )"
_COMMENT = pattern(rf"(?:(?:an?|the) )?(?:{_DESCRIBED}) ")
_COUNTED = pattern(
    rf"{_OWNED}{{0,3}}+(?:all (?:of )?(?:my )?(?=[0-9]|two|three|four))?"
    rf"(?:(all|[0-9]{{1,3}}|{'|'.join(_COUNTS)})(?: ?x ?| )(?:of )?)?"
    rf"{_OWNED}{{0,3}}+"
    r"(floating |floated )?(.+?)(?: cards?)?(?: ?x ?([0-9]{1,3}))?"
)
_SIMPLE = re.compile(r"(?:[+-][0-9] )?[A-Za-z]+(?: [A-Za-z]+)*(?: [+-]?[0-9])?")
_GRAMMAR = frozenset([*COMMON, *VERBS, *_COUNTS, *_DESCRIBED.split("|"), "first", "open", "card"])
INITIALLED = re.compile(r"[A-Z]\. [A-Za-z]+")
"""A character's name such as V. Sam, which posts write in many ways."""


@dataclass(frozen=True)
class CardMention:
    """`card` may be only a slot, such as "gun". `count` is None for "all my Misses"."""

    card: Card
    floating: bool
    count: int | None


def is_a_comment(text: str) -> bool:
    """With no verb before it, "nice horse" or "your Gatling" is not a card played."""
    return _COMMENT.match(text) is not None


def _is_awkward(name: str) -> bool:
    """Whether the grammar could take some of it for a count, a verb or a link between moves."""
    if not _SIMPLE.fullmatch(name) or clauses(f"x {name} x")[1:] or _is_filler(name):
        return True
    words = re.findall("[a-z]+", name.lower())
    return len(words) > 1 and not _GRAMMAR.isdisjoint(words)


def _is_filler(name: str) -> bool:
    return strip_trailing_filler(f"play it {name}") != f"play it {name}"


class Lexicon:
    """The words of one pack. An awkward name is read as an alias that is one plain word."""

    def __init__(self, rules: Rules) -> None:
        self.box, self.spelling = box, spelling = box_of(rules), spelling_of(rules)
        characters = spelling.characters.names
        self.whole_names = (
            *spelling.cards.names,
            *(text for text in characters if not INITIALLED.fullmatch(text)),
        )
        self._aliases: dict[str, str] = {}
        """For each entry that has an awkward spelling."""
        written = spelling.forms | characters
        awkward = {text for text in self.whole_names if _is_awkward(text)}
        taken = set(map(typed_key, written))
        for name in dict.fromkeys(written[text] for text in self.whole_names if text in awkward):
            alias = re.sub(r"[\W_]", "", name) + "Card"
            while typed_key(alias) in taken or alias == "Card":
                alias = f"The{alias}"
            taken.add(typed_key(alias))
            self._aliases[name] = alias
        self._named = {typed_key(alias): name for name, alias in self._aliases.items()}
        self._any_alias = pattern(rf"(?<!\w){any_name(self._aliases.values())}")
        aliases = [alias for name, alias in self._aliases.items() if name in box.cards]
        self._plurals = set(map(typed_key, [*map(plural, [*spelling.forms, *aliases]), "floats"]))
        self._plurals -= set(map(typed_key, spelling.cards.names))
        self._named |= {
            typed_key(plural(alias)): self._named[typed_key(alias)] for alias in aliases
        }

        # What `replace_aliases` puts for each spelling. The others match only to be left alone.
        self._instead = {
            typed_key(text): plural(alias) if typed_key(text) in self._plurals else alias
            for text, name in written.items()
            if (alias := self._aliases.get(name, "")) and (text in awkward or _is_awkward(text))
        }
        slang = self._slang()
        self._instead |= {typed_key(text): self.said(name) for text, name in slang.items()}
        replaced = [text for text in [*slang, *written] if typed_key(text) in self._instead]
        self._replaced = pattern(rf"(?<!\w){any_name([*replaced, *spelling.cards.names])}")
        self._may_be_replaced = _prefilter(
            max(re.split(r"[\s'-]", one), key=len) for one in replaced
        )

        plain = [text for text in spelling.cards.names if text not in awkward] + aliases
        self.card = any_name([*spelling.forms, *aliases, *map(plural, aliases)])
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
            split_words(self._aliases.get(name, text) if text in awkward else text)[-1]: name
            for text, name in characters.items()
        }
        self.parse_card = lru_cache(maxsize=1)(self._parse_card)

    def _slang(self) -> dict[str, Card]:
        """It gives way to any real name, and goes to the first card in the deck that has it."""
        cards, found = self.spelling.pack.cards, dict[str, Card]()
        for name in sorted(cards, key=lambda one: not cards[one].copies):
            for text in cards[name].slang:
                is_free = not (
                    self.spelling.cards.exact(text) or self.spelling.characters.exact(text)
                )
                if is_free or self.spelling.cards.exact(text) == name:
                    found.setdefault(text, name)
        return found

    def _slang_nouns(self) -> list[str]:
        """Each card's first, unless it is short or only part of the name."""
        cards = self.spelling.pack.cards.items()
        words = [(name, split_words(one.slang[0])[-1:]) for name, one in cards if one.slang]
        return [one for name, last in words for one in last if one[4:] and one not in name.lower()]

    # Aliases

    def said(self, name: str) -> str:
        """A card or a character, as the grammar reads it."""
        return self._aliases.get(name, name)

    def unaliased(self, text: str) -> str:
        if not self._aliases:
            return text
        return self._any_alias.sub(lambda one: self._named.get(typed_key(one[0]), one[0]), text)

    def tagged(self, tag: Tag) -> str:
        """A regular expression for the cards with a tag."""
        return self.any_of(name for name, card in self.box.cards.items() if tag in card.tags)

    def any_of(self, names: Iterable[str]) -> str:
        """A regular expression for these cards and characters."""
        wanted = set(names)
        written = self.spelling.forms | self.spelling.characters.names
        texts = [text for text, name in written.items() if name in wanted]
        return any_name([*texts, *map(self.said, sorted(wanted))])

    def replace_aliases(self, line: str, names: frozenset[str]) -> str:
        """`names` are the words of the players' names, which stay as they are."""

        def ours(found: re.Match[str]) -> str:
            text = found[0]
            # A card called "Thanks" is meant only after a verb or the like.
            is_talk = not line[: found.start()].endswith(" ") or line[found.start() - 2] in ".,!"
            if text.casefold() in names or (is_talk and _is_filler(text)):
                return text
            instead = self._instead.get(typed_key(text), text)
            return text if instead.casefold() == text.casefold() else instead

        def gun(found: re.Match[str]) -> str:
            reach = found[found.lastindex or 1].lower()
            cards, wanted = self.box.cards.values(), NUMBERS.get(reach) or int(reach)
            guns = [self.said(card.name) for card in cards if card.kit.range == wanted]
            if name := self.named(found[0]):
                return self.said(name)
            return guns[0] if guns else found[0]

        if self._may_be_replaced.search(line.lower()):
            line = self._replaced.sub(ours, line)
        if "!" in line:
            line = _SHOUTED.sub(r"\1", line)
        return _GUN.sub(gun, line) if "gun" in line.lower() else line

    # Mentions

    def named(self, text: str) -> Card | None:
        name = self._named.get(typed_key(text))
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
        if number == "all" or (not number and name[-1] == "s" and typed_key(name) in self._plurals):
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
