"""Users' own bots, given as classes, with a timeout on each move."""

import inspect
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from standoff.engine.errors import SetupError
from standoff.engine.game import AnyGame, Bot
from standoff.engine.model import Move, View
from standoff.lab.errors import LabError

BOT_SECONDS = 60
MOST_SECONDS = 1_000_000


class OwnBot:
    """Makes a new bot for each seat of each game, so that no game depends on those before it."""

    def __init__(self, make: Callable[..., Bot], seconds: float = BOT_SECONDS) -> None:
        """`seconds` is for each move, and for being made. With 0 there is no limit."""
        if not (isinstance(seconds, int | float) and 0 <= seconds <= MOST_SECONDS):
            raise SetupError(f"A bot may have 0 to {MOST_SECONDS:,} seconds, not {seconds!r}.")
        if not callable(make) or (isinstance(make, type) and not hasattr(make, "choose")):
            raise SetupError(
                "A bot is a name, or a class with `choose(view, options)`, "
                f"unlike {getattr(make, '__name__', 'this ' + type(make).__name__)}."
            )
        self.make, self._seconds = make, seconds
        try:
            self._parameters = {"game", "seed"} & inspect.signature(make).parameters.keys()
        except ValueError:  # a compiled class may have no signature
            self._parameters = set()

    def __call__(self, game: AnyGame, seed: int) -> Bot:
        offered = {"game": game.id, "seed": seed}
        wanted = {name: offered[name] for name in self._parameters}
        if not self._seconds:
            return self.make(**wanted)
        with _time_limit(self._seconds):
            return _TimedBot(self.make(**wanted), self._seconds)


class _TimedBot:
    def __init__(self, bot: Bot, seconds: float) -> None:
        self._bot, self._seconds = bot, seconds

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        with _time_limit(self._seconds):
            return self._bot.choose(view, options)


class _Timeout(BaseException):
    """Not an `Exception`, so that a bot which catches those is stopped too."""


def _raise_timeout(*_: object) -> None:
    raise _Timeout


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """SIGALRM stops a bot that hangs. Where it is unavailable, the time is checked afterwards."""
    began = time.monotonic()
    try:
        with _alarm(seconds):
            yield
        if time.monotonic() - began <= seconds:
            return
    except _Timeout:
        pass
    raise LabError(f"It took over {seconds:g} s. --bot-seconds, or bot_seconds, allows more.")


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Does nothing on Windows, off the main thread, or if the program handles SIGALRM."""
    is_main = threading.current_thread() is threading.main_thread()
    has_alarm = is_main and hasattr(signal, "SIGALRM")
    if not has_alarm or signal.getsignal(signal.SIGALRM) is not signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGALRM, _raise_timeout)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
