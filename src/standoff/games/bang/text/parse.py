"""Parses a move's text. The rules decide whether it is legal."""

import re
from collections.abc import Iterator

from standoff.engine.errors import UnreadableMoveError
from standoff.engine.model import SEAT_NUMBERS, Move, Seat
from standoff.engine.names import find_seat
from standoff.engine.parsing import full_match, normalize_move, not_a_move
from standoff.engine.wording import comparison_key
from standoff.games.bang.model import moves
from standoff.games.bang.model.box import PLAY, PLAY_ON, TAKE, CardType
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import FLOATING, HAND, IN_PLAY, MISS, SHOOT, Card
from standoff.games.bang.rules.combat import Attack
from standoff.games.bang.rules.setup import Draft
from standoff.games.bang.rules.taking import Choosing
from standoff.games.bang.text.spelling import spelling_of

END_OF_TURN = r"end(?: (?:my |the |of )?turn)?|done"

_ONE = r"(?:(?:an?|one|1|my|the) )?"
_PLAY = re.compile(r"(?:(play|use|equip|drink|put in(?:to)? play|put) )?", re.IGNORECASE)
_ARTICLE = re.compile(_ONE, re.IGNORECASE)
_PLACE = r"\(?(?:(?:in|from) (?:the |his |her |their )?)?(play|hand|floating|floats)\)?"


def read(game: Bang, seat: Seat, text: str) -> Move:
    return _Parser(game).read(normalize_move(text, game.names))


def _splits(text: str, word: str) -> Iterator[tuple[str, str]]:
    """The text on each side of a word, wherever it stands."""
    for found in re.finditer(f"(?i)(?= {word} )", text):
        yield text[: found.start()], text[found.start() + len(word) + 2 :]


