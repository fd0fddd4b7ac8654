"""How lastcard is played in a forum thread: its wording and its standing orders."""

import re
from dataclasses import replace

from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.forum.dialect import Dialect, StandingOrder, any_of
from standoff.games.lastcard.model.deck import card_of, deck_of
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.text.parse import vocabulary


def _with_every_rank(match: Match, seat: Seat) -> Match:
    """Whether "play 7" can be read must not tell of the hand."""
    match = match.copy()
    assert isinstance(match.state, LastCard)
    deck = match.state.deck
    match.state.hands[seat] = [card_of(rank.name, deck.suits[0]) for rank in deck.ranks]
    return match


def _with_pack(rules: Rules) -> Dialect:
    words = vocabulary(rules)
    specials = words.specials.pattern()
    suits = any_of(re.escape(text.removesuffix("s") or text) for text in words.suits.names)
    swaps = [rank.name.replace("\\", r"\\") for rank in deck_of(rules).ranks if rank.swaps]
    return replace(
        DIALECT,
        cards=(*words.specials.names, *words.suits.names),
        nouns=r"last ?card.*|naming .+"
        rf"|(?:the |an? )?(?:[0-9]|{specials}) ?(?:of \w+|(?:{suits})s?|[a-z])\b.*"
        rf"|(?:the |an? )?(?:{specials})(?:,? (?:on|with|naming|calling|for) .+)?",
        joins=(
            *[
                (r"\bswap (?:hands|cards) with", f"{name} with")
                for name in swaps
                if len(swaps) == 1
            ],
            *DIALECT.joins,
            (rf"\b(?:and )?(?:I (?:call|name|choose)|(?:the )?suit is) (?={suits})", "naming "),
        ),
    )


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
    with_pack=_with_pack,
    verbs="play lay discard put drop draw take pick pass catch call name",
    rewrites=((r"^(?:put|lay|drop)(?: down)? ", "play "), (r"^draw 1 card$", "draw")),
    joins=(
        (
            r"^(?:I )?(?:can'?t (?:play|go)|(?:have )?nothing to play|no match)[,.]?(?: so)? "
            r"(?=(?:I(?:'ll)? )?draw)",
            "",
        ),
        (r'"(last ?card)[!.]*+"', r"\1"),
        (r"^(last ?card)[!.]++ (?:I )?", r"\1, "),
        (r"[!.] (?:and )?(?:I )?(?:call )?(last ?card)\b", r", \1"),
    ),
    hide_secrets=_with_every_rank,
    sealed=frozenset(),
    orders=ORDERS,
)
