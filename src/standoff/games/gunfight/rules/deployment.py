# Hot: mypyc may compile this module, so it must define no Struct.
"""Deployment: one figure a card, until the Joker sends the rest to their home edges."""

from typing import Final

from standoff.engine.model import Blank, Move, Seat
from standoff.engine.state import NOBODY, ONLY, Question, Step
from standoff.games.gunfight.model.cards import JOKER, VALUE
from standoff.games.gunfight.model.geometry import INCH, XY, Shape, squared_distance, within
from standoff.games.gunfight.model.moves import JOKER_NEXT, READY, Deploy
from standoff.games.gunfight.model.pieces import Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import Called, Deployed
from standoff.games.gunfight.rules import layout, refusals
from standoff.games.gunfight.rules.fate import Reshuffle
from standoff.games.gunfight.rules.landmarks import describe_point
from standoff.games.gunfight.rules.options import point_blanks
from standoff.games.gunfight.rules.poker import deal, discard_hands, new_turn

_MIN_SPACING: Final = 250
"""Samples keep this far from friends, since a huddle is hard to read and easy to dynamite."""


def undeployed(game: Gunfight, seat: Seat) -> list[Figure]:
    return [one for one in game.figures if one.side == seat and one.status == "undeployed"]


def home_of(game: Gunfight, seat: Seat) -> Shape:
    edge = layout.home_edge(seat, len(game.names))
    return layout.edge_strip(game.ground, edge, game.tables.distances.home * INCH)


def things_to_avoid(game: Gunfight, seat: Seat) -> list[tuple[int, int, str]]:
    """What a figure may not be deployed near."""
    things = [(spot.x, spot.y, f"Treasure Spot {spot.number}") for spot in game.treasure]
    rivals = [one for one in game.fighting() if one.side >= 0 and one.side != seat]
    return things + [(rival.x, rival.y, rival.name) for rival in rivals]


def _first_outside(points: list[XY], count: int, avoid: list[tuple[int, int, int]]) -> list[XY]:
    """The first `count` points that lie outside every circle in `avoid`."""
    found: list[XY] = []
    for x, y in points:
        if len(found) == count:
            break
        if not any(within(x, y, at_x, at_y, near) for at_x, at_y, near in avoid):
            found.append((x, y))
    return found


def exclusion_circles(game: Gunfight, seat: Seat) -> list[tuple[int, int, int]]:
    apart = game.tables.distances.deploy_apart * INCH
    return [(x, y, apart) for x, y, _ in things_to_avoid(game, seat)]


def _free_home_points(game: Gunfight, seat: Seat) -> list[XY]:
    return layout.free_points(game, home_of(game, seat), game.ground.middle)


def must_keep_away(game: Gunfight, seat: Seat, at_home: bool) -> bool:
    """Whether the distance limit applies. It is waived at a home edge with no such place."""
    if not at_home:
        return True
    if game.rules.home_ground:
        return False
    return len(_first_outside(_free_home_points(game, seat), 1, exclusion_circles(game, seat))) > 0


def _starting_area(game: Gunfight, seat: Seat) -> XY:
    """The starting area nearest the gang's first figure, or else furthest from its rivals."""
    areas, gang = layout.even_areas(game.ground, len(game.names)), game.gang(seat)
    if gang:
        return min(areas, key=lambda at: squared_distance(at[0], at[1], gang[0].x, gang[0].y))
    rivals = [one for one in game.fighting() if one.side >= 0]

    def room(area: XY) -> int:
        return min([squared_distance(area[0], area[1], one.x, one.y) for one in rivals], default=0)

    return max(areas, key=room)


def places(game: Gunfight, seat: Seat, at_home: bool) -> list[XY]:
    """Suggested points, best first. At the home edge there is always one; elsewhere maybe none."""
    ground = game.ground
    avoid = exclusion_circles(game, seat) if must_keep_away(game, seat, at_home) else []
    if at_home:
        return _first_outside(_free_home_points(game, seat), 16, avoid)[::4]
    avoid += [(figure.x, figure.y, _MIN_SPACING) for figure in game.fighting()]
    if game.rules.home_ground:
        edge = layout.home_edge(seat, len(game.names))
        (x, y), near = layout.home_area(ground, edge), ground.width // 5
    else:
        (x, y), near = _starting_area(game, seat), ground.depth // 8
    shielded, grid = layout.starting_places(ground, x, y, near)
    return list(dict.fromkeys(_first_outside(shielded, 2, avoid) + _first_outside(grid, 2, avoid)))


def _deploy(game: Gunfight, seat: Seat, move: Deploy) -> None:
    game.change(move.figure, status="standing", x=move.x, y=move.y, facing=move.facing, due=False)
    game.tell(Deployed, seat, move.figure, (move.x, move.y), describe_point(game, move.x, move.y))


