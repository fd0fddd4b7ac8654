# Hot: mypyc may compile this module, so it must define no Struct.
"""The dealer's holdup, the answer to it, and the Wanted card that follows."""

from collections.abc import Sequence
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question
from standoff.games.outlaws.model import data, events
from standoff.games.outlaws.model.box import RewardCard
from standoff.games.outlaws.model.data import (
    HELD_UP,
    HOLDUP,
    LETTERS,
    MAX_PLAYERS,
    MUST_FIGHT,
    Place,
)
from standoff.games.outlaws.model.events import outlaw_name
from standoff.games.outlaws.model.moves import COWER, FIGHT, PASS, Cower, Fight, HoldUp, Pass, Play
from standoff.games.outlaws.model.state import PLACES_BY_MASK, Outlaws
from standoff.games.outlaws.rules import effects
from standoff.games.outlaws.rules.duels import Duel
from standoff.games.outlaws.rules.rewards import RewardWindow, ask_holders, unplayed, why_unplayable
from standoff.games.outlaws.rules.sides import Side, apply_modifiers, nobody, side_of


def _holdups(robbers: Sequence[Place], rival: Seat, victims: int) -> list[Move]:
    return [
        HoldUp(robber, rival, victim) for robber in robbers for victim in PLACES_BY_MASK[victims]
    ]


# Prebuilt moves, indexed by the robbers' mask, the rival and the victims' mask.
_PLAIN: Final = [
    [[_holdups(robbers, rival, bits) for bits in range(8)] for rival in range(MAX_PLAYERS)]
    for robbers in PLACES_BY_MASK
]


class Holdup(Question[Outlaws]):
    """The dealer may hold up one Outlaw, unless a Sheriff has knocked the dealer out."""

    def awaited(self, game: Outlaws) -> tuple[Seat, ...]:
        return ONLY[game.dealer] if game.dealer in game.ring.seats else NOBODY

    def options(self, game: Outlaws, seat: Seat) -> list[Move]:
        gang = game.gangs[seat]
        plain = _PLAIN[gang.living_mask()]
        armed: list[tuple[Place, RewardCard]] = []
        for place in gang.living():
            card = unplayed(game, seat, place)
            if card is not None and card.moments & HOLDUP:
                armed.append((place, card))
        moves: list[Move] = []
        for rival in game.ring.others[seat]:
            victims = game.gangs[rival].living_mask()
            moves.extend(plain[rival][victims])
            for place, card in armed:
                for victim in PLACES_BY_MASK[victims]:
                    move = game.box.hold_up(place, rival, victim, card.name)
                    if not card.is_conditional or _is_of_use(game, seat, move, card):
                        moves.append(move)
        moves.append(PASS)
        return moves

    def refusal(self, game: Outlaws, seat: Seat, move: Move) -> str | None:
        if isinstance(move, Pass):
            return None
        if isinstance(move, Play) and game.box.rewards[move.reward].moments & HOLDUP:
            ending = "masked" if move.reward == game.box.mask else f"and {move.reward}"
            return f'{move.reward} is part of the holdup: end the move with "{ending}".'
        if not isinstance(move, HoldUp):
            return "You are the dealer: hold up another gang's Outlaw, or pass."
        if move.rival == seat:
            return "You cannot hold up your own gang."
        if not game.outlaw(seat, move.outlaw).alive:
            return f"Your {LETTERS[move.outlaw]} is dead."
        if (
            move.rival not in game.ring.seats
            or not game.outlaw(move.rival, move.rival_outlaw).alive
        ):
            return f"{outlaw_name(game.names, move.rival, move.rival_outlaw)} is out of the game."
        if move.reward is None or move in self.options(game, seat):
            return None
        card = game.box.rewards[move.reward]
        return why_unplayable(game, seat, move.outlaw, card.play, bool(card.moments & HOLDUP))

    def answer(self, game: Outlaws, seat: Seat, move: Move) -> None:
        if not isinstance(move, HoldUp):
            game.tell(events.NoHoldup, seat)
            return
        left = 0
        if move.reward is None:
            game.tell(events.HeldUp, seat, move.outlaw, move.rival, move.rival_outlaw)
        else:
            robber, victim = parties_to(game, seat, move)
            card = effects.lay_down(game, robber, HOLDUP)
            game.tell(events.HeldUp, seat, move.outlaw, move.rival, move.rival_outlaw)
            left = effects.act(game, card.actions, HOLDUP, robber, victim)
        if not left & effects.MASKS:
            game.push(DrawWanted(seat, move.outlaw))
            if not game.rules.early_rewards:
                ask_holders(game, [(seat, move.outlaw)])
        game.push(Defence(move.rival, move.rival_outlaw, seat, move.outlaw))


def parties_to(game: Outlaws, seat: Seat, move: HoldUp) -> tuple[Side, Side]:
    """The robber and the victim."""
    robber = side_of(game, seat, move.outlaw, HOLDUP)
    return robber, side_of(game, move.rival, move.rival_outlaw, HELD_UP)


def _is_of_use(game: Outlaws, seat: Seat, move: HoldUp, card: RewardCard) -> bool:
    robber, victim = parties_to(game, seat, move)
    return effects.is_of_use(card, HOLDUP, robber, victim)


