"""What is secret in raygun. `standoff.testing.Secrets` says what each name here is for."""

from collections import Counter

from standoff.games.raygun.model import events

MIXES = [{"abilities": False, "folders_share": True, "cards_dealt": 1, "overtime": 20}]

SHARED = ("armoury",)

_SEALED = [("stay", "fold"), ("allow", "allow all", "negate")]


def is_sealed(match):
    return match.view(None).phase != "aim"


def disguise(game, viewer, rng):
    fired = {shot.shooter for shot in game.shots}
    others = [seat for seat in game.order if seat != viewer and game.offers[seat]]
    seen = [game.weapons[seat] for seat in others if seat in fired]
    seen += () if viewer is None else game.offers[viewer]
    unseen = list((Counter(game.armoury.deck) - Counter(seen)).elements())
    rng.shuffle(unseen)
    for seat in others:
        kept = game.weapons[seat] if seat in fired else unseen.pop()
        offer = [kept, *(unseen.pop() for _ in game.offers[seat][1:])]
        rng.shuffle(offer)
        game.offers[seat] = tuple(offer)
        game.weapons[seat] = game.weapons[seat] and kept
        for answers in _SEALED:
            if game.answers[seat] in answers:
                game.answers[seat] = rng.choice(answers)
    game.first_weapons = tuple(rng.sample(game.first_weapons, len(game.names)))


def reveals(event, viewer, rules):
    return isinstance(event, events.LastChanceAnswered | events.Fired | events.AbilitySettled)
