"""How lastcard is played in a forum thread: its wording and its standing orders."""

from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.forum.dialect import Dialect, StandingOrder, any_of
from standoff.games.lastcard.model import data
from standoff.games.lastcard.model.state import LastCard

_SPECIALS = any_of(data.DATA.specials)
_RANKS = f"[0-9]|{_SPECIALS}"
_SUITS = any_of(suit.removesuffix("s") for suit in data.SUITS)


def _with_every_rank(match: Match, seat: Seat) -> Match:
    """Whether "play 7" can be read must not tell of the hand."""
    match = match.copy()
    assert isinstance(match.state, LastCard)
    match.state.hands[seat] = [data.card_of(rank, data.SUITS[0]) for rank in data.RANKS]
    return match


ORDERS = (
    # Who forgot to call is public.
    StandingOrder(
        "turn",
        "always catch",
        r"always catch(?: (?:anyone|people|them))?"
        r"(?: who forgets?(?: to call)?(?: last card)?)?",
        ("catch",),
        also_answers=("missed_call",),
    ),
)

DIALECT = Dialect(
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
    hide_secrets=_with_every_rank,
    sealed=frozenset(),
    orders=ORDERS,
)
