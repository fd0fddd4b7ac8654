"""Plays a bang post: an answer, a turn's moves, its discards, and the claims among them."""

from collections import Counter
from itertools import accumulate, product

from msgspec.structs import replace

from standoff.engine.errors import StandoffError
from standoff.engine.model import Move, Seat
from standoff.engine.wording import join_words, pluralize
from standoff.forum.dialect import current_step
from standoff.forum.errors import ForumError
from standoff.forum.records import Item, MoveText
from standoff.forum.referee import IllegalItemError, Referee
from standoff.games.bang.model.box import Box
from standoff.games.bang.model.moves import (
    END_TURN,
    TAKE_HIT,
    Answer,
    Choose,
    Discard,
    Float,
    Heal,
    Held,
    Pass,
    Play,
    Shoot,
    Take,
    TakeBack,
    TakeHit,
    Use,
)
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import FLOATING, MISS, SHOOT, Card
from standoff.games.bang.rules.combat import Attack, Duel
from standoff.games.bang.rules.refusals import over_the_limit
from standoff.games.bang.text.forum import claim_checks
from standoff.games.bang.text.forum.cards import lexicon_of
from standoff.games.bang.text.forum.grammar import END, HIT, PASS
from standoff.games.bang.text.forum.items import (
    DeckClaim,
    Discards,
    DrawClaim,
    HandClaim,
    ResultClaim,
    RosterClaim,
)
from standoff.games.bang.text.forum.public_table import ANSWERS, bang_state, task


def _closes_the_turn(item: Item) -> bool:
    return isinstance(item, Discards) or (isinstance(item, MoveText) and item.text in (END, PASS))


def _heals(item: Item) -> bool:
    return isinstance(item, MoveText) and item.text.startswith("heal ")


def _has_moves(items: list[Item]) -> bool:
    return any(item.is_move for item in items)


def _with_opening_draw(items: list[Item]) -> list[Item]:
    """Marks a claimed draw that comes before the post's first move."""
    first = next((item for item in items if item.is_move or isinstance(item, DrawClaim)), None)
    return [replace(i, opens=True) if i is first and isinstance(i, DrawClaim) else i for i in items]


