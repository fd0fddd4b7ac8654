# Hot: mypyc may compile this module, so it must define no Struct.
"""A bang player that scores each option by rules of thumb and takes the best."""

from typing import Final

from standoff.engine.model import Move, Seat
from standoff.games.bang.bot.outlook import NEVER, WIN, Outlook
from standoff.games.bang.model.box import Action, CardType, Deed
from standoff.games.bang.model.moves import (
    Answer,
    Choose,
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
    Use,
)
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import DEPUTY, FLOATING, HAND, IN_PLAY, SHERIFF, SHOOT, Card
from standoff.games.bang.model.worth import LEAST
from standoff.games.bang.rules.combat import Attack, Duel
from standoff.games.bang.rules.dying import ChanceToHeal
from standoff.games.bang.rules.options import fired_as, targets
from standoff.games.bang.rules.taking import Choosing
from standoff.games.bang.rules.turn import Turn

# Ending the turn, or taking the hit, scores 0. The bands put a turn in a sensible order.
LAST: Final = 0.1
ATTACK: Final = 1.0
DISARM: Final = 10.0
PREPARE: Final = 20.0


class Evaluator:
    """Scores moves for one seat in one position."""

    def __init__(self, game: Bang, seat: Seat) -> None:
        self.game: Final = game
        self.seat: Final = seat
        self.me: Final = game.players[seat]
        self.cards: Final = game.box.cards
        self.outlook: Final = Outlook(game, seat)

    def score(self, move: Move) -> float:
        if type(move) is Shoot:
            card = self.cards[move.card]
            spent = 0.05 if card.is_shoot else 0.3
            return _if_positive(ATTACK, self._shot(card, move.target) - spent)
        if type(move) is Play:
            return self._play(self.cards[move.card], None)
        if type(move) is Take:
            first = self.cards[move.card].action.first
            assert first is not None
            value = self._loot(first, move.target, move.place, move.loot)
            return _if_positive(DISARM, value + self.outlook.effects(first.rest, move.target))
        if type(move) is PlayOn:
            return self._play(self.cards[move.card], move.target)
        if type(move) is Float:
            is_spare = self.cards[move.card].is_miss or self.outlook.ammo(self.seat, SHOOT) > 1
            return LAST if is_spare else NEVER
        if type(move) is TakeBack:
            return self._take_back(self.cards[move.card])
        if type(move) is Discard:
            return -self._worth(move.held.card)
        if type(move) is Answer:
            return self._answer(move.cards)
        if type(move) is Heal:
            return self._heal(move.cards)
        if type(move) is Use:
            return self._act(self.game.box.abilities[move.source], move.target, 0.0)
        if type(move) is Choose:
            step: Choosing = self.game.steps[-1]
            return self._loot(self.game.box.deeds[step.effect], move.target, move.place, move.loot)
        return self.game.box.characters[move.character].value if type(move) is Pick else 0.0

    # Effects

    def _act(self, action: Action, target: Seat | None, more: float) -> float:
        value = self.outlook.effects(action.first, target) + more - self._cost(action)
        if action.is_selfish:
            return NEVER if value <= 0 else PREPARE + (5 if _has(action, "draw") else 0)
        if not action.aimed and _has(action, "shoot"):
            return _if_positive(ATTACK + 2, value)
        return _if_positive(ATTACK + 1 if _has(action, "duel") else ATTACK, value - 0.1)

    def _cost(self, action: Action) -> float:
        if not (action.cost or action.life_cost):
            return 0.0
        # A card over the limit would be discarded anyway.
        spare = min(action.cost, max(0, self.me.held() - self.me.hand_limit()))
        cards = 0.2 * spare + LEAST * (action.cost - spare)
        return cards + action.life_cost * (1 + 1 / (self.me.life - action.life_cost))

    def _shot(self, card: CardType, target: Seat) -> float:
        model = fired_as(self.game, card)
        assert model is not None
        return self.outlook.effects(model.action.first, target) - self._cost(model.action)

    def _loot(self, deed: Deed, target: Seat, place: str, loot: Card | None) -> float:
        hostility = self.outlook.hostility(target)
        if loot is None:
            return hostility + (0.4 if deed.do == "steal" else 0.0)
        card = self.cards[loot]
        if place == IN_PLAY and card.kit.value < 0:
            return -2 * hostility
        loss = card.worth
        if place != HAND:
            loss += 0.5
        if card.is_beer and self.game.players[target].life == 1:
            loss += 1
        return hostility * loss + (0.4 * self._worth(loot) if deed.do == "steal" else 0.0)

    def _take_back(self, card: CardType) -> float:
        """A float is taken back only for a winning shot, which is then fired."""
        game, seat = self.game, self.seat
        if not self.me.kit.can_use(card, SHOOT) or self.outlook.usable(seat, SHOOT):
            return NEVER
        turn: Turn = game.steps[-1]
        model = fired_as(game, card)
        if (
            model is None
            or model.action.cost
            or model.is_beer
            or not game.may_fire(seat, turn.fired)
        ):
            return NEVER
        for target in targets(game, seat, model.action):
            if self._shot(card, target) >= WIN:
                return WIN
        return NEVER

    # Cards that stay in play

    def _play(self, card: CardType, target: Seat | None) -> float:
        if not card.stays:
            return self._act(card.action, target, 0.0)
        if card.on_target and target is not None:
            side = self.outlook.hostility(target)
            return self._act(card.action, target, side if card.kit.value < 0 else -side)
        if not self._is_an_improvement(card):
            return NEVER
        if card.action.first is not None or card.action.cost:
            return self._act(card.action, target, card.kit.value)
        if card.kit.range:
            return PREPARE + self._gun(card)
        if card.kit.value <= 0:
            return NEVER
        return PREPARE + (card.worth if card.worth > LEAST else 0.0)

    def _gun(self, card: CardType) -> float:
        reach, best = card.kit.range, 0.0
        for target in self.game.within(self.seat, reach):
            best = max(best, self.outlook.shot(target, self.me.kit.misses_needed))
        character = self.game.box.characters.get(self.me.character, self.game.box.nobody)
        rapid = card.kit.unlimited_shots and not character.unlimited_shots
        shots = self.outlook.usable(self.seat, SHOOT) if rapid else 1
        return min(4.0, best) * max(1, shots) + reach / 10 + card.kit.other_value

    def _is_an_improvement(self, card: CardType) -> bool:
        old = self.game.card_in_slot(self.seat, card)
        if old is None:
            return True
        if old is card or not self.game.rules.replacing:
            return False
        if card.kit.range and old.kit.range:
            return self._gun(card) > self._gun(old)
        return card.kit.value > old.kit.value

    def _worth(self, name: Card) -> float:
        card = self.cards[name]
        if card.is_beer and not self.game.beer_works():
            return 0.0
        if card.stays and (
            name in self.me.in_play or not (card.on_target or self._is_an_improvement(card))
        ):
            return 0.2
        return card.worth - 0.15 * max(0, self.me.hand.count(name) - 1)

    # Healing and answering

    def _heal(self, cards: tuple[Held, ...]) -> float:
        cost = sum([self._worth(held.card) for held in cards])
        if self.me.life == 0:
            return WIN - cost
        step = self.game.steps[-1]
        if isinstance(step, ChanceToHeal):
            return self._heal_in_time(step, cards, cost)
        if isinstance(step, Attack):
            return NEVER  # it can wait
        # Just under floating, so that it waits until every other card has had its chance.
        return LAST / 2 + (5 - cost) / 200 if self.me.held() > self.me.hand_limit() else NEVER

    def _heal_in_time(self, loss: ChanceToHeal, cards: tuple[Held, ...], cost: float) -> float:
        """A card that is about to be lost costs nothing."""
        if loss.place is None:
            return ATTACK
        if loss.loot is None and loss.place == HAND:
            # Any card may go. That costs a life only if too few are then left to heal with.
            return ATTACK + 5 - cost if self.me.held() == len(cards) else NEVER
        doomed = Held(loss.loot or self.me.floats[0], loss.place == FLOATING)
        return ATTACK + 5 - cost if doomed in cards else NEVER

    def _answer(self, cards: tuple[Held, ...]) -> float:
        step, outlook = self.game.steps[-1], self.outlook
        if isinstance(step, Duel):
            rival, tag = self.game.players[step.rival], step.tag(self.game)
            if rival.role == SHERIFF and outlook.hostility(step.rival) < 0:
                # Take the hit rather than risk a Sheriff whom this seat needs alive.
                if rival.life == 1 or (self.me.role == DEPUTY and self.me.life > 1):
                    return NEVER
            elif outlook.ammo(self.seat, tag) <= outlook.ammo(step.rival, tag) and self.me.life > 1:
                return NEVER  # lost anyway, so keep the cards
        return max(LAST, ATTACK + 5 - sum([self._worth(one.card) + one.floating for one in cards]))


def _has(action: Action, do: str) -> bool:
    deed = action.first
    while deed is not None and deed.do != do:
        deed = deed.rest
    return deed is not None


def _if_positive(band: float, value: float) -> float:
    return band + value if value > 0 else NEVER
