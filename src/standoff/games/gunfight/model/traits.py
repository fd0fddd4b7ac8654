"""What a pack may say of a class, a weapon or a character, beyond its numbers."""

from typing import Annotated, Final, Literal, get_args

from standoff.engine.packs.model import Effect, about
from standoff.engine.wording import join_words

Own = Literal["wounded", "hated", "indoors", "alone", "has_loot"]
OfShot = Literal["shooting", "aimed", "blazing", "moved"]
OfAttack = Literal[
    "hand_to_hand",
    "from_behind",
    "in_cover",
    "enemy_in_cover",
    "enemy_wounded",
    "enemy_hated",
    "enemy_down",
    "enemy_outranks",
]
Condition = Literal[Own, OfShot, OfAttack]
Gear = Literal["whisky", "stick", "bundle"]

_OWN: Final = frozenset(get_args(Own))
_OF_SHOT: Final = frozenset(get_args(OfShot))


class Conditional(Effect, frozen=True, kw_only=True):
    when: Annotated[tuple[Condition, ...], about("It applies only if all of these hold.")] = ()
    unless: Annotated[tuple[Condition, ...], about("It does not apply if any of these holds.")] = ()
    within: Annotated[int, about("The enemy is no further, in inches. 0 for any.", 0, 48)] = 0
    beyond: Annotated[int, about("The enemy is further than this, in inches.", 0, 48)] = 0

    def kind(self) -> str:
        """What the rules look it up by."""
        return str(self.__struct_config__.tag)

    def occasion(self) -> Literal["no_attack", "shot", "hand_to_hand", "any_attack"]:
        return "any_attack"

    def __post_init__(self) -> None:
        when, occasion = set(self.when), self.occasion()
        if occasion == "no_attack" and (self.within or self.beyond or {*when, *self.unless} - _OWN):
            allowed = join_words(get_args(Own), "or")
            raise ValueError(f"This has no enemy, so a condition can only be {allowed}.")
        if both := when.intersection(self.unless):
            raise ValueError(f"This could never apply: {min(both)} is in both when and unless.")
        if 0 < self.within <= self.beyond:
            raise ValueError("This could never apply: within must be more than beyond.")
        if {"aimed", "blazing"} <= when:
            raise ValueError("This could never apply: nobody blazes away with an aimed shot.")
        if (occasion == "shot" or when & _OF_SHOT) and "hand_to_hand" in {occasion, *when}:
            raise ValueError("This could never apply: no attack is both a shot and hand to hand.")


class ExtraDice(Conditional, frozen=True, kw_only=True, tag="dice"):
    roll: Annotated[
        Literal["shooting", "enemy_shooting", "hand_to_hand", "move", "nerve"],
        about("The roll that gains or loses dice."),
    ]
    amount: Annotated[int, about("Dice gained, or if negative, lost.", -6, 6)] = 1

    def kind(self) -> str:
        return self.roll

    def occasion(self) -> Literal["no_attack", "shot", "hand_to_hand"]:
        if self.roll in ("move", "nerve"):
            return "no_attack"
        return "hand_to_hand" if self.roll == "hand_to_hand" else "shot"


class HarderHits(Conditional, frozen=True, kw_only=True, tag="harder_hits"):
    amount: Annotated[int, about("Added to the second die of the hits that it deals.", -5, 5)] = 1


class Tough(Conditional, frozen=True, kw_only=True, tag="tough"):
    amount: Annotated[int, about("Taken off the second die of the hits on it.", -5, 5)] = 1


class IgnoreCover(Conditional, frozen=True, kw_only=True, tag="ignore_cover"):
    def occasion(self) -> Literal["shot"]:
        return "shot"


class Never(Conditional, frozen=True, kw_only=True, tag="never"):
    what: Annotated[
        Literal["jam", "run_empty", "trip", "give_up", "be_hated", "blaze", "aim", "move_and_fire"],
        about("A mishap that it is spared, or an action that it cannot take."),
    ]

    def kind(self) -> str:
        return self.what

    def occasion(self) -> Literal["no_attack"]:
        return "no_attack"


Trait = ExtraDice | HarderHits | Tough | IgnoreCover | Never


class Triggered(Conditional, frozen=True, kw_only=True):
    """Follows an attack. It sets off no other trigger, so there are no chains."""

    on: Annotated[
        Literal["hit", "miss", "kill", "is_hit", "is_missed"], about("What sets it off.")
    ] = "hit"
    needs: Annotated[int, about("It works on this or more, on one die.", 1, 6)] = 1
    times: Annotated[int, about("How often it works in a game. 0 for no limit.", 0, 9)] = 0

    def occasion(self) -> Literal["shot", "any_attack"]:
        return "shot" if self.on in ("miss", "is_missed") else "any_attack"


class Harm(Triggered, frozen=True, kw_only=True):
    who: Annotated[Literal["enemy", "self"], about("Who suffers it.")] = "enemy"

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.on, self.who) == ("kill", "enemy"):
            raise ValueError('After a kill the enemy is dead. Use on = "hit", or who = "self".')


class KnockDown(Harm, frozen=True, kw_only=True, tag="knock_down"):
    pass


class NerveTest(Harm, frozen=True, kw_only=True, tag="test_nerve"):
    pass


class TakeHit(Harm, frozen=True, kw_only=True, tag="take_hit"):
    pass


class EmptyGun(Harm, frozen=True, kw_only=True, tag="empty_gun"):
    pass


class Recover(Triggered, frozen=True, kw_only=True, tag="recover"):
    pass


class Reload(Triggered, frozen=True, kw_only=True, tag="reload"):
    pass


class Limited(Triggered, frozen=True, kw_only=True):
    """With no limit, these could keep a turn or a game from ending."""

    times: Annotated[int, about("How often it works in a game.", 1, 9)] = 1


class HealWounds(Limited, frozen=True, kw_only=True, tag="heal"):
    amount: Annotated[int, about("Wounds healed, the worst first.", 1, 6)] = 1


class Gain(Limited, frozen=True, kw_only=True, tag="gain"):
    item: Annotated[Gear, about("What the figure gains.")]


class ClaimBonus(Limited, frozen=True, kw_only=True, tag="claim_bonus"):
    pass


Trigger = (
    KnockDown | NerveTest | TakeHit | EmptyGun | Recover | Reload | HealWounds | Gain | ClaimBonus
)
