# Hot: mypyc may compile this module, so it must define no Struct.
"""Shots, Duels, wounds and deaths."""

from typing import Final

from standoff.engine.model import Move, Result, Seat
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.bang.model import data
from standoff.games.bang.model.data import DATA, Card
from standoff.games.bang.model.events import Died, Dodged, FiredBack, Inherited, Wounded
from standoff.games.bang.model.moves import PASS, TAKE_HIT, Answer, Heal, Held
from standoff.games.bang.model.state import Bang
from standoff.games.bang.rules import refusals
from standoff.games.bang.rules.options import answer_options


class ChanceToHeal(Question[Bang]):
    """Ketchum is about to lose held cards, and could heal with them first.

    At any other moment he can wait at no cost, so the table does not stop for him. He is asked for
    as long as `loot` is in that `place`. With no `place`, all that he holds is at stake.
    """

    def __init__(self, seat: Seat, place: str | None, loot: Card | None) -> None:
        self.seat: Final = seat
        self.place: Final = place
        self.loot: Final = loot

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        at_stake = self.place is None or game.players[self.seat].holds(self.place, self.loot)
        return ONLY[self.seat] if at_stake and game.can_heal(self.seat) else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return [*game.heal_options(seat), PASS]

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        reason = "Heal with two cards while you have them, or pass."
        return refusals.unless_healing(game, seat, move, PASS, reason)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if isinstance(move, Heal):
            game.push(self)
            game.heal_with(seat, move.cards)


def fire(game: Bang, shooter: Seat, seat: Seat, needed: int) -> None:
    game.push(Shot(seat, shooter, needed))
    if _loses_lone_float(game, seat, needed) and game.heals_at_any_time(seat):
        game.push(ChanceToHeal(seat, data.FLOATING, None))


def _loses_lone_float(game: Bang, seat: Seat, needed: int) -> bool:
    return 0 < len(game.players[seat].floats) < needed and game.rules.lone_float == "lost"


class Shot(Question[Bang]):
    """The target loses `needed` Misses or a life. Floats go unasked; live Misses are asked."""

    def __init__(self, seat: Seat, shooter: Seat, needed: int) -> None:
        self.seat: Final = seat
        self.shooter: Final = shooter
        self.needed: Final = needed

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        if game.rules.misses == "live" and _might_answer(game, self.seat, data.MISS, self.needed):
            return ONLY[self.seat]
        return NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return _defences(game, seat, data.MISS, self.needed)

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        return refusals.under_attack(game, seat, move, data.MISS, self.needed)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if isinstance(move, Answer):
            self._dodge(game, move.cards)
        elif isinstance(move, Heal):
            game.push(self)
            game.heal_with(seat, move.cards)
        else:
            wound(game, seat, self.shooter)

    def resolve(self, game: Bang) -> None:
        floats = game.players[self.seat].floats
        if len(floats) < self.needed:
            if _loses_lone_float(game, self.seat, self.needed):
                game.discard(self.seat, (Held(floats[0], True),), "lone_float")
                game.fill_empty_hand(self.seat)
            wound(game, self.seat, self.shooter)
        else:
            # Sorting spends Janet's Misses before her Shoots.
            self._dodge(game, tuple([Held(card, True) for card in sorted(floats)[: self.needed]]))

    def _dodge(self, game: Bang, cards: tuple[Held, ...]) -> None:
        game.spend(self.seat, cards)
        game.tell(Dodged, self.seat, cards)
        game.fill_empty_hand(self.seat)


class Duel(Question[Bang]):
    """The duellists discard Shoots in turn; the first who doesn't loses a life."""

    def __init__(self, seat: Seat, rival: Seat) -> None:
        self.seat: Final = seat
        self.rival: Final = rival

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat] if _might_answer(game, self.seat, data.SHOOT, 1) else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return _defences(game, seat, data.SHOOT, 1)

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        return refusals.under_attack(game, seat, move, data.SHOOT, 1)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if isinstance(move, Answer):
            game.spend(seat, move.cards)
            game.tell(FiredBack, seat, self.rival, move.cards[0])
            game.fill_empty_hand(seat)
            game.push(Duel(self.rival, seat))
        elif isinstance(move, Heal):
            game.push(self)
            game.heal_with(seat, move.cards)
        else:
            self.resolve(game)

    def resolve(self, game: Bang) -> None:
        # Nobody is credited with the hit when challengers lose their own Duel.
        wound(game, self.seat, None if self.seat == game.turn else self.rival)


