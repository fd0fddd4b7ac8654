"""The vocabulary that shotgun's items are written in. See docs/reference/packs/shotgun.md."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta

from standoff.engine.packs.library import Packs
from standoff.engine.packs.model import Effect, Entry, Pack, Part, about
from standoff.games.shotgun.model.pieces import FOLDER, MAX_PLAYERS, MIN_PLAYERS, Shell

MOST_EFFECTS = 24
"""On one card, at any depth."""

_WHO = about("Whom it acts on. The rival is a player you choose, or the other party to the shot.")
Anyone = Annotated[Literal["me", "rival", "next", "previous", "others", "everyone"], _WHO]
Others = Annotated[Literal["rival", "next", "previous", "others"], _WHO]
Another = Annotated[Literal["rival", "next", "previous"], _WHO]

Health = Annotated[int, about("How much health.", 1, 12)]
Damage = Annotated[int, about("How much damage.", 1, 12)]
Cards = Annotated[int, about("How many cards.", 1, 12)]
Shells = Annotated[int, about("How many shells.", 1, 6)]
Place = Annotated[Literal["next", "last", "random"], about("Where in the magazine.")]
Effects = tuple["AnyEffect", ...]


# Shells


class Peek(Effect, frozen=True, kw_only=True, tag="peek"):
    """Look at shells in secret. A random one is never the next."""

    at: Place = "next"
    amount: Shells = 1


class Show(Effect, frozen=True, kw_only=True, tag="show"):
    """Show shells to everyone. A random one is never the next."""

    at: Place = "next"
    amount: Shells = 1


class Eject(Effect, frozen=True, kw_only=True, tag="eject"):
    """Spend the next shells unfired, for all to see."""

    amount: Shells = 1


class Invert(Effect, frozen=True, kw_only=True, tag="invert"):
    """The next shell acts as its opposite."""


class Add(Effect, frozen=True, kw_only=True, tag="add"):
    """Put in spare shells. Everyone sees where they go."""

    shell: Annotated[Shell, about("Which kind.")] = "live"
    at: Place = "random"
    amount: Shells = 1


class Bury(Effect, frozen=True, kw_only=True, tag="bury"):
    """Move the next shell to the end, unseen."""


class Shuffle(Effect, frozen=True, kw_only=True, tag="shuffle"):
    """Shuffle the shells that are left."""


class Reload(Effect, frozen=True, kw_only=True, tag="reload"):
    """Start a fresh load."""


# The shot and the turn


class Saw(Effect, frozen=True, kw_only=True, tag="saw"):
    """This turn's shot does the pack's `saw_bonus` more. It does not stack."""


class Boost(Effect, frozen=True, kw_only=True, tag="boost"):
    """This turn's shot does more. It stacks."""

    amount: Damage = 1


class Shield(Effect, frozen=True, kw_only=True, tag="shield"):
    """This turn's shot does less."""

    amount: Damage = 1


class Redirect(Effect, frozen=True, kw_only=True, tag="redirect"):
    """The shot that is aimed at you goes to someone else."""

    who: Another = "rival"


class Actions(Effect, frozen=True, kw_only=True, tag="actions"):
    """Gain actions for this turn."""

    amount: Annotated[int, about("How many actions.", 1, 6)] = 1


class EndTurn(Effect, frozen=True, kw_only=True, tag="end_turn"):
    """The turn ends with no shot."""


class Reverse(Effect, frozen=True, kw_only=True, tag="reverse"):
    """Reverse the direction of play."""


# Players


class Heal(Effect, frozen=True, kw_only=True, tag="heal"):
    """Regain health."""

    who: Anyone = "me"
    amount: Health = 1


class Hurt(Effect, frozen=True, kw_only=True, tag="hurt"):
    """Lose health."""

    who: Anyone = "rival"
    amount: Health = 1


class Cuff(Effect, frozen=True, kw_only=True, tag="cuff"):
    """Miss a turn."""

    who: Anyone = "rival"


class Uncuff(Effect, frozen=True, kw_only=True, tag="uncuff"):
    """Miss no turn after all."""

    who: Anyone = "me"


# Cards


class Draw(Effect, frozen=True, kw_only=True, tag="draw"):
    """Draw cards, as many as fit the hand."""

    who: Anyone = "me"
    amount: Cards = 1


class Discard(Effect, frozen=True, kw_only=True, tag="discard"):
    """Discard random cards."""

    who: Anyone = "rival"
    amount: Cards = 1


class Steal(Effect, frozen=True, kw_only=True, tag="steal"):
    """Take random cards, as many as fit your hand."""

    who: Others = "rival"
    amount: Cards = 1


class Spy(Effect, frozen=True, kw_only=True, tag="spy"):
    """Look at a hand."""

    who: Others = "rival"


class Swap(Effect, frozen=True, kw_only=True, tag="swap"):
    """Exchange hands."""

    who: Another = "rival"


class Recover(Effect, frozen=True, kw_only=True, tag="recover"):
    """Take the latest discard that is no copy of this card."""


# Branches


class Coin(Effect, frozen=True, kw_only=True, tag="coin"):
    """Leave it to chance."""

    heads: Annotated[Effects, about("What happens on heads.")] = ()
    tails: Annotated[Effects, about("What happens on tails.")] = ()
    one_in: Annotated[int, about("Heads comes up one time in this many.", 2, 20)] = 2

    def __post_init__(self) -> None:
        if not (self.heads or self.tails):
            raise ValueError("A coin needs an effect under heads or tails.")


