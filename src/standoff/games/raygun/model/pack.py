"""The vocabulary of a raygun pack: weapons, their abilities, and the abilities' effects."""

from importlib.resources import files
from itertools import combinations
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta

from standoff.engine.packs.library import Packs
from standoff.engine.packs.model import Effect, Entry, Pack, Part, about

Stage = Literal["attack", "defence", "recoil", "spoils", "pot"]
STAGES: tuple[Stage, ...] = get_args(Stage)
"""In the order that they resolve."""
EARLY, LATE = STAGES[:3], STAGES[3:]
"""Before the hits land, and after."""

MOST_ABILITIES = 3

Condition = Literal[
    "shot_hits",
    "shot_misses",
    "shot_deflected",
    "you_are_hit",
    "you_are_not_hit",
    "mutual_fire",
    "one_way_fire",
    "aimed_at",
    "not_aimed_at",
    "target_stayed",
    "target_folded",
    "someone_folded",
    "nobody_folded",
    "you_have_no_shield",
    "target_has_no_shield",
    "you_have_a_crystal",
    "you_are_poorest",
    "you_are_richest",
    "you_deal",
    "you_win",
    "target_disintegrated",
]
_LATE_CONDITIONS = ("you_win", "target_disintegrated")
_CLASHES: dict[Condition, tuple[Condition, ...]] = {
    "shot_hits": ("shot_misses", "shot_deflected", "target_folded"),
    "you_are_hit": ("you_are_not_hit",),
    "mutual_fire": ("one_way_fire", "not_aimed_at"),
    "aimed_at": ("not_aimed_at",),
    "target_folded": ("target_stayed", "nobody_folded", "target_disintegrated"),
    "someone_folded": ("nobody_folded",),
}

OneRival = Literal["target", "next", "left", "right", "richest"]
Rivals = Literal[OneRival, "attackers", "unhit", "others"]
Stayers = Literal["you", Rivals]
Who = Literal[Stayers, "folders", "everyone_else"]

_WHO = about("Whom it acts on.")
Amount = Annotated[int, about("How many.", 1, 9)]
Points = Annotated[int, about("Points of deflector.", 1, 99)]


class WeaponEffect(Effect, frozen=True, kw_only=True):
    usual: ClassVar[Stage] = "spoils"
    """Its stage, unless the ability names one."""
    stages: ClassVar[tuple[Stage, ...]] = STAGES
    needs: ClassVar[tuple[Condition, ...]] = ()
    """Without these, it does nothing."""

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def whom(self) -> Who:
        return getattr(self, "who", "you")

    @property
    def size(self) -> int:
        """Its power or amount, if it has one."""
        return getattr(self, "power", getattr(self, "amount", 1))

    def implied(self) -> set[Condition]:
        found = set(self.needs)
        if self.whom == "attackers":
            found.add("aimed_at")
        elif self.whom == "folders":
            found.add("someone_folded")
        elif self.whom == "target" and self.stages == EARLY:
            found.add("target_stayed")
        elif self.whom == "you" and isinstance(self, Stop | Reinforce):
            found.add("you_are_hit")
        return found


class _Attack(WeaponEffect, frozen=True, kw_only=True):
    usual, stages = "attack", EARLY


class _Defence(WeaponEffect, frozen=True, kw_only=True):
    usual, stages = "defence", EARLY


class _OnWinners(WeaponEffect, frozen=True, kw_only=True):
    usual: ClassVar[Stage] = "pot"
    stages = LATE


class Fire(_Attack, frozen=True, kw_only=True, tag="fire"):
    """Adds a one-way shot, which a deflector may stop."""

    who: Annotated[Rivals, _WHO] = "target"
    power: Annotated[int, about("In kill-o-watts. 0 for that of your shot.", 0, 100_000)] = 0


class Hit(_Attack, frozen=True, kw_only=True, tag="hit"):
    """Adds hits that no deflector stops."""

    who: Annotated[Stayers, _WHO] = "target"
    amount: Amount = 1