def _defences(game: Bang, seat: Seat, wanted: Card, needed: int) -> list[Move]:
    moves = answer_options(game.players[seat], wanted, needed)
    moves.append(TAKE_HIT)
    return moves + game.heal_options(seat) if game.heals_at_any_time(seat) else moves


def _might_answer(game: Bang, seat: Seat, wanted: Card, needed: int) -> bool:
    """Uses only public facts, since everyone sees who is awaited."""
    player = game.players[seat]
    if player.character == data.JANET and len(player.floats) >= needed:
        return True
    if game.rules.hands == "hidden":
        return len(player.hand) >= needed
    if player.character == data.JANET:
        return player.hand.count(data.SHOOT) + player.hand.count(data.MISS) >= needed
    return player.hand.count(wanted) >= needed


def wound(game: Bang, seat: Seat, attacker: Seat | None) -> None:
    player = game.players[seat]
    player.life -= 1
    game.tell(Wounded, seat, player.life)
    may_drink = game.beer_works() and (seat != game.turn or game.rules.own_duel_beer)
    if player.life == 0 and data.BEER in player.hand and may_drink:
        game.discard(seat, (Held(data.BEER),), "emergency")
        game.heal(seat)
        game.fill_empty_hand(seat)
    if player.life == 0:
        game.push(Dying(seat, attacker))
    elif player.character == data.CASSIDY:
        game.draw(seat, 1, data.CASSIDY)


class Dying(Question[Bang]):
    """No life and no Beer. Ketchum may still heal; anyone else dies."""

    def __init__(self, seat: Seat, killer: Seat | None) -> None:
        self.seat: Final = seat
        self.killer: Final = killer

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat] if game.can_heal(self.seat) else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return [*game.heal_options(seat), TAKE_HIT]

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        reason = "Heal with two cards, or take the hit and die."
        return refusals.unless_healing(game, seat, move, TAKE_HIT, reason)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if isinstance(move, Heal):
            game.heal_with(seat, move.cards)
        else:
            self.resolve(game)

    def resolve(self, game: Bang) -> None:
        role = game.players[self.seat].role
        game.eliminate(self.seat)
        game.tell(Died, self.seat, role, self.killer)
        sam = game.playing_as(data.SAM)
        if sam is None:
            game.discard_everything(self.seat, "death")
        else:
            _inherit(game, sam, self.seat)
        if self.killer is not None:
            if role == data.OUTLAW:
                game.draw(self.killer, DATA.outlaw_reward, "reward")
            elif role == data.DEPUTY and game.players[self.killer].role == data.SHERIFF:
                game.push(Penalty(self.killer))
                if game.heals_at_any_time(self.killer):
                    game.push(ChanceToHeal(self.killer, None, None))
        result = outcome(game)
        if result is not None:
            game.end(result)


class Penalty(Step[Bang]):
    """The Sheriff has killed a Deputy."""

    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def resolve(self, game: Bang) -> None:
        game.discard_everything(self.seat, "penalty")
        game.fill_empty_hand(self.seat)


def _inherit(game: Bang, sam: Seat, seat: Seat) -> None:
    dead = game.players[seat]
    hand, shown = sorted(dead.hand), dead.floats + dead.in_play
    dead.hand, dead.floats, dead.in_play = [], [], []
    game.players[sam].hand += hand
    game.receive_openly(sam, shown)
    cards = tuple(hand + shown)
    if game.memory is not None and hand:
        game.memory.inherit(seat, sam, hand)
        secret = Inherited(sam, seat, len(cards), cards)
        game.confide((sam, seat), secret, Inherited(sam, seat, len(cards), None))
    elif cards:
        game.tell(Inherited, sam, seat, len(cards), cards)


def outcome(game: Bang) -> Result | None:
    """Who has won, if anyone has. The dead win with their side."""
    alive = [game.players[seat].role for seat in game.living]
    if alive == [data.RENEGADE]:
        return Result((game.living[0],))
    if data.SHERIFF not in alive:
        side = [data.OUTLAW]
    elif data.OUTLAW not in alive and data.RENEGADE not in alive:
        side = [data.SHERIFF, data.DEPUTY]
    else:
        return None
    return Result(tuple([seat for seat, player in enumerate(game.players) if player.role in side]))
