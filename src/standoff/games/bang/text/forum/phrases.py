"""Parses one phrase, with its verb first, into the texts of its moves."""

import re
from collections.abc import Callable
from dataclasses import replace

from standoff.engine.errors import AmbiguousMoveError, MoveError
from standoff.engine.house_rules import cached_on_rules
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.wording import comparison_key, join_words, quoted
from standoff.forum.clauses import numbers_to_digits, pattern, strip_trailing_filler
from standoff.forum.dialect import current_step
from standoff.forum.errors import ForumError
from standoff.forum.grammar import split_repeat_count
from standoff.forum.names import NameIndex
from standoff.forum.records import Item, MoveText
from standoff.forum.small_talk import COMMON
from standoff.games.bang.model import terms
from standoff.games.bang.model.box import PLAY_ON, TAKE, CardType
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.text.forum.cards import CardMention, count_of, lexicon_of
from standoff.games.bang.text.forum.public_table import bang_state
from standoff.games.bang.text.forum.verbs import AIMS

_VERB_OF = {way: verb for verb, ways in AIMS.items() for way in ways.split()}

_AT = r"(?:(?:goes )?(?:on|onto|to)|at|@|against|in front of|targeting|vs\.?)"
_INTO_PLAY = pattern(
    r"(?:^| )(?:(?:in(?:to)?|to) play|in front of me|on (?:the )?table|down|out|up(?: with)?|open"
    r"|first|on$)(?= |$)"
)
_JAILS = pattern(r"(.+) (?:in|into|to) (?:the )?(?:prison|jail)")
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
_DRAWS = r"(?:to draw|for) (?:[1-9]|two|three|four|five)(?: cards)?"


def _purpose(card: CardType | None) -> str:
    """What may follow a card that takes no target, since it says only what the card does."""
    deed, found = card.action.first if card else None, []
    while deed is not None:
        found += {"heal": [_HEALS], "draw": [_DRAWS]}.get(deed.do, [])
        found += [_FOR_ALL] * (deed.who in ("all", "others"))
        deed = deed.rest
    return "|".join(found) or "on myself"


@cached_on_rules
def _patterns(rules: Rules) -> tuple[re.Pattern[str], ...]:
    """A card and its target, "as a Miss", and an ability with its target."""
    words = lexicon_of(rules)
    owners = words.box.abilities
    surnames = [re.escape(word) for word, name in words.surnames.items() if name in owners]
    source = "|".join([words.any_of(owners), *surnames])
    return (
        pattern(rf"(.*?{words.card}(?: cards?)?(?: ?x ?[0-9])?) (?:{_AT} |(?=to |for ))?(.+)"),
        pattern(rf" as (?:an? )?{words.card}(?: card)?"),
        pattern(
            rf"(?:my |the )?(?:(?:\w )?({source})(?:'?s? (?:ability|power))?"
            rf"|(?:special )?(?:ability|power))(?: {_AT} (.+))?"
        ),
    )


