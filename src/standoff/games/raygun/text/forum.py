"""How raygun is played in a forum thread: its wording and its standing orders."""

import re
from dataclasses import replace

from standoff.forum.dialect import Dialect, StandingOrder, any_of
from standoff.games.raygun.model.armoury import armoury_of
from standoff.games.raygun.model.house_rules import Rules
from standoff.games.raygun.model.pack import MOVE_WORDS

ORDERS = (
    # Not "allow all", which is announced.
    StandingOrder(
        "negation",
        "never negate",
        r"never negate(?: anything)?|always allow(?: everything)?",
        ("allow",),
    ),
    StandingOrder("negation", "always negate", r"always negate|never allow", ("negate",)),
    StandingOrder("last_chance", "always stay", r"always stay(?: in)?|never fold", ("stay",)),
    StandingOrder(
        "last_chance",
        "always fold at the last chance",
        r"always fold(?: at last chance)?",
        ("fold",),
    ),
)


def _with_pack(rules: Rules) -> Dialect:
    """A weapon's name alone picks it, and so does the last word of it."""
    spellings = armoury_of(rules).spellings
    endings = {name.split()[-1] for name in spellings.names.values()}
    # A short one, such as "It" or "II", is more likely to be talk.
    words = [one for one in endings if len(one) > 3 and one.lower() not in MOVE_WORDS.split()]
    weapons = any_of(map(re.escape, sorted({*spellings.names, *words})))
    return replace(
        DIALECT,
        cards=tuple(spellings.names),
        nouns=f"{weapons}|{DIALECT.nouns}",
        rewrites=(*DIALECT.rewrites, (rf"^(?=(?:{weapons})$)", "pick ")),
    )


DIALECT = Dialect(
    with_pack=_with_pack,
    verbs=MOVE_WORDS,
    nouns="out",
    rewrites=(
        ("^out$", "fold"),
        (r"^(?:aim|point) (?:my (?:ray ?)?gun|it) at ", "aim at "),
        (r"^go (?:with|for) ", "pick "),
        (r"^take aim at ", "aim at "),
        (r"^lock (?:it )?in$", "ready"),
    ),
    joins=((r"\btaunt \((\w+)\)", r"taunt \1"),),
    exclamations=("out",),
    once=frozenset({"ready", "fold", "stay"}),
    sealed=frozenset({"pick", "last_chance", "negation"}),
    interrupts=frozenset({"pick"}),
    orders=ORDERS,
)
