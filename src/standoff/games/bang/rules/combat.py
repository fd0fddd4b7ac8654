# Hot: mypyc may compile this module, so it must define no Struct.
"""The attacks that a card can answer: shots, Duels and demands."""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question
from standoff.games.bang.model.box import Deed
from standoff.games.bang.model.events import Discarded, Dodged, FiredBack
from standoff.games.bang.model.moves import TAKE_HIT, Answer, Heal, Held
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import FLOATING, MISS, SHOOT, Tag
from standoff.games.bang.rules import refusals
from standoff.games.bang.rules.dying import ChanceToHeal, wound
from standoff.games.bang.rules.options import answer_options
from standoff.games.bang.rules.resolving import queue, trigger


class Attack(Question[Bang]):
    """`seat` puts up `needed` cards with a tag, or loses a life.

    `effect` is the key of the effect behind it, if that is more than a plain shot or Duel.
    """

    def __init__(self, seat: Seat, attacker: Seat, needed: int, effect: str) -> None:
        self.seat: Final = seat
        self.attacker: Final = attacker
        self.needed: Final = needed
        self.effect: Final = effect

    def tag(self, game: Bang) -> Tag:
        return game.box.deeds[self.effect].tag if self.effect else SHOOT

    def title(self, game: Bang) -> str:
        return game.box.deeds[self.effect].source

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat] if self.might_answer(game) else NOBODY

    def might_answer(self, game: Bang) -> bool:
        """Uses only public facts, since everyone sees who is awaited."""
        player, tag = game.players[self.seat], self.tag(game)
        count = game.count_usable(self.seat, player.floats, tag)
        if game.memory is not None:
            return count + len(player.hand) >= self.needed
        return count + game.count_usable(self.seat, player.hand, tag) >= self.needed

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        moves = answer_options(game, seat, self.tag(game), self.needed)
        moves.append(TAKE_HIT)
        return moves + game.heal_options(seat) if game.heals_at_any_time(seat) else moves

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        return refusals.under_attack(
            game, seat, move, self.title(game), self.tag(game), self.needed
        )

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        if isinstance(move, Answer):
            self.defend(game, move.cards)
        elif isinstance(move, Heal):
            game.push(self)
            game.heal_with(seat, move.cards)
        else:
            self.hit(game)

    def resolve(self, game: Bang) -> None:
        self.hit(game)

    def hit(self, game: Bang) -> None:
        wound(game, self.seat, self.attacker)

    def defend(self, game: Bang, cards: tuple[Held, ...]) -> None:
        game.spend(self.seat, cards)
        self.answered(game, cards)
        game.fill_empty_hand(self.seat)
        for held in reversed(cards):
            queue(game, game.box.cards[held.card].when_answering, self.seat, self.attacker)

    def answered(self, game: Bang, cards: tuple[Held, ...]) -> None:
        raise NotImplementedError


class Shot(Attack):
    """Floats go unasked; live Misses are asked. With none `needed`, it has been stopped."""

    def __init__(self, seat: Seat, shooter: Seat, needed: int, effect: str = "") -> None:
        Attack.__init__(self, seat, shooter, needed, effect)
        self.shooter: Final = shooter

    def tag(self, game: Bang) -> Tag:
        return MISS

    def title(self, game: Bang) -> str:
        return "this shot"

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        is_asked = not game.box.floating and self.needed > 0 and self.might_answer(game)
        return ONLY[self.seat] if is_asked else NOBODY

    def resolve(self, game: Bang) -> None:
        if self.needed == 0:
            return
        floats = game.players[self.seat].floats
        if len(floats) >= self.needed:
            self.defend(game, self._floats_to_spend(game))
            return
        if self.takes_lone_float(game):
            lost = (Held(floats[0], True),)
            game.spend(self.seat, lost)
            game.tell(Discarded, self.seat, lost, "lone_float", self._toughened_by(game))
            game.fill_empty_hand(self.seat)
        self.hit(game)

    def _floats_to_spend(self, game: Bang) -> tuple[Held, ...]:
        """True Misses go before cards that only count as one."""
        floats, cards = game.players[self.seat].floats, game.box.cards
        if len(floats) == 1:
            return (cards[floats[0]].floating,)
        ordered = [cards[name] for name in game.box.in_rank(floats)]
        first = [card.floating for card in ordered if card.is_miss]
        last = [card.floating for card in ordered if not card.is_miss]
        return tuple((first + last)[: self.needed])

    def takes_lone_float(self, game: Bang) -> bool:
        floats = game.players[self.seat].floats
        return 0 < len(floats) < self.needed and game.rules.lone_float == "lost"

    def _toughened_by(self, game: Bang) -> str:
        if self.effect and game.box.deeds[self.effect].amount > 1:
            return game.box.deeds[self.effect].source
        return game.players[self.shooter].kit.misses_source

    def hit(self, game: Bang) -> None:
        if self.effect:
            queue(game, game.box.deeds[self.effect].then, self.shooter, self.seat)
        wound(game, self.seat, self.shooter)

    def answered(self, game: Bang, cards: tuple[Held, ...]) -> None:
        game.tell(Dodged, self.seat, cards)


def misses_needed(game: Bang, deed: Deed, seat: Seat) -> int:
    own = game.players[seat].kit.misses_needed if deed.is_turns_shot else 1
    return max(own, deed.amount)


def fire(game: Bang, shot: Shot) -> None:
    game.push(shot)
    if shot.takes_lone_float(game) and game.heals_at_any_time(shot.seat):
        game.push(ChanceToHeal(shot.seat, FLOATING, None))
    trigger(game, game.players[shot.seat].kit.when_shot, shot.seat, shot.shooter)


class Duel(Attack):
    """The duellists discard in turn; the first who doesn't loses a life. A death ends it."""

    def __init__(self, seat: Seat, rival: Seat, effect: str = "") -> None:
        Attack.__init__(self, seat, rival, 1, effect)
        self.rival: Final = rival

    def title(self, game: Bang) -> str:
        return "the Duel"

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat] if game.is_alive(self.rival) and self.might_answer(game) else NOBODY

    def hit(self, game: Bang) -> None:
        if game.is_alive(self.rival):
            # Nobody is credited with the hit when players lose a Duel on their own turn.
            wound(game, self.seat, None if self.seat == game.turn else self.rival)

    def answered(self, game: Bang, cards: tuple[Held, ...]) -> None:
        game.tell(FiredBack, self.seat, self.rival, cards[0])
        game.push(Duel(self.rival, self.seat, self.effect))


class Demand(Attack):
    def __init__(self, seat: Seat, rival: Seat, effect: str) -> None:
        Attack.__init__(self, seat, rival, 1, effect)
        self.rival: Final = rival

    def answered(self, game: Bang, cards: tuple[Held, ...]) -> None:
        game.tell(Discarded, self.seat, cards, "demand")
