"""Parses a move's text. The rules decide whether it is legal."""

import re

from standoff.engine.errors import UnreadableMoveError
from standoff.engine.model import Move, Seat
from standoff.engine.names import find_seat
from standoff.engine.parsing import full_match, normalize_move, not_a_move
from standoff.engine.wording import comparison_key
from standoff.games.bang.model import data, moves
from standoff.games.bang.model.data import FLOATING, HAND, IN_PLAY, MISS, SHOOT, Card
from standoff.games.bang.model.state import Bang
from standoff.games.bang.rules.combat import Duel, Shot
from standoff.games.bang.rules.setup import Draft
from standoff.games.bang.text.spelling import CARD, find_card, find_character

END_OF_TURN = r"end(?: (?:my |the |of )?turn)?|done"

_ONE = r"(?:(?:an?|one|1|my|the) )?"
_PLAY = r"(?:(?:play|use|equip|drink|put in(?:to)? play|put) )?"
_PLACE = r"\(?(?:(?:in|from) (?:the |his |her |their )?)?(play|hand|floating|floats)\)?"
_EXAMPLES = '"shoot 3", "play Beer", "steal Gun 2 from 4", "float Miss" or "end turn"'


def read(game: Bang, seat: Seat, text: str) -> Move:
    # Janet says "play Miss as Shoot at Bob". The card that she names first is the one that counts.
    text = re.sub(
        r"(?i)\b(shoot|miss) as (?:a )?(?:shoot|miss)\b", r"\1", normalize_move(text, game.names)
    )
    step = game.steps[-1]
    if full_match(END_OF_TURN, text):
        return moves.END_TURN
    if full_match(r"(?:I )?(?:take (?:the|a) hit|lose (?:a|1|one) life(?: point)?|decline)", text):
        return moves.TAKE_HIT
    if full_match(r"(?:I )?(?:pass|(?:do not|don't) heal)|no heal(?:ing)?", text):
        return moves.PASS
    if said := full_match(r"(?:pick|choose) (.+)", text):
        return moves.Pick(find_character(said[1]))
    if said := full_match(rf"float(?: {_ONE}(.+))?", text):
        return moves.Float(held_card(said[1] or MISS).card)
    if said := full_match(rf"(?:take back|unfloat)(?: {_ONE}(.+))?", text):
        return moves.TakeBack(held_card(said[1] or MISS).card)
    if said := full_match(r"heal(?: with| by discarding|:)? (.+)", text):
        return moves.Heal(moves.in_order(held_cards(said[1])))
    if said := full_match(r"(?:answer|dodge)(?: with)? (.+)", text):
        return moves.Answer(moves.in_order(held_cards(said[1])))
    if said := full_match(r"discard (.+)", text):
        return moves.Discard(held_card(said[1]))
    if isinstance(step, Duel | Shot) and (
        said := full_match(rf"{_PLAY}{_ONE}((?:floating )?{CARD})(?: card| back)?", text)
    ):
        # A bare "Miss" against the Killer means the two that it takes.
        return moves.Answer((held_card(said[1]),) * (step.needed if isinstance(step, Shot) else 1))
    if said := full_match(rf"{_PLAY}{_ONE}({CARD})(?: card)?(?: in(?:to)? play)?(?: (.+))?", text):
        return _card_move(game, find_card(said[1]), said[2])
    if isinstance(step, Draft) and len(comparison_key(text)) > 2:  # a stray key is no pick
        return moves.Pick(find_character(text))
    if said := full_match(rf"(?:play|use|equip|put in(?:to)? play) {_ONE}(.+)", text):
        find_card(said[1])
    words = [*data.CARDS, "end turn", "float", "discard", "take the hit"]
    raise not_a_move(text, words, _EXAMPLES)


def held_card(text: str) -> moves.Held:
    said = full_match(rf"{_ONE}(floating )?(.*?)(?: cards?)?", text.strip())
    assert said is not None
    return moves.Held(find_card(said[2]), floating=bool(said[1]))


def held_cards(text: str) -> list[moves.Held]:
    """Reads "Beer, 2 Shoots and a floating Miss"."""
    cards: list[moves.Held] = []
    for part in re.split(r",(?: ?and )?| and | & ", text, flags=re.IGNORECASE):
        count, rest = split_count(part.strip())
        cards += [held_card(rest)] * count if rest else []
    return cards


def split_count(text: str) -> tuple[int, str]:
    """Reads the number in front of "2 Misses"; with none there, it is 1."""
    words = {"one": 1, "two": 2, "both": 2, "three": 3, "four": 4, "five": 5}
    if said := full_match(rf"(?:([1-9][0-9]?) ?x?|({'|'.join(words)})) (.+)", text):
        return int(said[1]) if said[1] else words[said[2].casefold()], said[3]
    return 1, text


def _card_move(game: Bang, card: Card, rest: str | None) -> Move:
    if rest is None:
        return moves.Play(card)
    if card in (SHOOT, MISS):
        if said := full_match(rf"(.+) with {_ONE}({CARD})", rest):
            rest, card = said[1], find_card(said[2])
        return moves.Shoot(_target(game, rest), card)
    if card in (data.DUEL, data.PRISON):
        return moves.PlayOn(card, _target(game, rest))
    if card in (data.STEAL, data.DESTROY):
        return _take(game, card, rest)
    raise UnreadableMoveError(f'{card} takes no target. Say "play {card}" and nothing more.')


def _target(game: Bang, text: str) -> Seat:
    said = full_match(r"(?:at|on|with|against) (.+)", text)
    is_name = text.casefold() in map(str.casefold, game.names)
    return find_seat(said[1] if said and not is_name else text, game.names)


def _take(game: Bang, card: Card, text: str) -> moves.Take:
    place = None
    if said := full_match(rf"(.+?)(?:'s)? {_PLACE}", text):
        text, place = said[1], said[2].lower()
    if said := full_match(r"(.+?) (?:from|of) (.+)", text):
        what, who = said[1], said[2]
    elif said := full_match(r"(.+)'s? (.+)", text):
        who, what = said[1], said[2]
    else:
        what, who = "a card", re.sub("(?i)^from ", "", text)
    target = _target(game, who)
    if said := full_match(rf"(.+?) {_PLACE}", what):
        what, place = said[1], said[2].lower()
    if full_match(r"(?:an? |one )?(?:random |blind )?card|blind", what):
        return moves.Take(card, target, HAND, None)
    loot = moves.Held(MISS, floating=True) if full_match(rf"{_ONE}float", what) else held_card(what)
    if place is not None:
        return moves.Take(
            card, target, {"play": IN_PLAY, "hand": HAND}.get(place, FLOATING), loot.card
        )
    victim = game.players[target]
    if loot.card in victim.in_play and not loot.floating:
        return moves.Take(card, target, IN_PLAY, loot.card)
    floating = loot.floating or loot.card in victim.floats
    return moves.Take(card, target, FLOATING if floating else HAND, loot.card)
