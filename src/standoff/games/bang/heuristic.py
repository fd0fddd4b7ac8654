"""A bang player that scores each option by rules of thumb and takes the best."""

from collections.abc import Sequence
from random import Random

from standoff.engine.records import Move, Seat
from standoff.games.bang import data
from standoff.games.bang.beliefs import role_odds
from standoff.games.bang.data import DEPUTY, MISS, OUTLAW, RENEGADE, SHERIFF, SHOOT, Card, Role
from standoff.games.bang.moves import (
    Answer,
    Discard,
    Float,
    Heal,
    Held,
    Pick,
    Play,
    PlayOn,
    Shoot,
    Take,
    TakeBack,
)
from standoff.games.bang.view import BangView, PlayerView

# Ending the turn, or taking the hit, scores 0. The bands put a turn in a sensible order.
NEVER, LAST, ATTACK, DISARM, PREPARE, WIN = -100.0, 0.1, 1.0, 10.0, 20.0, 100.0

_DRAFT_ORDER = (
    data.KILLER,
    data.CASSIDY,
    data.JANET,
    data.KID,
    data.LAFAYETTE,
    data.KETCHUM,
    data.DOOLAN,
    data.SAM,
)
_WORTH = {
    "Wells Fargo": 2.6,
    "Stagecoach": 1.9,
    data.BEER: 1.6,
    data.GATLING: 1.5,
    MISS: 1.3,
    data.STEAL: 1.3,
    data.HORSE_PLUS: 1.3,
    data.DESTROY: 1.1,
    data.PRISON: 1.1,
    data.DUEL: 1.1,
    SHOOT: 1.0,
}
_OTHER_WORTH = 0.7
_SHOOT_SHARE, _MISS_SHARE = 0.33, 0.3  # of the cards that people keep in a hidden hand


class Heuristic:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, view: BangView, options: Sequence[Move]) -> Move:
        if len(options) == 1:
            return options[0]
        judge = _Judge(view)
        return max(options, key=lambda move: judge.score(move) + self._random.random() / 100)


