# Hot: mypyc may compile this module, so it must define no Struct.
"""A bang player that scores each option by rules of thumb and takes the best."""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.games.bang.bot.beliefs import role_odds
from standoff.games.bang.model import data
from standoff.games.bang.model.data import DEPUTY, MISS, OUTLAW, RENEGADE, SHERIFF, SHOOT, Card
from standoff.games.bang.model.moves import (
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
from standoff.games.bang.model.state import Bang
from standoff.games.bang.rules.combat import ChanceToHeal, Duel, Shot
from standoff.games.bang.rules.turn import Turn

# Ending the turn, or taking the hit, scores 0. The bands put a turn in a sensible order.
NEVER: Final = -100.0
LAST: Final = 0.1
ATTACK: Final = 1.0
DISARM: Final = 10.0
PREPARE: Final = 20.0
WIN: Final = 100.0

_DRAFT_ORDER: Final = [
    data.KILLER,
    data.CASSIDY,
    data.JANET,
    data.KID,
    data.LAFAYETTE,
    data.KETCHUM,
    data.DOOLAN,
    data.SAM,
]
WORTH: Final = dict.fromkeys(data.CARDS, 0.7) | {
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
# The assumed share of each card in a hidden hand.
_SHOOT_SHARE: Final = 0.33
_MISS_SHARE: Final = 0.3

# From -1, a friend, upward: how much a player wants a Sheriff, Deputy, Outlaw and Renegade dead.
_OUTLAW_STANCE: Final = [2.0, 0.8, -1.0, 0.3]
_LAW_STANCE: Final = [-3.0, -1.0, 1.0, 0.8]


class Evaluator:
    """Scores moves for one seat in one position."""

    def __init__(self, game: Bang, seat: Seat) -> None:
        self.game: Final = game
        self.seat: Final = seat
        self.me: Final = game.players[seat]
        self.others: Final = game.others(seat)
        # Computed lazily: most decisions are about the player's own cards.
        self._odds: list[list[float]] = []
        self._stance: list[float] = []

    def score(self, move: Move) -> float:
        if type(move) is Shoot:
            spent = 0.05 if move.card == SHOOT else 0.3
            return _if_positive(ATTACK, self._my_shot(move.target) - spent)
        if type(move) is Play:
            return self._play(move.card)
        if type(move) is Take:
            return self._take(move)
        if type(move) is PlayOn:
            if move.card == data.DUEL:
                return self._duel(move.target)
            return _if_positive(ATTACK, self._hostility(move.target) - 0.1)
        if type(move) is Float:
            return LAST if move.card == MISS or self._duel_ammo(self.seat) > 1 else NEVER
        if type(move) is TakeBack:
            return self._take_back()
        if type(move) is Discard:
            return -self._worth(move.held.card)
        if type(move) is Answer:
            return self._answer(move.cards)
        if type(move) is Heal:
            return self._heal(move.cards)
        return -float(_DRAFT_ORDER.index(move.character)) if type(move) is Pick else 0.0

    # Knowledge

    def _hostility(self, target: Seat) -> float:
        if not self._odds:
            self._odds = role_odds(self.game, self.seat)
            self._stance = self._choose_stance()
        hostility = 0.0
        for role, chance in enumerate(self._odds[target]):
            hostility += self._stance[role] * chance
        return hostility

    def _choose_stance(self) -> list[float]:
        if self.me.role != RENEGADE:
            return _OUTLAW_STANCE if self.me.role == OUTLAW else _LAW_STANCE
        # The Renegade wears down the stronger side, and saves the Sheriff for last.
        lead = 0.0
        for seat in self.others:
            sheriff, deputy, outlaw, _ = self._odds[seat]
            lead += self.game.players[seat].life * (sheriff + deputy - outlaw)
        sheriff = 2.0 if len(self.others) == 1 else -2.0
        return [sheriff, 1.0, 0.5, 0.8] if lead > 4 else [sheriff, 0.1, 1.0, 0.8]

    def _known(self, seat: Seat) -> list[Card]:
        memory = self.game.memory
        if memory is None or seat == self.seat:
            return self.game.players[seat].hand
        return list(memory.recall(self.seat, seat))

    def _unknown(self, seat: Seat) -> int:
        return len(self.game.players[seat].hand) - len(self._known(seat))

    def _usable(self, seat: Seat, wanted: Card, twin: Card) -> int:
        player = self.game.players[seat]
        return sum(player.can_use(card, wanted, twin) for card in self._known(seat))

    # Attacking

    def _hit(self, target: Seat) -> float:
        """What it is worth to take a life from this player."""
        player, hostility = self.game.players[target], self._hostility(target)
        if player.life > 1 or (data.BEER in self._known(target) and self.game.beer_works()):
            return hostility * (1 + 1 / player.life)
        if player.role == SHERIFF or len(self.others) == 1:
            return WIN if hostility > 0 else NEVER
        _, deputy, _, _ = self._odds[target]
        return 3 * hostility - (2 * deputy if self.me.role == SHERIFF else 0.0)

    def _shot(self, target: Seat, needed: int) -> float:
        misses = float(len(self.game.players[target].floats))
        if self.game.rules.misses == "live":
            misses = self._usable(target, MISS, SHOOT) + self._unknown(target) * _MISS_SHARE / 2
        blocked = min(1.0, max(0.0, misses - needed + 1))
        return (1 - blocked) * self._hit(target) + blocked * 0.6 * self._hostility(target)

    def _my_shot(self, target: Seat) -> float:
        return self._shot(target, 2 if self.me.character == data.KILLER else 1)

    def _duel(self, target: Seat) -> float:
        margin = self._duel_ammo(self.seat) - self._duel_ammo(target)
        # On the last life, only a Duel that cannot be lost will do.
        unseen = self._unknown(target) + (1 if self._refills_in_a_duel(target) else 0)
        doubt = unseen * (1.0 if self.me.life == 1 else _SHOOT_SHARE)
        return _if_positive(ATTACK + 1, self._hit(target) - 0.1) if margin >= doubt else NEVER

    def _refills_in_a_duel(self, seat: Seat) -> bool:
        """Lafayette does if all that she holds may be Shoots."""
        player = self.game.players[seat]
        if player.character != data.LAFAYETTE or self.game.rules.lafayette != "at_once":
            return False
        return self._duel_ammo(seat) + self._unknown(seat) == player.held()

    def _duel_ammo(self, seat: Seat) -> int:
        player = self.game.players[seat]
        floats = len(player.floats) if player.character == data.JANET else 0
        return self._usable(seat, SHOOT, MISS) + floats

    def _take(self, move: Take) -> float:
        hostility, loot, place = self._hostility(move.target), move.loot, move.place
        if place == data.IN_PLAY and loot == data.PRISON:
            return _if_positive(DISARM, -2 * hostility)
        loss = 1.0 if loot is None else WORTH[loot]
        if place != data.HAND:
            loss += 0.5
        if loot == data.BEER and self.game.players[move.target].life == 1:
            loss += 1
        gain = 0.0
        if move.card == data.STEAL:
            gain = 0.4 * (1.0 if loot is None else self._worth(loot))
        return _if_positive(DISARM, hostility * loss + gain)

    def _take_back(self) -> float:
        """Janet takes a float back only for a winning shot, which she then fires."""
        if self.me.character != data.JANET or self._usable(self.seat, SHOOT, MISS):
            return NEVER
        turn: Turn = self.game.steps[-1]
        if turn.fired and data.VOLCANIC not in self.me.in_play:
            return NEVER
        return WIN if self._best_shot(self.me.range()) >= WIN else NEVER

    def _best_shot(self, reach: int) -> float:
        shots = [self._my_shot(seat) for seat in self.game.within(self.seat, reach)]
        return max(shots) if shots else 0.0

    # Equipment and healing

    def _play(self, card: Card) -> float:
        me = self.me
        if card in data.DRAWS:
            return PREPARE + 5
        if card in data.GUN_RANGE:
            return PREPARE + self._gun(card) if self._is_better_gun(card) else NEVER
        if card in data.HORSES:
            first = WORTH[card] if card == data.HORSE_PLUS else 0.0
            return PREPARE + first if self._is_better_horse(card) else NEVER
        if card == data.BEER:
            return PREPARE if me.life < me.max_life else NEVER
        if card == data.SALOON:
            gain = 1 + 1 / me.life if me.life < me.max_life else 0.0
            for seat in self.others:
                if self.game.players[seat].life < self.game.players[seat].max_life:
                    gain -= self._hostility(seat)
            return _if_positive(ATTACK, gain - 0.1)
        return _if_positive(ATTACK + 2, sum([self._shot(seat, 1) for seat in self.others]))

    def _gun(self, card: Card) -> float:
        reach = data.GUN_RANGE[card]
        rapid = card == data.VOLCANIC and self.me.character != data.KID
        shots = self._usable(self.seat, SHOOT, MISS) if rapid else 1
        return min(4.0, max(0.0, self._best_shot(reach))) * max(1, shots) + reach / 10

    def _is_better_gun(self, card: Card) -> bool:
        for old in self.me.in_play:
            if old in data.GUN_RANGE:
                return self.game.rules.replacing and self._gun(card) > self._gun(old)
        return True

    def _is_better_horse(self, card: Card) -> bool:
        mine = [held for held in self.me.in_play if held in data.HORSES]
        if card in mine:
            return False
        rules = self.game.rules
        return not mine or rules.two_horses or (rules.replacing and card == data.HORSE_PLUS)

    def _worth(self, card: Card) -> float:
        if card == data.BEER and not self.game.beer_works():
            return 0.0
        if card in self.me.in_play or (card in data.GUN_RANGE and not self._is_better_gun(card)):
            return 0.2
        if card in data.HORSES and not self._is_better_horse(card):
            return 0.2
        return WORTH[card] - 0.15 * max(0, self.me.hand.count(card) - 1)

    def _heal(self, cards: tuple[Held, ...]) -> float:
        cost = sum([self._worth(held.card) for held in cards])
        if self.me.life == 0:
            return WIN - cost
        step = self.game.steps[-1]
        if isinstance(step, ChanceToHeal):
            return self._heal_in_time(step, cards, cost)
        if isinstance(step, (Duel, Shot)):
            return NEVER  # it can wait
        # Just under floating, so that it waits until every other card has had its chance.
        return LAST / 2 + (5 - cost) / 200 if self.me.held() > self.me.life else NEVER

    def _heal_in_time(self, loss: ChanceToHeal, cards: tuple[Held, ...], cost: float) -> float:
        """A card that is about to be lost costs nothing."""
        if loss.place is None:
            return ATTACK
        if loss.loot is None and loss.place == data.HAND:
            # Any card may go. That costs a life only if it breaks up his last pair.
            return ATTACK + 5 - cost if self.me.held() == 2 else NEVER
        doomed = Held(loss.loot or MISS, loss.place == data.FLOATING)
        return ATTACK + 5 - cost if doomed in cards else NEVER

    def _answer(self, cards: tuple[Held, ...]) -> float:
        step = self.game.steps[-1]
        if isinstance(step, Duel):
            rival = self.game.players[step.rival]
            if rival.role == SHERIFF and self._hostility(step.rival) < 0:
                # Take the hit rather than risk a Sheriff whom this seat needs alive.
                if rival.life == 1 or (self.me.role == DEPUTY and self.me.life > 1):
                    return NEVER
            elif self._duel_ammo(self.seat) <= self._duel_ammo(step.rival) and self.me.life > 1:
                return NEVER  # lost anyway, so keep the Shoots
        return ATTACK + 5 - sum([self._worth(held.card) + held.floating for held in cards])


def _if_positive(band: float, value: float) -> float:
    return band + value if value > 0 else NEVER
