"""Parses one phrase, with its verb first, into the texts of its moves."""

import re
from collections.abc import Callable
from dataclasses import replace

from standoff.engine.errors import AmbiguousMoveError, MoveError
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.wording import comparison_key, join_words, quoted
from standoff.forum.clauses import numbers_to_digits, pattern, strip_trailing_filler
from standoff.forum.errors import ForumError
from standoff.forum.grammar import split_repeat_count
from standoff.forum.names import NameIndex
from standoff.forum.records import Item, MoveText
from standoff.forum.small_talk import COMMON
from standoff.games.bang.model import data
from standoff.games.bang.text.forum.cards import CardMention, parse_card, require_card
from standoff.games.bang.text.spelling import CARD, find_character

PLAYS = "play use equip put drink chug mount ride lay open cast wield hit crack saddle strap"
AIMS = {
    data.SHOOT: "shoot bang fire blast",
    data.DUEL: "duel challenge",
    data.PRISON: "prison jail imprison arrest lock",
    data.STEAL: "steal take swipe nab grab rob",
    data.DESTROY: "destroy trash",
}
_CARD_OF = {verb: card for card, verbs in AIMS.items() for verb in verbs.split()}

_AT = r"(?:(?:goes )?(?:on|onto|to)|at|@|against|in front of|targeting|vs\.?)"
_INTO_PLAY = pattern(
    r"(?:^| )(?:(?:in(?:to)?|to) play|in front of me|on (?:the )?table|down|out|up(?: with)?|open"
    r"|first|on$)(?= |$)"
)
_AIMED = pattern(rf"(.*?{CARD}(?: cards?)?(?: ?x ?[0-9])?) (?:{_AT} |(?=to |for ))?(.+)")
_JAILS = pattern(r"(.+) (?:in|into|to) (?:the )?(?:prison|jail)")
_AS = pattern(r" as (?:an? )?(?:shoot|bang|miss|missed)\b(?: card)?")
_WITH = pattern(r"(.+) (?:with|using) (.+)")
_PLACE = pattern(
    r" \[?(?:(?:in|from|out of) (?:the |his |her |their |your )?(play|hand|table|floats)"
    r"|(?<=\[)(hand|floating|in play)|(in front) of (?:him|her|them|you))\]?(?= |$)"
)
_PLACES = {"play": "in play", "table": "in play", "in front": "in play", "floats": "floating"}
_FROM = pattern(r"(?:(.+?) )?(?:from|out of|of|off(?: of)?) (.+)")
_OWNS = pattern(r"(?:(.+?)'s?|(his|her|their|your)) (.+)")
_TAKING = pattern(r"(.+?) (?:taking|for|to (?:take|get|steal|destroy|remove|discard)) (.+)")
_ANY_CARD = pattern(r"(?:(?:an?|one|1) )?(?:random |blind )?card(?: at random| blindly)?|blind")
_NUMBER = pattern(r"(?:(?:seat|player|number|no\.?|p) ?|#)?([0-9]{1,2})")
_HONORIFIC = pattern(r"^(?:(?:poor|dear|good|old|ol'|mr\.?|mister|my friend|my neighbou?r) )+")
_PRONOUNS = frozenset(["him", "her", "them", "you", "his", "their", "your"])
_HEALS = (
    r"to (?:heal(?: up| myself)?|(?:re)?gain (?:a|1|one) life|(?:go|get) (?:back |up )*to [1-9])"
    r"|for (?:a|1|one) life"
)
_FOR_ALL = r"(?:on|at|for) (?:every(?:one|body)|all|the table)"
_DRAWS = r"(?:to draw|for) (?:2|3|two|three)(?: cards)?"
_PURPOSES = {
    data.BEER: _HEALS,
    data.SALOON: f"{_HEALS}|{_FOR_ALL}",
    data.GATLING: _FOR_ALL,
    "Stagecoach": _DRAWS,
    "Wells Fargo": _DRAWS,
}
"""What may follow a card that takes no target, since it says only what the card does."""


