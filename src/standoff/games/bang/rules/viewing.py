# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view up from what its viewer may know."""

from standoff.engine.records import Seat, Viewer
from standoff.games.bang.model.data import SHERIFF
from standoff.games.bang.model.house_rules import roles_for
from standoff.games.bang.model.position import STEPS
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.view import BangView, PlayerView


def view_of(game: Bang, viewer: Viewer) -> BangView:
    return BangView(
        seat=viewer,
        names=game.names,
        waiting=game.waiting,
        decisions=game.decisions,
        steps=STEPS.records(game.steps),
        result=game.result,
        rules=game.rules,
        roles=roles_for(game.rules, len(game.names)),
        players=[_player(game, seat, viewer) for seat in range(len(game.names))],
        turn=game.turn,
        turns=game.turns,
        reshuffles=game.reshuffles,
        deck=tuple(game.deck) if game.rules.deck == "open" else None,
        deck_size=len(game.deck),
        discards=tuple(game.discards),
        attacks=tuple(game.attacks),
        favours=tuple(game.favours),
    )


def _player(game: Bang, seat: Seat, viewer: Viewer) -> PlayerView:
    player, alive = game.players[seat], seat in game.living
    shown = seat == viewer or game.result is not None
    in_sight = alive and seat != viewer and viewer in game.living
    return PlayerView(
        player.role if shown or not alive or player.role == SHERIFF else None,
        player.character or None,
        player.pick,
        alive,
        player.life,
        player.max_life,
        tuple(player.in_play),
        tuple(player.floats),
        tuple(player.hand) if shown or game.memory is None else game.memory.recall(viewer, seat),
        len(player.hand),
        player.range(),
        game.distance(viewer, seat) if in_sight and viewer is not None else None,
    )
