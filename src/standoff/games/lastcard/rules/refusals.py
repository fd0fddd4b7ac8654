"""Why a move is illegal. Each reason uses only what the mover may know."""

from standoff.engine.model import Move, Seat
from standoff.engine.wording import join_words, pluralize
from standoff.games.lastcard.model.data import AIMED, NUMBER, RANK, SUITS, SWAP, WILD, Card
from standoff.games.lastcard.model.matching import wanted
from standoff.games.lastcard.model.moves import Catch, Draw, Pass, Play, Take
from standoff.games.lastcard.model.state import LastCard


def turn_refusal(
    game: LastCard,
    seat: Seat,
    move: Move,
    opened: bool,
    taken: Card | None,
    forgot: Seat | None,
    again: bool,
) -> str | None:
    playable_cards = [
        card for card in game.hands[seat] if card in game.playable() and card != taken
    ]
    must_open = game.rules.must_draw and not opened and game.can_draw(seat)
    if must_open and not isinstance(move, Catch | Take | Draw):
        return "At this table a turn must open with a draw, or by taking the discard."
    match move:
        case Play():
            return (
                _cards_refusal(game, seat, move.cards, taken)
                or _choice_refusal(game, seat, move)
                or _call_refusal(game, seat, move)
            )
        case Catch(target):
            return _catch_refusal(game, target, forgot)
        case Take():
            return _take_refusal(game, opened, again)
        case Draw():
            if opened and playable_cards:
                return (
                    f"You draw again only while you have no play. Play {_any_of(playable_cards)}."
                )
            if not game.can_draw(seat):
                return "There is nothing left to draw: your pile and the stock are empty."
            return None
    if playable_cards:
        return f"You may pass only with no play, and you can play {_any_of(playable_cards)}."
    if game.can_draw(seat):
        return "You may pass only when there is nothing left to draw. Draw until you have a play."
    return None


def missed_call_refusal(game: LastCard, move: Move, forgot: Seat) -> str | None:
    if isinstance(move, Catch):
        return _catch_refusal(game, move.target, forgot)
    if isinstance(move, Pass):
        return None
    return f'{game.names[forgot]} did not call "Last Card". First say "catch", or "pass".'


def _any_of(cards: list[Card]) -> str:
    return join_words((f"the {card}" for card in dict.fromkeys(cards)), "or")


def _cards_refusal(
    game: LastCard, seat: Seat, cards: tuple[Card, ...], taken: Card | None
) -> str | None:
    for card in cards:
        if card not in game.hands[seat]:
            return f"You do not hold the {card}."
        if card == taken:
            return f"You took the {card} in this turn, so you cannot play it until your next."
    first = cards[0]
    if len(cards) > 1:
        if first not in NUMBER or any(RANK[card] != RANK[first] for card in cards):
            return "Only number cards of one number may go down together."
        if len(set(cards)) < len(cards):
            return "A set cannot hold the same card twice."
    if first in game.playable():
        return None
    top = game.discards[-1]
    suit, *ranks = wanted(top, game.named, game.rules.neighbours)
    needs = join_words([suit, *(f"any {rank}" for rank in [*ranks, *WILD])], "or")
    lead = "A set must start with a card that matches. " if len(cards) > 1 else ""
    named = "" if game.named is None else f", which named {game.named}"
    return f"{lead}The {first} does not follow the {top}{named}. You need {needs}."


def _choice_refusal(game: LastCard, seat: Seat, move: Play) -> str | None:
    rank = RANK[move.cards[0]]
    if move.suit is not None and rank not in WILD:
        return "Only a Jack or an Outlaw names a suit."
    if move.target is not None and rank not in AIMED:
        return "Only a Bandit or a Swap is played on a player."
    if len(game.hands[seat]) == 1:
        if move.suit is None and move.target is None:
            return None
        return f'Your last card wins before it has any effect. Just say "play {move.cards[0]}".'
    if rank in WILD and move.suit is None:
        return f"The {rank} must name a suit: {join_words(SUITS, 'or')}."
    if rank in AIMED and move.target in (None, seat):
        others = (name for other, name in enumerate(game.names) if other != seat)
        return f"The {rank} must be played on another player: {join_words(others, 'or')}."
    return None


def _call_refusal(game: LastCard, seat: Seat, move: Play) -> str | None:
    left = len(game.hands[seat]) - len(move.cards)
    if move.target is not None and RANK[move.cards[0]] == SWAP:
        left = len(game.hands[move.target])
    if move.call and left != 1:
        return (
            '"Last Card" is called with the play that leaves you one card, '
            f"and this one leaves you {pluralize(left, 'card')}."
        )
    return None


def _catch_refusal(game: LastCard, target: Seat, forgot: Seat | None) -> str | None:
    if forgot is None:
        who = "by the next player to act" if game.rules.catchers == "next" else "when it happens"
        return (
            f'There is nobody to catch. A missed "Last Card" can be caught only {who}, '
            "before anything else."
        )
    if target != forgot:
        return f"It is {game.names[forgot]} who missed the call, not {game.names[target]}."
    return None


def _take_refusal(game: LastCard, opened: bool, again: bool) -> str | None:
    if opened:
        return "The discard can be taken only to open a turn, instead of a draw."
    if game.discards[-1] not in NUMBER and not game.rules.take_specials:
        return f"Only a number card can be taken, and the {game.discards[-1]} is a special card."
    if again:
        return f"You cannot take back the {game.discards[-1]} that gave you this turn."
    if len(game.discards) == 1:
        return "The only card in the discard pile cannot be taken."
    return None