class PhraseParser:
    def __init__(
        self, match: Match, players: NameIndex, resolve_pronoun: Callable[[str], Seat]
    ) -> None:
        self._players = players
        self._resolve_pronoun = resolve_pronoun
        self.target: Seat | None = None
        """The target of the last move."""
        self.titles: dict[str, Seat] = {}
        for seat, player in enumerate(match.view(None).players):
            if player.character:
                self.titles[comparison_key(player.character)] = seat
                self.titles[comparison_key(player.character[2:])] = seat
            if player.role == data.SHERIFF:
                self.titles["sheriff"] = seat
        self._title_ends = tuple({title[-3:] for title in self.titles})

    def read(self, verb: str, rest: str) -> list[Item]:
        if verb in ("put", "throw", "send", "lock", "toss") and (said := _JAILS.fullmatch(rest)):
            return self._aimed(CardMention(data.PRISON, False, 1), said[1].removesuffix(" up"))
        if verb not in _CARD_OF:
            return self._play(rest)
        card = CardMention(_CARD_OF[verb], False, 1)
        rest = re.sub(r"(?i)^(?:card|up|back)(?: |$)| (?:to an? duel|up|back)$", "", rest)
        if verb == "fire" and _AIMED.fullmatch(_AS.sub("", rest := counted_shots(rest))):
            return self._play(rest)
        return self._aimed(card, re.sub(r"(?i)^an? shot ", "", rest))

    def _play(self, rest: str) -> list[Item]:
        rest = _INTO_PLAY.sub("", _AS.sub("", rest)).strip()
        if not rest:
            raise ForumError("Play which card? Put its name after the verb.")
        rest = re.sub(r"(?i)^(.+) \[floating\]", r"floating \1", rest)
        once, times = split_repeat_count(rest)
        card = parse_card(rest)
        if card is None and (card := parse_card(once)):
            card = replace(card, count=times)
        if card is not None:
            return _repeated(f"{'float' if card.floating else 'play'} {card.card}", card.count)
        said = _AIMED.fullmatch(rest)
        if said is None or (card := parse_card(said[1])) is None:
            require_card(rest)
        assert said is not None and card is not None
        if re.fullmatch(r"(?i)as (?:an? )?float(?:ing|s)?", said[2]):
            return _repeated(f"float {card.card}", card.count)
        if card.card in AIMS or card.card == data.MISS:
            return self._aimed(card, said[2])
        purpose = _PURPOSES.get(card.card, "on myself")
        if not re.fullmatch(f"(?i){purpose}", rest[said.end(1) + 1 :]):
            raise ForumError(f'{card.card} takes no target. Say "play {card.card}" and no more.')
        return _repeated(f"play {card.card}", card.count)

    def _aimed(self, card: CardMention, rest: str) -> list[Item]:
        rest, times = split_repeat_count(_AS.sub("", f" {rest}").strip())
        count = card.count and card.count * times
        if not rest:
            return _repeated(f"play {card.card}", count)
        if card.card in (data.STEAL, data.DESTROY):
            return self._take(card.card, rest)
        means = card.card
        if (said := _WITH.fullmatch(rest)) and (tool := parse_card(said[2])):
            if tool.card in (data.SHOOT, data.MISS) and means in (data.SHOOT, data.MISS):
                rest, means, count = said[1], tool.card, count and tool.count and count * tool.count
            elif tool.card in (means, "gun", *data.GUN_RANGE):
                rest = said[1]
        target = self.who(re.sub(rf"(?i)^(?:to shoot|{_AT}|with|for) ", "", rest)) + 1
        if means == data.MISS:
            return _repeated(f"shoot {target} with Miss", count)
        return _repeated(f"{means.lower()} {target}", count)

    def _take(self, card: str, rest: str) -> list[Item]:
        place = None
        if said := _PLACE.search(f" {rest}"):
            word = said[said.lastindex or 1].lower()
            place = _PLACES.get(word, word)
            rest = f" {rest}".replace(said[0], "", 1).strip()
        rest = re.sub(rf"(?i)^(?:to (?:take|get|steal|destroy|remove|discard)|{_AT}) ", "", rest)
        if (said := _WITH.fullmatch(rest)) and (tool := parse_card(said[2])) and tool.card == card:
            rest = said[1]
        if said := re.fullmatch(r"(?i)(.+)'s? hand", rest):
            rest, place = said[1], "hand"
        who, what = self._owner_and_loot(rest)
        target = self.who(who) + 1
        if _ANY_CARD.fullmatch(what):
            return [MoveText(f"{card.lower()} a card from {target}")]
        loot = require_card(what)
        place = data.FLOATING if loot.floating else place
        where = f" ({place})" if place else ""
        count = len(replace(loot, card=card).held())
        return _repeated(f"{card.lower()} {loot.card} from {target}{where}", count)

    def _owner_and_loot(self, text: str) -> tuple[str, str]:
        said = _TAKING.fullmatch(text)
        if said and parse_card(said[2]) and not (_FROM.search(said[1]) or _OWNS.fullmatch(said[1])):
            return said[1], said[2]
        text = re.sub(r"(?i)\b(one|1|both|all) of ", r"\1 ", text)
        if said := re.fullmatch(r"(?i)(?:one|1) (.+'s?|\S+s|her|their|your) (.+)", text):
            text = f"{said[1]} 1 {said[2]}"
        if said := _FROM.fullmatch(text):
            return said[2], said[1] or "a card"
        if said := _OWNS.fullmatch(text):
            return said[1] or said[2], said[3]
        first, _, others = text.partition(" ")
        if others and parse_card(others):
            # A phone leaves out the apostrophe.
            is_a_name = self._players.exact_seat(first) is not None
            return first if is_a_name else first.removesuffix("s"), others
        if parse_card(text):
            raise ForumError(f'From whom? Say "from" and a name after {quoted(text)}.')
        return text, "a card"

    def known(self, text: str) -> Seat | None:
        """Who is meant by a whole name, a character or "the Sheriff"."""
        seat = self._players.exact_seat(text)
        if seat is not None or not text.lower().rstrip("'\"").endswith(self._title_ends):
            return seat
        return self.titles.get(comparison_key(re.sub(r"(?i)^(?:the|our) ", "", text)))

    def who(self, text: str) -> Seat:
        self.target = self._who(strip_trailing_filler(text))
        return self.target

    def _who(self, text: str) -> Seat:
        if self.known(text) is None:
            text = _HONORIFIC.sub("", text)
        if (seat := self.known(text)) is not None:
            return seat
        if text.lower() in _PRONOUNS:
            return self._resolve_pronoun(text)
        if text.lower() in ("me", "myself"):
            return self._players.author
        if text.lower() in COMMON:
            raise ForumError(f"Who is {quoted(text)}? Give a name or a seat number.")
        number = _NUMBER.fullmatch(numbers_to_digits(text, self._players.words))
        try:
            return self._players.seat(number[1] if number else text)
        except AmbiguousMoveError:
            raise
        except MoveError:
            if len(seats := self._players.named_in(text)) > 1:
                names = join_words((self._players.names[seat] for seat in sorted(seats)), "or")
                raise ForumError(f"Is the target {names}? Name one player.") from None
            raise


