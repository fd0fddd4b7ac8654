# Hot: mypyc may compile this module, so it must define no Struct.
"""Generates the legal plays of a hand. Every move is built once for a deck, and reused."""

from itertools import permutations
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.games.lastcard.model.deck import CardType, Deck, PlayVariants, card_of
from standoff.games.lastcard.model.moves import Card, Play
from standoff.games.lastcard.model.pack import MAX_PLAYERS
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.rules.calling import Reckoner

_NOBODY: Final[int] = MAX_PLAYERS


def plays(game: LastCard, seat: Seat, taken: Card | None) -> list[Move]:
    """`taken` came off the discard pile this turn, so neither it nor a duplicate may be played."""
    deck, hand, top = game.deck, game.hands[seat], game.top()
    held, shown = len(hand), deck.shown_by(top, game.named)
    if taken is not None:
        hand = [card for card in hand if card != taken]
    moves: list[Move] = []
    previous: CardType | None = None
    is_unsure = top.rank.is_trap
    for at, name in enumerate(hand):
        card = deck.types[name]
        # A deck can have duplicates, and a sorted hand has them side by side.
        if card.needs & shown == 0 or card is previous:
            continue
        previous, rank = card, card.rank
        if game.owed and not rank.stacks:
            continue
        if not rank.is_special:
            for variants in _sets(deck, card, _suits_held(deck, hand, at, card)):
                _add(moves, variants, held - variants.size)
        elif held == 1:
            # The winning card has no effect, so it asks for no choice.
            if rank.can_go_out:
                moves.append(Play((name,)))
        else:
            is_unsure = is_unsure or (rank.changes_hand and not rank.only_swaps)
            if rank.is_aimed:
                for target, other in enumerate(game.hands):
                    if target != seat:
                        for variants in _choices(deck, card, target):
                            _add(moves, variants, len(other) if rank.only_swaps else held - 1)
            else:
                for variants in _choices(deck, card, _NOBODY):
                    _add(moves, variants, held - 1)
    return _with_calls_reckoned(game, seat, moves) if is_unsure else moves


def _add(moves: list[Move], variants: PlayVariants, left: int) -> None:
    if left == 1:
        moves.append(variants.calling)
    moves.append(variants.silent)


def _with_calls_reckoned(game: LastCard, seat: Seat, moves: list[Move]) -> list[Move]:
    """For when effects decide which plays leave one card."""
    reckoner = Reckoner(game, seat)
    corrected: list[Move] = []
    for move in moves:
        if type(move) is Play and not move.call:
            if reckoner.cards_left(move) == 1:
                corrected.append(Play(move.cards, move.suit, move.target, True, move.swaps))
            corrected.append(move)
    return corrected


def _suits_held(deck: Deck, hand: list[Card], at: int, card: CardType) -> int:
    """In which suits the hand has this card's number, as bits. They lie side by side."""
    suits = card.suit_bit
    before, after = at - 1, at + 1
    while before >= 0 and (mate := deck.types[hand[before]]).rank is card.rank:
        suits |= mate.suit_bit
        before -= 1
    while after < len(hand) and (mate := deck.types[hand[after]]).rank is card.rank:
        suits |= mate.suit_bit
        after += 1
    return suits


def _sets(deck: Deck, first: CardType, suits: int) -> list[PlayVariants]:
    """Every way to lay `first` and then its number in some of these suits, the biggest first."""
    made = first.plays[suits]
    if made is None:
        mates = [
            card_of(first.rank.name, suit)
            for place, suit in enumerate(deck.suits)
            if suits >> place & 1 and suit != first.suit
        ]
        orders = [
            (first.name, *rest)
            for size in range(len(mates), -1, -1)
            for rest in permutations(mates, size)
        ]
        made = first.plays[suits] = [
            PlayVariants(cards, None, None, False)
            for cards in orders
            if cards == deck.as_set(list(cards))
        ]
    return made


def _choices(deck: Deck, card: CardType, target: Seat) -> list[PlayVariants]:
    """The plays of a special card on this seat: one, or one for each suit that it may name."""
    made = card.plays[target]
    if made is None:
        aim, rank = None if target == _NOBODY else target, card.rank
        made = card.plays[target] = [
            PlayVariants((card.name,), suit, aim, rank.swaps)
            for suit in (deck.suits if rank.names_suit else [None])
        ]
    return made
