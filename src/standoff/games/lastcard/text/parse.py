"""Parses a move's text. The rules then check that it is legal."""

import re

from standoff.engine.errors import AmbiguousMoveError, UnreadableMoveError
from standoff.engine.model import Move, Seat
from standoff.engine.names import find_seat
from standoff.engine.parsing import find_word, full_match, normalize_move, not_a_move
from standoff.engine.wording import join_words, quoted
from standoff.games.lastcard.model.data import DATA, NUMBERS, RANK, SUITS, Card, Rank, Suit, card_of
from standoff.games.lastcard.model.moves import DRAW, PASS, TAKE, Catch, Play, canonical_order
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.rules.turn import MissedCall, Turn

_CALL = r"(?:(?:and )?call(?:ing)? )?\"?last ?card[!\"]*"
_PLAY = r"(?:play|lay|discard) "
_RANK = rf"[0-9]|(?:{'|'.join(DATA.specials)})\b"
_EXAMPLES = '"play 7 of Stars", "play Jack naming Boots", "play Bandit on 2" or "draw"'


def read(game: LastCard, seat: Seat, text: str) -> Move:
    text = normalize_move(text, game.names)
    if full_match(r"draw(?: (?:a|one|1|another)(?: card)?| again)?", text):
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
        raise UnreadableMoveError('The call goes with a play: "last card: play 7 of Stars".')
    rest, call = _without_call(game, text)
    if found := full_match(rf"{_PLAY}(.+)", rest) or full_match(rf"((?:{_RANK}).*)", rest):
        return _play(game, seat, found[1], call)
    raise not_a_move(text, ["play", "draw", "take the discard", "pass", "catch"], _EXAMPLES)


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


def _play(game: LastCard, seat: Seat, text: str, call: bool) -> Play:
    suit = target = None
    if found := full_match(r"(.+?) (?:on|with|at|against) (.+)", text):
        text, target = found[1], find_seat(found[2], game.names)
    if found := full_match(r"(.+?),? (?:and )?(?:naming|name|calling|for|as) (.+)", text):
        text, suit = found[1], _suit(found[2])
    parts = re.split(r" ?[,&+] ?(?:and )?| and | then | (?=[0-9])", text, flags=re.IGNORECASE)
    cards = [_card(game.hands[seat], part) for part in parts if part.lower() != "the"]
    if not cards:
        raise UnreadableMoveError(f"Say which card to play. Moves look like {_EXAMPLES}.")
    return Play(canonical_order(cards), suit, target, call)


def _card(hand: list[Card], text: str) -> Card:
    """Reads "the 7 of Stars", "7 stars" or "7s"; or just "7", if the hand has one only."""
    found = full_match(r"(?:(?:the|an?|my) )?([0-9]+|[a-z]+) ?(?:of )?([a-z]+)?", text)
    if found is None:
        raise UnreadableMoveError(f'{quoted(text)} is not a card. Cards look like "7 of Stars".')
    rank = _rank(found[1])
    if found[2]:
        return card_of(rank, _suit(found[2]))
    held = list(dict.fromkeys(card for card in hand if RANK[card] == rank))
    if len(held) > 1:
        raise AmbiguousMoveError(f"Does {quoted(text)} mean {join_words(held, 'or')}?")
    if not held:
        raise UnreadableMoveError(f"You hold no {rank}.")
    return held[0]


def _rank(text: str) -> Rank:
    if not text.isdigit():
        return find_word("card", text, list(DATA.specials))
    if text not in NUMBERS:
        raise UnreadableMoveError(f"The numbers run 1 to {NUMBERS[-1]}, not {quoted(text)}.")
    return text


def _suit(text: str) -> Suit:
    return find_word("suit", re.sub(r"(?i)^cactus(?:es)?$", "Cacti", text), SUITS)
