# Hot: mypyc may compile this module, so it must define no Struct.
"""The cards of one table, built once from its pack and house rules into what play reads."""

from typing import Final

from msgspec.structs import astuple

from standoff.engine.errors import SetupError
from standoff.engine.house_rules import cached_on_rules
from standoff.engine.model import Seat
from standoff.engine.packs.names import Spellings
from standoff.games.outlaws.model import data
from standoff.games.outlaws.model.data import Place, Rank, Reward
from standoff.games.outlaws.model.effects import AnyEffect
from standoff.games.outlaws.model.house_rules import Rules
from standoff.games.outlaws.model.moves import HoldUp, Play
from standoff.games.outlaws.model.pack import PACKS, GunmanEntry, RewardEntry

_CHANGE_A_ROLL: Final = ("speed", "slow", "swap_speeds", "dice", "win_ties")
_CAN_WAIT: Final = (*_CHANGE_A_ROLL, "survive", "pay")


class Action:
    """An effect, with the moments at which its card uses it."""

    def __init__(self, effect: AnyEffect, moments: int) -> None:
        self.do: Final[str] = effect.tag()
        self.moments: Final[int] = effect.moments() & moments
        self.lasts: Final[bool] = effect.lasts()
        self.has_rival: Final[bool] = effect.has_rival()
        self.only_if: Final[tuple[str, ...]] = effect.only_if
        self.amount: Final[int] = getattr(effect, "amount", 0)
        self.on_rival: Final[bool] = getattr(effect, "who", "") == "rival"
        self.per: Final[str] = getattr(effect, "per", "once")
        self.after: Final[str] = getattr(effect, "after", "now")
        self.choice: Final[str] = getattr(effect, "choice", "")


class Gunman:
    """The card of an Outlaw or a Sheriff."""

    def __init__(self, speed: int, name: str | None, actions: tuple[Action, ...]) -> None:
        self.speed: Final = speed
        self.name: Final = name
        self.actions: Final = actions


# Cards with no name go by their speed alone, in saves too.
NAMELESS: Final = tuple([Gunman(speed, None, ()) for speed in range(data.FASTEST + 1)])


class RewardCard:
    def __init__(self, name: Reward, entry: RewardEntry) -> None:
        moments = entry.moments()
        actions = tuple([Action(effect, moments) for effect in entry.effects])
        betting = [one for one in actions if one.moments & data.BETTING]
        robbing = [one for one in actions if one.moments & data.HOLDUP]
        lasts_at = 0
        for action in actions:
            lasts_at |= action.moments if action.lasts else 0
        self.name: Final = name
        self.actions: Final = actions
        self.moments: Final = moments
        self.lasts_at: Final = lasts_at
        self.is_conditional: Final = any(one.only_if or one.do == "pay" for one in actions)
        self.is_aimed: Final = any(one.has_rival for one in betting)
        self.masks: Final = any(one.do == "mask" for one in actions)
        # Whether it is of use at the late moments, which only come after it could be played.
        self.turns_a_roll: Final = any(one.do in _CHANGE_A_ROLL for one in actions)
        self.softens_a_loss: Final = any(
            one.do == "survive" or one.after == "losing" for one in actions
        )
        self.turns_a_showdown: Final = not self.is_aimed and any(
            one.do in ("draw", "redraw") for one in betting
        )
        self.masks_afterwards: Final = self.masks and not any(
            one.lasts or one.has_rival for one in robbing
        )
        # Whether it loses nothing by being kept until a roll goes against it.
        self.can_wait: Final = (
            bool(moments & data.DUEL)
            and (self.turns_a_roll or self.softens_a_loss)
            and all(
                one.do in _CAN_WAIT or one.after == "losing"
                for one in actions
                if one.moments & data.DUEL
            )
        )
        self.play: Final = Play(name)

    def when(self, early: bool) -> str:
        """Completes "It is played". `early` is the house rule that leaves out the late moments."""
        late = not early
        words = {
            data.DUEL: "in a duel: before the dice, or after a roll that it could turn"
            if late and (self.turns_a_roll or self.softens_a_loss)
            else "in a duel, before the dice",
            data.ROLL: "after a roll that leaves the Outlaw behind or level"
            + ", which this table does not allow" * early,
            data.HELD_UP: "when the Outlaw is held up" + ", until the dice are rolled" * late,
            data.SHERIFF: "against a Sheriff, before the dice",
            data.HOLDUP: "as the Outlaw holds someone up"
            + ", or just before it draws the Wanted card" * (late and self.masks_afterwards),
            data.BETTING: "by the marked Outlaw, on your turn to bet"
            + " or at the showdown" * (late and self.turns_a_showdown),
            data.BOUGHT: "as soon as it is bought",
        }
        found = [text for moment, text in words.items() if moment & self.moments]
        return "; or ".join(found) or "at no time"