def counted_shots(rest: str) -> str:
    """What follows "fire", with "two at Ann" as "two Shoot at Ann"."""
    return re.sub(r"(?i)^(one|two|three|[0-9])(?: shots?)? at ", r"\1 Shoot at ", rest)


def _repeated(text: str, count: int | None) -> list[Item]:
    return [MoveText(text, every=True)] if count is None else [MoveText(text)] * count


def floats(verb: str, rest: str) -> list[Item]:
    """ "float" or "take back". With no card named, it is Misses."""
    rest = re.sub(
        r"(?i)^(?:them|'?em)(?: (both|all))?$", lambda m: m[1] or "all", _AS.sub("", rest)
    )
    if rest.lower() == "float":
        return [MoveText(f"{verb} Miss")] * 2
    once, times = split_repeat_count(f" {rest}")
    if card := parse_card(rest):
        return _repeated(f"{verb} {card.card}", card.count)
    card = parse_card(f"{once} Miss".strip()) or require_card(once.strip())
    return _repeated(f"{verb} {card.card}", card.count and card.count * times)


def pick(rest: str) -> list[Item]:
    # The published game gives first names, where this one has initials.
    said = re.fullmatch(r"(?i)(?:(?!the )(\w)\w+ )?(?:the )?(\w+)", rest)
    character = find_character(said[2] if said else rest)
    if rest.lower() in COMMON or (said and said[1] and said[1].upper() != character[0]):
        raise ForumError(f"{quoted(rest)} is not a character.")
    return [MoveText(f"pick {character}")]
