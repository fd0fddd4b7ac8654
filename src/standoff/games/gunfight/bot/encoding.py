"""The observation features and the action space of gunfight. Lengths are in inches.

An action names a figure by its slot, and a point by its purpose.

The focus is the figure that is acting. Sight, cover and dice are given between it and every other
figure, and offsets are from it; with no focus, from the middle of the table.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import cos, hypot, radians, sin
from typing import Literal, TypeVar, get_args

from standoff.engine.encoding import Encoding, FeatureWriter, Offer, pending, question, seat_labels
from standoff.engine.model import Move
from standoff.games.gunfight.model import data, moves
from standoff.games.gunfight.model.cards import ACE, JOKER, PACK, rank_of
from standoff.games.gunfight.model.data import (
    DYNAMITE,
    LOCATIONS,
    MAX_CHARGES,
    MAX_TREASURE,
    NPC_NAMES,
)
from standoff.games.gunfight.model.geometry import INCH, XY, any_near, squared_distance
from standoff.games.gunfight.model.ground import Ground
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.moves import Aim, Deploy, Fight, Fire, Heal, Name, Plain, Throw
from standoff.games.gunfight.model.pieces import (
    GROUP_NAMES,
    IN_FIGHT,
    LAWMEN,
    ZOMBIES,
    Figure,
    Status,
    Wound,
)
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.tables import TRIGGERS, tables_of
from standoff.games.gunfight.model.view import GunfightView
from standoff.games.gunfight.rules import samples, shots
from standoff.games.gunfight.rules.actions import Moving
from standoff.games.gunfight.rules.activation import Act, Interrupt
from standoff.games.gunfight.rules.setup import terrain_for
from standoff.games.gunfight.rules.views import public_state, question_of

_EFFECTS: tuple[Literal["slowed", "immobile", "useless"], ...] = ("slowed", "immobile", "useless")

_PLAIN = (
    *(moves.KEEP_GANG, moves.MOVE, moves.MOVE_AND_FIRE, moves.STAY, moves.HOLD_FIRE, moves.RELOAD),
    *(moves.FIX_JAM, moves.RECOVER, moves.GET_UP, moves.DUCK, moves.SEARCH, moves.DRINK),
    *(moves.KEEP_WHISKY, moves.NOTHING, moves.PASS, moves.PASS_TURN, moves.READY),
)
_PLACES = tuple(f"place {number}" for number in range(1, 5))
# How each reason for a sampled point begins, the action that it becomes, and how many there can be.
_MOVES = (
    ("off the table", "move off the table", 2),
    ("toward Treasure Spot", "move toward treasure", 2),
    ("toward the dropped", "move toward dropped item", 2),
    ("toward the middle", "move toward middle", 1),
    ("behind", "move behind cover", 3),
    ("across", "move across open ground", 4),
    # Three ways from each charge.
    ("away", "move away from dynamite", 3 * MAX_CHARGES),
)
_REPOSITIONS = (
    ("up to Treasure Spot", "reposition up to treasure", 1),
    ("up to the dropped", "reposition up to dropped item", 1),
    ("up to", "reposition up to enemy", 1),
    ("behind", "reposition behind cover", 3),
    ("past", "reposition past obstacle", samples.MAX_OBSTACLE_STEPS),
    ("facing", "reposition to face enemy", 1),
)


def _numbered(action: str, number: int, most: int) -> str:
    return action if most == 1 else f"{action} {number}"


def _point_actions(limit: int = 3 * MAX_CHARGES) -> list[str]:
    """The names of the actions that go to a point, at most `limit` of a kind."""
    return [
        _numbered(action, number, most)
        for _, action, most in _MOVES + _REPOSITIONS
        for number in range(1, min(most, limit) + 1)
    ]


def _slots_of(view: GunfightView) -> dict[str, str]:
    """Each figure's slot, by its name. A figure keeps its slot for the whole game."""
    labels = seat_labels(view.seat or 0, len(view.names))
    slots, seen = {}, Counter[int]()
    for one in view.table.figures:
        seen[one.side] += 1
        slots[one.name] = one.name if one.side < 0 else f"{labels[one.side]}:{seen[one.side]}"
    return slots


