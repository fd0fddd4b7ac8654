"""A game that moves on one post at a time."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

from msgspec import Struct

from standoff.engine.records import Move, Seat
from standoff.engine.words import counted, listed
from standoff.forum.errors import ForumError, at
from standoff.forum.post import Discards, Does, Drew, Item, read_post
from standoff.forum.roster import Entry, write_posted
from standoff.forum.stand_ins import as_meant
from standoff.games.bang import events
from standoff.games.bang.combat import Duel, Dying
from standoff.games.bang.data import PRISON, Card
from standoff.games.bang.moves import END_TURN, Discard
from standoff.games.bang.reading import read
from standoff.games.bang.refusals import over_the_limit
from standoff.games.bang.state import Bang
from standoff.games.bang.turn import DiscardDown, Draw
from standoff.games.bang.view import view_of


class Standing(Struct, frozen=True):
    """What may be posted in the thread."""

    roster: list[Entry]
    deck: list[Card]
    waiting: list[str]
    winners: list[str] | None


@dataclass
class Thread:
    """Between turns the game rests before the draw, since that is the deck that gets posted."""

    game: Bang
    warnings: list[str] = field(default_factory=list)
    # The moves of this turn's posts that wait for an answer, each with the post it came from.
    _held: list[tuple[str, Item]] = field(default_factory=list)

    @staticmethod
    def begin(game: Bang) -> Thread:
        game.log = []
        game.settle(pause=Draw)
        return Thread(game)

    def awaited(self) -> Seat | None:
        if self.game.result is not None:
            return None
        return self.game.waiting[0] if self.game.waiting else self.game.turn

    def after(self, post: str, source: str) -> Thread:
        """The thread with one more post, by the player awaited. This one is left as it was."""
        author = self.awaited()
        with at(source):
            if author is None:
                raise ForumError("The game is already over.")
            items = [(source, item) for item in read_post(post, self.game.names)]
        thread = self._copy()
        if thread._needs_answer():
            return thread._answer(author, items)
        if not thread.game.waiting:
            thread.game.log = []
            thread.game.settle()
        thread._held = items
        thread._go_on()
        return thread

    def _copy(self) -> Thread:
        game = self.game.copy()
        game.log = list(self.game.log or [])
        return replace(self, game=game, warnings=[*self.warnings], _held=[*self._held])

    def _needs_answer(self) -> bool:
        return bool(self.game.waiting) and isinstance(self.game.question(), Duel | Dying)

    def _answer(self, author: Seat, items: list[tuple[str, Item]]) -> Thread:
        owner, turn = self.game.turn, self.game.turns
        assert owner is not None
        while items and self._needs_answer() and self.awaited() == author:
            source, item = items.pop(0)
            with at(f"{source}, line {item.line}"):
                if not isinstance(item, Does):
                    raise ForumError(self.status())
                self._play(author, read(self.game, author, item.text))
        if items and author != owner:
            raise ForumError(
                f"{items[0][0]}, line {items[0][1].line}: It is not {self.game.names[author]}'s "
                "turn, so this post can hold one answer and no more."
            )
        self._held += items
        # The answer stands even if it has spoiled the moves that were waiting for it.
        thread = self._copy()
        try:
            thread._go_on(owner, turn)
        except ForumError as error:
            if items:
                raise
            self._held = []
            self.warnings.append(f"The moves that were waiting have not been made. {error}")
            return self
        return thread

    def _go_on(self, owner: Seat | None = None, turn: int | None = None) -> None:
        """Makes the held moves of the player whose turn it is, until one needs an answer."""
        game = self.game
        if owner is None or turn is None:
            owner, turn = game.turn, game.turns
        assert owner is not None
        while self._held and not self._needs_answer():
            source, item = self._held.pop(0)
            place = f"{source}, line {item.line}"
            if game.result is None and owner in game.living:
                with at(place):
                    self._apply(owner, item, turn)
            elif not _only_closes(item):
                why = "the game is over" if game.result else f"{game.names[owner]} is dead"
                self.warnings.append(f"{place}: Nothing from here on was played, since {why}.")
                self._held = []

    def _apply(self, seat: Seat, item: Item, turn: int) -> None:
        game = self.game
        if isinstance(item, Drew):
            self._check_draw(seat, [held.card for held in item.cards])
        elif isinstance(item, Discards):
            self._discard(seat, item, turn)
        elif (move := read(game, seat, item.text)) == END_TURN:
            self._end_turn(seat, turn)
        elif game.turns != turn:
            raise ForumError(f"{game.names[seat]}'s turn has ended before this move.")
        else:
            self._play(seat, move)

    def _play(self, seat: Seat, move: Move) -> None:
        self.game.play(seat, as_meant(move, self.game.options(seat)), pause=Draw)

    def _end_turn(self, seat: Seat, turn: int) -> None:
        if self.game.turns == turn and not isinstance(self.game.question(), DiscardDown):
            self._play(seat, END_TURN)

    def _discard(self, seat: Seat, item: Discards, turn: int) -> None:
        game, player = self.game, self.game.players[seat]
        self._end_turn(seat, turn)
        for held in item.cards:
            if game.turns != turn:
                raise ForumError(
                    f"{game.names[seat]} cannot discard {held}: discards go only down to the "
                    f"limit, which is {counted(player.life, 'card')}."
                )
            self._play(seat, Discard(held))
        if item.whole and game.turns == turn:
            raise ForumError(f"That is too few discards. {over_the_limit(player)}")

    def _check_draw(self, seat: Seat, claimed: list[Card]) -> None:
        """A claim may be of the turn's draw, or of any later one such as a Stagecoach's."""
        draws: list[tuple[Card, ...]] = []
        for told in self.game.log or []:
            if isinstance(told.event, events.TurnBegan) and told.event.seat == seat:
                draws = []
            elif isinstance(told.event, events.Drew) and told.event.seat == seat:
                draws.append(told.event.cards or ())
        if Counter(claimed) not in map(Counter, draws or [()]):
            name = self.game.names[seat]
            if not draws and PRISON in self.game.players[seat].in_play:
                raise ForumError(f"{name} is in Prison, and draws nothing.")
            drawn = listed(draws[-1] if draws else ())
            raise ForumError(f"{name} drew {drawn}, not {listed(claimed)}.")

    # What gets posted

    def standing(self) -> Standing:
        view, awaited = view_of(self.game, None), self.awaited()
        roster = [
            Entry(
                name,
                p.character or "",
                p.life,
                p.max_life,
                p.in_play,
                len(p.floats),
                p.hand,
                p.role,
            )
            for name, p in zip(view.names, view.players, strict=True)
        ]
        return Standing(
            roster,
            list(view.deck or ()),
            [] if awaited is None else [view.names[awaited]],
            [view.names[seat] for seat in view.result.winners] if view.result else None,
        )

    def status(self) -> str:
        game, seat = self.game, self.awaited()
        if seat is None:
            assert game.log
            return game.log[-1].event.sentence(game.names)
        task = "take their turn"
        if game.waiting:
            player = game.players[seat]
            task = {
                Duel: "answer the Duel",
                Dying: "heal or take the hit",
                DiscardDown: f"discard {counted(player.held() - player.life, 'card')}",
            }.get(type(game.question()), "finish their turn")
        return f"Waiting for {game.names[seat]} to {task}."

    def text(self) -> str:
        standing = self.standing()
        return f"{write_posted(standing.roster, standing.deck)}\n\n{self.status()}"


def _only_closes(item: Item) -> bool:
    """Whether this is a bare "end turn" or "Discard: none", which loses nothing if skipped."""
    if isinstance(item, Does):
        return item.text.casefold().startswith(("end", "done"))
    return not item.cards
