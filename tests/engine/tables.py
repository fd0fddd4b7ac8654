"""What is secret in each built-in game, and in the toy."""

from importlib import import_module

from standoff.testing import suite


def secrets_of(game):
    return import_module(
        "tests.support.toy" if game.id == "toy" else f"tests.games.{game.id}.secrets"
    )


def disguised(match, viewer, rng):
    return suite.disguised(secrets_of(match.game), match, viewer, rng)
