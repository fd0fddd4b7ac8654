"""From one phrase of a `bang` post, with its verb first, to the texts of its moves."""

import re
from collections.abc import Callable
from dataclasses import replace

from standoff.engine.errors import AmbiguousMoveError, MoveError
from standoff.engine.match import Match
from standoff.engine.records import Seat
from standoff.engine.words import folded, listed, quoted
from standoff.forum.afterthoughts import QUALIFIERS
from standoff.forum.bang.cards import Named, must_name, named
from standoff.forum.clauses import in_digits, pattern, without_tail
from standoff.forum.company import MARK, Company, words_of
from standoff.forum.errors import ForumError
from standoff.forum.grammar import repeats
from standoff.forum.records import Does, Item
from standoff.forum.signals import STATEMENT
from standoff.games.bang import data
from standoff.games.bang.spelling import CARD, find_character

PLAYS = "play use equip put drink chug mount ride lay open drop cast wield hit crack saddle strap"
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
    r"|(?<=\[)(hand|floating|in play)|(in front) of \w+)\]?(?= |$)"
)
_PLACES = {"play": "in play", "table": "in play", "in front": "in play", "floats": "floating"}
_FROM = pattern(r"(?:(.+?) )?(?:from|out of|of|off(?: of)?) (.+)")
_OWNS = pattern(r"(?:(.+?)'s?|(his|her|their|your)) (.+)")
_TAKING = pattern(r"(.+?) (?:taking|for|to (?:take|get|steal|destroy|remove|discard)) (.+)")
_ANY_CARD = pattern(r"(?:(?:an?|one|1) )?(?:random |blind )?card(?: at random| blindly)?|blind")
_NUMBER = pattern(r"(?:(?:seat|player|number|no\.?|p) ?|#)?([0-9]{1,2})")
_PRONOUNS = frozenset(["him", "her", "them", "you", "his", "their", "your"])
_NO_NAMES = frozenset(["a", "an", "the", "it", "i", "my", "at", "on", "in", "to", "for", "and"])
_COLOUR = pattern(
    r"(?:in|on|at|to|for|from|with|through|between|like|as|out|off|back|up|down|right|square"
    r"|straight|dead|point|every\w+|all|the|my\w*|get|go|stay|be|keep|\w+ly)\b"
)
_ANY_NAME = pattern(rf"{CARD}|[0-9]|\b(?:or|not|twice|gun|horse)\b")