class If(Effect, frozen=True, kw_only=True, tag="if"):
    """Depend on the next shell, which everyone is then shown, or on a public fact."""

    check: Annotated[
        Literal[
            "live", "blank", "sawn", "wounded", "last_health", "weakest", "empty_handed", "cuffed"
        ],
        about("What must be so."),
    ]
    who: Annotated[Literal["me", "rival"], about("Whom a check of a player is about.")] = "me"
    then: Annotated[Effects, about("What happens if it is so.")] = ()
    otherwise: Annotated[Effects, about("What happens if not.")] = ()

    def __post_init__(self) -> None:
        if not (self.then or self.otherwise):
            raise ValueError("An if needs an effect under then or otherwise.")
        if self.who != "me" and self.check in ("live", "blank", "sawn"):
            raise ValueError(f"The check {self.check} is about the shotgun, so it takes no who.")


AnyEffect = (
    Peek | Show | Eject | Invert | Add | Bury | Shuffle | Reload
    | Saw | Boost | Shield | Redirect | Actions | EndTurn | Reverse
    | Heal | Hurt | Cuff | Uncuff
    | Draw | Discard | Steal | Spy | Swap | Recover
    | Coin | If
)  # fmt: skip


def word_for(effect: AnyEffect) -> str:
    """Its `do`."""
    return str(effect.__struct_config__.tag)


def branches(effect: AnyEffect) -> tuple[Effects, Effects]:
    if isinstance(effect, Coin):
        return effect.heads, effect.tails
    return (effect.then, effect.otherwise) if isinstance(effect, If) else ((), ())


def at_any_depth(effects: Iterable[AnyEffect]) -> Iterator[AnyEffect]:
    for effect in effects:
        yield effect
        for branch in branches(effect):
            yield from at_any_depth(branch)


def _wording(help: str) -> Meta:
    return Meta(description=help, max_length=120)


class Says(Part, frozen=True, kw_only=True):
    """Each is used only if it holds the card's name, so that a copy never speaks as its model."""

    played: Annotated[str, _wording("The log's line, with {player} and any {target}.")] = ""
    blocked: Annotated[str, _wording("The line when it leaves {player} unhurt.")] = ""
    missed_turn: Annotated[str, _wording("The line when it makes {player} miss a turn.")] = ""
    standing_order: Annotated[str, _wording("A forum's order to play it when aimed at.")] = ""


Icon = Literal[
    "auto", "magnifying-glass", "beer", "cigarettes", "hand-saw", "handcuffs", "burner-phone",
    "inverter", "adrenaline", "expired-medicine", "remote", "vest", "grab-the-barrel",
    "coin", "spare-shell", "drum", "powder", "mirror", "watch", "flag", "knife", "key", "cards",
    "match", "eye", "crate", "skull",
]  # fmt: skip


class Card(Entry, frozen=True, kw_only=True):
    copies: Annotated[int, about("Copies.", 0, 20)]
    when: Annotated[Literal["my_turn", "aimed_at", "either"], about("When it is played.")] = (
        "my_turn"
    )
    actions: Annotated[int, about("What it costs on your own turn.", 0, 6)] = 1
    effects: Annotated[Effects, about("What it does at once, in order.")] = ()
    after_live: Annotated[Effects, about("What it does after this turn's shot, if live.")] = ()
    after_blank: Annotated[Effects, about("What it does after this turn's shot, if blank.")] = ()
    min_players: Annotated[
        int, about("With fewer, it is left out of the deck.", MIN_PLAYERS, MAX_PLAYERS)
    ] = MIN_PLAYERS
    order: Annotated[int, about("Where it comes when a hand is shown.", 0, 999)] = 999
    icon: Annotated[Icon, about("Its picture. By default, one that fits its effects.")] = "auto"
    says: Annotated[Says, about("Its own wording.")] = Says()

    def __post_init__(self) -> None:
        if len(every := self.every_effect()) > MOST_EFFECTS:
            raise ValueError(f"This has {len(every)} effects, and the limit is {MOST_EFFECTS}.")
        for effect in at_any_depth(self.after_live + self.after_blank):
            if isinstance(effect, Saw | Boost | Shield | Redirect | Actions | EndTurn):
                raise ValueError(
                    f"After the shot it is too late for {word_for(effect)}. Put it under effects."
                )
        for effect in every:
            if isinstance(effect, Redirect) and self.when != "aimed_at":
                raise ValueError('The effect redirect needs when = "aimed_at".')
            if isinstance(effect, Actions) and self.when != "my_turn":
                raise ValueError('The effect actions needs when = "my_turn".')
        if (self.after_live or self.after_blank) and EndTurn() in self.effects:
            raise ValueError("With end_turn there is no shot, so nothing can come after it.")

    def every_effect(self) -> list[AnyEffect]:
        return list(at_any_depth(self.effects + self.after_live + self.after_blank))


class ShotgunPack(Pack, frozen=True, kw_only=True):
    damage: Annotated[int, about("What a live shell does.", 1, 12)] = 1
    saw_bonus: Annotated[int, about("What a sawn barrel adds.", 1, 12)] = 1
    spare_shells: Annotated[int, about("The most that items may add to one load.", 1, 12)] = 6
    cards: dict[str, Card]


PACKS = Packs(
    "shotgun",
    FOLDER,
    ShotgunPack,
    # The lab's "none" is for a player who played no item.
    reserved=(
        *("fire", "shoot", "aim", "play", "discard", "skip draw", "take the shot", "none"),
        *("pass", "decline", "no", "take it", "take the hit", "take a shot"),
    ),
    joiners=("on",),
)
