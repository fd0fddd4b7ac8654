# Hot: mypyc may compile this module, so it must define no Struct.
"""The heuristic bot. It counts shells, and plans its items and shot by a short expectimax search.

Every value is in points of the bot's own health.
"""

from __future__ import annotations

from math import sqrt
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.games.shotgun.bot.appraisal import Appraisal, appraisals_of
from standoff.games.shotgun.bot.forecast import Gun, branches, gun_of, outcomes
from standoff.games.shotgun.model.catalog import Card, Effect
from standoff.games.shotgun.model.moves import Discard, Fire, Play
from standoff.games.shotgun.model.pieces import CUFFED, FREE, Item
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.legality import affected, latest_discard
from standoff.games.shotgun.rules.turn import Shot, Turn

NOT_BLUFFING: Final = 0.95
"""The odds that a shooter who looked at the shell, and then aimed at another, saw a live one."""
_NEW_CARD: Final = 0.3
_EXTRA_TURN: Final = 0.6
_MISSED_TURN: Final = 1.1
_LATER_SHELL: Final = 0.1
_SEEN_CARD: Final = 0.03
_DEATH: Final = 4.0
_KILL: Final = 1.0
_SEARCH_DEPTH: Final = 3
_MOST_WORK: Final = 10_000
"""Steps in a search, beyond which it is made shallower. No standard hand needs as many."""


