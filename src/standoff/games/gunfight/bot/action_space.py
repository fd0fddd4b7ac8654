"""The actions of gunfight. A figure is named by its slot, and a point by its purpose."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal

from standoff.engine.records import Move
from standoff.envs.encoding import question
from standoff.envs.sheet import seat_labels
from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.data import DYNAMITE, LOCATIONS, MOST_TREASURE, STRANGER_NAMES
from standoff.games.gunfight.model.geometry import INCH
from standoff.games.gunfight.model.moves import Aim, Deploy, Fight, Fire, Heal, Name, Plain, Throw
from standoff.games.gunfight.model.pieces import Wound
from standoff.games.gunfight.model.view import GunfightView, as_seen
from standoff.games.gunfight.rules import samples

EFFECTS: tuple[Literal["slowed", "immobile", "useless"], ...] = ("slowed", "immobile", "useless")

_PLAIN = (
    *(moves.KEEP_GANG, moves.MOVE, moves.MOVE_AND_FIRE, moves.STAY, moves.HOLD_FIRE, moves.RELOAD),
    *(moves.FIX_JAM, moves.RECOVER, moves.GET_UP, moves.DUCK, moves.SEARCH, moves.DRINK),
    *(moves.KEEP_WHISKY, moves.NOTHING, moves.PASS, moves.PASS_TURN, moves.READY),
)
PLACES = tuple(f"place {number}" for number in range(1, 5))
# How each reason for a sampled point begins, the action that it becomes, and how many there can be.
_MOVES = (
    ("off the table", "move off the table", 2),
    ("toward Treasure Spot", "move toward treasure", 2),
    ("toward the dropped", "move toward dropped item", 2),
    ("toward the middle", "move toward middle", 1),
    ("behind", "move behind cover", 3),
    ("across", "move across open ground", 4),
    # Three ways from each charge, and every Treasure Spot might yield one.
    ("away", "move away from dynamite", 3 * MOST_TREASURE),
)
_REPOSITIONS = (
    ("up to Treasure Spot", "reposition up to treasure", 1),
    ("up to the dropped", "reposition up to dropped item", 1),
    ("up to", "reposition up to enemy", 1),
    ("behind", "reposition behind cover", 3),
    ("past", "reposition past obstacle", samples.MOST_CLAMBERS),
    ("facing", "reposition to face enemy", 1),
)


def _numbered(action: str, number: int, most: int) -> str:
    return action if most == 1 else f"{action} {number}"


def purposes(limit: int = 3 * MOST_TREASURE) -> list[str]:
    """The actions that go to a point, up to so many of a kind."""
    return [
        _numbered(action, number, most)
        for _, action, most in _MOVES + _REPOSITIONS
        for number in range(1, min(most, limit) + 1)
    ]


def all_slots(players: int, figures: int) -> list[str]:
    """The gangs, as "me:1" or "+2:3", and then the strangers by name."""
    gangs = product(seat_labels(0, players), range(1, figures + 1))
    return [*[f"{label}:{number}" for label, number in gangs], *STRANGER_NAMES]


def slots_of(view: GunfightView) -> dict[str, str]:
    """Each figure's slot, by its name. A figure keeps its slot for the whole game."""
    labels = seat_labels(view.seat or 0, len(view.names))
    slots, seen = {}, Counter[int]()
    for one in view.table.figures:
        seen[one.side] += 1
        slots[one.name] = one.name if one.side < 0 else f"{labels[one.side]}:{seen[one.side]}"
    return slots


def all_actions(players: int, figures: int) -> Iterator[Move | str]:
    slots = all_slots(players, figures)
    yield from _PLAIN
    yield from ("pick first", "pick second", *purposes())
    for location, serious in product(LOCATIONS, (False, True)):
        yield Heal(Wound(location, serious))
        yield from [Heal(Wound(location, serious, effect)) for effect in EFFECTS]
    for slot in slots[:figures]:
        yield from [Name(verb, slot) for verb in ("refuse", "nominate", "bonus")]
        yield from [f"deploy {slot} at {place}" for place in PLACES]
    for slot in slots[figures:]:
        yield from (Fire(slot), Fire(slot, True), Aim(slot), Fight(slot), f"move toward {slot}")
        yield from [f"throw {item} at {slot}" for item in DYNAMITE]


def name_options(view: GunfightView, options: Sequence[Move]) -> list[str]:
    slots, asked = slots_of(view), question(view)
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
                return f"deploy {slots[figure]} at {PLACES[places.index((x, y))]}"
        return points[move]

    return [name(move) for move in options]


def _name_points(
    view: GunfightView, options: Sequence[Move], slots: dict[str, str]
) -> dict[Move, str]:
    """Asks the game why it sampled each point."""
    asked = question(view)
    if asked["step"] not in ("act", "moving"):
        return {}
    game = as_seen(view)
    figure = game.figure(str(asked["figure"]))
    names: dict[Move, str] = {}
    reasons: list[tuple[Move, str]]
    if asked["step"] == "moving":
        far = sum(map(int, str(asked["dice"]))) * INCH
        kinds, reasons = list(_MOVES), list(samples.destinations(game, figure, far).items())
    else:
        kinds, reasons = list(_REPOSITIONS), list(samples.repositions(game, figure).items())
        for item, enemy in product(DYNAMITE, samples.enemies(game, figure)):
            if item in figure.items:
                names[Throw(item, enemy.x, enemy.y)] = f"throw {item} at {slots[enemy.name]}"
    used = Counter[str]()
    for move, reason in reasons:
        if (quarry := reason.removeprefix("toward ")) in slots:
            names[move] = f"move toward {slots[quarry]}"
        elif move in options:
            action, most = next(kind[1:] for kind in kinds if reason.startswith(kind[0]))
            used[action] += 1
            names[move] = _numbered(action, used[action], most)
    return names