def _name_points(
    view: GunfightView, options: Sequence[Move], slots: dict[str, str]
) -> dict[Move, str]:
    """Names each sampled point by the reason that it was suggested."""
    step = question_of(view)
    if not isinstance(step, Act | Moving):
        return {}
    game = public_state(view)
    figure = game.figure(step.figure)
    names: dict[Move, str] = {}
    reasons: list[tuple[Move, str]]
    if isinstance(step, Moving):
        dist = sum(step.roll()) * INCH
        kinds, reasons = list(_MOVES), list(samples.destinations(game, figure, dist).items())
    else:
        kinds, reasons = list(_REPOSITIONS), list(samples.repositions(game, figure).items())
        for item, enemy in product(DYNAMITE, samples.enemies(game, figure)):
            if item in figure.items:
                names[Throw(item, enemy.x, enemy.y)] = f"throw {item} at {slots[enemy.name]}"
    used = Counter[str]()
    for move, reason in reasons:
        if (target := reason.removeprefix("toward ")) in slots:
            names[move] = f"move toward {slots[target]}"
        elif move in options:
            words = "up to" if reason.removeprefix("up to ") in slots else reason
            action, most = next(kind[1:] for kind in kinds if words.startswith(kind[0]))
            used[action] += 1
            names[move] = _numbered(action, used[action], most)
    return names


T = TypeVar("T")

_GUNS, _ITEMS, _STATUSES = map(get_args, (data.Gun, data.Item, Status))
_DECLARED = ("plain", "go", "leave", "reposition", "fire", "aim", "fight", "throw")
_NOBODY = Figure(name="", side=0, class_="", weapon=None)
_POINTS = _point_actions(limit=4)
_NEAREST = 4
"""How many dropped items and charges are encoded."""
_MAX_DICE = 12
_COLUMNS, _ROWS = 18, 12
_CELLS = tuple(f"{column},{row}" for row, column in product(range(_ROWS), range(_COLUMNS)))


