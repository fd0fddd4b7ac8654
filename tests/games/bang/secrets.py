"""What is secret in bang. `standoff.testing.Secrets` says what each name here is for."""

from collections import Counter

from standoff.games.bang.model import events, terms

SHARED = ("box", "kit")
MIXES = [{"hands": "hidden"}, {"deck": "hidden", "misses": "live"}]


def is_sealed(match):
    return False


def disguise(game, viewer, rng):
    others = [game.players[seat] for seat in game.living if seat != viewer]
    masked = [player for player in others if player.role != terms.SHERIFF]
    roles = [player.role for player in masked]
    rng.shuffle(roles)
    for player in masked:
        player.role = roles.pop()

    unseen, sizes = [], {}
    if game.rules.hands == "hidden":
        for seat in set(game.living) - {viewer}:
            player, known = game.players[seat], game.memory.recall(viewer, seat)
            sizes[seat] = len(player.hand) - len(known)
            unseen += (Counter(player.hand) - Counter(known)).elements()
            player.hand = list(known)
    if game.rules.deck == "hidden":
        unseen += game.deck
    rng.shuffle(unseen)
    for seat, size in sizes.items():
        game.players[seat].hand += [unseen.pop() for _ in range(size)]
    if game.rules.deck == "hidden":
        game.deck = unseen


def reveals(event, viewer, rules):
    match event:
        case events.Died() | events.Ended() | events.Checked() | events.Destroyed():
            return True
        case events.Discarded(cause=cause):
            return cause in ("emergency", "death", "penalty")
        case events.Drew(seat=seat):
            return seat == viewer or "open" in (rules.hands, rules.deck)
        case events.Took(seat=seat, target=target):
            return viewer in (seat, target)
        case events.Inherited(seat=seat, dead=dead):
            return viewer in (seat, dead)
    return False
