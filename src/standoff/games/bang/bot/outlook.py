# Hot: mypyc may compile this module, so it must define no Struct.
"""What one seat makes of the others, and so what an effect is worth to it just now."""

from typing import Final

from standoff.engine.model import Seat
from standoff.games.bang.bot.beliefs import role_odds
from standoff.games.bang.model.box import Deed
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import BEER, MISS, OUTLAW, RENEGADE, SHERIFF, SHOOT, Card, Tag
from standoff.games.bang.model.worth import LEAST
from standoff.games.bang.rules.combat import misses_needed
from standoff.games.bang.rules.resolving import affected

NEVER: Final = -100.0
WIN: Final = 100.0

# The assumed share of each card in a hidden hand.
_SHOOT_SHARE: Final = 0.33
_MISS_SHARE: Final = 0.3

# From -1, a friend, upward: how much a player wants a Sheriff, Deputy, Outlaw and Renegade dead.
_OUTLAW_STANCE: Final = [2.0, 0.8, -1.0, 0.3]
_LAW_STANCE: Final = [-3.0, -1.0, 1.0, 0.8]


class Outlook:
    """It reads only what the seat may know."""

    def __init__(self, game: Bang, seat: Seat) -> None:
        self.game: Final = game
        self.seat: Final = seat
        self.me: Final = game.players[seat]
        self.others: Final = game.others(seat)
        # Computed lazily: most decisions are about the player's own cards.
        self._odds: list[list[float]] = []
        self._stance: list[float] = []

    # Knowledge

    def hostility(self, target: Seat) -> float:
        if target == self.seat:
            return -1.0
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

    def usable(self, seat: Seat, tag: Tag) -> int:
        """In the hand."""
        return self.game.count_usable(seat, self._known(seat), tag)

    def ammo(self, seat: Seat, tag: Tag) -> int:
        """With floats."""
        floats = self.game.players[seat].floats
        return self.usable(seat, tag) + self.game.count_usable(seat, floats, tag)

    def _share(self, tag: Tag) -> float:
        return _SHOOT_SHARE if tag == SHOOT else self.game.box.share.get(tag, 0.0)

    # Effects

    def effects(self, deed: Deed | None, target: Seat | None) -> float:
        """This effect and the rest of its list."""
        total = 0.0
        while deed is not None:
            for player in affected(self.game, deed, self.seat, target):
                total += self._effect(deed, player, target)
            deed = deed.rest
        return total

    def _effect(self, deed: Deed, seat: Seat, target: Seat | None) -> float:
        do, player = deed.do, self.game.players[seat]
        if do == "shoot" and seat != self.seat:
            needed = misses_needed(self.game, deed, self.seat)
            if deed.then is None:
                return self.shot(seat, needed)
            follows = (1 - self._blocked(seat, needed)) * self.effects(deed.then, seat)
            return self.shot(seat, needed) + follows
        if do == "heal":
            lives = min(deed.amount, player.max_life - player.life)
            if lives == 0:
                return 0.0
            return lives * (1 + 1 / player.life if seat == self.seat else -self.hostility(seat))
        if do == "draw":
            return deed.amount * (1.0 if seat == self.seat else -0.6 * self.hostility(seat))
        if do == "wound":
            return self._hit(seat, deed.amount)
        if do == "discard":
            return min(deed.amount, player.held()) * LEAST * self.hostility(seat)
        if do == "demand":
            cards = self.ammo(seat, deed.tag) + self._unknown(seat) * self._share(deed.tag)
            return self._unless_answered(seat, min(1.0, cards))
        if do == "check":
            chance = self.game.box.share.get(deed.tag, 0.0)
            inner = target if deed.who == "self" else seat
            then, otherwise = self.effects(deed.then, inner), self.effects(deed.otherwise, inner)
            return chance * then + (1 - chance) * otherwise
        if do == "leave":
            return -self.game.box.cards[deed.source].kit.value / 2
        if seat == self.seat:
            return 0.0
        if do == "duel":
            return self._duel(seat, deed.tag)
        loot = len(player.hand) if deed.blind else player.held() + len(player.in_play)
        return self.hostility(seat) + (0.4 if do == "steal" else 0.0) if loot else 0.0

    def _hit(self, target: Seat, lives: int = 1) -> float:
        """What it is worth to take lives from this player."""
        player, hostility = self.game.players[target], self.hostility(target)
        if player.life > lives:
            return hostility * (1 + 1 / player.life) * lives
        if target == self.seat:
            return 10 * NEVER
        if self.game.beer_works() and self.usable(target, BEER) > lives - player.life:
            return hostility * (1 + 1 / player.life) * lives
        if player.role == SHERIFF or len(self.others) == 1:
            return WIN if hostility > 0 else NEVER
        _, deputy, _, _ = self._odds[target]
        return 3 * hostility - (2 * deputy if self.me.role == SHERIFF else 0.0)

    def _unless_answered(self, target: Seat, chance: float) -> float:
        return (1 - chance) * self._hit(target) + chance * 0.6 * self.hostility(target)

    def _blocked(self, target: Seat, needed: int) -> float:
        misses = float(len(self.game.players[target].floats))
        if not self.game.box.floating:
            misses = self.usable(target, MISS) + self._unknown(target) * _MISS_SHARE / 2
        return min(1.0, max(0.0, misses - needed + 1))

    def shot(self, target: Seat, needed: int) -> float:
        return self._unless_answered(target, self._blocked(target, needed))

    def _duel(self, target: Seat, tag: Tag) -> float:
        margin = self.ammo(self.seat, tag) - self.ammo(target, tag)
        # On the last life, only a Duel that cannot be lost will do.
        unseen = self._unknown(target) + (1 if self._refills_in_a_duel(target, tag) else 0)
        doubt = unseen * (1.0 if self.me.life == 1 else self._share(tag))
        return self._hit(target) if margin >= doubt else 10 * NEVER

    def _refills_in_a_duel(self, seat: Seat, tag: Tag) -> bool:
        """A player who refills an empty hand does if all that they hold may be answers."""
        player = self.game.players[seat]
        if not player.kit.refill or not self.game.box.refills_at_once:
            return False
        return self.ammo(seat, tag) + self._unknown(seat) == player.held()
