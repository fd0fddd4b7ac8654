"""Finds games through the entry point group `standoff.games`, built in or not.

A game is imported when it is first asked for. A broken plug-in is left out, with one warning.
"""

import logging
import os
import re
import sys
import threading
from collections.abc import Iterator, MutableMapping
from contextlib import nullcontext, redirect_stdout
from functools import cached_property
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from pkgutil import resolve_name

import msgspec

from standoff.engine.errors import MissingGameError, SetupError
from standoff.engine.game import AnyGame, Game
from standoff.engine.wording import unknown_name_message

logger = logging.getLogger(__name__)

# An id goes into URLs and file names. An environment's name is the id and an ending such as _v1.
_ID = re.compile(r"(?!.*_v[0-9]+$)[a-z][a-z0-9_]{0,31}")


class Registry(MutableMapping[str, AnyGame]):
    """The installed games by id.

    It takes no lock, which could deadlock with Python's import locks. Two threads may load one
    game at once, and get the same object from its module.
    """

    def __init__(self) -> None:
        self._loaded: dict[str, AnyGame] = {}
        self._loading: set[tuple[int, str]] = set()
        self.failures: dict[str, str] = {}
        """Why each game that failed to load is missing."""

    @cached_property
    def _unloaded(self) -> dict[str, list[EntryPoint]]:
        """The entry points of each id: the built-in one first, then by package."""
        found: dict[str, list[EntryPoint]] = {}
        for entry in entry_points(group="standoff.games"):
            found.setdefault(entry.name, []).append(entry)
        for entries in found.values():
            if len(entries) > 1:
                entries.sort(key=lambda entry: (_package(entry) != "standoff", _package(entry)))
        return found

    def _load(self, game_id: str) -> None:
        entries, this_call = self._unloaded.get(game_id), (threading.get_ident(), game_id)
        if not entries or this_call in self._loading:  # a plug-in may list games as it is imported
            return
        entry, *clashing = entries
        warnings = [_failure(one, f"{_package(entry)} has a game with that id") for one in clashing]
        self._loading.add(this_call)
        try:
            is_built_in = _package(entry) == "standoff"
            self._loaded[game_id] = entry.load() if is_built_in else _load_plug_in(entry)
        except _BrokenPlugInError as error:
            self.failures[game_id] = _failure(entry, str(error))
            warnings.insert(0, self.failures[game_id])
        finally:
            self._loading.remove(this_call)
        # Only one thread gets the entries back, so only one warns.
        if self._unloaded.pop(game_id, None) and warnings and not _is_worker():
            for warning in warnings:
                logger.warning("%s", warning)

    def __getitem__(self, game_id: str) -> AnyGame:
        self._load(game_id)
        return self._loaded[game_id]

    def __setitem__(self, game_id: str, game: AnyGame) -> None:
        self._unloaded.pop(game_id, None)
        self._loaded[game_id] = game

    def __delitem__(self, game_id: str) -> None:
        self._load(game_id)
        del self._loaded[game_id]

    def __iter__(self) -> Iterator[str]:
        for game_id in list(self._unloaded):
            self._load(game_id)
        return iter(sorted(self._loaded, key=lambda one: (self._loaded[one].about.order, one)))

    def __len__(self) -> int:
        return sum(1 for _ in self)


GAMES = Registry()


def find_game(name: str) -> AnyGame:
    if name not in GAMES:
        raise MissingGameError(
            GAMES.failures.get(name) or unknown_name_message("game", str(name), list(GAMES))
        )
    return GAMES[name]


class _BrokenPlugInError(Exception):
    """Its message is the cause."""


def _package(entry: EntryPoint) -> str:
    return str(entry.dist and entry.dist.name)


def _failure(entry: EntryPoint, cause: str) -> str:
    cause = " ".join(cause.split())[:300].rstrip(".")
    return f'The game "{entry.name}" from the package {_package(entry)} cannot be loaded: {cause}.'


def _is_worker() -> bool:
    """A worker process leaves warnings to its parent, which has loaded the same games."""
    import multiprocessing  # here, since it is slow to import and seldom needed

    return "STANDOFF_WORKER" in os.environ or bool(multiprocessing.parent_process())


def _load_plug_in(entry: EntryPoint) -> AnyGame:
    # What it prints would corrupt `--json` output. Threads cannot safely swap sys.stdout.
    is_main_thread = threading.current_thread() is threading.main_thread()
    try:
        if not _ID.fullmatch(entry.name):
            raise SetupError(
                "an id is a small letter and up to 31 more small letters, digits or underscores, "
                "and does not end like _v1"
            )
        with redirect_stdout(sys.stderr) if is_main_thread else nullcontext():
            return _validated(entry.load(), entry)
    except (Exception, SystemExit) as error:
        kind = "" if isinstance(error, SetupError) else f"{type(error).__name__}: "
        raise _BrokenPlugInError(f"{kind}{error}") from error


def _validated(game: object, entry: EntryPoint) -> AnyGame:
    """Checks now what would otherwise fail a list of all games, or the server's start."""
    if not isinstance(game, Game):
        raise SetupError(f"{entry.value} is a {type(game).__name__}, not a Game")
    if game.id != entry.name:
        raise SetupError(f"its id is {game.id!r}, which is not its entry point's name")
    if not isinstance(game.about.order, int):
        raise SetupError("its order is not a whole number")
    folder = Path(str(game.folder))
    for name in "rules.md", "board/board.js":
        if not (folder / name).is_file():
            raise SetupError(f"its folder has no {name}, which must be in the package's data")
    rules = game.usual_rules()
    msgspec.json.encode([game.listing(), game.glossary(rules), game.rules_page(rules)])

    sdk = import_module("standoff.sdk")  # by name, since it imports the layers above this one
    if game.encoding is not None:
        encoding = _resolve("encoding", game.encoding)
        if not (isinstance(encoding, type) and issubclass(encoding, sdk.Encoding)):
            raise SetupError(f"its encoding, {game.encoding}, is not a subclass of Encoding")
    if game.forum is not None and not isinstance(_resolve("forum", game.forum), sdk.Dialect):
        raise SetupError(f"its forum, {game.forum}, is not a Dialect")
    if game.roster is not None:
        _resolve("roster", game.roster.rosters)
    return game


def _resolve(field: str, name: str) -> object:
    try:
        return resolve_name(name)
    except Exception as error:
        raise SetupError(f"its {field}, {name}, cannot be imported: {error}") from error