class Deployment(Step[Gunfight]):
    def resolve(self, game: Gunfight) -> None:
        if not game.rules.quick_start:
            deal(game)
            game.push(DeploymentCall())
            if game.rules.joker_pause:
                game.push(Examine())
            return
        for _ in range(game.rules.figures):
            for seat in game.shuffled("deployment", list(range(len(game.names)))):
                x, y = (places(game, seat, False) or places(game, seat, True))[0]
                name = undeployed(game, seat)[0].name
                _deploy(game, seat, Deploy(name, x, y, game.ground.facing_middle(x, y)))
        game.push(Begin())


class Examine(Question[Gunfight]):
    """The Joker's chance to go before the first card. All are asked, which hides its holder."""

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        return tuple([seat for seat in range(len(game.names)) if seat not in game.ready])

    def resolve(self, game: Gunfight) -> None:
        game.ready = ()

    def options(self, game: Gunfight, seat: Seat) -> list[Move]:
        return [READY]

    def refusal(self, game: Gunfight, seat: Seat, move: Move) -> str | None:
        return None if move == READY else "Look at your cards, and then say: ready."

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        game.ready = tuple(sorted([*game.ready, seat]))
        game.push(self)


class DeploymentCall(Step[Gunfight]):
    def resolve(self, game: Gunfight) -> None:
        cards, seats = game.cards, range(len(game.names))
        held = [(VALUE[card], seat, card) for seat in seats if (card := cards.best(seat))]
        holder = cards.joker_holder()
        if holder is not None and (not held or game.joker_plans[holder] == JOKER_NEXT):
            cards.play(holder, JOKER)
            discard_hands(game)
            game.tell(Called, holder, JOKER, None)
            game.push(Begin())
            self._send_home(game, holder)
            game.push(Place(holder, not places(game, holder, False)))
        elif held:
            _, seat, best = max(held)
            cards.play(seat, best)
            game.tell(Called, seat, best, None)
            game.push(self)
            game.push(Place(seat, not places(game, seat, False)))
        else:
            game.push(Begin())

    def _send_home(self, game: Gunfight, holder: Seat) -> None:
        """Round the table from the Joker's left, one figure at a time."""
        players = len(game.names)
        left = [len(undeployed(game, seat)) - (seat == holder) for seat in range(players)]
        order = [(holder + step) % players for step in range(1, players + 1)]
        queue = [seat for done in range(max(left)) for seat in order if left[seat] > done]
        for seat in reversed(queue):
            game.push(Place(seat, True))


class Place(Question[Gunfight]):
    def __init__(self, seat: Seat, at_home: bool) -> None:
        self.seat: Final = seat
        self.at_home: Final = at_home

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        return ONLY[self.seat] if undeployed(game, self.seat) else NOBODY

    def options(self, game: Gunfight, seat: Seat) -> list[Move]:
        points = places(game, seat, self.at_home)
        return [
            Deploy(figure.name, x, y, game.ground.facing_middle(x, y))
            for figure in undeployed(game, seat)
            for x, y in points
        ]

    def blanks(self, game: Gunfight, seat: Seat) -> list[Blank]:
        names = [figure.name for figure in undeployed(game, seat)]
        return point_blanks(game, [f"deploy {name} {{}},{{}} facing {{}}" for name in names])

    def refusal(self, game: Gunfight, seat: Seat, move: Move) -> str | None:
        if not isinstance(move, Deploy):
            return "Deploy one of your figures."
        if move.figure not in [figure.name for figure in undeployed(game, seat)]:
            return f"{move.figure} is not one of your figures waiting to be deployed."
        x, y, distances = move.x, move.y, game.tables.distances
        if (building := game.ground.indoors(x, y)) is not None:
            return f"Nobody is deployed in a building, and that is in the {building.name}."
        if reason := refusals.standing_refusal(game, move.figure, x, y):
            return reason
        home = home_of(game, seat)
        if self.at_home and not home.is_near(x, y, 0):
            edge = f'{distances.home}" of the {home.name} edge'
            return f"Free deployment is over: start within {edge}."
        if not must_keep_away(game, seat, self.at_home):
            return None
        for at_x, at_y, name in things_to_avoid(game, seat):
            if within(x, y, at_x, at_y, distances.deploy_apart * INCH):
                return f'Nobody is deployed within {distances.deploy_apart}" of {name}.'
        return None

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        assert isinstance(move, Deploy)
        _deploy(game, seat, move)


class Begin(Step[Gunfight]):
    def resolve(self, game: Gunfight) -> None:
        if game.rules.activation == "poker":
            new_turn(game)
        else:
            game.push(Reshuffle())
