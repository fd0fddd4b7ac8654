# Hot: mypyc may compile this module, so it must define no Struct.
"""The start of a game, and a turn: draw, play items, fire."""

from typing import Final

from standoff.engine.chance import Chance
from standoff.engine.model import Move, Result, Seat
from standoff.engine.piles import distinct
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.shotgun.model.catalog import Card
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
from standoff.games.shotgun.model.house_rules import Rules
from standoff.games.shotgun.model.magazine import Magazine
from standoff.games.shotgun.model.moves import SKIP_DRAW, TAKE_SHOT, Discard, Fire, Play
from standoff.games.shotgun.model.pieces import (
    CUFFED,
    FREE,
    MAX_PLAYERS,
    MOST_ACTIONS,
    MOST_PLAYS,
    RELEASED,
)
from standoff.games.shotgun.model.position import Position
from standoff.games.shotgun.model.shells import acts_live, advanced
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.model.wording import as_field
from standoff.games.shotgun.rules import refusals
from standoff.games.shotgun.rules.effects import after_shot, play_item
from standoff.games.shotgun.rules.legality import is_useful

_FIRE: Final = [Fire(seat) for seat in range(MAX_PLAYERS)]


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> Shotgun:
    position = Position(
        magazine=Magazine(()),
        health=[rules.health] * len(names),
        cuffs=[FREE] * len(names),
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
        game.deck = game.shuffled("deck", list(game.catalog.deck))
        game.load()
        begin_turn(game, 0, False)


def begin_turn(game: Shotgun, seat: Seat, extra: bool) -> None:
    game.turns += 1
    if game.cuffs[seat] == RELEASED:
        game.cuffs[seat] = FREE
    catalog = game.catalog
    if game.decisions >= catalog.overtime and game.has_items():
        # Items can heal faster than shells hurt, so with them a game need never end.
        game.overtime = True
        game.tell(Overtime, tuple([game.discard_hand(one) for one in range(len(game.names))]))
    game.tell(TurnBegan, seat, extra)
    game.push(Turn(seat, catalog.actions))
    if game.has_items():
        _draw(game, seat, catalog.extra_draws if extra else catalog.draws)


def _draw(game: Shotgun, seat: Seat, due: int) -> None:
    """Draws the cards that fit the hand, and asks about the rest."""
    room = game.room(seat)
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
        cards = game.catalog.cards
        options = [cards[item].discard for item in distinct(game.hands[seat])]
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
        if game.plays >= MOST_PLAYS:
            return options
        for item in distinct(game.hands[seat]):
            card = game.catalog.cards[item]
            if not card.on_turn or card.actions > self.actions:
                continue
            if card.aimed:
                for rival in game.ring.others[seat]:
                    if is_useful(game, card, seat, rival):
                        options.append(card.play_on[rival])
            elif is_useful(game, card, seat, seat):
                options.append(card.play)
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
        card, rival = game.catalog.cards[move.item], move.target
        use = play_item(game, card, seat, seat if rival is None else rival, rival)
        game.plays += 1
        if card.waits:
            game.in_effect += (card.name,)
        if game.health[seat] and len(game.ring.seats) > 1 and not use.ends_turn:
            game.push(Turn(seat, min(self.actions - card.actions + use.actions, MOST_ACTIONS)))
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
        answers = game.catalog.answers
        held = [item for item in game.hands[seat] if item in answers]
        for item in game.catalog.as_listed(distinct(held)) if len(held) > 1 else held:
            if is_useful(game, answers[item], seat, self.seat):
                options.append(answers[item].play)
        return options

    def refusal(self, game: Shotgun, seat: Seat, move: Move) -> str | None:
        return refusals.shot_refusal(game, seat, move, self.seat)

    def answer(self, game: Shotgun, seat: Seat, move: Move) -> None:
        if type(move) is not Play:
            _fire(game, self.seat, seat, None, seat)
            return
        card = game.catalog.cards[move.item]
        use = play_item(game, card, seat, self.seat, None)
        is_decided = len(game.ring.seats) < 2
        if use.ends_turn or is_decided or not (game.health[self.seat] and game.health[use.aim]):
            _end_turn(game, self.seat, False)
        else:
            _fire(game, self.seat, use.aim, card, seat)

    def resolve(self, game: Shotgun) -> None:
        _fire(game, self.seat, self.target, None, self.target)


def _fire(game: Shotgun, seat: Seat, target: Seat, answer: Card | None, named: Seat) -> None:
    """`named` was aimed at, and their `answer` may have turned the shot on another target."""
    magazine = game.magazine
    shell = magazine.shells[magazine.spent]
    live = acts_live(shell, magazine.inverted)
    game.tell(Fired, seat, target, shell, live)
    game.magazine = advanced(magazine)
    if live:
        damage = game.catalog.shot_damage(game.sawn, game.boost)
        if damage:
            game.hurt(target, damage)
        elif game.log is not None:
            says = "" if answer is None else game.catalog.says_blocked.get(answer.name, "")
            game.tell(Blocked, target, as_field("blocked", says))
    if answer is not None and answer.waits:
        after_shot(game, answer, named, seat, live)
    for item in game.in_effect:
        after_shot(game, game.catalog.cards[item], seat, target, live)
    game.keep_loaded()
    _end_turn(game, seat, named == seat and not live and game.health[seat] > 0)


def _end_turn(game: Shotgun, seat: Seat, extra: bool) -> None:
    game.sawn, game.boost, game.plays, game.in_effect = False, 0, 0, ()
    if len(game.ring.seats) < 2:
        game.end(Result(game.ring.seats))
        return
    if not extra:
        seat = game.ring.after(seat, game.direction)
        while game.cuffs[seat] == CUFFED:
            game.cuffs[seat] = RELEASED
            if game.log is not None:
                game.tell(MissedTurn, seat, as_field("missed_turn", game.catalog.says_missed_turn))
            seat = game.ring.after(seat, game.direction)
    begin_turn(game, seat, extra)
