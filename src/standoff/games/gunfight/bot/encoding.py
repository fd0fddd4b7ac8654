"""The features of gunfight. Lengths are in inches.

The focus is the figure that is acting. Sight, cover and dice are given between it and every other
figure, and offsets are from it; with no focus, from the middle of the table.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import cos, hypot, radians, sin
from typing import TypeVar, get_args

from standoff.engine.records import Move
from standoff.envs.encoding import Encoding, Offer, pending, question
from standoff.envs.sheet import Sheet
from standoff.games.gunfight.bot import action_space as actions
from standoff.games.gunfight.model import data, moves
from standoff.games.gunfight.model.cards import ACE, JOKER, PACK, rank_of
from standoff.games.gunfight.model.data import CLASSES, LOCATIONS, MOST_TREASURE
from standoff.games.gunfight.model.geometry import INCH, XY, any_near, squared
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.pieces import (
    GROUP_NAMES,
    IN_FIGHT,
    LAWMEN,
    ZOMBIES,
    Figure,
    Status,
)
from standoff.games.gunfight.model.state import Gunfight as Table
from standoff.games.gunfight.model.view import GunfightView, as_seen
from standoff.games.gunfight.rules import shots
from standoff.games.gunfight.rules.activation import Interrupt
from standoff.games.gunfight.rules.ground import Ground
from standoff.games.gunfight.rules.room import terrain_for

T = TypeVar("T")

_WEAPONS, _GUNS, _ITEMS, _STATUSES = map(get_args, (data.Weapon, data.Gun, data.Item, Status))
_DECLARED = ("plain", "go", "leave", "reposition", "fire", "aim", "fight", "throw")
_FATE = (*[f"{one} bonus" for one in CLASSES], GROUP_NAMES[LAWMEN], GROUP_NAMES[ZOMBIES], JOKER)
_NOBODY = Figure(name="", side=0, class_="citizen", weapon=None)
_POINTS = actions.purposes(limit=4)
_NEAREST = 4
"""So many dropped items and charges are given."""
_MOST_DICE = 12
_COLUMNS, _ROWS = 18, 12
_CELLS = tuple(f"{column},{row}" for row, column in product(range(_ROWS), range(_COLUMNS)))


class Gunfight(Encoding[Rules, GunfightView]):
    version = 1
    questions = (
        *("refusal", "replacement", "examine", "place", "first_nominations", "nomination"),
        *("act", "interrupt", "moving", "firing", "found_whisky", "healing"),
    )

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        terrain = terrain_for(rules, 0)
        self._span = hypot(terrain.width, terrain.depth) / INCH
        self._middle = terrain.width // 2, terrain.depth // 2
        self._slots = actions.all_slots(players, rules.figures)

    def actions(self) -> Iterator[Move | str]:
        return actions.all_actions(self.players, self.rules.figures)

    def name_options(self, view: GunfightView, options: Sequence[Move]) -> list[str]:
        return actions.name_options(view, options)

    def write(self, view: GunfightView, offer: Offer, out: Sheet) -> None:
        game = as_seen(view)
        acting = question(view).get("figure") or pending(view, "declared").get("figure")
        focus = game.find(str(acting)) or _NOBODY
        origin = (focus.x, focus.y) if focus.status in IN_FIGHT else self._middle
        self._write_cards(view, out)
        self._write_question(view, game, out)
        for layer, cells in _map_of(game.ground).items():
            out.numbers(f"map.{layer}", cells, _CELLS, 1)
        self._write_things(view, origin, out)
        self._write_points(view, offer, origin, out)

        figures = {slot: game.figure(name) for name, slot in actions.slots_of(view).items()}
        for place, slot in enumerate(self._slots):
            figure = figures.get(slot, _NOBODY)
            if out.section(slot, slot in figures):
                self._write_figure(view, figure, out)
                out.flag("focus", figure is focus)
            if out.section(slot, figure.status in IN_FIGHT):
                self._write_place(figure.x, figure.y, origin, out)
                out.signed("faces_east", round(sin(radians(figure.facing)), 2), 1)
                out.signed("faces_north", round(cos(radians(figure.facing)), 2), 1)
                out.flag("indoors", game.ground.indoors(figure.x, figure.y))
                if place < self.rules.figures:
                    _write_prospects(game, figure, out)
                if out.section(slot, focus.status in IN_FIGHT and figure is not focus):
                    _write_line_of_fire(game, focus, figure, out)

    def _write_cards(self, view: GunfightView, out: Sheet) -> None:
        table = view.table
        out.number("turn", table.turn, 100)
        out.number("lull", table.turn - table.lull_began, 24)
        out.flag("loot_found", table.loot_found)
        out.number("countdown", table.countdown, ACE)
        out.number("deck_size", view.deck_size, len(PACK))
        out.counts("hand", view.hand, PACK)
        out.counts("played", table.played, PACK)
        out.flag("joker_next", view.joker_plan == moves.JOKER_NEXT)
        for side in (LAWMEN, ZOMBIES):
            out.number(f"{GROUP_NAMES[side]}_card", _rank(dict(table.group_cards).get(side)), ACE)
        out.number("fate_size", len(table.fate), len(PACK))
        out.counts("fate", [card for card in table.fate if card in _FATE], _FATE)
        for class_ in CLASSES:
            holders = [holder for card, holder in table.bonus if card == class_]
            out.seats(f"bonus.{class_}", [seat for seat in holders if seat is not None])
            out.flag(f"bonus.{class_}.unclaimed", None in holders)
        out.seats("passing", table.passing)
        out.seats("broken", table.broken)

    def _write_question(self, view: GunfightView, game: Table, out: Sheet) -> None:
        asked, declared = question(view), view.table.declared
        out.flag("at_home", asked.get("at_home"))
        out.number("roll", sum(map(int, str(asked.get("dice", "")))), 36)
        out.flag("then_fires", asked.get("firing"))
        out.number("stones_to_heal", asked.get("stones"), 6)
        out.one_of("declared", declared[-1].__struct_config__.tag if declared else None, _DECLARED)
        card = None
        if asked.get("step") == "interrupt":
            declarer = asked["declarer"]
            window = Interrupt(int(asked["left"] or 0), None if declarer is None else int(declarer))
            card, _ = window.card(game) or (None, None)
        out.one_of("bonus_offered", card, CLASSES)
        for field in ("first", "second"):
            deck = game.tables.character_deck() if field in asked else []
            spare = next((one for one in deck if one.name == asked[field]), None)
            out.one_of(f"{field}.class", spare and spare.class_, CLASSES)
            out.one_of(f"{field}.weapon", spare and spare.weapon, _WEAPONS)

    def _write_things(self, view: GunfightView, origin: XY, out: Sheet) -> None:
        """The nearest first, except that the Loot comes before other dropped items."""
        table = view.table
        spots = sorted(table.treasure, key=lambda one: squared(*origin, one.x, one.y))
        drops = sorted(table.drops, key=lambda d: (d.item != "loot", squared(*origin, d.x, d.y)))
        charges = sorted(table.charges, key=lambda one: squared(*origin, one.x, one.y))
        for at in range(MOST_TREASURE):
            self._write_point(f"treasure_{at + 1}", _nth(spots, at), origin, out)
        for at in range(_NEAREST):
            drop, charge = _nth(drops, at), _nth(charges, at)
            self._write_point(f"dropped_{at + 1}", drop, origin, out)
            out.one_of("item", drop and drop.item, _ITEMS)
            self._write_point(f"charge_{at + 1}", charge, origin, out)
            out.one_of("item", charge and charge.item, data.DYNAMITE)
            out.number("fuse", _rank(charge.fuse if charge else None), ACE + 1)

    def _write_points(self, view: GunfightView, offer: Offer, origin: XY, out: Sheet) -> None:
        """Where the actions lead whose names do not say."""
        self._write_point("declared_point", _nth(view.table.declared[::-1], 0), origin, out)
        for action in _POINTS:
            self._write_point(f"offer.{action}", offer.get(action), origin, out)
        places = {name.partition(" at ")[2]: move for name, move in offer.items()}
        for place in actions.PLACES:
            self._write_point(f"offer.{place}", places.get(place), origin, out)

    def _write_point(self, section: str, thing: object, origin: XY, out: Sheet) -> None:
        if out.section(section, hasattr(thing, "x")):
            out.flag("present", True)
            self._write_place(getattr(thing, "x", 0), getattr(thing, "y", 0), origin, out)

    def _write_place(self, x: int, y: int, origin: XY, out: Sheet) -> None:
        east, south = (x - origin[0]) / INCH, (y - origin[1]) / INCH
        out.number("x", x / INCH, self._span)
        out.number("y", y / INCH, self._span)
        out.signed("dx", east, self._span)
        out.signed("dy", south, self._span)
        out.number("distance", hypot(east, south), self._span)

    def _write_figure(self, view: GunfightView, figure: Figure, out: Sheet) -> None:
        name, wounds, table = figure.name, figure.wounds, view.table
        out.one_of("status", figure.status, _STATUSES)
        out.one_of("class", figure.class_, CLASSES)
        out.one_of("weapon", figure.weapon, _WEAPONS)
        out.one_of("gun", figure.gun, _GUNS)
        out.counts("flesh", [one.location for one in wounds if not one.serious], LOCATIONS, 4)
        out.counts("serious", [one.location for one in wounds if one.serious], LOCATIONS, 4)
        out.counts("suffers", [one.effect for one in wounds if one.effect], actions.EFFECTS, 4)
        out.counts("carries", figure.items, _ITEMS, 4)
        out.flag("shaken", figure.shaken)
        out.flag("ducked", figure.ducked)
        out.flag("hated", figure.hated)
        out.flag("aiming", figure.aim)
        out.flag("due", figure.due or name in table.fate)
        out.flag("nominated", name in table.nominees or name == view.sealed)
        out.flag("declared_target", any(getattr(a, "target", "") == name for a in table.declared))


def _write_prospects(game: Table, figure: Figure, out: Sheet) -> None:
    """For choosing which of one's own figures acts."""
    rivals = [one for one in game.fighting() if one.side != figure.side]
    out.number(
        "best_shot", max([_dice(game, figure, one) for one in rivals], default=0), _MOST_DICE
    )
    out.number("threats", sum(_can_shoot(game, one, figure) for one in rivals), 12)


