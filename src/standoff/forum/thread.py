"""A `bang` game replayed from its thread, where each post is by the player awaited."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace

from standoff.engine.errors import StandoffError
from standoff.engine.match import Match
from standoff.engine.records import Seat
from standoff.engine.words import listed
from standoff.forum import writing
from standoff.forum.bang.corrections import reshuffle
from standoff.forum.bang.grammar import PASS
from standoff.forum.bang.standing import Standing, fresh_draw, standing, state_of
from standoff.forum.dialects import open_step
from standoff.forum.errors import ForumError
from standoff.forum.formats import Block, Style, render
from standoff.forum.log import Line, lines_of
from standoff.forum.opening import started
from standoff.forum.playing import Outcome, play_post
from standoff.forum.post import THE_DRAW
from standoff.forum.records import Paused, Post
from standoff.games.bang.data import KETCHUM
from standoff.games.bang.state import Bang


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

    @staticmethod
    def begin(game: Bang) -> Thread:
        match = started(game)
        return Thread(match, lines_of(match))

    @property
    def game(self) -> Bang:
        return state_of(self.match)

    def after(self, text: str, source: str) -> Thread:
        """The thread with one more post. This one is left as it was."""
        outcome = self._played(self.match.waiting[0] if self.match.waiting else 0, text, source)
        if _only_heals(outcome):
            ketchum = self.game.playing_as(KETCHUM)
            if ketchum is not None and ketchum not in self.match.waiting:
                outcome = self._played(ketchum, text, source)
        elif open_step(self.match) == "chance_to_heal" and _goes_on(outcome):
            # The rulebook has no such pause, so a thread that was kept by hand has no answer.
            name = self.match.names[self.match.waiting[0]]
            warning = f"{source} goes on with the game, so {name} is taken not to have healed."
            passed = replace(self, warnings=[*self.warnings, warning]).after(PASS, source)
            return passed.after(text, source)
        if outcome.refused:
            raise ForumError("\n".join(remark.text for remark in outcome.remarks))
        if _is_only_a_deck(outcome) and outcome.remarks:
            with suppress(StandoffError):
                match = reshuffle(self.match, self._shown_log(), text).match
                warnings = [*self.warnings, f"{source} is taken as the moderator's reshuffle."]
                return replace(self, match=match, log=self.log + lines_of(match), warnings=warnings)
        warnings = self.warnings + self._skips(source) + [one.text for one in outcome.remarks]
        drew = any(note.detail == THE_DRAW for note in outcome.notes)
        has_drawn = not outcome.moves and (drew or self.has_drawn)
        log = self.log + outcome.lines
        return Thread(outcome.match, log, warnings, outcome.paused, len(self.log), has_drawn)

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
        return [f"{source} is read as {author}'s, since Prison skipped {listed(skipped)}."]

    def _shown_log(self) -> list[Line]:
        """Without the turn's draw once a post has told of it, so that it is not put back."""
        drawn = self.has_drawn and fresh_draw(self.match, self.log) is not None
        return [] if drawn else self.log

    def standing(self) -> Standing:
        return standing(self.match, self._shown_log())

    def status(self) -> str:
        return writing.status(self.match, self._shown_log())

    def parts(self, style: Style) -> list[str]:
        table = writing.table(self.match, self._shown_log())
        return render([*table, Block("text", [self.status()])], style)

    def text(self) -> str:
        return self.parts(Style())[0]


def _only_heals(outcome: Outcome) -> bool:
    moves = [note.detail for note in outcome.notes if note.kind == "move"]
    return bool(moves) and all(move.startswith("heal ") for move in moves)


def _goes_on(outcome: Outcome) -> bool:
    return outcome.refused or _is_only_a_deck(outcome)


def _is_only_a_deck(outcome: Outcome) -> bool:
    read = [note.detail for note in outcome.notes if note.kind in ("move", "claim")]
    return read == ["the deck"]