class PhraseParser:
    def __init__(
        self, match: Match, players: NameIndex, resolve_pronoun: Callable[[str], Seat]
    ) -> None:
        rules = bang_state(match).rules
        self._players = players
        self._resolve_pronoun = resolve_pronoun
        self._words = words = lexicon_of(rules)
        self._box = words.box
        self._card_and_target, self._as, self._ability = _patterns(rules)
        self._is_choosing = current_step(match) == "choosing"
        self.target: Seat | None = None
        """The target of the last move."""
        self.titles: dict[str, Seat] = {}
        seats = match.view(None).players
        characters = [player.character for player in seats]
        for seat, player in enumerate(seats):
            if player.character and characters.count(player.character) == 1:
                self.titles[comparison_key(words.said(player.character))] = seat
            if player.role == terms.SHERIFF:
                self.titles["sheriff"] = seat
        for surname, name in words.surnames.items():
            if characters.count(name) == 1:
                self.titles[surname] = characters.index(name)
        self._title_ends = tuple({title[-3:] for title in self.titles})
        mine = seats[players.author]
        self._abilities = [
            one for one in (mine.character, *mine.in_play) if one in words.box.abilities
        ]

    def read(self, verb: str, rest: str) -> list[Item]:
        if verb in ("put", "throw", "send", "lock", "toss") and (said := _JAILS.fullmatch(rest)):
            return self._aimed(self._card_for("prison"), 1, said[1].removesuffix(" up"))
        if verb == "use" and (found := self._use(rest)):
            return found
        if verb not in _VERB_OF:
            return self._play(rest)
        rest = re.sub(r"(?i)^(?:card|up|back)(?: |$)| (?:to an? duel|up|back)$", "", rest)
        if verb == "fire":
            rest = self.counted_shots(rest)
            if self._card_and_target.fullmatch(self._as.sub("", rest)):
                return self._play(rest)
        verb = _VERB_OF[verb]
        if verb in ("steal", "destroy") and (self._is_choosing or verb not in self._box.by_verb):
            return self._take("take", None, rest)
        return self._aimed(self._card_for(verb), 1, re.sub(r"(?i)^an? shot ", "", rest))

    def _card_for(self, verb: str) -> CardType:
        if verb not in self._box.by_verb:
            raise ForumError(f"No card in this pack is played by saying {verb}.")
        return self._box.by_verb[verb]

    def names_an_ability(self, rest: str) -> bool:
        said = self._ability.fullmatch(rest)
        return said is not None and bool(said[1] or self._abilities)

    def _use(self, rest: str) -> list[Item]:
        said = self._ability.fullmatch(rest) if self.names_an_ability(rest) else None
        if said is None:
            return []
        if said[1]:
            words, name = self._words, self._words.aliases.unaliased(said[1])
            source = words.named(said[1]) or words.spelling.find_character(name)
        elif len(self._abilities) > 1:
            raise ForumError(f"Do you use {join_words(map(str, self._abilities), 'or')}? Name it.")
        else:
            source = str(self._abilities[0])
        return [MoveText(f"use {source}" + (f" on {self.who(said[2]) + 1}" if said[2] else ""))]

    def _play(self, rest: str) -> list[Item]:
        words = self._words
        rest = _INTO_PLAY.sub("", self._as.sub("", rest)).strip()
        if not rest:
            raise ForumError("Play which card? Put its name after the verb.")
        rest = re.sub(r"(?i)^(.+) \[floating\]", r"floating \1", rest)
        once, times = split_repeat_count(rest)
        card = words.parse_card(rest)
        if card is None and (card := words.parse_card(once)):
            card = replace(card, count=times)
        if card is not None:
            return _repeated(f"{'float' if card.floating else 'play'} {card.card}", card.count)
        said = self._card_and_target.fullmatch(rest)
        if said is None or (card := words.parse_card(said[1])) is None:
            words.require_card(rest)
        assert said is not None and card is not None
        if re.fullmatch(r"(?i)as (?:an? )?float(?:ing|s)?", said[2]):
            return _repeated(f"float {card.card}", card.count)
        kind = self._box.cards.get(card.card)
        is_purpose = re.fullmatch(f"(?i){_purpose(kind)}", rest[said.end(1) + 1 :])
        if kind and (kind.action.aimed or (kind.shots and not (is_purpose and kind.played_by))):
            return self._aimed(kind, card.count, said[2])
        if not is_purpose:
            raise ForumError(f'{card.card} takes no target. Say "play {card.card}" and no more.')
        return _repeated(f"play {card.card}", card.count)

    def _aimed(self, card: CardType, count: int | None, rest: str) -> list[Item]:
        rest, times = split_repeat_count(self._as.sub("", f" {rest}").strip())
        count = count and count * times
        if not rest:
            return _repeated(f"play {card.name}", count)
        if card.played_by == TAKE:
            return self._take(card.verb, card, rest)
        moves = card.action.moves if card.played_by == PLAY_ON else card.shots
        if (said := _WITH.fullmatch(rest)) and (tool := self._words.parse_card(said[2])):
            other = self._box.cards.get(tool.card)
            if other and moves is card.shots and other.shots:
                rest, moves, count = (
                    said[1],
                    other.shots,
                    count and tool.count and count * tool.count,
                )
            elif other is card or tool.card == "gun" or (other and other.kit.range):
                rest = said[1]
            elif other and card.is_plain and other.played_by == PLAY_ON and not other.is_plain:
                rest, moves = said[1], other.action.moves
        target = self.who(re.sub(rf"(?i)^(?:to shoot|{_AT}|with|for) ", "", rest))
        return _repeated(str(moves[target]), count)

    def _take(self, verb: str, card: CardType | None, rest: str) -> list[Item]:
        """With no `card`, it is the choice that an effect asks for."""
        place = None
        if said := _PLACE.search(f" {rest}"):
            word = said[said.lastindex or 1].lower()
            place = _PLACES.get(word, word)
            rest = f" {rest}".replace(said[0], "", 1).strip()
        rest = re.sub(rf"(?i)^(?:to (?:take|get|steal|destroy|remove|discard)|{_AT}) ", "", rest)
        if (said := _WITH.fullmatch(rest)) and (tool := self._words.parse_card(said[2])):
            other = self._box.cards.get(tool.card)
            if other and other.played_by == TAKE and (other is card or not other.is_plain):
                rest, card, verb = said[1], other, other.verb
        if said := re.fullmatch(r"(?i)(.+)'s? hand", rest):
            rest, place = said[1], "hand"
        who, what = self._owner_and_loot(rest)
        target = self.who(who) + 1
        means = f" with {card.name}" if card and not card.is_plain else ""
        if _ANY_CARD.fullmatch(what):
            return [MoveText(f"{verb} a card from {target}{means}")]
        loot = self._words.require_card(what)
        place = terms.FLOATING if loot.floating else place
        where = f" ({place})" if place else ""
        count = count_of(replace(loot, card=card.name) if card else loot)
        return _repeated(f"{verb} {loot.card} from {target}{where}{means}", count)

    def _owner_and_loot(self, text: str) -> tuple[str, str]:
        said, parse_card = _TAKING.fullmatch(text), self._words.parse_card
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

    def counted_shots(self, rest: str) -> str:
        """What follows "fire", with "two at Ann" as "two Shoot at Ann"."""
        shoot = self._words.said(self._box.called(terms.SHOOT))
        counted = r"(?i)^(one|two|three|[0-9])(?: shots?)? at "
        return re.sub(counted, lambda said: f"{said[1]} {shoot} at ", rest)

    def floats(self, verb: str, rest: str) -> list[Item]:
        """ "float" or "take back". With no card named, it is Misses."""
        words, miss = self._words, self._box.called(terms.MISS)
        rest = self._as.sub("", rest)
        rest = re.sub(r"(?i)^(?:them|'?em)(?: (both|all))?$", lambda m: m[1] or "all", rest)
        if rest.lower() == "float":
            return [MoveText(f"{verb} {miss}")] * 2
        once, times = split_repeat_count(f" {rest}")
        if card := words.parse_card(rest):
            return _repeated(f"{verb} {card.card}", card.count)
        card = self.counted_misses(once) or words.require_card(once.strip())
        return _repeated(f"{verb} {card.card}", card.count and card.count * times)

    def counted_misses(self, count: str) -> CardMention | None:
        """For a count with no card after it, such as "both"."""
        miss = self._words.said(self._box.called(terms.MISS))
        return self._words.parse_card(f"{count} {miss}".strip())

    def pick(self, rest: str) -> list[Item]:
        spelling = self._words.spelling
        if character := spelling.characters.exact(self._words.aliases.unaliased(rest)):
            return [MoveText(f"pick {character}")]
        # The published game gives first names, where this one has initials.
        said = re.fullmatch(r"(?i)(?:(?!the )(\w)\w+ )?(?:the )?(\w+)", rest)
        character = spelling.find_character(said[2] if said else rest)
        if rest.lower() in COMMON or (said and said[1] and said[1].upper() != character[0]):
            raise ForumError(f"{quoted(rest)} is not a character.")
        return [MoveText(f"pick {character}")]


def _repeated(text: str, count: int | None) -> list[Item]:
    return [MoveText(text, every=True)] if count is None else [MoveText(text)] * count
