"""`Rosters`: the optional interface of a game whose position can be pasted and edited as text."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Protocol, Self

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError, StandoffError
from standoff.engine.game import AnyGame
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.packs.library import STANDARD
from standoff.engine.wording import join_words
from standoff.forum.formats import Style
from standoff.forum.log import Log
from standoff.registry import GAMES

Roles = Sequence[tuple[str, str]]
"""Pairs of a player's name and a role."""


class Replay(Protocol):
    """A thread that is played on from a roster, with no table."""

    @property
    def warnings(self) -> list[str]: ...

    def after(self, text: str, source: str) -> Self:
        """With one more post, by the player who is awaited."""

    def standing(self) -> object:
        """The public table, as data for JSON."""

    def parts(self, style: Style) -> list[str]:
        """The same as a message."""


class Roster(Protocol):
    """A parsed paste. It must pickle, since a long text is parsed in a worker process."""

    names: list[str]
    living: list[Seat]
    living_roles: Roles
    """Those that the paste gave. `text` may leave them out."""
    warnings: list[str]
    text: str
    """The canonical form, which a table stores."""

    def check_can_deal(self) -> None:
        """Raises if the paste gives a secret role, or lacks one that is public."""

    def deal(self, rules: Any, chance: Chance, turn: str | None) -> Match:
        """Starts the game with new secret roles."""

    def roles_needed(self, roles: Roles) -> list[str]:
        """The players whose role neither the paste nor `roles` gives."""

    def adopt(self, rules: Any, chance: Chance, roles: Roles, turn: str | None) -> Match:
        """Starts the game with the roles that its players already have."""

    def replay(self, rules: Any, chance: Chance, roles: Roles, turn: str | None) -> Replay: ...


@dataclass(frozen=True, kw_only=True)
class Rosters:
    """`Game.roster` names one. Functions of a text and the house rule `pack` must pickle."""

    read: Callable[[str, str], Roster]
    secret_roles: list[str]
    find_role: Callable[[str], str]
    """The role that a typed word means."""
    role_of: Callable[[Match, Seat], str]
    living: Callable[[Match], Collection[Seat]]
    migrate: Callable[[Match, int], None] = lambda match, save_format: None
    """Repairs a loaded game that began from a roster, given the format that it was saved in."""

    # A moderator's corrections. Each tells a "corrected" event, then any new "role" events.
    to_edit: Callable[[Match, Log], str | None]
    """The roster and deck with every card face up; None while there is nothing to correct."""
    trim_correction: Callable[[str, str], str]
    """The part of a paste that `correct` uses, which is all that is stored."""
    hides_deck: Callable[[Match], bool]
    correct: Callable[[Match, Log, str, str | None, Roles, bool], Match]
    """Takes edited lines, whose turn to start, new roles, and whether to keep the deck hidden."""
    trim_deck: Callable[[str, str], tuple[str, list[str]]]
    """The part of a paste that `reshuffle` uses, and any warnings."""
    reshuffle: Callable[[Match, Log, str], Match]


def rosters_of(game: AnyGame, *, to_correct: bool = False) -> Rosters:
    """Raises if the game has none."""
    if game.roster is None:
        able = join_words((one.id for one in GAMES.values() if one.roster), "or")
        can = (
            "has a roster and a deck to correct" if to_correct else "can start from a pasted roster"
        )
        raise SetupError(f"Only {able} {can}.")
    rosters: Rosters = resolve_name(game.roster.rosters)
    return rosters


def read_roster(
    game: AnyGame, text: str, preset: str | None, rules: Mapping[str, object] | None
) -> Roster:
    """With the pack that these house rules name. The rest wait until the players are counted."""
    presets = game.setup.presets
    chosen = presets.get(preset or "", next(iter(presets.values())))
    pack = {**chosen.rules, **(rules or {})}.get("pack", STANDARD)
    pack = game.setting("pack").checked(pack) if game.setup.packs else STANDARD
    return rosters_of(game).read(text, str(pack))


def pack_of(match: Match) -> str:
    return getattr(match.rules, "pack", STANDARD)


def detect_roster(
    text: str, preset: str | None = None, rules: Mapping[str, object] | None = None
) -> tuple[AnyGame, Roster]:
    """Parses a paste as the first game that accepts it, or raises the first game's error."""
    errors: list[StandoffError] = []
    for game in GAMES.values():
        try:
            if game.roster:
                return game, read_roster(game, text, preset, rules)
        except StandoffError as error:
            errors.append(error)
    raise errors[0] if errors else SetupError("No game can start from a pasted roster.")
