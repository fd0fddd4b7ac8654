"""How gunfight is played in a forum thread: its wording and its standing orders."""

from dataclasses import replace

from standoff.engine.match import Match
from standoff.forum.dialect import Dialect, StandingOrder
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.text.places import COMPASS, spellings_of


def _figures_and_places(match: Match) -> list[str]:
    game = match.state
    assert isinstance(game, Gunfight)
    present = {figure.name for figure in game.figures}
    return [
        *(text for text, name in spellings_of(game.rules).names.items() if name in present),
        *(shape.name for shape in game.ground.scenery),
        *(building.name for building in game.ground.terrain.buildings),
        *COMPASS,
        "treasure loot dynamite whisky",
    ]


def _acting_figure(match: Match) -> str:
    return str(getattr(match.state.question(), "figure", ""))


def _with_pack(rules: Rules) -> Dialect:
    return replace(DIALECT, cards=tuple(spellings_of(rules).names))


ORDERS = (
    StandingOrder(
        "interrupt",
        "never interrupt",
        r"never (?:interrupt|(?:spend|use|play) bonus(?: cards?)?)",
        ("pass",),
    ),
)

DIALECT: Dialect = Dialect(
    with_pack=_with_pack,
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
    orders=ORDERS,
)
