"""Users' own bots, given as classes."""

import inspect
from collections.abc import Callable

from standoff.engine.errors import SetupError
from standoff.engine.game import AnyGame, Bot


class OwnBot:
    """Makes a new bot for each seat of each game, so that no game depends on those before it."""

    def __init__(self, make: Callable[..., Bot]) -> None:
        if not callable(make) or (isinstance(make, type) and not hasattr(make, "choose")):
            raise SetupError(
                "A bot is a name, or a class with `choose(view, options)`, "
                f"unlike {getattr(make, '__name__', 'this ' + type(make).__name__)}."
            )
        self.make = make
        try:
            self._wants = {"game", "seed"} & inspect.signature(make).parameters.keys()
        except ValueError:  # a compiled class may have no signature
            self._wants = set()

    def __call__(self, game: AnyGame, seed: int) -> Bot:
        offered = {"game": game.id, "seed": seed}
        return self.make(**{name: offered[name] for name in self._wants})
