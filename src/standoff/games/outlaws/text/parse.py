"""Parses a move's text. The rules then check that it is legal."""

import re

from standoff.engine.errors import UnreadableMoveError
from standoff.engine.model import Move, Seat
from standoff.engine.names import find_seat
from standoff.engine.parsing import find_word, full_match, normalize_move, not_a_move
from standoff.engine.wording import quoted
from standoff.games.outlaws.model import moves
from standoff.games.outlaws.model.data import BANDANA, LETTERS, PLACES, REWARDS, Place
from standoff.games.outlaws.model.state import Outlaws

_WORDS = {str(move): move for move in moves.WORDS} | {
    "done": moves.PASS,
    "skip": moves.PASS,
    "no holdup": moves.PASS,
    "fight back": moves.FIGHT,
    "ready": moves.KEEP,
    "topup": moves.TOP_UP,
    "top up the marked outlaw": moves.TOP_UP,
}
_AMOUNT = r"\$?(-?[0-9]{1,9})"
_OWN_OUTLAW = r"(?:my )?(?:outlaw )?(\S+)"
_EXAMPLES = '"call", "raise to 40", "buy for A", "hold up 2\'s B with C" or "split 100 50 150"'


def read(game: Outlaws, seat: Seat, text: str) -> Move:
    text = normalize_move(text, game.names)
    if word := _WORDS.get(text.casefold()):
        return word
    if full_match(r"(?:go )?all[ -]?in!?", text):
        return _all_in(game, seat)
    if found := full_match(r"(bet|raise)(?: to)?(?: (.*))?", text):
        if not (amount := full_match(_AMOUNT, found[2] or "")):
            raise UnreadableMoveError(
                'Give only the total, as a whole number of dollars: "bet 20" or "raise to 40".'
            )
        return (moves.Bet if found[1].casefold() == "bet" else moves.Raise)(int(amount[1]))
    if found := full_match(
        rf"buy(?: a)? reward for {_OWN_OUTLAW}|buy(?: for)? {_OWN_OUTLAW}", text
    ):
        return moves.Buy(_place(found[1] or found[2]))
    if found := full_match(rf"(?:show|reveal) {_OWN_OUTLAW}", text):
        return moves.Show(_place(found[1]))
    if found := full_match(r"(?:play|use) (?:the |my )?(.+?)(?: on (.+))?", text):
        target = find_seat(found[2], game.names) if found[2] else None
        return moves.Play(find_word("Reward", found[1], list(REWARDS)), target)
    if found := full_match(r"(?:hold ?up|rob)(?: (.*))?", text):
        return _hold_up(game, found[1] or "")
    if found := full_match(r"split(?: (.*))?", text):
        return _split(game, seat, found[1] or "")
    verbs = [*map(str, moves.WORDS), "all in", "bet", "raise", "buy", "show", "play", "split"]
    raise not_a_move(text, [*verbs, "hold up"], _EXAMPLES)


def _place(letter: str) -> Place:
    if letter.upper() not in tuple(LETTERS):
        raise UnreadableMoveError(f"There is no Outlaw {quoted(letter)}. Choose A, B or C.")
    return LETTERS.index(letter.upper())


def _all_in(game: Outlaws, seat: Seat) -> Move:
    gang, high = game.gangs[seat], max(gang.bet for gang in game.gangs)
    everything = gang.bet + gang.marked().money
    if everything <= high:
        return moves.CALL
    return moves.Raise(everything) if high else moves.Bet(everything)


def _hold_up(game: Outlaws, text: str) -> Move:
    victim = r"(.+?)(?:'s | |(?<=[0-9]))(?:outlaw )?([a-z])"
    found = full_match(rf"{victim} with {_OWN_OUTLAW}( masked| and (?:a |the )?{BANDANA})?", text)
    if not found:
        raise UnreadableMoveError('Name both Outlaws, as in "hold up 2\'s B with C".')
    rival = find_seat(found[1], game.names)
    return moves.HoldUp(_place(found[3]), rival, _place(found[2]), bool(found[4]))


def _split(game: Outlaws, seat: Seat, text: str) -> Move:
    """Takes a sum for each of A, B and C, or one for each that is alive."""
    sums = [full_match(_AMOUNT, part) for part in re.split(r"[ ,/]+", text)]
    amounts = [int(found[1]) for found in sums if found]
    if len(amounts) == len(sums):
        for places in PLACES, game.gangs[seat].living():
            if len(places) == len(amounts):
                given = dict(zip(places, amounts, strict=True))
                return moves.Split(tuple(given.get(place, 0) for place in PLACES))
    raise UnreadableMoveError('Give whole dollars for A, B and C, as in "split 100 50 150".')
