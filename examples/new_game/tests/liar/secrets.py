"""What is secret in liar. `tests/engine/tables.py` says what each name here is for."""

from standoff.games.liar.records import Called

MIXES = []


def is_sealed(match):
    return False


def disguise(game, viewer, rng):
    game.dice = tuple(
        die if seat == viewer else rng.randint(1, game.rules.sides)
        for seat, die in enumerate(game.dice)
    )


def reveals(event, viewer, rules):
    return isinstance(event, Called)
