# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view up from what its viewer may know."""

from standoff.engine.records import Viewer
from standoff.games.raygun.model.position import STEPS, player_at
from standoff.games.raygun.model.state import Raygun
from standoff.games.raygun.model.view import RaygunView
from standoff.games.raygun.rules.abilities import effect_of
from standoff.games.raygun.rules.showdown import Negation


def view_of(game: Raygun, viewer: Viewer) -> RaygunView:
    weapons = list(game.shown_weapons())
    if viewer is not None:
        weapons[viewer] = game.weapons[viewer] or None
    step = game.steps[-1] if game.steps else None
    return RaygunView(
        seat=viewer,
        names=game.names,
        waiting=game.waiting,
        decisions=game.decisions,
        steps=STEPS.records(game.steps),
        result=game.result,
        rules=game.rules,
        players=[player_at(game, seat, w, seat == viewer) for seat, w in enumerate(weapons)],
        round=game.round,
        dealer=game.dealer,
        pot=game.pot,
        asked=game.asked,
        shots=game.shots,
        uses=game.uses,
        winners=game.winners,
        effect=effect_of(game, step.seat) if isinstance(step, Negation) else None,
        last_round=game.last_round,
        standstills=game.standstills,
        overtime=game.overtime,
    )