class Phrases:
    def __init__(self, match: Match, company: Company, meant_by: Callable[[str], Seat]) -> None:
        self._company = company
        self._meant_by = meant_by
        self.target: Seat | None = None
        """That of the last move."""
        self.titles: dict[str, Seat] = {}
        for seat, player in enumerate(match.view(None).players):
            if player.character:
                self.titles[folded(player.character)] = seat
                self.titles[folded(player.character[2:])] = seat
            if player.role == data.SHERIFF:
                self.titles["sheriff"] = seat
        self._title_ends = tuple({title[-3:] for title in self.titles})

    def read(self, verb: str, rest: str) -> list[Item]:
        if verb in ("put", "throw", "send", "lock", "toss") and (said := _JAILS.fullmatch(rest)):
            return self._aimed(Named(data.PRISON, False, 1), said[1].removesuffix(" up"))
        if verb not in _CARD_OF:
            return self._play(rest)
        card = Named(_CARD_OF[verb], False, 1)
        rest = re.sub(r"(?i)^(?:card|up|back)(?: |$)| (?:to an? duel|up|back)$", "", rest)
        if verb == "fire" and _AIMED.fullmatch(_AS.sub("", rest := counted_shots(rest))):
            return self._play(rest)
        return self._aimed(card, re.sub(r"(?i)^an? shot ", "", rest))

    def _play(self, rest: str) -> list[Item]:
        rest = _INTO_PLAY.sub("", _AS.sub("", rest)).strip()
        if not rest:
            raise ForumError("Play which card? Put its name after the verb.")
        rest = re.sub(r"(?i)^(.+) \[floating\]", r"floating \1", rest)
        once, times = repeats(rest)
        card = named(rest)
        if card is None and (card := named(once)):
            card = replace(card, count=times)
        if card is not None:
            if card.floating:
                return _repeated(f"float {card.card}", card.count)
            return _repeated(f"play {card.card}", card.count)
        said = _AIMED.fullmatch(rest)
        if said is None or (card := named(said[1])) is None:
            must_name(rest)
        assert said is not None and card is not None
        if re.fullmatch(r"(?i)as (?:an? )?float(?:ing|s)?", said[2]):
            return _repeated(f"float {card.card}", card.count)
        if card.card in AIMS or card.card == data.MISS:
            return self._aimed(card, said[2])
        # What follows is only colour, as in "Beer to heal" or "Gatling on everyone".
        if card.card != data.GATLING and self._company.named_in(said[2]) - {self._company.author}:
            raise ForumError(f'{card.card} takes no target. Say "play {card.card}" and no more.')
        self._check_colour(
            re.sub(
                rf"(?i)\b(?:to|at) [0-9]\b|(?:1|one) life|replac.* (?:{CARD}|gun|horse)",
                "",
                said[2],
            ),
            card.card == data.GATLING,
        )
        return _repeated(f"play {card.card}", card.count)

    def _aimed(self, card: Named, rest: str) -> list[Item]:
        rest, times = repeats(_AS.sub("", f" {rest}").strip())
        count = card.count and card.count * times
        if not rest:
            return _repeated(f"play {card.card}", count)
        if card.card in (data.STEAL, data.DESTROY):
            return self._take(card.card, rest)
        means = card.card
        if (said := _WITH.fullmatch(rest)) and (tool := named(said[2])):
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
        if (said := _WITH.fullmatch(rest)) and (tool := named(said[2])) and tool.card == card:
            rest = said[1]
        if said := re.fullmatch(r"(?i)(.+)'s? hand", rest):
            rest, place = said[1], "hand"
        who, what = self._owner_and_loot(rest)
        target = self.who(who) + 1
        if _ANY_CARD.fullmatch(what):
            return [Does(f"{card.lower()} a card from {target}")]
        loot = must_name(what)
        place = data.FLOATING if loot.floating else place
        where = f" ({place})" if place else ""
        return _repeated(
            f"{card.lower()} {loot.card} from {target}{where}", len(replace(loot, card=card).held())
        )

    def _owner_and_loot(self, text: str) -> tuple[str, str]:
        said = _TAKING.fullmatch(text)
        if said and named(said[2]) and not (_FROM.search(said[1]) or _OWNS.fullmatch(said[1])):
            return said[1], said[2]
        text = re.sub(r"(?i)\b(one|1|both|all) of ", r"\1 ", text)
        if said := re.fullmatch(r"(?i)(?:one|1) (.+'s?|\S+s|her|their|your) (.+)", text):
            text = f"{said[1]} 1 {said[2]}"
        if said := _FROM.fullmatch(text):
            return said[2], said[1] or "a card"
        if said := _OWNS.fullmatch(text):
            return said[1] or said[2], said[3]
        first, _, others = text.partition(" ")
        if others and named(others):
            # A phone leaves out the apostrophe.
            return first if self._company.exactly(first) is not None else first.removesuffix(
                "s"
            ), others
        if named(text):
            raise ForumError(f'From whom? Say "from" and a name after {quoted(text)}.')
        return text, "a card"

    def known(self, text: str) -> Seat | None:
        """Who is meant by a whole name, a character or "the Sheriff"."""
        seat = self._company.exactly(text)
        if seat is not None or not text.lower().rstrip("'\"").endswith(self._title_ends):
            return seat
        return self.titles.get(folded(re.sub(r"(?i)^(?:the|our) ", "", text)))

    def who(self, text: str) -> Seat:
        """A player, perhaps followed by words that add nothing: "Ann, right in the hat"."""
        self.target = self._who(without_tail(text))
        return self.target

    def _who(self, text: str) -> Seat:
        words = text.split(" ")
        if len(words) > 1 and self._company.exactly(words[0]) is None:
            text = re.sub(
                r"(?i)^(?:poor|dear|good|old|ol'|mr\.?|mister|my (?:friend|neighbou?r)) ", "", text
            )
            words = text.split(" ")
        for length in range(min(len(words), 4), 0, -1):
            head = " ".join(words[:length])
            seat = self.known(head)
            if seat is None and head.lower() in _PRONOUNS:
                seat = self._meant_by(head)
            if seat is not None:
                self._check_colour(" ".join(words[length:]))
                return seat
        if text.lower() in ("me", "myself"):
            return self._company.author
        if text.lower() in _NO_NAMES:
            raise ForumError(f"Who is {quoted(text)}? Give a name or a seat number.")
        number = _NUMBER.fullmatch(in_digits(text, self._company.words))
        try:
            return self._company.seat(number[1] if number else text)
        except AmbiguousMoveError:
            raise
        except MoveError:
            if len(seats := self._company.named_in(text)) > 1:
                names = listed((self._company.names[seat] for seat in sorted(seats)), "or")
                raise ForumError(f"Is the target {names}? Name one player.") from None
            raise

    def _check_colour(self, text: str, names_too: bool = False) -> None:
        """Words after a move may be dropped only if nothing in them could change it."""
        has_name = not names_too and (self._company.named_in(text) or re.search(MARK, text))
        verbs = {"end", "done", "float", "discard", "play", "equip", "heal", "draw", *_CARD_OF}
        text = re.sub(r"(?i)^(?:to )?(?:heal|draw)(?: \w+ cards| up| myself)?\b", "", text)
        words = words_of(text)
        is_a_phrase = len(words) < 2 or _COLOUR.match(text.strip())
        changes = QUALIFIERS.union(verbs).intersection(words) or STATEMENT.find(words)
        if has_name or changes or _ANY_NAME.search(text) or not is_a_phrase:
            shown = quoted(self._company.unmasked(text))
            raise ForumError(f"It is not clear what {shown} adds. Put a comma after each move.")


def counted_shots(rest: str) -> str:
    """What follows "fire", with "two at Ann" as "two Shoot at Ann"."""
    return re.sub(r"(?i)^(one|two|three|[0-9])(?: shots?)? at ", r"\1 Shoot at ", rest)


def _repeated(text: str, count: int | None) -> list[Item]:
    return [Does(text, every=True)] if count is None else [Does(text)] * count


def floats(verb: str, rest: str) -> list[Item]:
    """ "float" or "take back". With no card named, it is Misses."""
    rest = re.sub(
        r"(?i)^(?:them|'?em)(?: (both|all))?$", lambda m: m[1] or "all", _AS.sub("", rest)
    )
    if rest.lower() == "float":
        return [Does(f"{verb} Miss")] * 2
    once, times = repeats(f" {rest}")
    card = named(rest) or named(f"{once} Miss".strip()) or must_name(once.strip())
    return _repeated(
        f"{verb} {card.card}", card.count if named(rest) else card.count and card.count * times
    )


def pick(rest: str) -> list[Item]:
    # The published game gives first names, where this one has initials.
    last = rest.rpartition(" ")[2]
    known = any(folded(last) == folded(name[2:]) for name in data.CHARACTERS)
    return [Does(f"pick {find_character(last if known and ' or ' not in rest else rest)}")]
