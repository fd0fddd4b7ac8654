"""Parses a move's text. The rules then check that it is legal."""

import re

from standoff.engine.errors import MoveError, UnreadableMoveError
from standoff.engine.model import Move, Seat
from standoff.engine.names import find_seat
from standoff.engine.parsing import full_match, normalize_move, not_a_move
from standoff.games.shotgun.model.moves import SKIP_DRAW, TAKE_SHOT, Discard, Fire, Play
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.turn import FullHand, Shot
from standoff.games.shotgun.text.spelling import ItemNames, item_names

_ARTICLE = r"(?:(?:an?|one|my|the|some) )?"
_EXAMPLES = '"fire 2", "play ITEM", "play ITEM on 3", "discard ITEM" or "take the shot"'
_SAWING = r"saw (?:off )?(?:the (?:barrel|(?:shot)?gun)|it)(?: off)?"


def read(game: Shotgun, seat: Seat, text: str) -> Move:
    text, items = normalize_move(text, game.names), item_names(game.rules)
    try:
        return _as_written(game, seat, text, items) or _loosely(game, seat, text, items)
    except MoveError:
        # A name alone may start like another move, as "Fire Bucket" does.
        if item := items.as_written(text):
            return Play(item)
        raise


def _loosely(game: Shotgun, seat: Seat, text: str, items: ItemNames) -> Move:
    step = game.steps[-1] if game.steps else None
    if full_match(r"take (?:it|(?:the|a) (?:shot|hit))", text):
        return TAKE_SHOT
    if full_match(r"skip(?: (?:the |my )?(?:draw|card))?|keep(?: my hand)?", text):
        return SKIP_DRAW
    if full_match(r"pass|decline|no", text) and isinstance(step, FullHand | Shot):
        return SKIP_DRAW if isinstance(step, FullHand) else TAKE_SHOT
    if full_match(r"fire|shoot|pass|done|end(?: (?:my |the )?turn)?", text):
        raise UnreadableMoveError('A turn ends with a shot at someone: say "fire 2" or "fire me".')
    if found := full_match(r"(?:fire|shoot|aim) (.+)", text):
        return Fire(_target(game, seat, found[1]))
    if found := full_match(rf"discard ({_ARTICLE}(.+?))(?: and draw)?", text):
        return Discard(items.named(found[1]) or items.find(found[2]))
    if full_match(_SAWING, text) and (item := items.doing("saw")):
        return Play(item)
    if (found := full_match(r"(?:(cuff|handcuff)|steal|rob) (.+)", text)) and (
        item := items.doing("cuff" if found[1] else "steal")
    ):
        return Play(item, _target(game, seat, found[2]))
    return _play(game, seat, text, items)


def _as_written(game: Shotgun, seat: Seat, text: str, items: ItemNames) -> Move | None:
    """A move's own text comes first, whatever other words an item's name holds."""
    verb, _, rest = text.partition(" ")
    verb = verb.lower()
    if verb in ("play", "discard") and (item := items.as_written(rest)):
        return Play(item) if verb == "play" else Discard(item)
    if verb == "play":
        for joiner in re.finditer(" on(?= )", rest, re.IGNORECASE):
            if item := items.as_written(rest[: joiner.start()]):
                return Play(item, _target(game, seat, rest[joiner.end() + 1 :]))
    return None


def _play(game: Shotgun, seat: Seat, text: str, items: ItemNames) -> Play:
    found = full_match(rf"((?:play|use|drink|smoke|take|wear) )?({_ARTICLE}(.*))", text)
    assert found is not None
    # The longest run of words that names an item. What follows it is the target.
    for words in (start.split(" ") for start in dict.fromkeys([found[3], found[2], text])):
        for length in range(len(words), 0, -1):
            if item := items.named(" ".join(words[:length])):
                rest = " ".join(words[length:])
                return Play(item, _target(game, seat, rest) if rest else None)
    if not found[1]:
        moves = ["fire", "discard", "skip draw", "take the shot", *items.in_play]
        raise not_a_move(text, moves, _EXAMPLES)
    if aimed := full_match(r"(.+?) (?:on|at) (.+)", found[3]):
        return Play(items.find(aimed[1]), _target(game, seat, aimed[2]))
    return Play(items.find(found[3]))


def _target(game: Shotgun, seat: Seat, text: str) -> Seat:
    """A player's name comes before any other meaning that its words have."""
    names = [name.casefold() for name in game.names]
    if text.casefold() not in names and (found := full_match(r"(?:at|on|from) (.+)", text)):
        text = found[1]
    if text.casefold() not in names and full_match(r"me|(?:my)?self", text):
        return seat
    return find_seat(text, game.names)