class Repeat(_Attack, frozen=True, kw_only=True, tag="repeat"):
    """Your shot hits more than once."""

    needs = ("shot_hits",)
    amount: Annotated[int, about("How many more times.", 1, 9)] = 1


class Boost(_Attack, frozen=True, kw_only=True, tag="boost"):
    """Your shot, if it missed, is judged again with more power."""

    needs = ("shot_misses", "target_stayed")
    power: Annotated[int, about("The kill-o-watts that it gains.", 1, 100_000)] = 1000


class Pierce(_Attack, frozen=True, kw_only=True, tag="pierce"):
    """Your shot passes through a deflector."""

    needs = ("shot_deflected", "target_stayed")


class Overpower(_Attack, frozen=True, kw_only=True, tag="overpower"):
    """Your shot hits although it tied or lost in mutual fire."""

    needs = ("shot_misses", "mutual_fire", "target_stayed")


class Weaken(_Attack, frozen=True, kw_only=True, tag="weaken"):
    """Deflected shots are judged again, against a lower deflector."""

    who: Annotated[Stayers, _WHO] = "target"
    amount: Points = 1


class Reinforce(_Defence, frozen=True, kw_only=True, tag="reinforce"):
    """Shots that beat a deflector are judged again, against a higher one."""

    who: Annotated[Stayers, _WHO] = "you"
    amount: Points = 1


class Deflect(_Defence, frozen=True, kw_only=True, tag="deflect"):
    """Your deflector works in mutual fire."""

    needs = ("you_are_hit", "mutual_fire")


class Stop(_Defence, frozen=True, kw_only=True, tag="stop"):
    """Stops the first hits on a player."""

    who: Annotated[Stayers, _WHO] = "you"
    amount: Amount = 1


class Redirect(_Defence, frozen=True, kw_only=True, tag="redirect"):
    """Passes a hit on you to a player who did not fire it."""

    needs = ("you_are_hit",)
    who: Annotated[OneRival, _WHO] = "target"


class Bounce(_Defence, frozen=True, kw_only=True, tag="bounce"):
    """Each shot that you deflect hits its shooter."""


class Fold(_Defence, frozen=True, kw_only=True, tag="fold"):
    """A player folds after all, and no shot from them or at them lands."""

    who: Annotated[Stayers, _WHO] = "you"


class Regain(WeaponEffect, frozen=True, kw_only=True, tag="regain"):
    """A player regains shields, up to the starting number."""

    who: Annotated[Who, _WHO] = "you"
    amount: Amount = 1


class Drain(WeaponEffect, frozen=True, kw_only=True, tag="drain"):
    """A player loses shields. It is no hit, and disintegrates nobody."""

    who: Annotated[Who, _WHO] = "target"
    amount: Amount = 1


class Take(WeaponEffect, frozen=True, kw_only=True, tag="take"):
    """You take crystals from a player."""

    who: Annotated[Literal[Rivals, "folders", "everyone_else"], _WHO] = "target"
    amount: Amount = 1


class Pay(WeaponEffect, frozen=True, kw_only=True, tag="pay"):
    """A player pays crystals into the pot."""

    who: Annotated[Who, _WHO] = "you"
    amount: Amount = 1


class Raid(WeaponEffect, frozen=True, kw_only=True, tag="raid"):
    """You take crystals from the pot."""

    amount: Amount = 1


class Share(_OnWinners, frozen=True, kw_only=True, tag="share"):
    """A player who is not a winner becomes one."""

    usual = "spoils"
    who: Annotated[Who, _WHO] = "you"


class ShutOut(_OnWinners, frozen=True, kw_only=True, tag="shut_out"):
    """A player is no longer a winner."""

    who: Annotated[Who, _WHO] = "target"


class Sweep(_OnWinners, frozen=True, kw_only=True, tag="sweep"):
    """You take what the winners cannot split evenly."""