class _Parser:
    def __init__(self, game: Bang) -> None:
        self.game, self.box, self.spelling = game, game.box, spelling_of(game.rules)

    def read(self, text: str) -> Move:
        if move := self._as_written(text):
            return move
        # In "play Miss as Shoot at Bob", the card that is named first is the one that counts.
        for head, tail in _splits(text, "as"):
            if found := self._card_first(tail):
                text = f"{head} {found[1]}".strip()
                break
        if move := self._without_a_card(text):
            return move
        step, verb = self.game.steps[-1], _PLAY.match(text)
        assert verb is not None
        if isinstance(step, Attack) and (held := self._answer(text[verb.end() :])):
            is_played = verb[1] == "play" and self.box.cards[held.card].played_by == PLAY
            if not is_played:
                # A bare Miss, where it takes two, means both.
                return moves.Answer((held,) * step.needed)
        if found := self._card_first(text[verb.end() :]) or self._card_first(text):
            # A verb may stand for another card than the one that it is also the name of.
            by_verb = None if verb[1] else self.box.by_verb.get(found[0].lower())
            rest = re.sub(r"(?i)^(?: card\b)?(?: in(?:to)? play\b)? ?", "", f" {found[1]}")
            return self._card_move(by_verb or self._card(found[0]), rest or None)
        if said := full_match(r"(shoot|duel|prison|steal|destroy) (.+)", text):
            return self._card_move(self._by_verb(said[1].lower()), said[2])
        owner = step.target if isinstance(step, Choosing) else None
        if said := full_match(r"take (.+ from .+)" if owner is None else r"take (.+)", text):
            return moves.Choose(*self._loot(said[1], owner))
        if isinstance(step, Draft) and len(comparison_key(text)) > 2:  # a stray key is no pick
            return moves.Pick(self.spelling.find_character(text))
        if said := full_match(rf"(?:play|use|equip|put in(?:to)? play) {_ONE}(.+)", text):
            return moves.Play(self.spelling.find_card(said[1]))
        words = [*self.box.cards, "end turn", "float", "discard", "take the hit"]
        raise not_a_move(text, words, self._examples())

    def _as_written(self, text: str) -> Move | None:
        """A move's own text, which comes first since a name may hold any other word."""
        verb, _, rest = text.partition(" ")
        verb = verb.lower()
        if verb == "use":
            return self._use(rest)
        if verb not in ("shoot", "duel", "prison", "steal", "destroy", "take"):
            return None
        named = [(head, tail) for head, tail in _splits(rest, "with") if self._is_card(tail)]
        for head, means in [(rest, ""), *named]:
            if verb in ("steal", "destroy", "take"):
                if move := self._written_take(verb, head, means):
                    return move
            elif (target := self._seat(head)) is not None:
                card = self._card(means) if means else self._by_verb(verb)
                return self._shot(card, target) if verb == "shoot" else self._aimed_at(card, target)
        return None

    def _written_take(self, verb: str, text: str, means: str) -> Move | None:
        said = full_match(r"(.+) \((in play|floating|hand)\)", text)
        if said is None:
            return None
        for what, who in _splits(said[1], "from"):
            target, place = self._seat(who), said[2].lower()
            if target is None or not (what.lower() == "a card" or self._is_card(what)):
                continue
            loot = self.spelling.card_named(what)
            if verb == "take":
                return moves.Choose(target, place, loot)
            if not means and verb not in self.box.by_verb:
                return moves.Take("", target, place, loot, verb, True)
            return _take(self._card(means) if means else self._by_verb(verb), target, place, loot)
        return None

    def _use(self, text: str) -> Move | None:
        for name, who in [(text, ""), *_splits(text, "on"), *_splits(text, "at")]:
            for typed in name, _without_article(name):
                source = self.spelling.characters.exact(typed) or self.spelling.card_named(typed)
                if source in self.box.abilities:
                    return moves.Use(str(source), _target(self.game, who) if who else None)
        return None

    def _seat(self, text: str) -> Seat | None:
        """By a number, or a whole name."""
        names = self.game.names
        is_whole = text in SEAT_NUMBERS or text.casefold() in map(str.casefold, names)
        return find_seat(text, names) if is_whole else None

    def _without_a_card(self, text: str) -> Move | None:
        """The moves that start with no card's name."""
        if self.spelling.card_named(text):
            return None
        miss = self.box.called(MISS)
        if full_match(END_OF_TURN, text):
            return moves.END_TURN
        if full_match(
            r"(?:I )?(?:take (?:the|a) hit|lose (?:a|1|one) life(?: point)?|decline)", text
        ):
            return moves.TAKE_HIT
        if full_match(r"(?:I )?(?:pass|(?:do not|don't) heal)|no heal(?:ing)?", text):
            return moves.PASS
        if said := full_match(r"(?:pick|choose) (.+)", text):
            return moves.Pick(self.spelling.find_character(said[1]))
        if said := full_match(r"float(?: (.+))?", text):
            return moves.Float(self._held(said[1] or miss).card)
        if said := full_match(r"(?:take back|unfloat)(?: (.+))?", text):
            return moves.TakeBack(self._held(said[1] or miss).card)
        if said := full_match(r"heal(?: with| by discarding|:)? (.+)", text):
            return moves.Heal(self._list(said[1]))
        if said := full_match(r"(?:answer|dodge)(?: with)? (.+)", text):
            return moves.Answer(self._list(said[1]))
        if said := full_match(r"discard (.+)", text):
            return moves.Discard(self._held(said[1]))
        return None

    def _examples(self) -> str:
        cards, verbs = self.box.cards.values(), self.box.by_verb
        plays = [f"play {card.name}" for card in cards if card.played_by == PLAY]
        takes = [f"steal {card.name} from 4" for card in cards if card.stays and "steal" in verbs]
        texts = ["shoot 3", *plays[:1], *takes[-1:], f"float {self.box.called(MISS)}"]
        return ", ".join(f'"{text}"' for text in texts) + ' or "end turn"'

    # Cards

    def _card(self, text: str) -> CardType:
        return self.box.cards[self.spelling.find_card(text)]

    def _is_card(self, text: str) -> bool:
        return self.spelling.card_named(text) is not None

    def _card_first(self, text: str) -> tuple[str, str] | None:
        """The card that the text starts with, and the rest. A card may be called "The Judge"."""
        for said in text, _without_article(text):
            for end in self.spelling.finder.ends(said, 0):
                if said[end : end + 1] in ("", " "):
                    return said[:end], said[end + 1 :]
        return None

    def _answer(self, text: str) -> moves.Held | None:
        said = full_match(rf"{_ONE}floating (.+)", text)
        found = self._card_first(said[1] if said else text)
        if found is None or found[1].lower() not in ("", "card", "back"):
            return None
        return moves.Held(self._card(found[0]).name, floating=said is not None)

    def _by_verb(self, verb: str) -> CardType:
        if verb not in self.box.by_verb:
            raise UnreadableMoveError(f"No card in this pack is played by saying {verb}.")
        return self.box.by_verb[verb]

    def _held(self, text: str) -> moves.Held:
        said = full_match(r"(floating )?(.*)", text.strip())
        if not (said and self.spelling.card_named(said[2])):
            said = full_match(rf"{_ONE}(floating )?(.*?)(?: cards?)?", text.strip())
        assert said is not None
        return moves.Held(self.spelling.find_card(said[2]), floating=bool(said[1]))

    def _list(self, text: str) -> tuple[moves.Held, ...]:
        """Reads "Beer, 2 Shoots and a floating Miss"."""
        for names in [(text,), *_splits(text, "and")]:
            if all(self._is_card(name.removeprefix("floating ")) for name in names):
                return self.box.in_order(map(self._held, names))
        cards: list[moves.Held] = []
        for part in re.split(r",(?: ?and )?| and | & ", text, flags=re.IGNORECASE):
            count, rest = split_count(part.strip())
            cards += [self._held(rest)] * count if rest else []
        return self.box.in_order(cards)

    # Targets

    def _card_move(self, card: CardType, rest: str | None) -> Move:
        if rest is None:
            return moves.Play(card.name)
        head, other = rest, None
        for before, after in _splits(rest, "with"):
            if (found := self._card_first(after)) and not found[1]:
                head, other = before, self._card(found[0])
        if other and (card.verb or card.shots) and card.played_by != TAKE:
            target = _target(self.game, head)
            return self._shot(other, target) if card.shots else self._aimed_at(other, target)
        if card.played_by == TAKE:
            if other and other.played_by == TAKE:
                rest, card = head, other
            return _take(card, *self._loot(re.sub("(?i)^on ", "from ", rest)))
        if card.action.aimed or (card.shots and card.played_by != PLAY):
            return self._aimed_at(card, _target(self.game, rest))
        name = card.name
        raise UnreadableMoveError(f'{name} takes no target. Say "play {name}" and nothing more.')

    def _aimed_at(self, card: CardType, target: Seat) -> Move:
        return card.action.moves[target] if card.played_by == PLAY_ON else self._shot(card, target)

    def _shot(self, card: CardType, target: Seat) -> Move:
        if card.shots:
            return card.shots[target]
        if card.played_by == PLAY_ON and card.action.first and card.action.first.do == SHOOT:
            return card.action.moves[target]
        return moves.Shoot(target, card.name, False)

    def _loot(self, text: str, owner: Seat | None = None) -> tuple[Seat, str, Card | None]:
        place = None
        if said := full_match(rf"(.+?)(?:'s)? {_PLACE}", text):
            text, place = said[1], said[2].lower()
        if owner is not None and not re.search(r"(?i) from |'s? ", text):
            what, who = text, str(owner + 1)
        elif said := full_match(r"(.+) from (.+)", text) or full_match(r"(.+?) of (.+)", text):
            what, who = said[1], said[2]
        elif said := full_match(r"(.+?)'s? (.+)", text):
            who, what = said[1], said[2]
        else:
            what, who = "a card", re.sub("(?i)^from ", "", text)
        target = _target(self.game, who)
        if not self.spelling.card_named(what) and (said := full_match(rf"(.+?) {_PLACE}", what)):
            what, place = said[1], said[2].lower()
        if full_match(r"(?:an? |one )?(?:random |blind )?card|blind", what):
            return target, HAND, None
        is_a_float = full_match(rf"{_ONE}float", what)
        loot = self._held(f"floating {self.box.called(MISS)}" if is_a_float else what)
        if place is not None:
            return target, {"play": IN_PLAY, "hand": HAND}.get(place, FLOATING), loot.card
        victim = self.game.players[target]
        if loot.card in victim.in_play and not loot.floating:
            return target, IN_PLAY, loot.card
        return target, FLOATING if loot.floating or loot.card in victim.floats else HAND, loot.card


def _without_article(text: str) -> str:
    return _ARTICLE.sub("", text, count=1)


def _take(card: CardType, target: Seat, place: str, loot: Card | None) -> Move:
    if card.played_by != TAKE:
        raise UnreadableMoveError(f"{card.name} is not played by naming a card to take.")
    return moves.Take(card.name, target, place, loot, card.verb, card.is_plain)


def split_count(text: str) -> tuple[int, str]:
    """Reads the number in front of "2 Misses"; with none there, it is 1."""
    words = {"one": 1, "two": 2, "both": 2, "three": 3, "four": 4, "five": 5}
    if said := full_match(rf"(?:([1-9][0-9]?) ?x?|({'|'.join(words)})) (.+)", text):
        return int(said[1]) if said[1] else words[said[2].casefold()], said[3]
    return 1, text


def _target(game: Bang, text: str) -> Seat:
    said = full_match(r"(?:at|on|with|against) (.+)", text)
    is_name = text.casefold() in map(str.casefold, game.names)
    return find_seat(said[1] if said and not is_name else text, game.names)