class Defence(Question[Outlaws]):
    """`seat` is held up by `rival`. An Outlaw that plainly has no choice fights unasked."""

    def __init__(self, seat: Seat, outlaw: Place, rival: Seat, rival_outlaw: Place) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw
        self.rival: Final = rival
        self.rival_outlaw: Final = rival_outlaw

    def parties(self, game: Outlaws) -> tuple[Side, Side]:
        """The victim and the robber. Their own cards do nothing yet, since they may be secret."""
        victim = side_of(game, self.seat, self.outlaw, HELD_UP)
        robber = side_of(game, self.rival, self.rival_outlaw, HOLDUP)
        if robber.reward is not None:
            apply_modifiers(robber.reward.actions, None, robber, victim)
        return victim, robber

    def _is_poor(self, game: Outlaws) -> bool:
        return game.outlaw(self.seat, self.outlaw).money <= MUST_FIGHT

    def _is_threatened(self, game: Outlaws) -> bool:
        return game.outlaw(self.rival, self.rival_outlaw).face == data.PLAYED

    def _forced(self, game: Outlaws) -> str:
        """What it must do, "fight" or "cower", or nothing if it may choose."""
        if self._is_poor(game):
            return "fight"
        return self.parties(game)[0].forced if self._is_threatened(game) else ""

    def _is_forbidden(self, game: Outlaws) -> bool:
        return self._is_threatened(game) and self.parties(game)[0].forbidden

    def _playable(self, game: Outlaws) -> RewardCard | None:
        card = unplayed(game, self.seat, self.outlaw)
        if card is None or not card.moments & HELD_UP or self._is_forbidden(game):
            return None
        victim, robber = self.parties(game)
        return card if effects.is_of_use(card, HELD_UP, victim, robber) else None

    def awaited(self, game: Outlaws) -> tuple[Seat, ...]:
        if not self._forced(game):
            return ONLY[self.seat]
        if game.outlaw(self.seat, self.outlaw).face == data.DOWN:
            return NOBODY if self._is_forbidden(game) else ONLY[self.seat]
        return NOBODY if self._playable(game) is None else ONLY[self.seat]

    def options(self, game: Outlaws, seat: Seat) -> list[Move]:
        forced, card = self._forced(game), self._playable(game)
        moves: list[Move] = [COWER if forced == "cower" else FIGHT] if forced else [FIGHT, COWER]
        if card is not None:
            moves.append(card.play)
        return moves

    def refusal(self, game: Outlaws, seat: Seat, move: Move) -> str | None:
        if move in self.options(game, seat):
            return None
        if isinstance(move, Play):
            if self._is_forbidden(game):
                return "The robber's Reward forbids yours."
            is_timely = bool(game.box.rewards[move.reward].moments & HELD_UP)
            return why_unplayable(game, seat, self.outlaw, move, is_timely)
        if not isinstance(move, Fight | Cower):
            return "You are being held up: fight or cower."
        if self._is_poor(game):
            return f"An Outlaw with ${MUST_FIGHT} or less must fight."
        return f"The robber's Reward forces you to {self._forced(game)}."

    def answer(self, game: Outlaws, seat: Seat, move: Move) -> None:
        if type(move) is Play:
            victim, robber = self.parties(game)
            card = effects.lay_down(game, victim, HELD_UP)
            if effects.act(game, card.actions, HELD_UP, victim, robber) & effects.ESCAPES:
                self._take_back_rewards(game)
            else:
                game.push(self)
        elif type(move) is Cower:
            self._cower(game)
        else:
            self.resolve(game)

    def resolve(self, game: Outlaws) -> None:
        forced, is_poor = self._forced(game), self._is_poor(game)
        if forced == "cower":
            self._cower(game)
            return
        game.tell(events.Fought, self.seat, self.outlaw, is_poor, bool(forced) and not is_poor)
        Duel(self.rival, self.rival_outlaw, self.seat, self.outlaw).begin(game)

    def _cower(self, game: Outlaws) -> None:
        victim = game.outlaw(self.seat, self.outlaw)
        price = game.half(victim)
        victim.money -= price
        game.outlaw(self.rival, self.rival_outlaw).money += price
        game.tell(events.Cowered, self.seat, self.outlaw, self.rival, price)
        self._take_back_rewards(game)

    def _take_back_rewards(self, game: Outlaws) -> None:
        effects.take_back_reward(game, self.seat, self.outlaw)
        effects.take_back_reward(game, self.rival, self.rival_outlaw)


class DrawWanted(RewardWindow):
    def __init__(self, seat: Seat, outlaw: Place) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw

    def moments(self, game: Outlaws, seat: Seat) -> int:
        return HOLDUP if game.wanted_deck() else 0

    def suits(self, game: Outlaws, seat: Seat, card: RewardCard) -> bool:
        return card.masks_afterwards

    def parties(self, game: Outlaws, seat: Seat) -> tuple[Side, Side]:
        return side_of(game, seat, self.outlaw, HOLDUP), nobody()

    def play(self, game: Outlaws, seat: Seat) -> None:
        robber, rival = self.parties(game, seat)
        card = effects.lay_down(game, robber, HOLDUP)
        if effects.act(game, card.actions, HOLDUP, robber, rival) & effects.MASKS:
            game.steps.pop()

    def resolve(self, game: Outlaws) -> None:
        if game.outlaw(self.seat, self.outlaw).alive:
            effects.draw_wanted(game, self.seat, self.outlaw)
