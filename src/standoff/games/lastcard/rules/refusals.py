"""Why a move is illegal. Each reason uses only what the mover may know."""

from standoff.engine.model import Move, Seat
from standoff.engine.wording import join_words, pluralize
from standoff.games.lastcard.model.moves import Card, Catch, Draw, Pass, Play, Take
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.rules.calling import Reckoner
from standoff.games.lastcard.rules.options import plays

_MOST_WILDS_LISTED = 3


def turn_refusal(
    game: LastCard,
    seat: Seat,
    move: Move,
    opened: bool,
    taken: Card | None,
    forgot: Seat | None,
    again: bool,
) -> str | None:
    if game.owed and not isinstance(move, Catch | Play):
        return None if isinstance(move, Draw) else _owed(game)
    must_open = game.rules.must_draw and not (opened or game.owed) and game.can_draw(seat)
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
            if opened and (playable_cards := _playable(game, seat, taken)):
                return (
                    f"You draw again only while you have no play. Play {_any_of(playable_cards)}."
                )
            if not game.can_draw(seat):
                return "There is nothing left to draw: your pile and the stock are empty."
            return None
    if playable_cards := _playable(game, seat, taken):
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


def _playable(game: LastCard, seat: Seat, taken: Card | None) -> list[Card]:
    return [move.cards[0] for move in plays(game, seat, taken) if isinstance(move, Play)]


def _owed(game: LastCard) -> str:
    return f"You owe {pluralize(game.owed, 'card')}. Draw, or play a card that stacks."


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
    first, deck = cards[0], game.deck
    rank = deck.types[first].rank
    if len(cards) > 1:
        if rank.is_special or any(deck.types[card].rank is not rank for card in cards):
            return "Only number cards of one number may go down together."
        if len(set(cards)) < len(cards):
            return "A set cannot hold the same card twice."
    if game.owed and not rank.stacks:
        return _owed(game)
    if len(game.hands[seat]) == 1 and not rank.can_go_out:
        return f"You cannot go out with the {first}."
    if game.can_follow([first]):
        return None
    top = game.discards[-1]
    suit, *ranks = deck.wanted(top, game.named)
    wilds = [one.name for one in deck.ranks if one.is_wild]
    ranks += wilds if len(wilds) <= _MOST_WILDS_LISTED else ["wild card"]
    needs = join_words([suit, *(f"any {one}" for one in ranks)], "or")
    lead = "A set must start with a card that matches. " if len(cards) > 1 else ""
    named = "" if game.named is None else f", which named {game.named}"
    if deck.types[first].suit == suit:
        return f"The {first} does not follow the {top}{named}, since it does not go by suit."
    return f"{lead}The {first} does not follow the {top}{named}. You need {needs}."


def _choice_refusal(game: LastCard, seat: Seat, move: Play) -> str | None:
    rank = game.deck.types[move.cards[0]].rank
    if move.suit is not None and not rank.names_suit:
        return f"The {move.cards[0]} names no suit."
    if move.target is not None and not rank.is_aimed:
        return f"The {move.cards[0]} is not played on a player."
    if len(game.hands[seat]) == 1:
        if move.suit is None and move.target is None:
            return None
        return f'Your last card wins before it has any effect. Just say "play {move.cards[0]}".'
    if rank.names_suit and move.suit is None:
        return f"The {rank.name} must name a suit: {join_words(game.deck.suits, 'or')}."
    if rank.is_aimed and move.target in (None, seat):
        others = (name for other, name in enumerate(game.names) if other != seat)
        return f"The {rank.name} must be played on another player: {join_words(others, 'or')}."
    return None


def _call_refusal(game: LastCard, seat: Seat, move: Play) -> str | None:
    if move.call and (left := Reckoner(game, seat).cards_left(move)) != 1:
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
    if not game.top().rank.entry.can_be_taken:
        return f"The {game.discards[-1]} cannot be taken."
    if game.top().rank.is_special and not game.rules.take_specials:
        return f"Only a number card can be taken, and the {game.discards[-1]} is a special card."
    if again:
        return f"You cannot take back the {game.discards[-1]} that gave you this turn."
    if len(game.discards) == 1:
        return "The only card in the discard pile cannot be taken."
    return None
