"""A game that moves on one post at a time."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import accumulate

from msgspec import Struct

from standoff.engine.records import Move, Seat
from standoff.engine.words import counted, listed
from standoff.forum.errors import ForumError, at
from standoff.forum.post import Discards, Does, Drew, Item, closes_the_turn, read_post
from standoff.forum.roster import Entry, write_posted
from standoff.forum.stand_ins import as_meant
from standoff.games.bang import events
from standoff.games.bang.combat import Duel, Dying
from standoff.games.bang.data import PRISON, Card
from standoff.games.bang.moves import END_TURN, Answer, Discard, Heal, in_order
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
    # Prisoners whose turns have just passed unasked.
    _skipped: list[Seat] = field(default_factory=list)

    @staticmethod
    def begin(game: Bang) -> Thread:
        game.log = []
        game.settle(pause=Draw)
        thread = Thread(game)
        thread._note_skips(0)
        return thread

    def awaited(self) -> Seat | None:
        if self.game.result is not None:
            return None
        return self.game.waiting[0] if self.game.waiting else self.game.turn

    def after(self, post: str, source: str) -> Thread:
        """The thread with one more post, by the player awaited. This one is left as it was."""
        author, names = self.awaited(), self.game.names
        with at(source):
            if author is None:
                raise ForumError("The game is already over.")
            items = read_post(post, names)
        thread = self._copy()
        if self._skipped:
            who = listed(names[seat] for seat in self._skipped)
            thread.warnings.append(
                f"{source} is read as {names[author]}'s, since Prison skipped {who}."
            )
            thread._skipped = []
        if not thread.game.waiting:
            thread.game.log = []
            thread.game.settle()

        owner, turn = thread.game.turn, thread.game.turns
        assert owner is not None
        if thread._needs_answer():
            items = thread._answer(author, items, source)
        if items and author != owner:
            raise ForumError(
                f"{source}, line {items[0].line}: It is not {names[author]}'s turn, "
                "so this post can hold one answer and no more."
            )
        thread._hold(items, source)
        return thread._go_on(owner, turn, items)

    def _copy(self) -> Thread:
        game = self.game.copy()
        game.log = list(self.game.log or [])
        return replace(self, game=game, warnings=[*self.warnings], _held=[*self._held])

    def _needs_answer(self) -> bool:
        return bool(self.game.waiting) and isinstance(self.game.question(), Duel | Dying)

    def _answer(self, author: Seat, items: list[Item], source: str) -> list[Item]:
        """Makes the answer that a post opens with, and returns the rest of the post."""
        # A player may fill in the whole form, with "none" for what does not apply.
        said = [item for item in items if isinstance(item, Does) or item.cards]
        if not said:
            raise ForumError(f"{source}: {self.status()}")
        while said and self._needs_answer() and self.awaited() == author:
            item = said.pop(0)
            items = items[items.index(item) + 1 :]
            with at(f"{source}, line {item.line}"):
                if isinstance(item, Drew):
                    raise ForumError(self.status())
                if isinstance(item, Does):
                    self._play(author, read(self.game, author, item.text))
                else:
                    use = Answer if isinstance(self.game.question(), Duel) else Heal
                    self._play(author, use(in_order(item.cards)))
        return items if author == self.game.turn and author in self.game.living else said

    def _hold(self, items: list[Item], source: str) -> None:
        """New moves go before a waiting end of the turn, and new discards replace the old."""
        plays = [held for held in self._held if not closes_the_turn(held[1])]
        closing = [held for held in self._held if closes_the_turn(held[1])]
        if any(isinstance(item, Discards) for item in items):
            closing = []
        self._held = plays + [(source, item) for item in items] + closing

    def _go_on(self, owner: Seat, turn: int, fresh: list[Item]) -> Thread:
        """Makes the held moves of the player whose turn it is, until one needs an answer."""
        while self._held and not self._needs_answer():
            source, item = self._held.pop(0)
            place = f"{source}, line {item.line}"
            is_fresh = any(item is one for one in fresh)
            before = self if is_fresh else self._copy()
            try:
                with at(place):
                    self._apply(owner, item, turn, source)
            except ForumError as error:
                if is_fresh:
                    raise
                # An answer stands even if it has spoiled a move that was waiting for it.
                before._held = []
                before.warnings.append(f"{error} Nothing from there on was played.")
                return before
        return self

    def _apply(self, seat: Seat, item: Item, turn: int, source: str) -> None:
        game = self.game
        if isinstance(item, Drew):
            self._check_draw(seat, item, source)
        elif game.result is not None or seat not in game.living:
            if not closes_the_turn(item) or (isinstance(item, Discards) and item.cards):
                why = "the game is over" if game.result else f"{game.names[seat]} is dead"
                self.warnings.append(
                    f"{source}, line {item.line}: Nothing from here on was played, since {why}."
                )
                self._held = []
        elif isinstance(item, Discards):
            self._discard(seat, item, turn)
        elif closes_the_turn(item):
            self._end_turn(seat, turn)
        elif game.turns != turn:
            raise ForumError(f"{game.names[seat]}'s turn has ended before this move.")
        else:
            self._play(seat, read(game, seat, item.text))

    def _play(self, seat: Seat, move: Move) -> None:
        told = len(self.game.log or [])
        self.game.play(seat, as_meant(move, self.game, seat), pause=Draw)
        self._note_skips(told)

    def _note_skips(self, told: int) -> None:
        self._skipped = [
            line.event.seat
            for line in (self.game.log or [])[told:]
            if isinstance(line.event, events.TurnBegan) and line.event.seat != self.game.turn
        ]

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

    def _check_draw(self, seat: Seat, claim: Drew, source: str) -> None:
        """A claim is of the latest draw. One that opens a post may list the turn's draws so far,
        or look ahead to those of the post's own Stagecoach."""
        draws: list[Counter[Card]] = []
        for told in self.game.log or []:
            if isinstance(told.event, events.TurnBegan) and told.event.seat == seat:
                draws = []
            elif isinstance(told.event, events.Drew) and told.event.seat == seat:
                draws.append(Counter(told.event.cards))
        claimed = Counter(held.card for held in claim.cards)
        latest = draws[-1] if draws else Counter[Card]()
        if claimed == latest or (claim.opens and claimed in accumulate(draws)):
            return
        still_to_play = any(isinstance(item, Does) for _, item in self._held)
        if claim.opens and draws and claimed > draws[0] and still_to_play:
            self._held.append((source, claim))
            return
        name = self.game.names[seat]
        if not draws and PRISON in self.game.players[seat].in_play:
            raise ForumError(f"{name} is in Prison, and draws nothing.")
        drawn = sum(draws, Counter[Card]()) if claim.opens else latest
        raise ForumError(
            f"{name} drew {listed(drawn.elements())}, not {listed(claimed.elements())}."
        )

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
                Dying: 'say "heal with" two cards, or "take the hit"',
                DiscardDown: f"discard {counted(player.held() - player.life, 'card')}",
            }.get(type(game.question()), "finish their turn")
        return f"Waiting for {game.names[seat]} to {task}."

    def text(self) -> str:
        standing = self.standing()
        return f"{write_posted(standing.roster, standing.deck)}\n\n{self.status()}"
