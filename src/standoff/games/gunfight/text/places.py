"""Parses a place or a direction: "31,20", "crate 3", "the Saloon", "north", or a figure."""

import re
from decimal import Decimal
from typing import Literal

from standoff.engine.errors import UnreadableMoveError
from standoff.engine.house_rules import cached_on_rules
from standoff.engine.packs.model import Entry
from standoff.engine.packs.names import Spellings, name_key
from standoff.engine.parsing import find_word, full_match
from standoff.engine.wording import comparison_key, quoted
from standoff.games.gunfight.model import geometry
from standoff.games.gunfight.model.data import NPC_NAMES
from standoff.games.gunfight.model.ground import CLEARANCE
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.pieces import Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.tables import tables_of
from standoff.games.gunfight.model.terrain import Building
from standoff.games.gunfight.rules import samples
from standoff.games.gunfight.rules.movement import furthest

Place = geometry.XY | geometry.Shape | Building | Figure
How = Literal["beside", "behind", "itself"]

_NUMBER = r"(-?[0-9]{1,4}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})[\"\u201d]?"
_POINT = rf"\(? ?{_NUMBER}(?: ?[,;] ?| ){_NUMBER} ?\)?"
COMPASS = {
    word: 45 * place
    for place, name in enumerate(geometry.COMPASS_POINTS)
    for word in (comparison_key(name), "".join(part[0] for part in name.split("-")))
}


@cached_on_rules
def spellings_of(rules: Rules) -> Spellings:
    """Of every figure that a game could hold."""
    tables = tables_of(rules)
    cards = {name: tables.pack.cards[name] for name in tables.deck}
    return Spellings({**cards, **dict.fromkeys(NPC_NAMES, Entry())})


def read_point(text: str) -> geometry.XY | None:
    if (found := full_match(_POINT, text)) is None:
        return None
    return round(Decimal(found[1]) * geometry.INCH), round(Decimal(found[2]) * geometry.INCH)


def read_place(game: Gunfight, figure: Figure, text: str, how: How = "beside") -> geometry.XY:
    """Scenery can mean a place to stand `beside` or `behind` it, or the thing itself."""
    if (point := read_point(text)) is not None:
        return point
    spellings = spellings_of(game.rules)
    if spellings.exact(text) is None and (behind := full_match("behind (.+)", text)):
        text, how = behind[1], "behind"
    named = spellings.exact(text)
    if named is None and not any(map(str.isalpha, text)):
        raise UnreadableMoveError(
            f"{quoted(text)} is no place. Name one, or a point such as 31,20."
        )
    if comparison_key(text) in COMPASS and figure.status != "undeployed":
        return _furthest_open_point(game, figure, COMPASS[comparison_key(text)])
    places = _named_places(game, figure)
    text = re.sub(r"(?i)^(the )?(treasure spot\b|spot\b|t(?=[0-9]))", "treasure", text)
    exact = [name for name in places if name == named]
    exact = exact or [name for name in places if comparison_key(name) == comparison_key(text)]
    exact = exact or [name for name in places if name_key(name) == name_key(text)]
    name = exact[0] if exact else _find_place(re.sub(r"(?i)^the ", "", text), list(places))
    place = places[name]
    if isinstance(place, geometry.Shape):
        if how == "itself":
            return place.nearest(figure.x, figure.y)
        return _by_scenery(game, figure, place, how)
    if isinstance(place, Figure):
        back = 3 * CLEARANCE if how == "behind" else 0
        return geometry.point_at(place.x, place.y, (place.facing + 180) % 360, back)
    if how == "behind":
        raise UnreadableMoveError(
            f"Which side of {name} is behind it? Name a point, such as 31,20."
        )
    return _doorway(game, figure, place) if isinstance(place, Building) else place


def _find_place(text: str, names: list[str]) -> str:
    if (numbered := full_match(r"([a-z]+) ?#?([0-9]+)", text)) is None:
        return find_word("place", text, names)
    # The number is matched whole, or "crate 1" would be taken for the start of "crate 12".
    kinds = dict.fromkeys(name.split()[0] for name in names if full_match("[a-z]+ [0-9]+", name))
    name = f"{find_word('kind of place', numbered[1], list(kinds))} {numbered[2]}"
    if name not in names:
        raise UnreadableMoveError(f"There is no {name} on the table.")
    return name


def _named_places(game: Gunfight, figure: Figure) -> dict[str, Place]:
    ground = game.ground
    places: dict[str, Place] = {shape.name: shape for shape in ground.scenery}
    places |= {building.name: building for building in ground.terrain.buildings}
    places |= {f"treasure {spot.number}": (spot.x, spot.y) for spot in game.treasure}
    places |= {f"charge {charge.number}": (charge.x, charge.y) for charge in game.charges}
    places |= {one.name: one for one in game.fighting() if one != figure}
    # Of several alike, the nearest.
    drops = sorted(game.drops, key=lambda at: -geometry.distance(figure.x, figure.y, at.x, at.y))
    places |= {drop.item: (drop.x, drop.y) for drop in drops}
    return places


def _furthest_open_point(game: Gunfight, figure: Figure, facing: int) -> geometry.XY:
    def is_open(dist: int) -> bool:
        x, y = geometry.point_at(figure.x, figure.y, facing, dist)
        return game.ground.can_walk(figure.x, figure.y, x, y)

    return geometry.point_at(figure.x, figure.y, facing, furthest(game.ground.width, is_open))


def _by_scenery(game: Gunfight, figure: Figure, shape: geometry.Shape, how: How) -> geometry.XY:
    """On the side away from the nearest enemy. For `beside`, the near side will do instead."""
    ground, rivals = game.ground, samples.enemies(game, figure)
    if figure.status == "undeployed":
        centre = (shape.left + shape.right) // 2, (shape.top + shape.bottom) // 2
        return shape.behind(*centre, *ground.middle)
    threat = (rivals[0].x, rivals[0].y) if rivals else ground.middle
    far = samples.shelter(game, figure, shape, threat)
    if how == "behind" or (ground.can_stand(*far) and ground.is_clear(figure.x, figure.y, *far)):
        return far
    x, y = shape.nearest(figure.x, figure.y)
    return geometry.along(x, y, figure.x, figure.y, 2 * CLEARANCE)


def _doorway(game: Gunfight, figure: Figure, building: Building) -> geometry.XY:
    """Just inside a door, or just outside it if the way in is not straight."""
    middle = (building.left + building.right) // 2, (building.top + building.bottom) // 2
    doors = sorted(building.doors, key=lambda door: geometry.distance(figure.x, figure.y, *door))
    sides: list[geometry.XY] = []
    for inward in (geometry.INCH, -geometry.INCH):
        for x, y in doors:
            if y in (building.top, building.bottom):
                sides.append((x, y + (inward if y == building.top else -inward)))
            else:
                sides.append((x + (inward if x == building.left else -inward), y))
    return next((at for at in sides if game.ground.is_clear(figure.x, figure.y, *at)), middle)


def read_facing(game: Gunfight, figure: Figure, x: int, y: int, text: str) -> int:
    """From x,y: a bearing in degrees, a point of the compass, or a place to face."""
    if degrees := full_match(r"([0-9]{1,3})(?: ?\u00b0| degrees?)?", text):
        if int(degrees[1]) > 360:
            raise UnreadableMoveError("A facing is 0 to 360 degrees, clockwise from north.")
        return int(degrees[1]) % 360
    if comparison_key(text) in COMPASS:
        return COMPASS[comparison_key(text)]
    return geometry.bearing(x, y, *read_place(game, figure, text, "itself"))
