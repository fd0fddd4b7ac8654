"""What a thread needs to know of each game. A game that is not listed gets by on its reader."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from standoff.engine.match import Match
from standoff.engine.records import Seat
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.text.places import COMPASS
from standoff.games.lastcard.model import data as lastcard
from standoff.games.lastcard.model.state import LastCard
from standoff.games.outlaws.model.state import Outlaws
from standoff.games.outlaws.rules.betting import Betting
from standoff.games.raygun.model import data as raygun
from standoff.games.shotgun.model import data as shotgun


@dataclass(frozen=True)
class Dialect:
    verbs: str = ""
    """The words that start a move."""
    nouns: str = "(?!)"
    """A pattern for what is a move with no verb."""
    rewrites: tuple[tuple[str, str], ...] = ()
    """From other ways of saying a move to one that the game reads."""
    rewrites_now: Callable[[Match], Iterable[tuple[str, str]]] = lambda match: ()
    """Those that rest on the table as it stands."""
    joins: tuple[tuple[str, str], ...] = ()
    """The same for a whole line, before it is split."""
    exclamations: tuple[str, ...] = ()
    """Moves that people also say when they mean none."""
    once: frozenset[str] = frozenset()
    """Moves that are made once, though they are said twice running."""
    pieces: Callable[[Match], Iterable[str]] = lambda match: ()
    """The names on the table that a move may hold."""
    actor: Callable[[Match], str] = lambda match: ""
    """The piece that may be a move's subject."""
    face_down: Callable[[Match, Seat], Match] = lambda match, seat: match
    """A match to try that seat's words on, where the game's reader looks at a secret."""
    sealed: frozenset[str] | None = None
    """The steps that are answered in secret. By default, those put to several seats at once."""
    interrupts: frozenset[str] = frozenset()
    """Steps that the rest of a post waits for, though no step of the author's lies under them."""


