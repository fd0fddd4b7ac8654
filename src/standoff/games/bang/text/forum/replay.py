"""Replays a game from its thread, where each post is by the player awaited.

The engine needs every role, so unknown ones get placeholders. A role decides nothing until its
player dies or the game ends. It is asked for then, so no placeholder is shown or acted on.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from msgspec import structs

from standoff.engine.chance import Chance
from standoff.engine.errors import StandoffError
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.wording import join_words
from standoff.forum import writing
from standoff.forum.dialect import current_step
from standoff.forum.errors import ForumError, at
from standoff.forum.formats import Block, Style, render
from standoff.forum.log import Line, Log, new_lines
from standoff.forum.playing import Outcome, play_post
from standoff.forum.records import Paused, Post
from standoff.forum.rosters import Roles
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.state import Bang
from standoff.games.bang.text.forum.corrections import reshuffle
from standoff.games.bang.text.forum.grammar import PASS
from standoff.games.bang.text.forum.items import DrawClaim
from standoff.games.bang.text.forum.opening import open_game, unknown_roles
from standoff.games.bang.text.forum.public_table import (
    PublicTable,
    bang_state,
    public_table,
    roster_and_deck,
    unplayed_draw,
)
from standoff.games.bang.text.forum.roster import ParsedRoster


@dataclass(frozen=True)
class Thread:
    match: Match
    log: list[Line]
    warnings: list[str] = field(default_factory=list)
    paused: list[Paused] = field(default_factory=list)
    since: int = 0
    """Where the lines of the last post start in the log."""
    has_drawn: bool = False
    """Whether a post has told of this turn's draw, and done nothing else."""
    unknown: Collection[Seat] = ()
    """The players whose role is a placeholder."""

    @staticmethod
    def opened(
        posted: ParsedRoster, rules: Rules, chance: Chance, roles: Roles, turn: str | None
    ) -> Thread:
        roster, unknown = posted.roster, unknown_roles(posted, rules, roles)
        if dead := [seat for seat in unknown if not roster[seat].life]:
            why = "Whether the game is over depends on the roles of the dead"
            raise _role_needed(why, dead, [entry.name for entry in roster])
        match = open_game(posted, rules, chance, roles, turn)
        return Thread(match, new_lines(match), list(posted.warnings), unknown=unknown)

    @property
    def game(self) -> Bang:
        return bang_state(self.match)

    def after(self, text: str, source: str) -> Thread:
        """The thread with one more post. This one is left as it was."""
        outcome = self._played(self.match.waiting[0] if self.match.waiting else 0, text, source)
        goes_on = outcome.refused or _is_only_a_deck(outcome)
        if _only_heals(outcome):
            healers = [seat for seat in self.game.living if self.game.players[seat].kit.heal_cost]
            if healers and set(healers).isdisjoint(self.match.waiting):
                outcome = self._played(healers[0], text, source)
        elif goes_on and current_step(self.match) == "chance_to_heal":
            # The rulebook has no such pause, so a thread that was kept by hand has no answer.
            name = self.match.names[self.match.waiting[0]]
            warning = f"{source} goes on with the game, so {name} is taken not to have healed."
            passed = replace(self, warnings=[*self.warnings, warning]).after(PASS, source)
            return passed.after(text, source)
        # Checked first, since a fault may come from a reward that a placeholder role did not pay.
        with at(source):
            self._need_roles(outcome.tried if outcome.refused else outcome.lines)
        if outcome.refused:
            raise ForumError("\n".join(remark.text for remark in outcome.remarks))
        if _is_only_a_deck(outcome) and outcome.remarks:
            with suppress(StandoffError):
                match = reshuffle(self.match, self._shown_log(), text)
                warnings = [*self.warnings, f"{source} is taken as the moderator's reshuffle."]
                log = self.log + new_lines(match)
                return replace(self, match=match, log=log, warnings=warnings)
        warnings = self.warnings + self._skips(source) + [one.text for one in outcome.remarks]
        drew = any(note.detail == DrawClaim.label for note in outcome.notes)
        has_drawn = not outcome.moves and (drew or self.has_drawn)
        log, since = self.log + outcome.lines, len(self.log)
        return Thread(outcome.match, log, warnings, outcome.paused, since, has_drawn, self.unknown)

    def _need_roles(self, lines: Log) -> None:
        names = self.match.names
        for event in (line.event for line in lines):
            if event["kind"] == "died" and event["seat"] in self.unknown:
                why = f"{names[event['seat']]} dies, and what follows depends on their role"
                raise _role_needed(why, [event["seat"]], names)
            if event["kind"] == "ended" and any(seat in self.unknown for seat in event["winners"]):
                why = "The Sheriff dies, and who has won depends on the roles"
                raise _role_needed(why, self.unknown, names)

    def _played(self, author: Seat, text: str, source: str) -> Outcome:
        post = Post(author, text, source=source)
        return play_post(self.match, self.log, self.paused, post, face_up=True)

    def _skips(self, source: str) -> list[str]:
        names, turn = self.match.names, self.game.turn
        turns = [line.event for line in self.log[self.since :] if line.event["kind"] == "turn"]
        skipped = [names[e["seat"]] for e in turns if e["in_prison"] and e["seat"] != turn]
        if not skipped:
            return []
        author = names[self.match.waiting[0]]
        return [f"{source} is read as {author}'s, since Prison skipped {join_words(skipped)}."]

    def _shown_log(self) -> list[Line]:
        """Without the turn's draw once a post has told of it, so that it is not put back."""
        drawn = self.has_drawn and unplayed_draw(self.match, self.log) is not None
        return [] if drawn else self.log

    def standing(self) -> PublicTable:
        shown = public_table(self.match, self._shown_log())
        for seat in self.unknown:
            shown.roster[seat] = structs.replace(shown.roster[seat], role=None)
        return shown

    def status(self) -> str:
        return writing.status(self.match, self._shown_log())

    def parts(self, style: Style) -> list[str]:
        table = roster_and_deck(self.standing())
        return render([table, Block("text", [self.status()])], style)

    def text(self) -> str:
        return self.parts(Style())[0]


def _only_heals(outcome: Outcome) -> bool:
    moves = [note.detail for note in outcome.notes if note.kind == "move"]
    return bool(moves) and all(move.startswith("heal ") for move in moves)


def _role_needed(why: str, seats: Iterable[Seat], names: Sequence[str]) -> ForumError:
    # A comma would split the flag, which takes seat numbers too.
    flag = ",".join(f"{seat + 1 if ',' in names[seat] else names[seat]}=ROLE" for seat in seats)
    return ForumError(f"{why}. Add to --roles: {flag}. A ROLE is Deputy, Outlaw or Renegade.")


def _is_only_a_deck(outcome: Outcome) -> bool:
    read = [note.detail for note in outcome.notes if note.kind in ("move", "claim")]
    return read == ["the deck"]