class BangReferee(Referee):
    item_types = MoveText | Discards | DrawClaim | HandClaim | ResultClaim | RosterClaim | DeckClaim

    @property
    def game(self) -> Bang:
        return bang_state(self.match)

    def _needs_answer(self) -> bool:
        return current_step(self.match) in ANSWERS

    def _waiting(self) -> ForumError:
        name = self.match.names[self.match.waiting[0]]
        return ForumError(f"Waiting for {name} to {task(self.match, self.log)}.")

    def begin_post(self, seat: Seat, items: list[Item]) -> list[Item]:
        owner, items = self.game.turn, _with_opening_draw(items)
        if seat not in self.match.waiting:
            # While a Duel waits, its challenger may add to the turn. Some heal at any time.
            early = [item for item in items if item.is_move and not _heals(item)]
            if seat != owner and early:
                raise IllegalItemError(early[0], self._waiting())
            return items
        if not self._needs_answer():
            return items
        # A player may fill in the whole form, with "none" for what does not apply.
        said = [item for item in items if not isinstance(item, DrawClaim | Discards) or item.cards]
        answers = [item for item in said if item.is_move or self._takes_the_hit(seat, item)]
        # A post that tells of a draw is a turn, and its discards must not pass for a heal.
        drew = any(isinstance(item, DrawClaim) and item.opens for item in said)
        is_a_turn = drew and seat != owner and current_step(self.match) == "chance_to_heal"
        if is_a_turn or (not answers and _has_moves(items)):
            raise IllegalItemError(items[0], self._waiting())
        while answers and self._needs_answer() and seat in self.match.waiting:
            item = answers.pop(0)
            place = next(at for at, one in enumerate(items) if one is item)
            before = [one for one in items[:place] if not isinstance(one, DrawClaim | Discards)]
            items = before + items[place + 1 :]
            try:
                self._answer(seat, item, answers, items)
            except StandoffError as error:
                raise IllegalItemError(item, error) from None
            if not answers and current_step(self.match) == "chance_to_heal":
                # They have said how much they heal, so the thread need not wait again.
                self._play(seat, TAKE_HIT, item)
        if seat == owner and seat in self.game.living:
            return items
        moves = [item for item in answers if item.is_move]
        extra = [item for item in moves if not (isinstance(item, MoveText) and item.text == END)]
        if extra and seat != owner:
            name = self.match.names[seat]
            why = f"It is not {name}'s turn, so this post can hold one answer and no more."
            raise IllegalItemError(extra[0], ForumError(why))
        claims = [item for item in items if not item.is_move]
        return extra or [item for item in claims if not isinstance(item, DrawClaim) or item.cards]

    def _takes_the_hit(self, seat: Seat, item: Item) -> bool:
        """ "I lose a life" is an answer when one is awaited, and a claim at other times."""
        return isinstance(item, ResultClaim) and item.seat == seat and item.fate in ("hit", "dead")

    def _answer(self, seat: Seat, item: Item, answers: list[Item], items: list[Item]) -> None:
        step = self.game.steps[-1]
        if isinstance(item, Discards) and current_step(self.match) == "discarding":
            if extra := self._give_up(seat, item):
                raise ForumError(f"That is too many discards: {join_words(map(str, extra))} stays.")
        elif isinstance(item, Discards):
            use = Heal if current_step(self.match) in ("dying", "chance_to_heal") else Answer
            self._play(seat, use(self.game.box.in_order(item.cards)), item)
        elif not isinstance(item, MoveText) or item.text == PASS:
            self._play(seat, TAKE_HIT, item)
        else:
            needs_two = isinstance(step, Attack) and step.needed == 2
            if needs_two and answers[:1] == [item] and item.text.startswith("play "):
                # "Two Misses" against a shot that takes two is one answer.
                items.remove(answers.pop(0))
            self._play(seat, self.match.read(seat, item.text), item)

    def _give_up(self, seat: Seat, item: Discards) -> tuple[Held, ...]:
        """Pays a cost, or obeys an effect. Returns the cards that were not asked for."""
        cards = item.cards
        while cards and current_step(self.match) == "discarding" and seat in self.match.waiting:
            self._play(seat, Discard(cards[0]), item)
            cards = cards[1:]
        return cards

    def merge_paused(self, held: list[Item], fresh: list[Item]) -> list[Item]:
        """New moves go before a waiting end of the turn, and new discards replace the old."""
        if _has_moves(fresh):
            held = [item for item in held if not isinstance(item, RosterClaim | DeckClaim)]
        end = next((at for at, item in enumerate(held) if _closes_the_turn(item)), len(held))
        closing = held[end:]
        if any(isinstance(item, Discards) for item in fresh):
            closing = [item for item in closing if not _closes_the_turn(item)]
        return held[:end] + fresh + closing

    def must_pause(self, seat: Seat, queue: list[Item]) -> bool:
        if all(isinstance(item, RosterClaim | DeckClaim) for item in queue):
            return False
        if seat in self.match.waiting and self._is_what_the_card_asks(queue):
            return False
        return self._needs_answer() and seat == self.game.turn and self.turn() == self._turn

    def _is_what_the_card_asks(self, queue: list[Item]) -> bool:
        """A card's cost, or its choice of loot, may follow it in the same post."""
        move, step = next((item for item in queue if item.is_move), None), current_step(self.match)
        if isinstance(move, Discards):
            return step == "discarding" and bool(move.cards) and not move.whole
        takes = isinstance(move, MoveText) and move.text.startswith(("take ", "steal ", "destroy "))
        return step == "choosing" and takes

    def apply(self, seat: Seat, item: Item, queue: list[Item]) -> None:
        game = self.game
        if isinstance(item, DrawClaim):
            self._check_draw(seat, item, queue)
        elif not isinstance(item, MoveText | Discards):
            assert isinstance(item, ResultClaim | HandClaim | RosterClaim | DeckClaim)
            for slip in claim_checks.mismatches(self.match, self.log, seat, item):
                self.remark(seat, f"{item.place()}: {slip}")
        elif game.result is not None or seat not in game.living:
            if not _closes_the_turn(item) or (isinstance(item, Discards) and item.cards):
                why = "the game is over" if game.result else f"{game.names[seat]} is dead"
                text = f"{item.place()}: Nothing from here on was played, since {why}."
                self.remark(seat, text, harmless=True)
                queue.clear()
        elif isinstance(item, Discards):
            self._discard(seat, item)
        elif _closes_the_turn(item):
            self._end_turn(seat, item)
        elif game.turns != self._turn:
            raise ForumError(f"{game.names[seat]}'s turn has ended before this move.")
        elif item.text != HIT or not self._was_just_hit(seat):
            move = self.match.read(seat, lexicon_of(game.rules).resolve_slot(item.text, game, seat))
            self._play(seat, move, item)
            while item.every and move in self.match.options(seat):
                self._play(seat, move, item)

    def _was_just_hit(self, seat: Seat) -> bool:
        """A challenger with no Shoot is hit unasked, and may say so all the same."""
        events = claim_checks.since_the_last_card(self.log, seat)
        return any(event["kind"] == "wounded" and event["seat"] == seat for event in events)

    def _play(self, seat: Seat, move: Move, item: Item) -> None:
        self.make_move(seat, nearest_legal(move, self.game, seat), item)

    def _end_turn(self, seat: Seat, item: Item) -> None:
        if self.game.turns == self._turn and current_step(self.match) != "discard":
            self._play(seat, END_TURN, item)

    def _discard(self, seat: Seat, item: Discards) -> None:
        if current_step(self.match) == "discarding":
            item = replace(item, cards=self._give_up(seat, item))
            if not item.cards:
                return
        if item.cards and not item.whole and self._was_replaced(seat, item):
            return
        self._end_turn(seat, item)
        for held in item.cards:
            if self.game.turns != self._turn:
                limit = pluralize(self.game.players[seat].hand_limit(), "card")
                raise ForumError(
                    f"{self.game.names[seat]} cannot discard {held}: discards go only down to the "
                    f"limit, which is {limit}."
                )
            self._play(seat, Discard(held), item)
        if item.whole and self.game.turns == self._turn:
            raise ForumError(f"That is too few discards. {over_the_limit(self.game.players[seat])}")

    def _was_replaced(self, seat: Seat, item: Discards) -> bool:
        """ "Equip Gun 4, discarding Gun 2" tells of the old gun, and does not end the turn."""
        last = claim_checks.since_the_last_card(self.log, seat)[0]
        gone = [held["card"] for held in last["cards"]] if last.get("cause") == "replaced" else []
        said = [held.card for held in item.cards]
        in_hand = said[0] in self.game.players[seat].hand
        return gone == said and not in_hand and current_step(self.match) == "turn"

    def _check_draw(self, seat: Seat, claim: DrawClaim, queue: list[Item]) -> None:
        """A claim is of the latest draw. One that opens a post may list the turn's draws so far,
        or look ahead to those of the post's own Stagecoach."""
        draws = claim_checks.draws_this_turn(self.log, seat)
        claimed = Counter(held.card for held in claim.cards)
        latest = draws[-1] if draws else Counter[Card]()
        if not claimed or claimed == latest or (claim.opens and claimed in accumulate(draws)):
            return
        may_draw_more = any(isinstance(item, MoveText) for item in queue)
        if claim.opens and draws and claimed > draws[0] and may_draw_more:
            queue.append(claim)
            return
        name = self.game.names[seat]
        if not draws and (prison := self.game.players[seat].kit.prison):
            raise ForumError(f"{name} is in {prison}, and draws nothing.")
        drawn = sum(draws, Counter[Card]()) if claim.opens else latest
        raise ForumError(
            f"{name} drew {join_words(drawn.elements())}, not {join_words(claimed.elements())}."
        )


