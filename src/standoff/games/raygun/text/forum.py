"""How raygun is played in a forum thread: its wording and its standing orders."""

from standoff.forum.dialect import Dialect, StandingOrder, any_of
from standoff.games.raygun.model import data

_WEAPONS = any_of({*data.WEAPONS, *(name.split()[-1] for name in data.WEAPONS)})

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

DIALECT = Dialect(
    verbs="pick choose keep take aim reaim re-aim point target shoot switch taunt ready lock "
    "done fold stay allow pass negate go",
    nouns=f"{_WEAPONS}|out",
    rewrites=(
        ("^out$", "fold"),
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
    orders=ORDERS,
)