class Box:
    def __init__(self, rules: Rules) -> None:
        pack = PACKS.of(rules)
        rewards = {name: RewardCard(name, entry) for name, entry in pack.cards.items()}
        deck = [name for name, entry in pack.cards.items() for _ in range(entry.copies)]
        gunmen = {name: _gunman(name, one) for name, one in (pack.outlaws | pack.sheriffs).items()}
        masks = [name for name in [*deck, *rewards] if rewards[name].masks]
        self.rewards: Final = rewards
        self.spellings: Final = Spellings(pack.cards)
        self.reward_deck: Final[tuple[Reward, ...]] = tuple(deck)
        # The rest act as they are bought, so they never lie face down.
        self.keepable: Final[tuple[Reward, ...]] = tuple(
            [name for name in deck if rewards[name].moments != data.BOUGHT]
        )
        # The Reward that the word "masked" plays.
        self.mask: Final[Reward | None] = masks[0] if masks else None
        self.named: Final = {name: one for name, one in gunmen.items() if one.name is not None}
        # By their names in the pack, which even the nameless have.
        self.entries: Final = gunmen
        self.gang_entries: Final[list[tuple[str, ...]]] = [
            tuple(pack.gang(seat)) for seat in range(data.MAX_PLAYERS)
        ]
        self.gangs: Final[list[tuple[Gunman, ...]]] = [
            tuple([gunmen[name] for name in gang]) for gang in self.gang_entries
        ]
        self.sheriffs: Final[tuple[Gunman, ...]] = tuple(
            [gunmen[name] for name, entry in pack.sheriffs.items() for _ in range(entry.copies)]
        )
        counts = zip(data.RANKS, astuple(rules.wanted), strict=True)
        self.wanted: Final[tuple[Rank, ...]] = tuple(
            [rank for rank, count in counts for _ in range(count)]
        )

    def gunman(self, speed: int, name: str | None) -> Gunman:
        """The card that a save or a view means."""
        if name is None:
            if 0 <= speed <= data.FASTEST:
                return NAMELESS[speed]
        elif name in self.named and self.named[name].speed == speed:
            return self.named[name]
        raise SetupError(f"There is no {name or 'card'} with speed {speed}.")

    def gunmen(self, speeds: tuple[int, ...], names: tuple[str, ...]) -> list[Gunman]:
        """The cards with these speeds, of which some have these names."""
        named, nameless = [self.named[name] for name in names], list(speeds)
        for one in named:
            nameless.remove(one.speed)
        return named + [self.gunman(speed, None) for speed in nameless]

    def hold_up(self, robber: Place, rival: Seat, victim: Place, reward: Reward | None) -> HoldUp:
        return HoldUp(robber, rival, victim, reward is not None and reward == self.mask, reward)


def _gunman(name: str, entry: GunmanEntry) -> Gunman:
    if entry.is_stand_in():
        return NAMELESS[entry.speed]
    return Gunman(entry.speed, name, tuple([Action(one, data.DUEL) for one in entry.effects]))


@cached_on_rules
def box_of(rules: Rules) -> Box:
    return Box(rules)


def others(cards: tuple[Gunman, ...], taken: list[Gunman]) -> list[Gunman]:
    """The cards, without one copy for each that is taken."""
    left: list[Gunman] = list(cards)
    for card in taken:
        at = 0
        while left[at] is not card:
            at += 1
        left.pop(at)
    return left