class GunfightEncoding(Encoding[Rules, GunfightView]):
    version = 1
    questions = (
        *("refusal", "replacement", "examine", "place", "first_nominations", "nomination"),
        *("act", "interrupt", "moving", "firing", "found_whisky", "healing"),
    )

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        terrain = terrain_for(rules, 0)
        self._span = hypot(terrain.width, terrain.depth) / INCH
        # The gangs' slots, as "me:1" or "+2:3", and then the non-player figures by name.
        gangs = product(seat_labels(0, players), range(1, rules.figures + 1))
        self._slots = [*[f"{label}:{number}" for label, number in gangs], *NPC_NAMES]
        tables = tables_of(rules)
        self._classes, self._weapons = list(tables.classes), list(tables.weapons)
        self._bonus_cards = tables.bonus_cards
        groups = GROUP_NAMES[LAWMEN], GROUP_NAMES[ZOMBIES]
        self._fate = (*[f"{card} bonus" for card in self._bonus_cards], *groups, JOKER)
        # A pack has the features below only if it needs them.
        sources = {source for by_source in tables.gifts.values() for source in by_source}
        self._gifted = [name for name in tables.deck if name in sources]
        self._counts_shots = any(one.shots or one.reload > 1 for one in tables.weapons.values())
        self._has_triggers = TRIGGERS in tables.gifts

    def actions(self) -> Iterator[Move | str]:
        slots, figures = self._slots, self.rules.figures
        yield from _PLAIN
        yield from ("pick first", "pick second", *_point_actions())
        for location, serious in product(LOCATIONS, (False, True)):
            yield Heal(Wound(location, serious))
            yield from [Heal(Wound(location, serious, effect)) for effect in _EFFECTS]
        for slot in slots[:figures]:
            yield from [Name(verb, slot) for verb in ("refuse", "nominate", "bonus")]
            yield from [f"deploy {slot} at {place}" for place in _PLACES]
        for slot in slots[figures:]:
            yield from (Fire(slot), Fire(slot, True), Aim(slot), Fight(slot), f"move toward {slot}")
            yield from [f"throw {item} at {slot}" for item in DYNAMITE]

    def name_options(self, view: GunfightView, options: Sequence[Move]) -> list[str]:
        slots, asked = _slots_of(view), question(view)
        points = _name_points(view, options, slots)
        places = list(dict.fromkeys((one.x, one.y) for one in options if isinstance(one, Deploy)))

        def name(move: Move) -> str:
            match move:
                case Plain() | Heal():
                    return str(move)
                case Name("pick", figure):
                    return "pick first" if figure == asked["first"] else "pick second"
                case Name(verb, figure):
                    return str(Name(verb, slots[figure]))
                case Fire(target, blazing):
                    return str(Fire(slots[target], blazing))
                case Aim(target) | Fight(target):
                    return str(type(move)(slots[target]))
                case Deploy(figure, x, y):
                    return f"deploy {slots[figure]} at {_PLACES[places.index((x, y))]}"
            return points[move]

        return [name(move) for move in options]

    def write(self, view: GunfightView, offer: Offer, out: FeatureWriter) -> None:
        game = public_state(view)
        acting = question(view).get("figure") or pending(view, "declared").get("figure")
        focus = game.find(str(acting)) or _NOBODY
        origin = (focus.x, focus.y) if focus.status in IN_FIGHT else game.ground.middle
        self._write_cards(view, out)
        self._write_question(view, game, out)
        for layer, cells in _map_of(game.ground).items():
            out.numbers(f"map.{layer}", cells, _CELLS, 1)
        self._write_markers(view, origin, out)
        self._write_points(view, offer, origin, out)

        figures = {slot: game.figure(name) for name, slot in _slots_of(view).items()}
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
                    _write_shot_and_threats(game, figure, out)
                if out.section(slot, focus.status in IN_FIGHT and figure is not focus):
                    _write_line_of_fire(game, focus, figure, out)

    def _write_cards(self, view: GunfightView, out: FeatureWriter) -> None:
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
        out.counts("fate", [card for card in table.fate if card in self._fate], self._fate)
        for class_ in self._bonus_cards:
            holders = [holder for card, holder in table.bonus if card == class_]
            out.seats(f"bonus.{class_}", [seat for seat in holders if seat is not None])
            out.flag(f"bonus.{class_}.unclaimed", None in holders)
        out.seats("passing", table.passing)
        out.seats("broken", table.broken)

    def _write_question(self, view: GunfightView, game: Gunfight, out: FeatureWriter) -> None:
        asked, declared = question(view), view.table.declared
        out.flag("at_home", asked.get("at_home"))
        out.number("roll", sum(map(int, str(asked.get("dice", "")))), 36)
        out.flag("then_fires", asked.get("firing"))
        out.number("stones_to_heal", asked.get("stones"), 6)
        out.one_of("declared", declared[-1].__struct_config__.tag if declared else None, _DECLARED)
        card = step.asked_about(game) if isinstance(step := question_of(view), Interrupt) else None
        out.one_of("bonus_offered", card, self._bonus_cards)
        for field in ("first", "second"):
            self._write_card(f"{field}.", game.tables.deck.get(str(asked.get(field, ""))), out)

    def _write_card(
        self, prefix: str, card: data.Character | Figure | None, out: FeatureWriter
    ) -> None:
        out.one_of(f"{prefix}class", (card and card.class_) or None, self._classes)
        out.one_of(f"{prefix}weapon", card and card.weapon, self._weapons)
        if self._gifted:
            name = card.name if card and card.name in self._gifted else None
            out.one_of(f"{prefix}character", name, self._gifted)

    def _write_markers(self, view: GunfightView, origin: XY, out: FeatureWriter) -> None:
        """The nearest first, except that the Loot comes before other dropped items."""
        table = view.table
        spots = sorted(table.treasure, key=lambda one: squared_distance(*origin, one.x, one.y))
        drops = sorted(
            table.drops, key=lambda d: (d.item != "loot", squared_distance(*origin, d.x, d.y))
        )
        charges = sorted(table.charges, key=lambda one: squared_distance(*origin, one.x, one.y))
        for at in range(MAX_TREASURE):
            self._write_point(f"treasure_{at + 1}", _nth(spots, at), origin, out)
        for at in range(_NEAREST):
            drop, charge = _nth(drops, at), _nth(charges, at)
            self._write_point(f"dropped_{at + 1}", drop, origin, out)
            out.one_of("item", drop and drop.item, _ITEMS)
            self._write_point(f"charge_{at + 1}", charge, origin, out)
            out.one_of("item", charge and charge.item, data.DYNAMITE)
            out.number("fuse", _rank(charge.fuse if charge else None), ACE + 1)

    def _write_points(
        self, view: GunfightView, offer: Offer, origin: XY, out: FeatureWriter
    ) -> None:
        """Encodes the destination of each action that is named by its purpose."""
        self._write_point("declared_point", _nth(view.table.declared[::-1], 0), origin, out)
        for action in _POINTS:
            self._write_point(f"offer.{action}", offer.get(action), origin, out)
        places = {name.partition(" at ")[2]: move for name, move in offer.items()}
        for place in _PLACES:
            self._write_point(f"offer.{place}", places.get(place), origin, out)

    def _write_point(self, section: str, thing: object, origin: XY, out: FeatureWriter) -> None:
        if out.section(section, hasattr(thing, "x")):
            out.flag("present", True)
            self._write_place(getattr(thing, "x", 0), getattr(thing, "y", 0), origin, out)

    def _write_place(self, x: int, y: int, origin: XY, out: FeatureWriter) -> None:
        east, south = (x - origin[0]) / INCH, (y - origin[1]) / INCH
        out.number("x", x / INCH, self._span)
        out.number("y", y / INCH, self._span)
        out.signed("dx", east, self._span)
        out.signed("dy", south, self._span)
        out.number("distance", hypot(east, south), self._span)

    def _write_figure(self, view: GunfightView, figure: Figure, out: FeatureWriter) -> None:
        name, wounds, table = figure.name, figure.wounds, view.table
        out.one_of("status", figure.status, _STATUSES)
        self._write_card("", figure, out)
        if self._counts_shots:
            out.number("shots_fired", figure.shots_fired, 12)
            out.number("loading", figure.loading, 4)
        if self._has_triggers:
            out.number("triggers_used", len(figure.triggered), 9)
        out.one_of("gun", figure.gun, _GUNS)
        out.counts("flesh", [one.location for one in wounds if not one.serious], LOCATIONS, 4)
        out.counts("serious", [one.location for one in wounds if one.serious], LOCATIONS, 4)
        out.counts("suffers", [one.effect for one in wounds if one.effect], _EFFECTS, 4)
        out.counts("carries", figure.items, _ITEMS, 4)
        out.flag("shaken", figure.shaken)
        out.flag("ducked", figure.ducked)
        out.flag("hated", figure.hated)
        out.flag("aiming", figure.aim)
        out.flag("due", figure.due or name in table.fate)
        out.flag("nominated", name in table.nominees or name == view.sealed)
        out.flag("declared_target", any(getattr(a, "target", "") == name for a in table.declared))


