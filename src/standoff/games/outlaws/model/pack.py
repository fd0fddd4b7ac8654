"""The types of an outlaws pack: its Rewards, Outlaws and Sheriffs."""

from typing import Annotated, Literal

from standoff.engine.errors import SetupError
from standoff.engine.packs.library import Packs
from standoff.engine.packs.model import Entry, Pack, about
from standoff.engine.wording import join_words
from standoff.games.outlaws.model import effects
from standoff.games.outlaws.model.data import BETTING, FASTEST, FOLDER, MAX_PLAYERS, PLACES
from standoff.games.outlaws.model.effects import MOMENTS, BuiltIn, Moment, RewardEffect

LARGEST_GANG = 50

Icon = Literal[
    "auto",
    "lightning",
    "two-guns",
    "sun",
    "vest",
    "money-bag",
    "sleeve",
    "mirror",
    "horse",
    "bandana",
    "die",
    "arrows",
    "scales",
    "lasso",
    "chip",
    "poster",
    "scroll",
    "spyglass",
    "tumbleweed",
]


class RewardEntry(Entry, frozen=True, kw_only=True):
    copies: Annotated[int, about("Copies.", 0, 25)]
    when: Annotated[
        tuple[Moment, ...], about("When it is played. Without it, the effects decide.")
    ] = ()
    effects: Annotated[tuple[RewardEffect, ...], about("What it does, in order.")] = ()
    icon: Annotated[Icon, about("Its picture. By default, the effects decide.")] = "auto"

    def __post_init__(self) -> None:
        if "bought" in self.when and len(set(self.when)) > 1:
            raise ValueError("A Reward that acts when it is bought has no later moment.")
        for effect in self.effects:
            if not effect.moments() & self.moments():
                fits = [name for name, bit in MOMENTS.items() if bit & effect.moments()]
                raise ValueError(
                    f"This {effect.tag()} needs when to include {join_words(fits, 'or')}."
                )
        for name in self.when:
            if not any(effect.moments() & MOMENTS[name] for effect in self.effects):
                raise ValueError(f"None of its effects works at the moment {name}.")

    def moments(self) -> int:
        """Without `when`, one moment that suits all the effects, or else as few as will do."""
        if self.when:
            return sum({MOMENTS[name] for name in self.when})
        groups: list[int] = []
        for suits in sorted((effect.moments() for effect in self.effects), key=int.bit_count):
            at = next((at for at, group in enumerate(groups) if group & suits), None)
            if at is None:
                groups.append(suits)
            else:
                groups[at] &= suits
        return sum(group & BETTING or group & -group for group in groups)


class GunmanEntry(Entry, frozen=True, kw_only=True):
    speed: Annotated[int, about("Its quick-draw speed.", 0, FASTEST)]
    effects: Annotated[tuple[BuiltIn, ...], about("What it does in every duel.")] = ()

    def is_stand_in(self) -> bool:
        """One that we made up only to hold a speed. Players are not told its name."""
        return self.invented and not self.effects


class OutlawEntry(GunmanEntry, frozen=True, kw_only=True):
    copies: Annotated[int, about("Copies in a gang.", 0, 5)] = 1
    gang: Annotated[int, about("Whose gang it is in, by seat; 0 is all.", 0, MAX_PLAYERS)] = 0


class SheriffEntry(GunmanEntry, frozen=True, kw_only=True):
    copies: Annotated[int, about("Copies.", 0, 10)] = 1

    def __post_init__(self) -> None:
        for effect in self.effects:
            who = getattr(effect, "who", "me")
            if not set(effect.only_if) <= {"faster", "slower"}:
                raise ValueError("A Sheriff's only conditions are faster and slower.")
            if getattr(effect, "per", "once") in ("wanted", "dead") or (
                isinstance(effect, effects.Pardon | effects.DrawWanted) and who == "me"
            ):
                raise ValueError("A Sheriff is never Wanted, and has no gang.")
            if who == "bank":
                raise ValueError("A Sheriff's money is the Bank's, so aim this at \"rival\".")


class OutlawsPack(Pack, frozen=True, kw_only=True):
    cards: dict[str, RewardEntry]
    outlaws: dict[str, OutlawEntry]
    sheriffs: dict[str, SheriffEntry]

    def gang(self, seat: int) -> list[str]:
        """The cards that this seat's Outlaws are drawn from."""
        return [
            name
            for name, entry in self.outlaws.items()
            if entry.gang in (0, seat + 1)
            for _ in range(entry.copies)
        ]


def check_gangs(pack: OutlawsPack, players: int) -> None:
    for seat in range(players):
        if not len(PLACES) <= (size := len(pack.gang(seat))) <= LARGEST_GANG:
            raise SetupError(
                f"In the pack, at outlaws: a gang is dealt from {len(PLACES)} to {LARGEST_GANG} "
                f"Outlaws, and gang {seat + 1} has {size}."
            )


def _check(pack: OutlawsPack) -> None:
    check_gangs(pack, 2)
    if not any(entry.copies for entry in pack.sheriffs.values()):
        raise SetupError(
            "There must be a Sheriff. To play without any, leave out the Wanted cards."
        )


PACKS = Packs(
    "outlaws",
    FOLDER,
    OutlawsPack,
    groups={
        "speeds": ("outlaws", "speed"),
        "sheriffs": ("sheriffs", "copies"),
        "rewards": ("cards", "copies"),
    },
    joiners=("on",),
    check=_check,
)
