# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view up from what its viewer may know."""

from standoff.engine.records import Viewer
from standoff.games.gunfight.model.moves import JOKER_LAST
from standoff.games.gunfight.model.position import STEPS, tabletop_of
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.view import GunfightView


def view_of(game: Gunfight, viewer: Viewer) -> GunfightView:
    def own(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple([name for name in names if game.figure(name).side == viewer])

    return GunfightView(
        seat=viewer,
        names=game.names,
        waiting=game.waiting,
        decisions=game.decisions,
        steps=STEPS.records(game.steps),
        result=game.result,
        rules=game.rules,
        table=tabletop_of(game),
        deck_size=len(game.cards.deck),
        hand=() if viewer is None else tuple(reversed(game.cards.hands[viewer])),
        sealed=next(iter(own(game.sealed)), None),
        joker_plan=JOKER_LAST if viewer is None else game.joker_plans[viewer],
        not_tracking=own(game.not_tracking),
    )
