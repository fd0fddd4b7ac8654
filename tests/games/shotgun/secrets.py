"""What is secret in shotgun. `standoff.testing.Secrets` says what each name here is for."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from standoff.games.shotgun.model import events

MIXES = [
    {"items": False},
    {"overtime": 10},
    # Many thefts and looks, from a deck that soon runs out.
    {"cards.adrenaline": 20, "cards.burner_phone": 12, "actions": 4, "draws": 3, "health": 3},
    {"pack": "example", "health": 4},
    {"pack": (Path(__file__).parent / "meddling.toml").read_text("utf-8"), "health": 3},
]
SHARED = ("catalog",)


def is_sealed(match):
    return False


def disguise(game, viewer, rng):
    _disguise_shells(game, viewer, rng)
    others = [seat for seat in range(len(game.names)) if seat != viewer]
    unseen = list(game.deck)
    for seat in others:
        unseen += (Counter(game.hands[seat]) - Counter(game.memory.recall(viewer, seat))).elements()
    rng.shuffle(unseen)
    for seat in others:
        known = game.memory.recall(viewer, seat)
        game.hands[seat] = [*known, *(unseen.pop() for _ in game.hands[seat][len(known) :])]
        rng.shuffle(game.hands[seat])
    game.deck = unseen


def _disguise_shells(game, viewer, rng):
    magazine = game.magazine
    shells, size = list(magazine.shells), len(magazine.shells)
    seen = {peek.index for peek in magazine.peeks if peek.seat == viewer} | {*magazine.shown}
    unseen = [index for index in range(magazine.spent, size) if index not in seen]
    for index, other in zip(unseen, rng.sample(unseen, len(unseen)), strict=True):
        shells[index] = magazine.shells[other]
    # Which shell another player's random look fell on is a secret too.
    peeks = [
        replace(peek, index=rng.choice(peek.places(size))) if peek.seat != viewer else peek
        for peek in magazine.peeks
    ]
    game.magazine = replace(magazine, shells=tuple(shells), peeks=tuple(peeks))


def reveals(event, viewer, rules):
    match event:
        case events.Fired() | events.Ejected() | events.Died() | events.Overtime():
            return True
        case events.Shown() | events.Dropped():
            return True
        case events.Spied(seat=seat):
            return seat == viewer
        case events.Swapped(seat=seat, target=target):
            return viewer in (seat, target)
        case events.Drew(seat=seat) | events.Peeked(seat=seat) | events.Stole(seat=seat):
            return seat == viewer
    return False
