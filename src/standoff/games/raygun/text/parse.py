"""Parses a move's text. The rules then check that it is legal."""

from standoff.engine.model import Move, Seat
from standoff.engine.names import find_seat
from standoff.engine.parsing import find_word, full_match, normalize_move, not_a_move
from standoff.games.raygun.model import moves
from standoff.games.raygun.model.constants import TAUNT_LINES
from standoff.games.raygun.model.state import Raygun

_WORDS = {
    r"(?:I am |I'm )?ready|lock(?: in)?|done": moves.READY,
    r"(?:I )?fold": moves.FOLD,
    r"(?:I )?stay(?: in)?": moves.STAY,
    r"(?:allow|pass) (?:all|the rest)": moves.ALLOW_ALL,
    r"allow(?: it)?|pass": moves.ALLOW,
    r"(?:I )?negate(?: it)?": moves.NEGATE,
}
_VERBS = ("pick", "aim", "taunt", *map(str, _WORDS.values()))
_EXAMPLES = '"aim at 3", "taunt dare", "ready", "stay", "fold" or "negate"'


def read(game: Raygun, seat: Seat, text: str) -> Move:
    text, spellings = normalize_move(text, game.names), game.armoury.spellings
    if found := full_match(r"(?:re-?aim|aim|point|target|shoot|switch)(?: at| to)? (.+)", text):
        return moves.Aim(find_seat(found[1], game.names))
    for pattern, move in _WORDS.items():
        if full_match(pattern, text):
            return move
    if found := full_match(r"(?:pick|choose|keep|take) ((?:the )?(.+))", text):
        named = spellings.exact(found[1]) or spellings.find("weapon", found[2], game.armoury.dealt)
        return moves.Pick(named)
    if found := full_match(r"taunt(?: (.+))?", text):
        lines = list(TAUNT_LINES)
        return moves.Taunt(find_word("taunt", found[1] or lines[0], lines))
    if weapon := spellings.exact(text):
        return moves.Pick(weapon)
    raise not_a_move(text, _VERBS, f'"pick {game.armoury.deck[-1]}", {_EXAMPLES}')