def nearest_legal(move: Move, game: Bang, seat: Seat) -> Move:
    """The move if it is legal; else a legal equivalent; else the move, to be refused.

    A roster shows floats only as a count, and Janet uses Shoots and Misses alike. So players write
    "discard Miss" for a float, and she writes "Shoot Ben" when she fires a Miss.
    """
    duel = game.question()
    if isinstance(duel, Duel) and isinstance(move, Shoot) and move.target == duel.rival:
        move = Answer((Held(move.card),))
    options = game.options(seat) + game.extras(seat)
    return next((near for near in [move, *_equivalents(move, game.box)] if near in options), move)


def _equivalents(move: Move, box: Box) -> list[Move]:
    shoot, miss = box.called(SHOOT), box.called(MISS)
    twins = {shoot: miss, miss: shoot} if {shoot, miss} <= box.cards.keys() else {}
    match move:
        case Shoot(target, card) if card == shoot and twins:
            return box.cards[miss].shots[target : target + 1]
        case Float(card) if card == miss and twins:
            return [Float(shoot)]
        case TakeBack(card):
            return [TakeBack(other) for other in _other_floats(card, box)]
        case Take(_, target, place, loot) | Choose(target, place, loot):
            others = [(FLOATING, other) for other in _other_floats(loot, box)]
            return [
                *(replace(move, place=where, loot=what) for where, what in others),
                *(Choose(target, where, what) for where, what in [(place, loot), *others]),
            ]
        case TakeHit():
            return [Pass()]
        case Play(card):
            return [Answer((Held(card),))]
        case Use(card, None):
            return [Play(card)]
        case Discard(held):
            return [Discard(near) for near in _places(held, box)]
        case Heal(cards) if len(cards) <= 2:
            places = [_places(held, box) for held in cards]
            return [Heal(box.in_order(near)) for near in product(*places)]
        case Answer((held,)):
            cards = (held, *([Held(twins[held.card], held.floating)] if held.card in twins else []))
            nears = [near for one in cards for near in _places(one, box)]
            return [Answer((near,)) for near in sorted(nears, key=lambda near: near.floating)]
        case _:
            return []


def _other_floats(card: Card | None, box: Box) -> list[Card]:
    """What a float may be, if a post calls it this."""
    if card != box.called(MISS):
        return []
    return [other for other in box.in_rank(box.usable_as(MISS)) if other != card]


def _places(held: Held, box: Box) -> list[Held]:
    return [held, *(Held(card, True) for card in [held.card, *_other_floats(held.card, box)])]
