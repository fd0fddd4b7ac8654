"""Parses a move's text. The rules then check that it is legal."""

import re

from standoff.engine.errors import UnreadableMoveError
from standoff.engine.model import Move, Seat
from standoff.engine.names import find_seat
from standoff.engine.packs.model import LONGEST_NAME
from standoff.engine.parsing import full_match, normalize_move, not_a_move
from standoff.engine.wording import quoted
from standoff.games.outlaws.model import moves
from standoff.games.outlaws.model.data import LETTERS, PLACES, Place, Reward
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
_ARTICLE = re.compile("^(?:the|my|an?) ", re.IGNORECASE)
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
    if found := full_match(r"(?:play|use) (.+)", text):
        return _play(game, found[1])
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


def _exact(game: Outlaws, text: str) -> Reward | None:
    exact = game.box.spellings.exact
    return exact(text) or exact(_ARTICLE.sub("", text))


def _reward(game: Outlaws, text: str) -> Reward:
    box = game.box
    return _exact(game, text) or box.spellings.find(
        "Reward", _ARTICLE.sub("", text), set(box.reward_deck)
    )


def _play(game: Outlaws, text: str) -> Move:
    """A Reward's name may hold an "on", and so may a player's."""
    joints = re.finditer(" on ", text[: 2 * LONGEST_NAME], re.IGNORECASE)
    splits = [(text[: at.start()], text[at.end() :]) for at in joints]
    ways = [*splits, (text, "")]
    name, rival = next((way for way in ways if _exact(game, way[0])), ways[0])
    target = find_seat(rival, game.names) if rival else None
    return moves.Play(_reward(game, name), target)


def _all_in(game: Outlaws, seat: Seat) -> Move:
    gang, high = game.gangs[seat], max(gang.bet for gang in game.gangs)
    everything = gang.bet + gang.marked().money
    if everything <= high:
        return moves.CALL
    return moves.Raise(everything) if high else moves.Bet(everything)


def _hold_up(game: Outlaws, text: str) -> Move:
    victim = r"(.+?)(?:'s | |(?<=[0-9]))(?:outlaw )?([a-z])"
    found = full_match(rf"{victim} with {_OWN_OUTLAW}(?:( masked)| and (?:play |use )?(.+))?", text)
    if not found:
        raise UnreadableMoveError('Name both Outlaws, as in "hold up 2\'s B with C".')
    rival = find_seat(found[1], game.names)
    if found[4] and game.box.mask is None:
        raise UnreadableMoveError("No Reward in this pack masks a robber.")
    reward = game.box.mask if found[4] else _reward(game, found[5]) if found[5] else None
    return game.box.hold_up(_place(found[3]), rival, _place(found[2]), reward)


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
