# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view up from what its viewer may know."""

from standoff.engine.records import Seat, Viewer
from standoff.games.outlaws.model.data import DOWN, SHOWN, Card
from standoff.games.outlaws.model.hands import hand_name
from standoff.games.outlaws.model.house_rules import gang_speeds
from standoff.games.outlaws.model.position import STEPS
from standoff.games.outlaws.model.state import Outlaws, without
from standoff.games.outlaws.model.view import GangView, OutlawsView, OutlawView
from standoff.games.outlaws.rules.duels import Rolled


def view_of(game: Outlaws, viewer: Viewer) -> OutlawsView:
    assert game.flop is not None
    rolls = [step for step in game.steps if isinstance(step, Rolled)]
    return OutlawsView(
        seat=viewer,
        names=game.names,
        waiting=game.waiting,
        decisions=game.decisions,
        steps=STEPS.records(game.steps),
        result=game.result,
        rules=game.rules,
        gangs=[_gang(game, seat, viewer, game.flop) for seat in range(len(game.names))],
        round=game.round,
        dealer=game.dealer,
        ante=game.ante,
        pot=game.pot(),
        bank=game.bank,
        flop=game.flop,
        boxed=game.boxed,
        roll=rolls[0].shots(game) if rolls else None,
        overtime=game.overtime,
    )


def _gang(game: Outlaws, seat: Seat, viewer: Viewer, flop: Card) -> GangView:
    gang, mine = game.gangs[seat], seat == viewer
    # The end turns up the Outlaws and their Rewards, but a folded hand is never shown.
    face_up = mine or game.result is not None
    mirrored = viewer is not None and game.gangs[viewer].mirror == seat
    hand = gang.hand if mine or mirrored or gang.status == SHOWN else None
    outlaws = [
        OutlawView(
            outlaw.speed if face_up or outlaw.revealed else None,
            outlaw.money,
            outlaw.alive,
            outlaw.revealed,
            outlaw.reward if face_up or outlaw.face != DOWN else None,
            outlaw.face,
            outlaw.wanted,
            game.half(outlaw),
        )
        for outlaw in gang.outlaws
    ]
    seen = [outlaw.speed for outlaw in outlaws if outlaw.speed is not None]
    return GangView(
        outlaws,
        tuple(without(gang_speeds(game.rules), seen)),
        gang.marker,
        hand,
        len(gang.hand),
        hand_name(hand, flop, game.rules.straight_above_flush) if hand else None,
        gang.status,
        gang.bet,
        gang.acted,
        gang.mirror,
        gang.plan is not None,
        gang.plan if mine else None,
    )
