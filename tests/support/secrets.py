"""What is secret in each game, stated apart from the game's own views so as to check them.

`disguise` changes, in place, only things that the viewer has not seen. `reveals` says whether an
event is one that may rightly show the viewer something new.
"""

from collections import Counter

from standoff.games.bang import data, events


class BangSecrets:
    @staticmethod
    def disguise(game, viewer, rng):
        others = [game.players[seat] for seat in game.living if seat != viewer]
        masked = [player for player in others if player.role != data.SHERIFF]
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

    @staticmethod
    def reveals(event, viewer, rules):
        match event:
            case events.Died() | events.Ended():
                return True
            case events.Discarded(cause=cause):
                return cause in ("emergency", "death", "penalty")
            case events.Drew(seat=seat):
                return seat == viewer or "open" in (rules.hands, rules.deck)
            case events.Took(seat=seat, target=target, card=card):
                return viewer in (seat, target) or card == data.DESTROY
            case events.Inherited(seat=seat, dead=dead):
                return viewer in (seat, dead)
        return False


class ToySecrets:
    @staticmethod
    def disguise(game, viewer, rng):
        for seat in set(range(len(game.names))) - {viewer}:
            game.pieces.bids[seat] = rng.randint(1, game.rules.purse)
            game.pieces.inks[seat] = rng.choice(["red", "black"])

    @staticmethod
    def reveals(event, viewer, rules):
        return event.what == "sold"


SECRETS = {"bang": BangSecrets, "toy": ToySecrets}
