# Hot: mypyc may compile this module, so it must define no Struct.
"""The state of a gunfight, and the basic queries and updates that the rules share."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from standoff.engine.chance import Chance
from standoff.engine.model import Move, Result, Seat
from standoff.engine.state import State
from standoff.games.gunfight.model.cards import JOKER, Cards
from standoff.games.gunfight.model.data import Location
from standoff.games.gunfight.model.geometry import INCH, within
from standoff.games.gunfight.model.ground import CLEARANCE, Ground
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.moves import JOKER_LAST, JOKER_NEXT, Action, JokerPlan, Tracking
from standoff.games.gunfight.model.pieces import (
    IN_FIGHT,
    Charge,
    Drop,
    Figure,
    Status,
    TreasureSpot,
)
from standoff.games.gunfight.model.tables import Tables
from standoff.games.gunfight.model.turn_events import Dropped, Ended, Gone, LostCard, Victory


class Gunfight(State):
    def __init__(
        self,
        rules: Rules,
        names: tuple[str, ...],
        chance: Chance,
        tables: Tables,
        ground: Ground,
        cards: Cards,
        figures: list[Figure],
    ) -> None:
        State.__init__(self, names, rules.cap, chance)
        self.rules = rules
        self.tables = tables
        self.ground = ground
        self.cards = cards
        self.figures = figures
        # The rest are tuples, replaced and never changed, so that a copy is cheap.
        self.treasure: tuple[TreasureSpot, ...] = ()
        self.drops: tuple[Drop, ...] = ()
        self.charges: tuple[Charge, ...] = ()
        self.refused: tuple[str, ...] = ()  # character cards that have left the game
        self.ready: tuple[Seat, ...] = ()  # have examined their cards for deployment
        self.nominees: tuple[str, ...] = ()
        self.fate: tuple[str, ...] = ()  # the Fate cards not yet drawn
        self.declared: tuple[Action, ...] = ()  # one for each `Declared` step, the newest last
        # Each bonus card in play, and who holds it: None while it waits to be claimed.
        self.bonus: tuple[tuple[str, Seat | None], ...] = ()
        self.passing: tuple[Seat, ...] = ()  # not to be asked about bonus cards again this turn
        self.broken: tuple[Seat, ...] = ()  # gangs that have tested nerve for their losses
        self.turn = 0
        self.activations = 0
        self.longest_wait = 0
        self.lull_began = 0
        self.loot_found = False
        self.victory: Victory | None = None
        # Secrets, like the hands.
        self.sealed: tuple[str, ...] = ()  # first nominations, until all are in
        self.joker_plans: tuple[str, ...] = (JOKER_LAST,) * len(names)
        self.not_tracking: tuple[str, ...] = ()

    def copy(self) -> Gunfight:
        clone = Gunfight(
            self.rules,
            self.names,
            self.chance,
            self.tables,
            self.ground,
            self.cards.copy(),
            self.figures.copy(),
        )
        clone.treasure = self.treasure
        clone.drops = self.drops
        clone.charges = self.charges
        clone.refused = self.refused
        clone.ready = self.ready
        clone.nominees = self.nominees
        clone.fate = self.fate
        clone.declared = self.declared
        clone.bonus = self.bonus
        clone.passing = self.passing
        clone.broken = self.broken
        clone.turn = self.turn
        clone.activations = self.activations
        clone.longest_wait = self.longest_wait
        clone.lull_began = self.lull_began
        clone.loot_found = self.loot_found
        clone.victory = self.victory
        clone.sealed = self.sealed
        clone.joker_plans = self.joker_plans
        clone.not_tracking = self.not_tracking
        clone.copy_progress(self)
        return clone

    def end(self, result: Result) -> None:
        self.result = result
        self.tell(Ended, result, self.victory)

    def win(self, victory: Victory, winners: tuple[Seat, ...]) -> None:
        self.victory = victory
        self.end(Result(winners))

    # Extras

    def extras(self, seat: Seat) -> list[Move]:
        """The same whether or not the seat holds the Joker, so a plan can be made in advance."""
        fighters = [figure for figure in self.fighting() if figure.side >= 0]
        extras: list[Move] = [JokerPlan(JOKER_NEXT), JokerPlan(JOKER_LAST)]
        if self.rules.activation == "poker":
            extras += [JokerPlan(figure.name) for figure in fighters]
        elif self.turn > 0:
            extras = []
        for figure in fighters:
            if figure.side == seat and self.rules.tracking:
                extras += [Tracking(figure.name, True), Tracking(figure.name, False)]
        return extras

    def set_extra(self, seat: Seat, extra: Move) -> None:
        if isinstance(extra, JokerPlan):
            plans = self.joker_plans
            self.joker_plans = (*plans[:seat], extra.when, *plans[seat + 1 :])
        elif isinstance(extra, Tracking):
            others = [name for name in self.not_tracking if name != extra.figure]
            self.not_tracking = tuple(others if extra.on else sorted([*others, extra.figure]))

    # Figures

    def find(self, name: str) -> Figure | None:
        for figure in self.figures:
            if figure.name == name:
                return figure
        return None

    def figure(self, name: str) -> Figure:
        figure = self.find(name)
        assert figure is not None, name
        return figure

    def change(self, name: str, **changes: Any) -> Figure:
        for place, figure in enumerate(self.figures):
            if figure.name == name:
                changed = self.figures[place] = replace(figure, **changes)
                return changed
        raise AssertionError(name)

    def rank(self, class_: str) -> int:
        """From 0. A bonus card has the rank of the class that it is named after."""
        return self.tables.classes[class_].rank

    def fighting(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.status in IN_FIGHT]

    def gang(self, side: int) -> list[Figure]:
        """Those of a side who are still in the fight."""
        return [one for one in self.figures if one.side == side and one.status in IN_FIGHT]

    def crowded_by(self, x: int, y: int, mover: str) -> Figure | None:
        """A figure that stands too near x,y for the mover to stand there."""
        for other in self.figures:
            if (
                -INCH < other.x - x < INCH
                and other.name != mover
                and other.status in IN_FIGHT
                and within(x, y, other.x, other.y, 2 * CLEARANCE - 1)
            ):
                return other
        return None

    def can_reach(self, figure: Figure, x: int, y: int) -> bool:
        """Whether x,y is within arm's reach, with no wall between."""
        near = within(figure.x, figure.y, x, y, self.tables.distances.reach * INCH)
        return near and self.ground.is_clear(figure.x, figure.y, x, y)

    def drop_items(self, figure: Figure) -> None:
        if figure.items:
            self.drops += tuple([Drop(item, figure.x, figure.y) for item in figure.items])
            self.change(figure.name, items=())
            self.tell(Dropped, figure.name, figure.items)

    def leave_fight(self, name: str, status: Status) -> None:
        figure = self.figure(name)
        self.tell(Gone, name, figure.side, status)
        if status != "left":
            self.drop_items(figure)
        self.change(name, status=status, aim=None, ducked=False, shaken=False, due=False)
        self.nominees = tuple([other for other in self.nominees if other != name])
        self.fate = tuple([card for card in self.fate if card != name])
        wiped_out = figure.side >= 0 and not self.gang(figure.side)
        loses_joker = wiped_out and not self.rules.ghost_joker
        if figure.due:
            self._lose_card(figure.side, loses_joker)
        elif loses_joker and self.cards.hands[figure.side]:
            # The others believe this hand is empty, so they are told nothing.
            self.cards.unplayed.append(self.cards.hands[figure.side].pop())
            self.confide((figure.side,), LostCard(figure.side, JOKER))
        if wiped_out:
            self.bonus = tuple([card for card in self.bonus if card[1] != figure.side])
            self.note_exit(figure.side)

    def _lose_card(self, seat: Seat, even_the_joker: bool) -> None:
        hand = self.cards.hands[seat]
        card, kept = hand[0], hand[0] == JOKER and not even_the_joker
        if not kept:
            self.cards.unplayed.append(hand.pop(0))
        # The others hear the same when only the Joker is left, or they would know of it.
        self.confide((seat,), LostCard(seat, card, kept), LostCard(seat, None))

    def break_lull(self) -> None:
        """Called only for things that can happen finitely often, so that every game ends."""
        self.lull_began = self.turn

    # Chance

    def dice(self, count: int) -> tuple[int, ...]:
        return tuple([self.roll("dice", 6) + 1 for _ in range(count)])

    def draw(self) -> str:
        return self.cards.deck.pop(self.roll("deck", len(self.cards.deck)))


def has_effect(figure: Figure, effect: str) -> bool:
    """Not a method of `Figure`, since a Struct's methods cannot be compiled."""
    return any(wound.effect == effect for wound in figure.wounds)


def serious_wounds(figure: Figure) -> int:
    return sum(wound.serious for wound in figure.wounds)


def good_arms(figure: Figure) -> list[Location]:
    """The gun arm first."""
    arms: list[Location] = ["right_arm", "left_arm"]
    for wound in figure.wounds:
        if wound.effect == "useless" and wound.location in arms:
            arms.remove(wound.location)
    return arms
