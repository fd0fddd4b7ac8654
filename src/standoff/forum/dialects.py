"""What a thread needs to know of each game. A game that is not listed gets by on its reader."""

from collections.abc import Iterable
from dataclasses import dataclass

from standoff.engine.match import Match
from standoff.games.lastcard import data as lastcard
from standoff.games.raygun import data as raygun
from standoff.games.shotgun import data as shotgun


@dataclass(frozen=True)
class Dialect:
    verbs: str = ""
    """The words that start a move."""
    nouns: str = "(?!)"
    """A pattern for what is a move with no verb."""
    rewrites: tuple[tuple[str, str], ...] = ()
    """From other ways of saying a move to one that the game reads."""
    joins: tuple[tuple[str, str], ...] = ()
    """The same for a whole line, before it is split."""
    sealed: frozenset[str] | None = None
    """The steps that are answered in secret. By default, those put to several seats at once."""
    interrupts: frozenset[str] = frozenset()
    """Steps that the rest of a post waits for, though no step of the author's lies under them."""


def _any(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_ITEMS = _any(word for item in shotgun.DATA.items for word in (item.name, *item.also))
_SPECIALS = _any(lastcard.DATA.specials)
_RANKS = f"[0-9]|{_SPECIALS}"
_SUITS = _any(suit.removesuffix("s") for suit in lastcard.SUITS)
_WEAPONS = _any({*raygun.WEAPONS, *(name.split()[-1] for name in raygun.WEAPONS)})
_OUT = (r"\bI(?:'?m| am) out(?=[.!,]|$)", "I fold")

DIALECTS = {
    "bang": Dialect(sealed=frozenset()),
    "shotgun": Dialect(
        verbs="fire shoot aim point play use drink smoke take wear discard drop skip keep pass "
        "decline cuff handcuff steal rob grab saw put turn",
        nouns=rf"(?:{_ITEMS}|glass|saw|phone|medicine)(?: (?:on|at) .+)?",
        rewrites=(
            (r"^(?:fire|shoot|aim|point|turn) (?:the (?:shot)?gun|it) (?:at|on) ", "fire at "),
            (r"^saw (?:off )?(?:the (?:barrel|(?:shot)?gun)|it)(?: off)?$", "play Hand Saw"),
            (r"^put (?:on )?(.+?)(?: on)?$", r"play \1"),
            (r"^drop ", "discard "),
        ),
        joins=((r",? and (?:fire|shoot|pull the trigger)(?=[.!]|$)", ""),),
        sealed=frozenset(),
    ),
    "outlaws": Dialect(
        verbs="check call fold pass skip done bet raise reraise buy show reveal play use hold "
        "holdup rob fight cower keep ready top topup split go shove muck",
        nouns=r"all[ -]?in|no hold ?up",
        rewrites=(
            (r"(?<=[0-9]) ?(?:dollars|bucks|\$)", ""),
            (r"^(?:re)?raise (?:it )?(?:up )?to ", "raise to "),
            (r"^call (?:it|that|(?:the|your) (?:bet|raise|bluff))$", "call"),
            (r"^(?:fold|muck)(?: (?:it|this|these|my (?:hand|cards)))?$", "fold"),
            (r"^shove$", "all in"),
            (r"^keep (?:it|my money|everything)(?: (?:as|where) it is)?$", "keep"),
            (r"^pass on (?:rewards|buying|(?:the )?hold ?up)$", "pass"),
        ),
        joins=(_OUT,),
        sealed=frozenset({"move_money"}),
        interrupts=frozenset({"defence", "arming"}),
    ),
    "lastcard": Dialect(
        verbs="play lay discard put drop draw take pick pass catch call name",
        nouns=r"last ?card.*|naming .+"
        rf"|(?:the |an? )?(?:{_RANKS}) ?(?:of \w+|(?:{_SUITS})s?|[a-z])\b.*"
        rf"|(?:the |an? )?(?:{_SPECIALS})(?:,? (?:on|with|naming) .+)?",
        rewrites=((r"^(?:put|lay|drop)(?: down)? ", "play "), (r"^draw 1 card$", "draw")),
        joins=(
            (r"\bswap (?:hands|cards) with", "Swap with"),
            (r'"(last ?card)[!.]*+"', r"\1"),
            (r"^(last ?card)[!.]++ (?:I )?", r"\1, "),
            (r"[!.] (?:and )?(?:I )?(?:call )?(last ?card)\b", r", \1"),
            (rf"\b(?:and )?(?:I (?:call|name|choose)|(?:the )?suit is) (?={_SUITS})", "naming "),
        ),
        sealed=frozenset(),
    ),
    "gunfight": Dialect(
        verbs="keep refuse pick take choose nominate deploy spend play bonus roll move go run walk "
        "stay hold reload fix clear unjam recover get stand duck search drink save do pass joker "
        "tracking fire shoot blaze aim fight punch brawl leave reposition face turn throw heal "
        "ready",
        rewrites=((r"^keep (?:my|the|this) gang$", "keep gang"),),
        sealed=frozenset({"first_nominations"}),
        interrupts=frozenset({"interrupt"}),
    ),
    "raygun": Dialect(
        verbs="pick choose keep take aim reaim re-aim point target shoot switch taunt ready lock "
        "done fold stay allow pass negate",
        nouns=_WEAPONS,
        rewrites=(
            (r"^(?:aim|point) (?:my (?:ray ?)?gun|it) at ", "aim at "),
            (r"^take aim at ", "aim at "),
            (rf"^(?=(?:{_WEAPONS})$)", "pick "),
            (r"^lock (?:it )?in$", "ready"),
        ),
        joins=(_OUT,),
        sealed=frozenset({"pick", "last_chance", "negation"}),
        interrupts=frozenset({"pick"}),
    ),
}


def dialect_of(match: Match) -> Dialect:
    return DIALECTS.get(match.game.id, Dialect())


def open_step(match: Match) -> str:
    """The tag of the question that is being asked; nothing once the game is over."""
    if not match.waiting:
        return ""
    return str(match.game.steps.record(match.state.question())["step"])


def is_sealed(match: Match) -> bool:
    """Whether the moves now awaited are secret, and so belong in private messages."""
    sealed = dialect_of(match).sealed
    return len(match.waiting) > 1 if sealed is None else open_step(match) in sealed


def is_open_faced(match: Match) -> bool:
    """Whether all that a player knows, but for their role, is known to everyone."""
    return match.game.id == "bang" and getattr(match.rules, "hands", None) == "open"
