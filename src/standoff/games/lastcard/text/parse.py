"""Parses a move's text. The rules then check that it is legal."""

import re

from standoff.engine.errors import AmbiguousMoveError, UnreadableMoveError
from standoff.engine.house_rules import cached_on_rules
from standoff.engine.model import Move, Seat
from standoff.engine.names import find_seat
from standoff.engine.packs.model import LONGEST_NAME
from standoff.engine.packs.names import Spellings
from standoff.engine.parsing import full_match, normalize_move, not_a_move
from standoff.engine.wording import join_words, quoted
from standoff.games.lastcard.model.deck import card_of, deck_of
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.moves import DRAW, PASS, TAKE, Card, Catch, Play, Suit
from standoff.games.lastcard.model.pack import PACKS
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.rules.turn import MissedCall, Turn

_CALL = r"(?:(?:and )?call(?:ing)? )?\"?last ?card[!\"]*"
_AIM = "(?:on|with|at|against) "
_NAMING = "(?:naming|name|calling|for|as) "
_WORD_END = re.compile(r"[ ,&+]|$")


class Vocabulary:
    """The names of one table's cards. Each method reads the start of a text, and returns the rest.

    Whole names are tried before anything else, since one may hold "and", "on" or a number.
    """

    def __init__(self, rules: Rules) -> None:
        pack, deck = PACKS.of(rules), deck_of(rules)
        self.specials, self.suits = Spellings(pack.cards), Spellings(pack.suits_in_play())
        self.in_play = [rank.name for rank in deck.ranks if rank.is_special]
        self._numbers = {str(rank.number): rank.name for rank in reversed(deck.ranks)}
        self._span = f"{pack.lowest} to {pack.highest}"
        self.card_example = card_of(
            deck.ranks[len(pack.plain_numbers()) * 2 // 3].name, deck.suits[-1]
        )
        naming = [f"{rank.name} naming {deck.suits[0]}" for rank in deck.ranks if rank.names_suit]
        aimed = [f"{rank.name} on 2" for rank in deck.ranks if rank.is_aimed]
        plays = [f'"play {one}"' for one in (self.card_example, *naming[:1], *aimed[:1])]
        self.examples = join_words([*plays, '"draw"'], "or")

    def rank(self, text: str, *, is_first: bool) -> tuple[str, str]:
        """Only the first card of a play may be cut short, or "7s and draw" could be two cards."""
        if found := _whole_name(self.specials, text):
            return found
        text = _after("(?:the|an?|my) ", text) or text
        if found := _whole_name(self.specials, text):
            return found
        if digits := re.match("[0-9]+", text):
            if digits[0] not in self._numbers:
                raise UnreadableMoveError(f"The numbers run {self._span}, not {quoted(digits[0])}.")
            return self._numbers[digits[0]], text[digits.end() :]
        word, rest = _first_word(text)
        if not (is_first and self.in_play and word[:1].isalpha()):
            raise UnreadableMoveError(
                f'{quoted(text)} is not a card. Cards look like "{self.card_example}".'
            )
        return self.specials.find("card", word, self.in_play), rest

    def suit(self, text: str) -> tuple[Suit, str]:
        word, rest = _first_word(text)
        return _whole_name(self.suits, text) or (self.suits.find("suit", word), rest)


@cached_on_rules
def vocabulary(rules: Rules) -> Vocabulary:
    return Vocabulary(rules)


def _whole_name(spellings: Spellings, text: str) -> tuple[str, str] | None:
    ends = [end.start() for end in _WORD_END.finditer(text) if end.start() <= 2 * LONGEST_NAME]
    for end in reversed(ends):
        if name := spellings.exact(text[:end]):
            return name, text[end:]
    return None


def _first_word(text: str) -> tuple[str, str]:
    word = _WORD_END.split(text, maxsplit=1)[0]
    return word, text[len(word) :]


def _after(pattern: str, text: str) -> str:
    """What follows the pattern; nothing if the text does not start with it."""
    found = re.match(pattern, text, re.IGNORECASE)
    return text[found.end() :] if found else ""


def read(game: LastCard, seat: Seat, text: str) -> Move:
    text, words = normalize_move(text, game.names), vocabulary(game.rules)
    if full_match(r"draw(?: (?:a|one|1|another)(?: card)?| again)?", text):
        return DRAW
    if game.owed and full_match(rf"draw {game.owed}(?: cards)?", text):
        return DRAW
    if full_match(r"(?:take|pick up)(?: (?:the )?(?:top )?(?:discard|card))?", text):
        return TAKE
    if full_match(r"pass|let it go", text):
        return PASS
    if found := full_match(r"catch(?: (.+))?", text):
        return Catch(
            find_seat(found[1], game.names) if found[1] else _default_catch_target(game, seat)
        )
    if full_match(_CALL, text):
        raise UnreadableMoveError(
            f'The call goes with a play: "last card: play {words.card_example}".'
        )
    rest, call = _without_call(game, text)
    if cards := _after("(?:play|lay|discard) ", rest):
        return _play(game, seat, words, cards, call)
    if re.match("[0-9]", rest) or _whole_name(words.specials, rest):
        return _play(game, seat, words, rest, call)
    raise not_a_move(text, ["play", "draw", "take the discard", "pass", "catch"], words.examples)


def _default_catch_target(game: LastCard, seat: Seat) -> Seat:
    """Whom a bare "catch" means. With nobody to catch, any seat gets the same refusal."""
    step = game.steps[-1] if game.steps else None
    if isinstance(step, MissedCall):
        return step.seat
    return step.forgot if isinstance(step, Turn) and step.forgot is not None else seat


def _without_call(game: LastCard, text: str) -> tuple[str, bool]:
    if found := full_match(rf"{_CALL}[:,]? (?:and )?(.+)", text):
        return found[1], True
    found = full_match(rf"(.+?)[,:]? {_CALL}", text)
    # Someone may go by the name of Last Card.
    aimed_at_one = any(
        full_match(rf".+ (?:on|with) {re.escape(name)}", text) for name in game.names if found
    )
    return (found[1], True) if found and not aimed_at_one else (text, False)


def _play(game: LastCard, seat: Seat, words: Vocabulary, text: str, call: bool) -> Play:
    if text.lower() == "the":
        raise UnreadableMoveError(f"Say which card to play. Moves look like {words.examples}.")
    parts: list[tuple[str, Suit | None]] = []
    named = target = None
    while text:
        if parts and (name := _after(_AIM, text)):
            target = find_seat(name, game.names)
            break
        if parts and named is None and (rest := _after(_NAMING, text)):
            named, text = words.suit(rest)
        else:
            rank, text = words.rank(text, is_first=not parts)
            suit = None
            if rest := _after(f" ?(?:of |(?![ ,&+0-9]|and |then |{_AIM}|{_NAMING}))", text):
                suit, text = words.suit(rest)
            parts.append((rank, suit))
        text = _after("(?:[ ,&+]|and |then )*", text)
    cards = [card_of(rank, suit) if suit else _held(game, seat, rank) for rank, suit in parts]
    swaps = target is not None and game.deck.types[cards[0]].rank.swaps
    return Play(game.deck.as_set(cards), named, target, call, swaps)


def _held(game: LastCard, seat: Seat, rank: str) -> Card:
    """What a rank alone means: the only card of it in the hand."""
    hand = dict.fromkeys(game.hands[seat])
    held = [card for card in hand if game.deck.types[card].rank.name == rank]
    if len(held) > 1:
        raise AmbiguousMoveError(f"Does {quoted(rank)} mean {join_words(held, 'or')}?")
    if not held:
        raise UnreadableMoveError(f"You hold no {rank}.")
    return held[0]