def _any(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


def _with_every_rank(match: Match, seat: Seat) -> Match:
    """Whether "play 7" can be read must not tell of the hand."""
    match = match.copy()
    assert isinstance(match.state, LastCard)
    match.state.hands[seat] = [lastcard.card_of(rank, lastcard.SUITS[0]) for rank in lastcard.RANKS]
    return match


def _figures_and_places(match: Match) -> list[str]:
    game = match.state
    assert isinstance(game, Gunfight)
    return [
        *(figure.name for figure in game.figures),
        *(shape.name for shape in game.ground.scenery),
        *(building.name for building in game.ground.terrain.buildings),
        *COMPASS,
        "treasure loot dynamite whisky",
    ]


def _acting_figure(match: Match) -> str:
    return str(getattr(match.state.question(), "figure", ""))


def _calls(match: Match) -> Iterable[tuple[str, str]]:
    """A call may give the bet or what is owed. Any other amount may be meant for a raise."""
    game = match.state
    assert isinstance(game, Outlaws)
    if isinstance(turn := game.question(), Betting):
        amounts = f"{turn.high}|{turn.high - game.gangs[turn.seat].bet}"
        yield rf"^call (?:the |your )?\$?(?:{amounts})$", "call"


_ITEMS = _any(word for item in shotgun.DATA.items for word in (item.name, *item.also))
_SPECIALS = _any(lastcard.DATA.specials)
_RANKS = f"[0-9]|{_SPECIALS}"
_SUITS = _any(suit.removesuffix("s") for suit in lastcard.SUITS)
_WEAPONS = _any({*raygun.WEAPONS, *(name.split()[-1] for name in raygun.WEAPONS)})
_OUT = ("^out$", "fold")

DIALECTS = {
    "bang": Dialect(exclamations=("shoot", "miss", "missed"), sealed=frozenset()),
    "shotgun": Dialect(
        verbs="fire shoot aim point play use drink smoke take wear discard drop skip keep pass "
        "decline cuff handcuff steal rob grab saw put turn",
        nouns=rf"(?:{_ITEMS}|glass|saw|phone|medicine)(?: (?:on|at) .+)?",
        rewrites=(
            (r"^(?:fire|shoot|aim|point|turn) (?:the (?:shot)?gun|it) (?:at|on) ", "fire at "),
            (r"^saw (?:off )?(?:the (?:barrel|(?:shot)?gun)|it)(?: off)?$", "play Hand Saw"),
            (r"^put (?:on )?(.+?)(?: on)?$", r"play \1"),
            (r"^drop ", "discard "),
            (rf"^(\w+) (?:my |the )?([2-9]) ({_ITEMS})s?$", r"\1 \3 x\2"),
        ),
        joins=(
            (
                r"(\b(?:aim|point)\w* [^,.;]{1,60}?)"
                r",? and (?:fire|shoot|pull the trigger)(?=[.!]|$)",
                r"\1",
            ),
        ),
        exclamations=("shoot me", "saw it"),
        sealed=frozenset(),
    ),
    "outlaws": Dialect(
        verbs="check call fold pass skip done bet raise reraise buy show reveal play use hold "
        "holdup rob fight cower keep ready top topup split go shove muck move",
        nouns=r"all[ -]?in|no hold ?up|out",
        rewrites=(
            _OUT,
            (r"(?<=[0-9]) ?(?:dollars|bucks|\$)", ""),
            (r"^(?:re)?raise (?:it )?(?:up )?to ", "raise to "),
            (r"^call (?:it|that|(?:the|your) (?:bet|raise|bluff))$", "call"),
            (r"^(?:fold|muck)(?: (?:it|this|these|my (?:hand|cards)))?$", "fold"),
            (r"^shove$", "all in"),
            (r"^keep (?:it|my money|everything)(?: (?:as|where) it is)?$", "keep"),
            (r"^pass on (?:rewards|buying|(?:the )?hold ?up)$", "pass"),
        ),
        rewrites_now=_calls,
        exclamations=("out",),
        once=frozenset({"fold"}),
        sealed=frozenset({"move_money"}),
        interrupts=frozenset({"defence", "arming"}),
    ),
    "lastcard": Dialect(
        verbs="play lay discard put drop draw take pick pass catch call name",
        nouns=r"last ?card.*|naming .+"
        rf"|(?:the |an? )?(?:{_RANKS}) ?(?:of \w+|(?:{_SUITS})s?|[a-z])\b.*"
        rf"|(?:the |an? )?(?:{_SPECIALS})(?:,? (?:on|with|naming|calling|for) .+)?",
        rewrites=((r"^(?:put|lay|drop)(?: down)? ", "play "), (r"^draw 1 card$", "draw")),
        joins=(
            (r"\bswap (?:hands|cards) with", "Swap with"),
            (
                r"^(?:I )?(?:can'?t (?:play|go)|(?:have )?nothing to play|no match)[,.]?(?: so)? "
                r"(?=(?:I(?:'ll)? )?draw)",
                "",
            ),
            (r'"(last ?card)[!.]*+"', r"\1"),
            (r"^(last ?card)[!.]++ (?:I )?", r"\1, "),
            (r"[!.] (?:and )?(?:I )?(?:call )?(last ?card)\b", r", \1"),
            (rf"\b(?:and )?(?:I (?:call|name|choose)|(?:the )?suit is) (?={_SUITS})", "naming "),
        ),
        face_down=_with_every_rank,
        sealed=frozenset(),
    ),
    "gunfight": Dialect(
        verbs="keep refuse pick take choose nominate deploy spend play bonus roll move go run walk "
        "stay hold reload fix clear unjam recover get stand duck search drink save do pass joker "
        "tracking fire shoot blaze aim fight punch brawl leave reposition face turn throw heal "
        "ready",
        rewrites=((r"^keep (?:my|the|this) gang$", "keep gang"),),
        joins=(
            (r"^turn ([12]?[0-9])(?=:|$)", r"Round \1"),  # A heading, and no facing.
            (r"\bmove ?[&+] ?fire\b", "move and fire"),
        ),
        pieces=_figures_and_places,
        actor=_acting_figure,
        sealed=frozenset({"first_nominations"}),
        interrupts=frozenset({"interrupt"}),
    ),
    "raygun": Dialect(
        verbs="pick choose keep take aim reaim re-aim point target shoot switch taunt ready lock "
        "done fold stay allow pass negate go",
        nouns=f"{_WEAPONS}|out",
        rewrites=(
            _OUT,
            (r"^(?:aim|point) (?:my (?:ray ?)?gun|it) at ", "aim at "),
            (r"^go (?:with|for) ", "pick "),
            (r"^take aim at ", "aim at "),
            (rf"^(?=(?:{_WEAPONS})$)", "pick "),
            (r"^lock (?:it )?in$", "ready"),
        ),
        joins=((r"\btaunt \((\w+)\)", r"taunt \1"),),
        exclamations=("out",),
        once=frozenset({"ready", "fold", "stay"}),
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