class _Judge:
    """One seat's reading of one position."""

    def __init__(self, view: BangView) -> None:
        assert view.seat is not None
        self.view = view
        self.me = view.players[view.seat]
        self.step = view.steps[-1]
        self.others = [seat for seat, p in enumerate(view.players) if p.distance is not None]
        self.odds = role_odds(view)
        stance = self._stance()
        # From -1, a friend, upward: how much this seat wants each player dead.
        self.enmity = [sum(stance[role] * p for role, p in odds.items()) for odds in self.odds]

    def _stance(self) -> dict[Role, float]:
        if self.me.role == OUTLAW:
            return {SHERIFF: 2.0, DEPUTY: 0.8, OUTLAW: -1.0, RENEGADE: 0.3}
        if self.me.role != RENEGADE:
            return {SHERIFF: -3.0, DEPUTY: -1.0, OUTLAW: 1.0, RENEGADE: 0.8}
        # The Renegade wears down the stronger side, and saves the Sheriff for last.
        lead = sum(
            self.view.players[seat].life * p * {OUTLAW: -1, RENEGADE: 0}.get(role, 1)
            for seat in self.others
            for role, p in self.odds[seat].items()
        )
        return {
            SHERIFF: 2.0 if len(self.others) == 1 else -2.0,
            DEPUTY: 1.0 if lead > 4 else 0.1,
            OUTLAW: 0.5 if lead > 4 else 1.0,
            RENEGADE: 0.8,
        }

    def score(self, move: Move) -> float:
        match move:
            case Pick(character):
                return -_DRAFT_ORDER.index(character)
            case Shoot(target, card):
                return self._shoot(target, card)
            case Play(card):
                return self._play(card)
            case PlayOn(data.DUEL, target):
                return self._duel(target)
            case PlayOn(_, target):
                return _if_worth(ATTACK, self.enmity[target] - 0.1)
            case Take():
                return self._take(move)
            case Float(card):
                return LAST if card == MISS or self._duel_ammo(self.me) > 1 else NEVER
            case TakeBack(card):
                return self._take_back(card)
            case Heal(cards):
                return self._heal(cards)
            case Answer(cards):
                return self._answer(cards)
            case Discard(held):
                return -self._worth(held.card)
            case _:
                return 0.0

    # Attacking

    def _hit(self, target: Seat) -> float:
        """What it is worth to take a life from this player."""
        player, enmity = self.view.players[target], self.enmity[target]
        if player.life > 1 or (data.BEER in player.hand and len(self.others) > 1):
            return enmity * (1 + 1 / player.life)
        if player.role == SHERIFF or len(self.others) == 1:
            return WIN if enmity > 0 else NEVER
        forfeit = 2 * self.odds[target].get(DEPUTY, 0) if self.me.role == SHERIFF else 0
        return 3 * enmity - forfeit

    def _shot(self, target: Seat, needed: int) -> float:
        player = self.view.players[target]
        misses: float = len(player.floats)
        if self.view.rules.misses == "live":
            misses = _usable(player, MISS, SHOOT) + _unknown(player) * _MISS_SHARE / 2
        blocked = min(1.0, max(0.0, misses - needed + 1))
        return (1 - blocked) * self._hit(target) + blocked * 0.6 * self.enmity[target]

    def _my_shot(self, target: Seat) -> float:
        return self._shot(target, 2 if self.me.character == data.KILLER else 1)

    def _shoot(self, target: Seat, card: Card) -> float:
        return _if_worth(ATTACK, self._my_shot(target) - (0.05 if card == SHOOT else 0.3))

    def _duel(self, target: Seat) -> float:
        rival = self.view.players[target]
        margin = self._duel_ammo(self.me) - self._duel_ammo(rival)
        # On the last life, only a Duel that cannot be lost will do.
        doubt = _unknown(rival) * (1.0 if self.me.life == 1 else _SHOOT_SHARE)
        return _if_worth(ATTACK + 1, self._hit(target) - 0.1) if margin >= doubt else NEVER

    @staticmethod
    def _duel_ammo(player: PlayerView) -> int:
        floats = len(player.floats) if player.character == data.JANET else 0
        return _usable(player, SHOOT, MISS) + floats

    def _take(self, move: Take) -> float:
        enmity = self.enmity[move.target]
        if move.place == data.IN_PLAY and move.loot == data.PRISON:
            return _if_worth(DISARM, -2 * enmity)
        loss = 1.0 if move.loot is None else _WORTH.get(move.loot, _OTHER_WORTH)
        if move.place != data.HAND:
            loss += 0.5
        if move.loot == data.BEER and self.view.players[move.target].life == 1:
            loss += 1
        gain = 0.0
        if move.card == data.STEAL:
            gain = 0.4 * (1.0 if move.loot is None else self._worth(move.loot))
        return _if_worth(DISARM, enmity * loss + gain)

    def _take_back(self, card: Card) -> float:
        """Janet takes a float back only for a winning shot, which she then fires."""
        if self.me.character != data.JANET or _usable(self.me, SHOOT, MISS):
            return NEVER
        if self.step["fired"] and data.VOLCANIC not in self.me.in_play:
            return NEVER
        return WIN if self._best_shot(self.me.range) >= WIN else NEVER

    def _best_shot(self, reach: int) -> float:
        players = self.view.players
        in_range = (seat for seat in self.others if (players[seat].distance or 0) <= reach)
        return max((self._my_shot(seat) for seat in in_range), default=0.0)

    # Looking after itself

    def _play(self, card: Card) -> float:
        me, players = self.me, self.view.players
        if card in data.DRAWS:
            return PREPARE + 5
        if card in data.GUN_RANGE:
            return PREPARE + self._gun(card) if self._is_better_gun(card) else NEVER
        if card in data.HORSES:
            return PREPARE + _WORTH.get(card, 0) if self._is_better_horse(card) else NEVER
        if card == data.BEER:
            return PREPARE if me.life < me.max_life else NEVER
        if card == data.SALOON:
            wounded = (seat for seat in self.others if players[seat].life < players[seat].max_life)
            own = 1 + 1 / me.life if me.life < me.max_life else 0
            return _if_worth(ATTACK, own - sum(self.enmity[seat] for seat in wounded) - 0.1)
        return _if_worth(ATTACK + 2, sum(self._shot(seat, 1) for seat in self.others))

    def _gun(self, card: Card) -> float:
        reach = data.GUN_RANGE[card]
        shots = _usable(self.me, SHOOT, MISS) if card == data.VOLCANIC else 1
        if self.me.character == data.KID:
            shots = 1
        return min(4.0, max(0.0, self._best_shot(reach))) * max(1, shots) + reach / 10

    def _is_better_gun(self, card: Card) -> bool:
        old = next((held for held in self.me.in_play if held in data.GUN_RANGE), None)
        return old is None or self._gun(card) > self._gun(old)

    def _is_better_horse(self, card: Card) -> bool:
        mine = [held for held in self.me.in_play if held in data.HORSES]
        if card in mine:
            return False
        return not mine or self.view.rules.two_horses or card == data.HORSE_PLUS

    def _worth(self, card: Card) -> float:
        if card == data.BEER and len(self.others) == 1:
            return 0.0
        if card in self.me.in_play or (card in data.GUN_RANGE and not self._is_better_gun(card)):
            return 0.2
        return _WORTH.get(card, _OTHER_WORTH) - 0.15 * max(0, self.me.hand.count(card) - 1)

    def _heal(self, cards: tuple[Held, ...]) -> float:
        cost = sum(self._worth(held.card) for held in cards)
        me = self.me
        if me.life == 0:
            return WIN - cost
        spare = me.hand_size + len(me.floats) > me.life
        # Just under floating, so that it waits until every other card has had its chance.
        return LAST / 2 + (5 - cost) / 200 if spare else NEVER

    def _answer(self, cards: tuple[Held, ...]) -> float:
        if self.step["step"] == "duel":
            seat = self.step["rival"]
            assert isinstance(seat, int)
            rival = self.view.players[seat]
            if rival.role == SHERIFF and self.enmity[seat] < 0:
                # Better to bleed than to risk a Sheriff whom this seat needs alive.
                if rival.life == 1 or (self.me.role == DEPUTY and self.me.life > 1):
                    return NEVER
            elif self._duel_ammo(self.me) <= self._duel_ammo(rival) and self.me.life > 1:
                return NEVER  # lost anyway, so keep the Shoots
        return ATTACK + 5 - sum(self._worth(held.card) + held.floating for held in cards)


def _if_worth(band: float, value: float) -> float:
    return band + value if value > 0 else NEVER


def _usable(player: PlayerView, wanted: Card, twin: Card) -> int:
    count = player.hand.count(wanted)
    return count + player.hand.count(twin) if player.character == data.JANET else count


def _unknown(player: PlayerView) -> int:
    return player.hand_size - len(player.hand)