class Evaluator:
    """Scores moves for one seat in one position."""

    def __init__(self, game: Shotgun, me: Seat) -> None:
        self.game: Final = game
        self.me: Final = me
        self.appraisals: Final[dict[Item, Appraisal]] = appraisals_of(game.rules, len(game.names))
        self.hand: Final = game.hands[me]
        self.rivals: Final = game.ring.others[me]
        # A rival's loss helps every other rival just as much.
        self.share: Final = 1 / sqrt(len(self.rivals))
        # Saving a card is worth less when the next draw would push one out.
        self.card_cost: Final = 0.15 if game.room(me) < game.catalog.draws else 0.5
        self.now: Final = gun_of(game, me)
        self.best_hits: Final[dict[int, float]] = {}  # by damage
        # The cards that a plan may use.
        self.playable: Final[list[Appraisal]] = []
        for item in self.hand:
            held = self.appraisals[item]
            if held.card.on_turn and not held.is_free_tip:
                self.playable.append(held)
        self.depth: Final = _depth(self.playable, len(self.rivals))

    def score(self, move: Move) -> float:
        if type(move) is Fire:
            if move.target == self.me:
                return self.own_shot(self.now)
            return self.now.odds() * self.hit(move.target, self.damage(self.now))
        if type(move) is Discard:
            return _NEW_CARD - self.appraisals[move.item].worth / self.hand.count(move.item)
        if type(move) is not Play:
            return 0.0
        held, step, target = self.appraisals[move.item], self.game.steps[-1], move.target
        if isinstance(step, Shot):
            return self.defence(held, step.seat)
        if held.is_free_tip:
            # It may tell something about the next shell, so it comes first.
            return _DEATH * 9 if None in self.now.shells[1:] else -_DEATH * 9
        assert isinstance(step, Turn)
        rival = self.best_rival(held.card, self.now) if target is None else target
        value = self.side_value(held.card, self.now, rival) - self.card_cost * held.worth
        value = self.plan(value, self.now, self.playable, step.actions, held, rival, self.depth)
        return value if target is None else value + self.tie_break(held.card, target)

    # Shots

    def damage(self, gun: Gun) -> int:
        return self.game.catalog.shot_damage(gun.sawn, gun.boost)

    def hit(self, rival: Seat, damage: int) -> float:
        """Finish a rival off if possible, and otherwise keep the leader down."""
        game = self.game
        health = game.health[rival]
        value = min(damage, health) + (_KILL if damage >= health else 0.02 * health)
        for item in game.memory.recall(self.me, rival):
            if item in game.catalog.answers:
                value -= 0.3
                break
        return self.share * (value - 0.01 * len(game.hands[rival]))

    def best_hit(self, damage: int) -> float:
        if damage not in self.best_hits:
            self.best_hits[damage] = max([self.hit(rival, damage) for rival in self.rivals])
        return self.best_hits[damage]

    def loss(self, damage: int) -> float:
        return _DEATH if damage >= self.game.health[self.me] else float(damage)

    def own_shot(self, gun: Gun) -> float:
        return (1 - gun.odds()) * _EXTRA_TURN - gun.odds() * self.loss(self.damage(gun))

    def danger(self, gun: Gun) -> float:
        """What a shot at the bot is expected to cost."""
        return 0.0 if gun.is_off else gun.odds() * self.loss(self.damage(gun))

    def defence(self, held: Appraisal, shooter: Seat) -> float:
        gun = self.now
        if 0 < gun.printed_live < 1 and has_looked(self.game, shooter):
            gun = gun.copy()
            gun.printed_live = 1 - NOT_BLUFFING if gun.inverted else NOT_BLUFFING
        value = self.side_value(held.card, gun, shooter)
        for after, odds in outcomes(self.game, gun, held.on_shot, self.me, shooter):
            value += odds * (self.danger(gun) - self.danger(after))
        return value - self.card_cost * held.worth

    # Plans

    def best_value(self, gun: Gun, hand: list[Appraisal], actions: int, depth: int) -> float:
        """The value of the rest of the turn, played well."""
        if gun.is_off:
            return 0.0
        value = max(self.own_shot(gun), gun.odds() * self.best_hit(self.damage(gun)))
        if depth:
            for at, held in enumerate(hand):
                if held.card.actions <= actions + gun.actions and _is_first(hand, at):
                    rival = self.best_rival(held.card, gun)
                    gain = self.side_value(held.card, gun, rival)
                    if held.on_shot or gain > 0:
                        gain -= self.card_cost * held.worth
                        value = max(value, self.plan(gain, gun, hand, actions, held, rival, depth))
        return value

    def plan(
        self,
        value: float,
        gun: Gun,
        hand: list[Appraisal],
        actions: int,
        first: Appraisal,
        rival: Seat,
        depth: int,
    ) -> float:
        """`value`, plus that of the rest of a turn that starts with this card."""
        hand = hand.copy()
        hand.remove(first)
        actions -= first.card.actions
        for after, odds in outcomes(self.game, gun, first.on_shot, self.me, rival):
            value += odds * self.best_value(after, hand, actions, depth - 1)
        return value

    def best_rival(self, card: Card, gun: Gun) -> Seat:
        best, top = self.me, 0.0
        if card.aimed or card.waits:
            for rival in self.rivals:
                value = self.side_value(card, gun, rival)
                if best == self.me or value > top:
                    best, top = rival, value
        return best

    def tie_break(self, card: Card, target: Seat) -> float:
        """A tie-break between targets, too small to decide between items."""
        health, size = self.game.health[target], len(self.game.hands[target])
        if "steal" not in card.does or not size:
            return 1e-4 * (health + size)
        return 1e-4 * (health + 10 * (self.hand_worth(target) / size))

    # What a card does besides changing the shot

    def side_value(self, card: Card, gun: Gun, rival: Seat) -> float:
        value = self.value_of(card, card.effects, gun, rival)
        if card.waits:
            on_shot = self.appraisals[card.name].on_shot
            for after, odds in outcomes(self.game, gun, on_shot, self.me, rival):
                live = after.odds()
                value += odds * live * self.value_of(card, card.after_live, after, rival)
                value += odds * (1 - live) * self.value_of(card, card.after_blank, after, rival)
        return value

    def value_of(self, card: Card, effects: list[Effect], gun: Gun, rival: Seat) -> float:
        game, me, value = self.game, self.me, 0.0
        for effect in effects:
            if effect.is_branch:
                for before, branch, odds in branches(game, gun, effect, me, rival):
                    value += odds * self.value_of(card, branch, before, rival)
            elif effect.who:
                for player in affected(game, effect.who, me, rival):
                    value += self.value_on(effect, gun, player)
            elif effect.do == "peek":
                later = effect.amount - int(effect.at == "next")
                if later:
                    value += _LATER_SHELL * min(later, gun.shells[1:].count(None))
            elif effect.do == "reverse":
                # Hand the shotgun to the neighbour who has less to do with it.
                ahead = game.hands[game.ring.after(me, game.direction)]
                behind = game.hands[game.ring.after(me, -game.direction)]
                value += 0.03 * (len(ahead) - len(behind))
            elif effect.do == "recover" and (at := latest_discard(game, card)) >= 0:
                value += self.appraisals[game.discards[at]].worth
        return value

    def value_on(self, effect: Effect, gun: Gun, player: Seat) -> float:
        game, do, amount = self.game, effect.do, effect.amount
        is_me = player == self.me
        # What a gain of theirs is worth, and their cards without the one that is played.
        side, size = 1.0 if is_me else -self.share, len(game.hands[player]) - int(is_me)
        if do == "heal":
            return side * min(amount, game.catalog.health - game.health[player])
        if do == "hurt":
            return -self.loss(amount) if is_me else self.hit(player, amount)
        if do == "cuff":
            return -side * _MISSED_TURN if game.cuffs[player] == FREE else 0.0
        if do == "steal":
            return _NEW_CARD * (1 + self.share) * min(min(amount, size), game.room(self.me) + 1)
        if do == "uncuff":
            return side * _MISSED_TURN if game.cuffs[player] == CUFFED else 0.0
        if do == "draw":
            return side * _NEW_CARD * min(amount, game.catalog.hand_limit - size)
        if do == "discard":
            return -side * _NEW_CARD * min(amount, size)
        if do == "spy":
            return _SEEN_CARD * (size - len(game.memory.recall(self.me, player)))
        if do == "swap":
            return (1 + self.share) * (self.hand_worth(player) - _NEW_CARD * (len(self.hand) - 1))
        return gun.odds() * self.hit(player, self.damage(gun))

    def hand_worth(self, rival: Seat) -> float:
        known = self.game.recall(self.me, rival)
        hidden = len(self.game.hands[rival]) - len(known)
        return sum([self.appraisals[item].worth for item in known]) + _NEW_CARD * hidden


def _is_first(hand: list[Appraisal], at: int) -> bool:
    """Whether no copy of that card comes before it."""
    earlier = 0
    while hand[earlier] is not hand[at]:
        earlier += 1
    return earlier == at


def _depth(hand: list[Appraisal], rivals: int) -> int:
    first_moves = later_moves = work = 0
    for at, held in enumerate(hand):
        if _is_first(hand, at):
            first_moves += held.outcomes * (rivals if held.card.aimed else 1)
            later_moves += held.outcomes
            work += held.work * (rivals if held.card.aimed or held.card.waits else 1)
    if first_moves * later_moves * work <= _MOST_WORK:
        return _SEARCH_DEPTH
    return 2 if first_moves * work <= _MOST_WORK else 1


def has_looked(game: Shotgun, seat: Seat) -> bool:
    """Whether everyone knows that the seat has seen the next shell."""
    spent = game.magazine.spent
    return any(
        one.seat == seat and one.index == spent and one.is_open() for one in game.magazine.peeks
    )
