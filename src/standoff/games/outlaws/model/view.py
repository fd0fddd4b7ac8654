"""What a viewer of an outlaws game knows, and the games that would fit it."""

from msgspec import Struct

from standoff.engine.chance import Chance, in_any_order
from standoff.engine.piles import unseen
from standoff.engine.records import Seat, View
from standoff.engine.ring import ring_of
from standoff.games.outlaws.model.data import POKER_DECK, STAKE, Card, Place, Rank, Reward
from standoff.games.outlaws.model.duel_events import Shot
from standoff.games.outlaws.model.house_rules import Rules, reward_pack
from standoff.games.outlaws.model.state import Gang, Outlaw, Outlaws


class OutlawView(Struct, frozen=True):
    speed: int | None
    money: int
    alive: bool
    revealed: bool
    reward: Reward | None
    """None if there is none, or if it is face down to the viewer."""
    face: str | None
    """How the Reward lies: down, up or played. None if there is none."""
    wanted: tuple[Rank, ...]
    half: int
    """What cowering would cost."""


class GangView(Struct, frozen=True):
    outlaws: list[OutlawView]
    unseen_speeds: tuple[int, ...]
    """What its face-down Outlaws may be, for all that the viewer knows."""
    marker: Place
    hand: tuple[Card, ...] | None
    hand_size: int
    hand_name: str | None
    status: str
    """In the poker hand: in, out or shown."""
    bet: int
    acted: bool
    mirror: Seat | None
    ready: bool
    """Whether it has confirmed a split of its money."""
    plan: tuple[int, ...] | None
    """That split, for its owner."""


class OutlawsView(View, frozen=True, kw_only=True):
    rules: Rules
    gangs: list[GangView]
    round: int
    dealer: Seat
    ante: int
    pot: int
    bank: int
    flop: Card
    boxed: tuple[int, ...]
    """The speeds of the Sheriffs who have been shot."""
    roll: tuple[Shot, Shot] | None
    """How a duel stands, while a Reward may still turn its dice."""
    overtime: bool
    """Whether this round is the last."""


def imagine(view: OutlawsView, chance: Chance) -> Outlaws:
    seen = [outlaw.reward for gang in view.gangs for outlaw in gang.outlaws if outlaw.reward]
    rewards = unseen(reward_pack(view.rules.rewards), seen, "imagined rewards", chance)
    seen = [card for gang in view.gangs for card in gang.hand or ()]
    cards = unseen(POKER_DECK, [view.flop, *seen], "imagined cards", chance)
    gangs = []
    for seat, g in enumerate(view.gangs):
        speeds = in_any_order(list(g.unseen_speeds), f"imagined gang {seat}", chance)
        outlaws = [
            Outlaw(
                speeds.pop() if o.speed is None else o.speed,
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
    game = Outlaws(view.rules, view.names, chance, gangs, ring)
    game.round, game.dealer, game.flop, game.boxed = view.round, view.dealer, view.flop, view.boxed
    game.ante, game.bank, game.overtime = view.ante, view.bank, view.overtime
    game.antes = view.pot - sum(gang.bet for gang in gangs)
    return game


def _any_split(gang: Gang, seat: Seat, chance: Chance) -> tuple[int, ...]:
    amounts, spare = [0] * len(gang.outlaws), gang.money() - STAKE
    for place in gang.living():
        amounts[place] = chance.below(f"imagined split {seat}", place, spare + 1)
        spare -= amounts[place]
    amounts[gang.marker] += STAKE + spare
    return tuple(amounts)
