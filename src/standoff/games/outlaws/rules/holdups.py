# Hot: mypyc may compile this module, so it must define no Struct.
"""The dealer's holdup, the answer to it, and the Wanted card that follows."""

from collections.abc import Sequence
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question
from standoff.games.outlaws.model import events
from standoff.games.outlaws.model.data import (
    BANDANA,
    DATA,
    FAST_HORSE,
    LETTERS,
    MAX_PLAYERS,
    Place,
    Reward,
)
from standoff.games.outlaws.model.events import outlaw_name
from standoff.games.outlaws.model.moves import COWER, FIGHT, PASS, Cower, Fight, HoldUp, Pass, Play
from standoff.games.outlaws.model.state import PLACES_BY_MASK, Outlaws
from standoff.games.outlaws.rules.duels import Duel
from standoff.games.outlaws.rules.rewards import RewardWindow, ask_holders, play_refusal


def _holdups(robbers: Sequence[Place], rival: Seat, victims: int, masked: bool) -> list[Move]:
    return [
        HoldUp(robber, rival, victim, masked)
        for robber in robbers
        for victim in PLACES_BY_MASK[victims]
    ]


# Prebuilt moves, indexed by the robbers' mask, the rival and the victims' mask.
_UNMASKED: Final = [
    [[_holdups(robbers, rival, bits, False) for bits in range(8)] for rival in range(MAX_PLAYERS)]
    for robbers in PLACES_BY_MASK
]


class Holdup(Question[Outlaws]):
    """The dealer may hold up one Outlaw, unless a Sheriff has knocked the dealer out."""

    def awaited(self, game: Outlaws) -> tuple[Seat, ...]:
        return ONLY[game.dealer] if game.dealer in game.ring.seats else NOBODY

    def options(self, game: Outlaws, seat: Seat) -> list[Move]:
        gang = game.gangs[seat]
        unmasked = _UNMASKED[gang.living_mask()]
        masked = [place for place in gang.living() if gang.outlaws[place].reward == BANDANA]
        moves: list[Move] = []
        for rival in game.ring.others[seat]:
            victims = game.gangs[rival].living_mask()
            moves.extend(unmasked[rival][victims])
            if masked:
                moves.extend(_holdups(masked, rival, victims, True))
        moves.append(PASS)
        return moves

    def refusal(self, game: Outlaws, seat: Seat, move: Move) -> str | None:
        if isinstance(move, Pass):
            return None
        if isinstance(move, Play) and move.reward == BANDANA:
            return 'A Bandana is part of the holdup: end the move with "masked".'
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
        if move.masked:
            return play_refusal(game, seat, move.outlaw, Play(BANDANA), (BANDANA,))
        return None

    def answer(self, game: Outlaws, seat: Seat, move: Move) -> None:
        if not isinstance(move, HoldUp):
            game.tell(events.NoHoldup, seat)
            return
        if move.masked:
            game.spend_reward(seat, move.outlaw)
        else:
            game.push(DrawWanted(seat, move.outlaw))
            if not game.rules.early_rewards:
                ask_holders(game, [(seat, move.outlaw)])
        game.tell(events.HeldUp, seat, move.outlaw, move.rival, move.rival_outlaw)
        game.push(Defence(move.rival, move.rival_outlaw, seat, move.outlaw))


class Defence(Question[Outlaws]):
    """`seat` is held up by `rival`. An Outlaw that plainly has no choice fights unasked."""

    def __init__(self, seat: Seat, outlaw: Place, rival: Seat, rival_outlaw: Place) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw
        self.rival: Final = rival
        self.rival_outlaw: Final = rival_outlaw

    def _may_cower(self, game: Outlaws) -> bool:
        return game.outlaw(self.seat, self.outlaw).money > DATA.must_fight

    def awaited(self, game: Outlaws) -> tuple[Seat, ...]:
        if self._may_cower(game) or game.outlaw(self.seat, self.outlaw).might_play((FAST_HORSE,)):
            return ONLY[self.seat]
        return NOBODY

    def options(self, game: Outlaws, seat: Seat) -> list[Move]:
        moves: list[Move] = [FIGHT, COWER] if self._may_cower(game) else [FIGHT]
        if game.outlaw(seat, self.outlaw).reward == FAST_HORSE:
            moves.append(Play(FAST_HORSE))
        return moves

    def refusal(self, game: Outlaws, seat: Seat, move: Move) -> str | None:
        if isinstance(move, Play):
            return play_refusal(game, seat, self.outlaw, move, (FAST_HORSE,))
        if isinstance(move, Cower) and not self._may_cower(game):
            return f"An Outlaw with ${DATA.must_fight} or less must fight."
        return None if isinstance(move, Fight | Cower) else "You are being held up: fight or cower."

    def answer(self, game: Outlaws, seat: Seat, move: Move) -> None:
        if type(move) is Play:
            game.spend_reward(seat, self.outlaw)
        elif type(move) is Cower:
            victim = game.outlaw(seat, self.outlaw)
            price = game.half(victim)
            victim.money -= price
            game.outlaw(self.rival, self.rival_outlaw).money += price
            game.tell(events.Cowered, seat, self.outlaw, self.rival, price)
        else:
            self.resolve(game)

    def resolve(self, game: Outlaws) -> None:
        game.tell(events.Fought, self.seat, self.outlaw, not self._may_cower(game))
        Duel(self.rival, self.rival_outlaw, self.seat, self.outlaw).begin(game)


class DrawWanted(RewardWindow):
    def __init__(self, seat: Seat, outlaw: Place) -> None:
        self.seat: Final = seat
        self.outlaw: Final = outlaw

    def playable(self, game: Outlaws, seat: Seat) -> tuple[Reward, ...]:
        return (BANDANA,) if game.wanted_deck() else ()

    def play(self, game: Outlaws, seat: Seat, place: Place) -> None:
        game.spend_reward(seat, place)
        game.steps.pop()

    def resolve(self, game: Outlaws) -> None:
        outlaw = game.outlaw(self.seat, self.outlaw)
        if not outlaw.alive:
            return
        deck = game.wanted_deck()
        rank = game.draw("wanted", deck) if deck else None
        if rank is not None:
            outlaw.wanted = (*outlaw.wanted, rank)
        game.tell(events.WantedDrawn, self.seat, self.outlaw, rank)
