"""`Dialect`: what a game tells the forum about its wording, its secrets and its standing orders."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from standoff.engine.house_rules import HouseRules, cached_on_rules
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.forum.formats import Block
from standoff.forum.log import Line, Log

if TYPE_CHECKING:
    from standoff.forum.grammar import Grammar
    from standoff.forum.referee import Referee

Rewrite = tuple[str, str]
"""A regular expression, matched ignoring case, and its replacement."""


@dataclass(frozen=True)
class StandingOrder:
    """An answer that players may give in advance. `step` and `wording` are stored: keep them."""

    step: str
    wording: str
    pattern: str
    """The ways to say it: in lower case, without "a", "the", "my", "any" or "all"."""
    moves: tuple[str, ...]
    """Prefixes of its moves' texts, best first. If none of them is legal, it does nothing.

    One that ends in a line break must be the whole text: a card's name may start another's.
    """
    during: tuple[str, ...] = ()
    """If given, it answers only while one of these steps is pending."""
    also_answers: tuple[str, ...] = ()
    """Other steps that ask the same question."""


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """`Game.forum` names one. Every field is optional."""

    with_pack: Callable[[Any], Dialect] | None = None
    """From the house rules to this dialect with their pack's nouns, rewrites and orders."""

    # Parsing posts
    cards: tuple[str, ...] = ()
    """Every spelling of the pack's names. Punctuation or an "and" in one splits no sentence."""
    verbs: str = ""
    """The words that start a move. By default, they are inferred from the game's parser."""
    nouns: str = "(?!)"
    """A pattern for what is a move with no verb."""
    rewrites: tuple[Rewrite, ...] = ()
    """From other ways of saying a move to one that the game parses."""
    rewrites_now: Callable[[Match], Iterable[Rewrite]] = lambda match: ()
    """Rewrites that depend on the state of the game."""
    joins: tuple[Rewrite, ...] = ()
    """Rewrites of a whole line, before it is split into clauses."""
    exclamations: tuple[str, ...] = ()
    """Moves that people also say when they mean none."""
    once: frozenset[str] = frozenset()
    """Moves that are made once, even if they are said twice in a row."""
    pieces: Callable[[Match], Iterable[str]] = lambda match: ()
    """The names on the table that a move may mention."""
    actor: Callable[[Match], str] = lambda match: ""
    """The piece that may be a move's subject."""
    hide_secrets: Callable[[Match, Seat], Match] = lambda match, seat: match
    """A match to parse that seat's words against, if the game's parser looks at a secret."""
    grammar: type[Grammar] | None = None
    """A subclass, for wording that rewrites cannot express."""

    # Playing them
    sealed: frozenset[str] | None = None
    """The steps that are answered in secret. By default, those put to several seats at once."""
    interrupts: frozenset[str] = frozenset()
    """Steps that pause the rest of a post, even if no step of its author's is pending."""
    orders: tuple[StandingOrder, ...] = ()
    referee: type[Referee] | None = None
    """A subclass, if playing a post's moves one by one is not enough."""

    # Writing replies
    is_fully_open: Callable[[Match], bool] = lambda match: False
    """Whether all that a player knows, except their role, is known to everyone."""
    task: Callable[[Match, Log], str] = lambda match, log: "move"
    """Completes "Waiting for Ann to ..."."""
    news: Callable[[Match, Log, int], Sequence[Line]] = lambda match, log, since: log[since:]
    """The lines that a reply reports, given where the last reply ended."""
    table: Callable[[Match, Log], list[Block]] | None = None
    """The public table. By default, the game's `describe` for a spectator."""


def dialect_of(match: Match) -> Dialect:
    return dialect_for(match.rules, match.game.forum)


@cached_on_rules
def dialect_for(rules: HouseRules, name: str | None) -> Dialect:
    dialect = base_dialect(name)
    return dialect.with_pack(rules) if dialect.with_pack else dialect


@cache
def base_dialect(name: str | None) -> Dialect:
    """`name` is a `Game.forum`. This lacks what depends on the pack."""
    dialect: Dialect = resolve_name(name) if name else Dialect()
    return dialect


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, the longest first."""
    return "|".join(sorted(words, key=len, reverse=True))


def current_step(match: Match) -> str:
    """The tag of the question that is being asked; nothing once the game is over."""
    if not match.waiting:
        return ""
    return str(match.game.steps.record(match.state.question())["step"])


def is_sealed(match: Match) -> bool:
    """Whether the moves now awaited are secret, and so belong in private messages."""
    sealed = dialect_of(match).sealed
    return len(match.waiting) > 1 if sealed is None else current_step(match) in sealed


def is_fully_open(match: Match) -> bool:
    return dialect_of(match).is_fully_open(match)