def _write_line_of_fire(game: Table, focus: Figure, other: Figure, out: Sheet) -> None:
    out.flag("in_sight", game.ground.in_sight(focus.x, focus.y, other.x, other.y))
    for way, shooter, target in (("from_focus", focus, other), ("at_focus", other, focus)):
        out.flag(f"{way}.faces", shots.faces(shooter, target))
        out.flag(f"{way}.aimed", shooter.aim == target.name)
        out.flag(f"{way}.can_shoot", _can_shoot(game, shooter, target))
        out.number(f"{way}.dice", _dice(game, shooter, target), _MOST_DICE)
        out.flag(f"{way}.cover", shots.cover_of(game, target, shooter.x, shooter.y))


def _can_shoot(game: Table, shooter: Figure, target: Figure) -> bool:
    return (
        shots.can_fire(game, shooter)
        and shots.weapon_dice(game, shooter, target.x, target.y) is not None
        and shots.could_see(game, shooter, target)
    )


def _dice(game: Table, shooter: Figure, target: Figure) -> int:
    able = _can_shoot(game, shooter, target)
    return shots.shot_dice(game, shooter, target, False, False) if able else 0


def _rank(card: str | None) -> int:
    return rank_of(card) if card else 0


def _nth(things: Sequence[T], at: int) -> T | None:
    return things[at] if at < len(things) else None


@lru_cache(maxsize=32)
def _map_of(ground: Ground) -> dict[str, list[bool]]:
    """A coarse grid over the table, row by row from the north-west, for each kind of scenery."""
    wide, deep = ground.width // _COLUMNS, ground.depth // _ROWS
    centres = [
        (column * wide + wide // 2, row * deep + deep // 2)
        for row, column in product(range(_ROWS), range(_COLUMNS))
    ]
    reach = int(hypot(wide, deep)) // 2
    layers = {"blocks_sight": ground.opaque, "cover": ground.low, "slows": ground.obstacles}
    return {
        layer: [any_near(shapes, x, y, reach) is not None for x, y in centres]
        for layer, shapes in layers.items()
    }
