# Hot: mypyc may compile this module, so it must define no Struct.
"""The start of a game, and a turn: draw, play items, fire."""

from typing import Final

from standoff.engine.chance import Chance
from standoff.engine.model import Move, Result, Seat
from standoff.engine.piles import distinct
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.shotgun.model import data
from standoff.games.shotgun.model.data import AMOUNTS, ITEMS, Item
from standoff.games.shotgun.model.events import (
    Aimed,
    Blocked,
    Discarded,
    Fired,
    MissedTurn,
    Overtime,
    SkippedDraw,
    TurnBegan,
)
from standoff.games.shotgun.model.house_rules import Rules, full_deck
from standoff.games.shotgun.model.magazine import Magazine, acts_live
from standoff.games.shotgun.model.moves import SKIP_DRAW, TAKE_SHOT, Discard, Fire, Play
from standoff.games.shotgun.model.position import Position
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules import refusals
from standoff.games.shotgun.rules.items import COST, PLAY, add_item_options, play_item

_FIRE: Final = [Fire(seat) for seat in range(data.MAX_PLAYERS)]
_DISCARD: Final = {item: Discard(item) for item in ITEMS}


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> Shotgun:
    position = Position(
        magazine=Magazine(()),
        health=[rules.health] * len(names),
        cuffs=[data.FREE] * len(names),
        hands=[[] for _ in names],
        deck=[],
        discards=[],
    )
    game = Shotgun(rules, names, chance, position)
    game.push(SetUp())
    return game


class SetUp(Step[Shotgun]):
    """Over before the first question, so it is never saved and needs no tag."""

    def resolve(self, game: Shotgun) -> None:
        game.deck = game.shuffled("deck", list(full_deck(game.rules, len(game.names))))
        game.load()
        begin_turn(game, 0, False)


def begin_turn(game: Shotgun, seat: Seat, extra: bool) -> None:
    game.turns += 1
    game.cuffs[seat] = data.FREE
    rules = game.rules
    if game.decisions >= rules.overtime * len(game.names) and game.has_items():
        # Items can heal faster than shells hurt, so with them a game need never end.
        game.overtime = True
        game.tell(Overtime, tuple([game.discard_hand(one) for one in range(len(game.names))]))
    game.tell(TurnBegan, seat, extra)
    game.push(Turn(seat, rules.actions))
    if game.has_items():
        _draw(game, seat, rules.extra_draws if extra else rules.draws)


def _draw(game: Shotgun, seat: Seat, due: int) -> None:
    """Draws the cards that fit the hand, and asks about the rest."""
    room = game.rules.hand_limit - len(game.hands[seat])
    if room and due and (game.deck or game.discards):
        game.draw(seat, min(due, room))
    if due > room and (game.deck or game.discards):
        game.push(FullHand(seat, due - room))


class FullHand(Question[Shotgun]):
    """For each card still `due`, the player discards one and draws, or goes without."""

    def __init__(self, seat: Seat, due: int) -> None:
        self.seat: Final = seat
        self.due: Final = due

    def awaited(self, game: Shotgun) -> tuple[Seat, ...]:
        return ONLY[self.seat]

    def options(self, game: Shotgun, seat: Seat) -> list[Move]:
        options: list[Move] = [_DISCARD[item] for item in distinct(game.hands[seat])]
        options.append(SKIP_DRAW)
        return options

    def refusal(self, game: Shotgun, seat: Seat, move: Move) -> str | None:
        return refusals.full_hand_refusal(game, seat, move)

    def answer(self, game: Shotgun, seat: Seat, move: Move) -> None:
        if type(move) is Discard:
            game.discard(seat, move.item)
            game.tell(Discarded, seat, move.item)
            game.draw(seat, 1)
        else:
            game.tell(SkippedDraw, seat)
        if self.due > 1:
            game.push(FullHand(seat, self.due - 1))


class Turn(Question[Shotgun]):
    """The player spends what `actions` they like on items, and then must fire."""

    def __init__(self, seat: Seat, actions: int) -> None:
        self.seat: Final = seat
        self.actions: Final = actions

    def awaited(self, game: Shotgun) -> tuple[Seat, ...]:
        return ONLY[self.seat]

    def options(self, game: Shotgun, seat: Seat) -> list[Move]:
        options: list[Move] = [_FIRE[target] for target in game.ring.seats]
        add_item_options(game, seat, self.actions, options)
        return options

    def refusal(self, game: Shotgun, seat: Seat, move: Move) -> str | None:
        return refusals.turn_refusal(game, seat, move, self.actions)

    def answer(self, game: Shotgun, seat: Seat, move: Move) -> None:
        if type(move) is Fire:
            target = move.target
            game.tell(Aimed, seat, target)
            game.push(Shot(seat, target))
            return
        assert isinstance(move, Play)
        play_item(game, seat, move.item, move.target)
        if game.health[seat]:
            game.push(Turn(seat, self.actions - COST[move.item]))
        else:
            _end_turn(game, seat, False)


class Shot(Question[Shotgun]):
    """The target is named, and may play one off-turn card before the shell is shown."""

    def __init__(self, seat: Seat, target: Seat) -> None:
        self.seat: Final = seat
        self.target: Final = target

    def awaited(self, game: Shotgun) -> tuple[Seat, ...]:
        # Any card at all will do, or being asked would tell what the hand holds.
        return ONLY[self.target] if self.target != self.seat and game.hands[self.target] else NOBODY

    def options(self, game: Shotgun, seat: Seat) -> list[Move]:
        options: list[Move] = [TAKE_SHOT]
        if data.VEST in game.hands[seat]:
            options.append(PLAY[data.VEST])
        if data.GRAB in game.hands[seat]:
            options.append(PLAY[data.GRAB])
        return options

    def refusal(self, game: Shotgun, seat: Seat, move: Move) -> str | None:
        return refusals.shot_refusal(game, seat, move)

    def answer(self, game: Shotgun, seat: Seat, move: Move) -> None:
        if type(move) is Play:
            play_item(game, seat, move.item, None)
            _fire(game, self.seat, seat, move.item)
        else:
            _fire(game, self.seat, seat, None)

    def resolve(self, game: Shotgun) -> None:
        _fire(game, self.seat, self.target, None)


def _fire(game: Shotgun, seat: Seat, target: Seat, defence: Item | None) -> None:
    shell = game.magazine.next_shell()
    live = acts_live(shell, game.magazine.inverted)
    game.tell(Fired, seat, target, shell, live)
    if live:
        damage = AMOUNTS.sawn_shot if game.sawn else AMOUNTS.shot
        if defence == data.VEST:
            damage -= AMOUNTS.vest
        if damage > 0:
            game.hurt(target, damage)
        else:
            game.tell(Blocked, target)
        if defence == data.GRAB:
            game.hurt(seat, AMOUNTS.grab)
    game.spend_shell()
    _end_turn(game, seat, target == seat and not live)


def _end_turn(game: Shotgun, seat: Seat, extra: bool) -> None:
    game.sawn = False
    if len(game.ring.seats) < 2:
        game.end(Result(game.ring.seats))
        return
    if not extra:
        seat = game.ring.after(seat, game.direction)
        while game.cuffs[seat] == data.CUFFED:
            game.cuffs[seat] = data.RELEASED
            game.tell(MissedTurn, seat)
            seat = game.ring.after(seat, game.direction)
    begin_turn(game, seat, extra)
