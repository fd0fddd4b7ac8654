"""What is secret in lastcard. `standoff.testing.Secrets` says what each name here is for."""

from collections import Counter

from standoff.games.lastcard.model import events

# With twins in the deck, a card that is played may or may not be the one that was seen.
SHORT = {"rounds": 2}
MIXES = [{"cards.swap": 12, "cards.jack": 6, "rounds": 1}, {"pack": "example", "rounds": 1}]
SHARED = ("deck",)


def is_sealed(match):
    return False


def disguise(game, viewer, rng):
    """Redeals every card but the viewer's hand, the discards and what the viewer saw go where."""
    seen = [
        hand if seat == viewer else game.memory.recall(viewer, seat)
        for seat, hand in enumerate(game.hands)
    ]
    unseen = game.stock + [card for pile in game.piles for card in pile]
    for hand, known in zip(game.hands, seen, strict=True):
        unseen += (Counter(hand) - Counter(known)).elements()
    rng.shuffle(unseen)
    game.hands = [
        game.deck.order.arrange([*known, *(unseen.pop() for _ in hand[len(known) :])])
        for hand, known in zip(game.hands, seen, strict=True)
    ]
    game.piles = [[unseen.pop() for _ in pile] for pile in game.piles]
    game.stock = unseen


def reveals(event, viewer, rules):
    if isinstance(event, events.Drew):
        return event.seat == viewer and event.cause != "deal"
    if isinstance(event, events.Handed):
        return viewer in (event.seat, event.target)
    if isinstance(event, events.Showed):
        return event.target in (None, viewer)
    if isinstance(event, events.Shed):
        return True
    return isinstance(event, events.Received) and event.seat == viewer
