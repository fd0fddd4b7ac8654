# Hot: mypyc may compile this module, so it must define no Struct.
"""Dealing poker hands, for deployment and for each turn."""

from standoff.games.gunfight.model.cards import ACE, JOKER, in_order
from standoff.games.gunfight.model.pieces import IN_FIGHT, LAWMEN, ZOMBIES
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import Dealt, Reshuffled


def deal(game: Gunfight) -> None:
    """A card for each figure, and one for each group of newcomers."""
    cards = game.cards
    groups = [side for side in (LAWMEN, ZOMBIES) if game.gang(side)]
    due = [
        figure
        for figure in game.figures
        if figure.side >= 0 and (figure.status in IN_FIGHT or figure.status == "undeployed")
    ]
    if JOKER in cards.played or len(cards.deck) < len(due) + len(groups):
        cards.deck = in_order(cards.deck + cards.played + cards.unplayed)
        cards.played, cards.unplayed = [], []
        game.tell(Reshuffled)
    cards.countdown = ACE
    for side in groups:
        # The same as drawing again after a Joker, and putting it back unseen.
        others = [card for card in cards.deck if card != JOKER]
        card = cards.groups[side] = others[game.roll("deck", len(others))]
        cards.deck.remove(card)
        game.tell(Dealt, side, (card,))
    for figure in due:
        game.change(figure.name, due=True)
        cards.hands[figure.side].append(game.draw())
    for seat, hand in enumerate(cards.hands):
        cards.hands[seat] = in_order(hand)
        if hand and game.log is not None:
            game.confide((seat,), Dealt(seat, tuple(reversed(cards.hands[seat]))))


def throw_in(game: Gunfight) -> None:
    """The Joker has been played, so no other card will be."""
    cards = game.cards
    for hand in cards.hands:
        cards.unplayed += hand
        hand.clear()
    cards.played += cards.groups.values()
    cards.groups.clear()
    game.nominees = ()
    for figure in game.figures:
        if figure.due:
            game.change(figure.name, due=False)
