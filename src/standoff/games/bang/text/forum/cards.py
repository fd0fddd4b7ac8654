"""Parses mentions of cards: "both my Misses", "Shoot x2", "a Schofield"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from standoff.engine.model import Seat
from standoff.engine.wording import quoted
from standoff.forum.clauses import NUMBERS, pattern
from standoff.forum.errors import ForumError
from standoff.forum.grammar import checked_count
from standoff.forum.text import means_none
from standoff.games.bang.model.data import CARDS, CHARACTERS, DATA, MISS, Card
from standoff.games.bang.model.moves import Held
from standoff.games.bang.model.state import Bang
from standoff.games.bang.text.spelling import CARD, card_named, find_card

_RANGE = r"\+?([234]|two|three|four)"
# The published game's names for cards that this one has, and what people shorten ours to.
_ALIASES = {
    r"panic": "Steal",
    r"cat ?balou": "Destroy",
    r"schofield": "Gun 2",
    r"remington": "Gun 3",
    r"(?:rev\.? )?car[ab]+ine": "Gun 4",
    r"appaloosa|scope|horse \(-1\)|(?:minus|-) ?(?:1|one) horse|horse minus (?:1|one)": "Horse -1",
    r"horse \(\+1\)|(?:plus|\+) ?(?:1|one) horse|horse plus (?:1|one)|horse \+ 1": "Horse +1",
    r"gatt?ling gun|gattling|gat": "Gatling",
    r"wells(?![ -]?fargo)|wells-fargo|(?<!wells )fargo|wf": "Wells Fargo",
    r"(?<!stage )coach": "Stagecoach",
    r"volc": "Volcanic",
}
_ALIAS_PREFILTER = re.compile(
    "panic|balou|schofield|remington|bine|appaloosa|scope|horse|gat|wells|fargo|wf|coach|volc"
)
_ALIAS = pattern(rf"(?<!\w)(?:{'|'.join(f'({name})' for name in _ALIASES)})(?!\w)")
_GUN = pattern(
    rf"\bgun (?:\({_RANGE}\)|(?:of )?(?:range )?{_RANGE}\b)|(?:\brange |\+){_RANGE} gun\b"
    rf"|\b{_RANGE}[ -]range gun\b"
)
_SHOUTED = pattern(r"\b(bang|missed|panic)!(?=s\b|,| (?:on|at|card|to|against|from|and|x[0-9])\b)")

SPELLINGS = [name for card in DATA.cards for name in (card.name, *card.also)]
SURNAMES = [name[3:].lower() for name in CHARACTERS]
ALIAS_WORDS = frozenset(["panic", "balou", "schofield", "remington", "carabine", "appaloosa"])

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
_CARD = pattern(CARD)
_WORDS = re.findall("[a-z]+", " ".join([*SPELLINGS, "float weapon"]).lower())
_PREFILTER = re.compile(rf"(?:{'|'.join(sorted({word[:3] for word in _WORDS}))})(?<![a-wyz]...)")
_BY_KIND = re.compile(r"(?:play|steal|destroy) (gun|horse)(?: from ([0-9])(?: \((.+)\))?)?")
_KINDS = {"gun": "gun", "weapon": "gun", "horse": "horse"}


def replace_aliases(line: str, names: frozenset[str]) -> str:
    def ours(found: re.Match[str]) -> str:
        name = list(_ALIASES.values())[(found.lastindex or 1) - 1]
        return found[0] if found[0].casefold() in names else name

    def gun(found: re.Match[str]) -> str:
        reach = found[found.lastindex or 1].lower()
        return f"Gun {NUMBERS.get(reach, reach)}"

    lower = line.lower()
    if "!" in line:
        line = _SHOUTED.sub(r"\1", line)
    if _ALIAS_PREFILTER.search(lower):
        line = _ALIAS.sub(ours, line)
    return _GUN.sub(gun, line) if "gun" in lower else line


@dataclass(frozen=True)
class CardMention:
    """`card` may be only a kind: "gun" or "horse". `count` is None for "all my Misses"."""

    card: Card
    floating: bool
    count: int | None

    def held(self) -> tuple[Held, ...]:
        if self.count is None:
            raise ForumError(f'How many of {self.card}? Give a number, as in "2 {self.card}".')
        return (Held(find_card(self.card), self.floating),) * self.count


def _may_name_a_card(text: str) -> bool:
    """A prefilter, since the full patterns are slow to fail."""
    return _PREFILTER.search(text.lower()) is not None


def has_a_card(text: str) -> bool:
    return _may_name_a_card(text) and _CARD.search(text) is not None


@lru_cache(maxsize=1)
def parse_card(text: str) -> CardMention | None:
    said = _COUNTED.fullmatch(text) if len(text) < 80 and _may_name_a_card(text) else None
    if said is None:
        return None
    name, floating = said[3].lower(), bool(said[2])
    if name in ("float", "floats"):
        card, floating = MISS, True
    elif not (card := card_named(name) or _KINDS.get(name, "")):
        return None
    number = (said[4] or said[1] or "").lower()
    if number == "all" or (not number and name.endswith("s") and name != "miss"):
        return CardMention(card, floating, None)
    count = _COUNTS.get(number) or int(number.replace("zero", "0") or 1)
    return CardMention(card, floating, checked_count(count))


def is_a_comment(text: str) -> bool:
    """With no verb before it, "nice horse" or "your Gatling" is not a card played."""
    return _COMMENT.match(text) is not None


def require_card(text: str) -> CardMention:
    if found := parse_card(text):
        return found
    said = _COUNTED.fullmatch(text[:80])
    if said and not has_a_card(text):
        find_card(said[3])
    raise ForumError(f"{quoted(text)} is not one card. Put a comma after each move.")


def cards_in(text: str) -> tuple[Held, ...]:
    is_empty = means_none(text) or text.lower() in ("no cards", "0")
    return () if is_empty else require_card(text).held()


def resolve_card_kind(text: str, game: Bang, seat: Seat) -> str:
    """Puts a card's name for "gun" or "horse", where the mover can see only one that fits."""
    said = _BY_KIND.fullmatch(text)
    if said is None:
        return text
    cards = game.players[seat].hand
    if said[2]:
        owner = game.players[int(said[2]) - 1]
        hand = owner.hand if game.memory is None else []
        cards = {"hand": hand, "in play": owner.in_play}.get(said[3], owner.in_play + hand)
    fitting = {card for card in cards if CARDS[card].kind == said[1]}
    return text.replace(said[1], fitting.pop()) if len(fitting) == 1 else text