def _write_shot_and_threats(game: Gunfight, figure: Figure, out: FeatureWriter) -> None:
    """Features for choosing which of one's own figures acts."""
    rivals = [one for one in game.fighting() if one.side != figure.side]
    out.number("best_shot", max([_dice(game, figure, one) for one in rivals], default=0), _MAX_DICE)
    out.number("threats", sum(_can_shoot(game, one, figure) for one in rivals), 12)


def _write_line_of_fire(game: Gunfight, focus: Figure, other: Figure, out: FeatureWriter) -> None:
    out.flag("in_sight", game.ground.in_sight(focus.x, focus.y, other.x, other.y))
    for way, shooter, target in (("from_focus", focus, other), ("at_focus", other, focus)):
        out.flag(f"{way}.faces", shots.faces(shooter, target))
        out.flag(f"{way}.aimed", shooter.aim == target.name)
        out.flag(f"{way}.can_shoot", _can_shoot(game, shooter, target))
        out.number(f"{way}.dice", _dice(game, shooter, target), _MAX_DICE)
        out.flag(f"{way}.cover", shots.cover_of(game, target, shooter.x, shooter.y))


def _can_shoot(game: Gunfight, shooter: Figure, target: Figure) -> bool:
    return (
        shots.can_fire(game, shooter)
        and shots.weapon_dice(game, shooter, target.x, target.y) is not None
        and shots.could_see(game, shooter, target)
    )


def _dice(game: Gunfight, shooter: Figure, target: Figure) -> int:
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
