# Hot: mypyc may compile this module, so it must define no Struct.
"""Wounds, the last chances to heal, deaths, and who has won."""

from typing import Final

from standoff.engine.model import Move, Result, Seat
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.bang.model import terms
from standoff.games.bang.model.box import CardType
from standoff.games.bang.model.events import Died, Inherited, Wounded
from standoff.games.bang.model.moves import PASS, TAKE_HIT, Heal
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import Card
from standoff.games.bang.rules import refusals
from standoff.games.bang.rules.resolving import trigger


class ChanceToHeal(Question[Bang]):
    """A player who heals at any time is about to lose held cards, and could heal with them first.

    At any other moment they can wait at no cost, so the table does not stop. They are asked for as
    long as `loot` is in that `place`. With no `place`, all that they hold is at stake.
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
        reason = f"Heal with {game.heal_price(seat)} while you have them, or pass."
        return refusals.unless_healing(game, seat, move, PASS, reason)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if isinstance(move, Heal):
            game.push(self)
            game.heal_with(seat, move.cards)


class Wound(Step[Bang]):
    """A life that no card can save."""

    def __init__(self, seat: Seat, rival: Seat) -> None:
        self.seat: Final = seat
        self.rival: Final = rival

    def resolve(self, game: Bang) -> None:
        wound(game, self.seat, self.rival)


def wound(game: Bang, seat: Seat, attacker: Seat | None) -> None:
    player = game.players[seat]
    if player.life == 0:
        return
    if attacker is not None and (attacker == seat or not game.is_alive(attacker)):
        attacker = None
    player.life -= 1
    game.tell(Wounded, seat, player.life)
    if attacker is not None:
        trigger(game, game.players[attacker].kit.when_hitting, attacker, seat)
    if player.life == 0:
        beer = _emergency_beer(game, seat)
        if beer is None:
            game.push(Dying(seat, attacker))
            return
        game.discard(seat, (beer.held,), "emergency")
        game.heal(seat, beer.saves)
        game.fill_empty_hand(seat)
    trigger(game, player.kit.when_hit, seat, attacker)


def _emergency_beer(game: Bang, seat: Seat) -> CardType | None:
    """A true Beer comes before a card that counts as one."""
    if not game.beer_works() or (seat == game.turn and not game.rules.own_duel_beer):
        return None
    player, found = game.players[seat], None
    for name in game.box.in_rank(player.hand):
        card = game.box.cards[name]
        if card.is_beer:
            return card
        if found is None and player.kit.can_use(card, terms.BEER):
            found = card
    return found


class Dying(Question[Bang]):
    """No life and no Beer. A player who can heal with cards is asked; anyone else dies."""

    def __init__(self, seat: Seat, killer: Seat | None) -> None:
        self.seat: Final = seat
        self.killer: Final = killer

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat] if game.can_heal(self.seat) else NOBODY

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        return [*game.heal_options(seat), TAKE_HIT]

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        reason = f"Heal with {game.heal_price(seat)}, or take the hit and die."
        return refusals.unless_healing(game, seat, move, TAKE_HIT, reason)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if isinstance(move, Heal):
            game.heal_with(seat, move.cards)
            trigger(game, game.players[seat].kit.when_hit, seat, self.killer)
        else:
            self.resolve(game)

    def resolve(self, game: Bang) -> None:
        role = game.players[self.seat].role
        game.eliminate(self.seat)
        game.tell(Died, self.seat, role, self.killer)
        for heir in game.living:
            if game.players[heir].kit.inherits:
                _inherit(game, heir, self.seat)
                break
        else:
            game.discard_everything(self.seat, "death")
        for other in reversed(game.living):
            trigger(game, game.players[other].kit.when_other_dies, other, None)
        if self.killer is not None:
            if role == terms.OUTLAW and game.box.outlaw_reward:
                game.draw(self.killer, game.box.outlaw_reward, "reward")
            elif role == terms.DEPUTY and game.players[self.killer].role == terms.SHERIFF:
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


def _inherit(game: Bang, heir: Seat, seat: Seat) -> None:
    dead = game.players[seat]
    hand, shown = game.box.in_rank(dead.hand), dead.floats + dead.in_play
    dead.hand, dead.floats, dead.in_play = [], [], []
    game.refit(seat)
    game.players[heir].hand += hand
    game.receive_openly(heir, shown)
    cards = tuple(hand + shown)
    if game.memory is not None and hand:
        game.memory.inherit(seat, heir, hand)
        secret = Inherited(heir, seat, len(cards), cards)
        game.confide((heir, seat), secret, Inherited(heir, seat, len(cards), None))
    elif cards:
        game.tell(Inherited, heir, seat, len(cards), cards)


def outcome(game: Bang) -> Result | None:
    """Who has won, if anyone has. The dead win with their side."""
    alive = [game.players[seat].role for seat in game.living]
    if alive == [terms.RENEGADE]:
        return Result((game.living[0],))
    if terms.SHERIFF not in alive:
        side = [terms.OUTLAW]
    elif terms.OUTLAW not in alive and terms.RENEGADE not in alive:
        side = [terms.SHERIFF, terms.DEPUTY]
    else:
        return None
    return Result(tuple([seat for seat, player in enumerate(game.players) if player.role in side]))