_OnShots = Fire | Hit | Repeat | Boost | Pierce | Overpower | Weaken
_Defences = Reinforce | Deflect | Stop | Redirect | Bounce | Fold
AnyEffect = _OnShots | _Defences | Regain | Drain | Take | Pay | Raid | Share | ShutOut | Sweep


class Ability(Part, frozen=True, kw_only=True):
    """It is announced, and negated, as a whole."""

    stage: Annotated[
        Literal["auto", Stage], about("When it resolves. By default, as its effects suggest.")
    ] = "auto"
    when: Annotated[
        tuple[Condition, ...], Meta(description="What must all be true.", max_length=4)
    ] = ()
    effects: Annotated[
        tuple[AnyEffect, ...],
        Meta(description="What it does, in order.", min_length=1, max_length=4),
    ]

    @property
    def resolves(self) -> Stage:
        if self.stage != "auto":
            return self.stage
        return min((effect.usual for effect in self.effects), key=STAGES.index)

    def __post_init__(self) -> None:
        stage = self.resolves
        for effect in self.effects:
            if stage not in effect.stages:
                when = "after" if stage in EARLY else "before"
                raise ValueError(
                    f"The effect {effect.do} works only {when} the hits land, "
                    f"and this ability's stage is {stage}."
                )
        for condition in self.when:
            if condition in _LATE_CONDITIONS and stage in EARLY:
                raise ValueError(
                    f"The condition {condition} is known only after the hits land, "
                    f"and this ability's stage is {stage}."
                )
        for one, other in combinations(self.when, 2):
            if _clash(one, other):
                raise ValueError(f"The conditions {one} and {other} are never both true.")
        # Only the first, since it may bring about what a later one needs.
        first = self.effects[0]
        for condition in self.when:
            if any(_clash(condition, needed) for needed in first.implied()):
                raise ValueError(f"The effect {first.do} can do nothing when {condition}.")


def _clash(one: Condition, other: Condition) -> bool:
    return one in _CLASHES.get(other, ()) or other in _CLASHES.get(one, ())


Icon = Literal[
    "auto",
    "black-hole",
    "blaster",
    "bubble-blower",
    "bulwark",
    "crumb-catcher",
    "doomsday-kazoo",
    "drill",
    "dynamo",
    "homing-hornet",
    "knitting-needle",
    "mirror-ball",
    "old-unreliable",
    "parasol",
    "piggy-bank",
    "pocket-comet",
    "soldering-iron",
    "sore-loser",
    "static-cling",
    "supernova",
    "switcheroo",
    "tax-collector",
    "tractor-beam",
    "trapdoor",
    "tuning-fork",
    "vampire-lamp",
]


class Card(Entry, frozen=True, kw_only=True):
    """A weapon."""

    copies: Annotated[int, about("Copies in the deck.", 0, 20)]
    power: Annotated[int, about("In kill-o-watts.", 0, 100_000)]
    deflector: Annotated[int, about("Each point stops 1,000 kill-o-watts.", 0, 99)] = 0
    icon: Annotated[Icon, about("Its picture. By default, one that suits its effects.")] = "auto"
    abilities: Annotated[
        tuple[Ability, ...],
        Meta(description="Each is announced by itself.", max_length=MOST_ABILITIES),
    ] = ()


class RaygunPack(Pack, frozen=True, kw_only=True):
    cards: dict[str, Card]


MOVE_WORDS = (
    "pick choose keep take aim reaim re-aim point target shoot switch taunt ready lock "
    "done fold stay allow pass negate go"
)
"""Those that start a move. A weapon's name alone is a move too, so it cannot be one of them."""

FOLDER = files("standoff.games.raygun")
PACKS = Packs(
    "raygun",
    FOLDER,
    RaygunPack,
    groups={"weapons": ("cards", "copies")},
    reserved=(*MOVE_WORDS.split(), "allow all", "lock in", "stay in", "out"),
)
