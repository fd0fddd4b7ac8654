# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view from a state, and samples a state that is consistent with a view."""

from standoff.engine.chance import Chance, in_any_order
from standoff.engine.model import Seat, Viewer
from standoff.engine.piles import unseen
from standoff.engine.ring import ring_of
from standoff.games.outlaws.model.box import box_of, others
from standoff.games.outlaws.model.data import DOWN, POKER_DECK, SHOWN, STAKE, Card
from standoff.games.outlaws.model.hands import hand_name
from standoff.games.outlaws.model.state import Gang, Outlaw, Outlaws
from standoff.games.outlaws.model.view import GangView, OutlawsView, OutlawView
from standoff.games.outlaws.rules.duels import Rolled
from standoff.games.outlaws.rules.saving import STEPS


def view_of(game: Outlaws, viewer: Viewer) -> OutlawsView:
    assert game.flop is not None
    rolls = [step for step in game.steps if isinstance(step, Rolled)]
    return OutlawsView(
        *STEPS.view_fields(game, viewer),
        rules=game.rules,
        gangs=[_gang(game, seat, viewer, game.flop) for seat in range(len(game.names))],
        round=game.round,
        dealer=game.dealer,
        ante=game.ante,
        pot=game.pot(),
        bank=game.bank,
        flop=game.flop,
        boxed=game.boxed,
        boxed_names=game.boxed_names,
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
            outlaw.card.speed if face_up or outlaw.revealed else None,
            outlaw.money,
            outlaw.alive,
            outlaw.revealed,
            outlaw.reward if face_up or outlaw.face != DOWN else None,
            outlaw.face,
            outlaw.wanted,
            game.half(outlaw),
            outlaw.card.name if face_up or outlaw.revealed else None,
        )
        for outlaw in gang.outlaws
    ]
    seen = [outlaw.card for outlaw in gang.outlaws if face_up or outlaw.revealed]
    hidden = others(game.box.gangs[seat], seen)
    return GangView(
        outlaws,
        tuple([card.speed for card in hidden]),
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
        tuple([card.name for card in hidden if card.name is not None]) if game.box.named else (),
    )


def imagine(view: OutlawsView, chance: Chance) -> Outlaws:
    box = box_of(view.rules)
    seen = [outlaw.reward for gang in view.gangs for outlaw in gang.outlaws if outlaw.reward]
    rewards = unseen(box.keepable, seen, "imagined rewards", chance)
    seen = [card for gang in view.gangs for card in gang.hand or ()]
    cards = unseen(POKER_DECK, [view.flop, *seen], "imagined cards", chance)
    gangs = []
    for seat, g in enumerate(view.gangs):
        known = [box.gunman(o.speed, o.name) for o in g.outlaws if o.speed is not None]
        hidden = in_any_order(others(box.gangs[seat], known), f"imagined gang {seat}", chance)
        outlaws = [
            Outlaw(
                hidden.pop() if o.speed is None else known.pop(0),
                o.money,
                o.alive,
                o.revealed,
                o.reward or (rewards.pop() if o.face else None),
                o.face,
                o.wanted,
            )
            for o in g.outlaws
        ]
        hand = g.hand or tuple(cards.pop() for _ in range(g.hand_size))
        gang = Gang(outlaws, g.marker, hand, g.status, g.bet, g.acted, g.mirror, g.plan)
        if g.ready and g.plan is None:
            gang.plan = _any_split(gang, seat, chance)
        gangs.append(gang)
    ring = ring_of(tuple(seat for seat, gang in enumerate(gangs) if gang.living()))
    game = Outlaws(view.rules, box, view.names, chance, gangs, ring)
    game.copy_public(view)
    game.antes = view.pot - sum(gang.bet for gang in gangs)
    return game


def _any_split(gang: Gang, seat: Seat, chance: Chance) -> tuple[int, ...]:
    amounts, spare = [0] * len(gang.outlaws), gang.money() - STAKE
    for place in gang.living():
        amounts[place] = chance.below(f"imagined split {seat}", place, spare + 1)
        spare -= amounts[place]
    amounts[gang.marker] += STAKE + spare
    return tuple(amounts)
