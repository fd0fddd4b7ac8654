"""Works out, from a view alone, the odds, ranges and outlines that the board and text show."""

from msgspec import Struct
from msgspec.structs import replace

from standoff.games.gunfight.model import data, moves
from standoff.games.gunfight.model.geometry import INCH, XY, distance
from standoff.games.gunfight.model.moves import Fight, Fire, Go
from standoff.games.gunfight.model.pieces import Figure
from standoff.games.gunfight.model.state import Gunfight, has_effect
from standoff.games.gunfight.model.view import GunfightView
from standoff.games.gunfight.rules import (
    deployment,
    lull,
    odds,
    options,
    overlays,
    paths,
    refusals,
    samples,
    shots,
)
from standoff.games.gunfight.rules.actions import Firing, Moving
from standoff.games.gunfight.rules.activation import Act, Interrupt
from standoff.games.gunfight.rules.combat import earns_hatred, hand_to_hand_dice, shots_left
from standoff.games.gunfight.rules.gifts import Attack, never
from standoff.games.gunfight.rules.layout import home_edge
from standoff.games.gunfight.rules.setup import Replacement
from standoff.games.gunfight.rules.treasure import is_sure_loot
from standoff.games.gunfight.rules.views import public_state, question_of


class ShotPreview(Struct, frozen=True, kw_only=True):
    text: str
    target: str
    blazing: bool
    distance: int
    weapon_dice: int
    modifiers: list[tuple[str, int]]
    dice: int
    """With none, three are rolled and two 6s make one hit."""
    percent: int
    """The chance of at least one 6, before the hit table."""
    spoils_gun: int
    """The chance that it is left empty or jammed."""
    cover: str | None
    earns_hatred: bool


class Destination(Struct, frozen=True):
    text: str
    reason: str
    end: XY
    """Where the figure would stop."""


class Reach(Struct):
    """Where a roll can take the figure, as the corners of a polygon."""

    dice: data.Dice
    rolled: bool
    """If not, these dice are the best roll possible."""
    falls: int = 0
    """The percent chance of a fall, before the roll."""
    outline: list[XY] = []
    blocked: dict[str, list[int]] = {}
    """Each refusal, with the indexes of the corners where it stops the path."""


class Lull(Struct, frozen=True):
    turns_left: int
    nearest: list[str]
    """The figures that hold the middle."""


class Aids(Struct, kw_only=True):
    sees: dict[str, list[str]] = {}
    homes: list[str]
    """Each seat's home edge."""
    lull: Lull | None = None
    """Once it is half over."""
    active: str | None = None
    """The figure that the pending question is about. The rest is only for its player."""
    shots: list[ShotPreview] = []
    no_shot: dict[str, str] = {}
    """Why each other figure cannot be fired at."""
    hand_to_hand: dict[str, tuple[int, int]] = {}
    """For each figure that it can fight, its own dice and then theirs."""
    chances: dict[str, int] = {}
    """By a move's text: of winning a fight, clearing a jam, or finding the Loot."""
    whole_roll: bool = False
    move: Reach | None = None
    even_chance: list[XY] = []
    """The outline of the area that at least half of all rolls reach."""
    move_and_fire: Reach | None = None
    destinations: list[Destination] = []
    headings: list[Destination] = []
    """Points worth heading for, before the roll."""
    shelters: dict[str, Destination] = {}
    """For each low prop, where to take cover behind it from the nearest enemy."""
    exposed_to: list[str] = []
    """The enemies that ducking back does not hide it from, the nearest first."""
    blasts: dict[str, int] = {}
    """The radius of each kind of dynamite."""
    bonus_card: str | None = None
    """The one that its holder is being asked about."""
    throws: dict[str, tuple[int, int]] = {}
    """For each kind of dynamite in hand, the throw's limit and the blast's radius."""
    reposition: int = 0
    deploy_in: tuple[int, int, int, int] | None = None
    """Left, top, right and bottom."""
    spares: list[data.Character] = []
    """The two cards drawn for a refused one."""
    keep_out: list[tuple[int, int, int]] = []
    """Circles where nobody is deployed: x, y and the radius."""


def aids_of(view: GunfightView) -> Aids:
    """Every aid, for the board."""
    game = public_state(view)
    aids = text_aids(game, view)
    aids.sees = overlays.sight_lines(game)
    aids.blasts = {item: row.radius * INCH for item, row in game.tables.dynamite.items()}
    if isinstance(step := question_of(view), Interrupt):
        aids.bonus_card = step.asked_about(game)
    if aids.active is not None and view.seat in view.waiting:
        figure = game.figure(aids.active)
        ducked, enemies = replace(figure, ducked=True), samples.enemies(game, figure)
        aids.exposed_to = [one.name for one in enemies if shots.could_see(game, one, ducked)]
        if aids.move is not None:
            _add_movement_overlays(aids, game, figure, aids.move)
    return aids


def text_aids(game: Gunfight, view: GunfightView) -> Aids:
    """The aids for text output. It leaves out the drawn ones, which cost the most."""
    players, step = len(view.names), question_of(view)
    aids = Aids(
        homes=[home_edge(seat, players) for seat in range(players)],
        active=getattr(step, "figure", None) if game.turn else None,
    )
    if view.waiting and (left := lull.turns_left(game)) is not None:
        aids.lull = Lull(left, [one.name for one in lull.nearest_middle(game)])
    if isinstance(step, Replacement):
        aids.spares = [game.tables.deck[name] for name in (step.first, step.second)]
    if view.seat not in view.waiting:
        return aids
    if isinstance(step, deployment.Place):
        _add_deployment(aids, game, step.seat, step.at_home)
    elif aids.active is not None:
        figure = game.figure(aids.active)
        aids.whole_roll = paths.must_go_whole_roll(game, figure)
        aids.chances[str(moves.FIX_JAM)] = odds.percent(game.tables.pack.jam.count("ready") / 6)
        if isinstance(step, Moving):
            _add_destinations(aids, game, figure, step.roll())
        elif isinstance(step, Firing):
            _add_shots(aids, game, figure, moved=True)
        elif isinstance(step, Act) and options.is_ready(figure):
            _add_shots(aids, game, figure, moved=False)
            _add_actions(aids, game, figure)
    return aids


def _add_deployment(aids: Aids, game: Gunfight, seat: int, at_home: bool) -> None:
    if at_home:
        home = deployment.home_of(game, seat)
        aids.deploy_in = (home.left, home.top, home.right, home.bottom)
    else:
        aids.deploy_in = (0, 0, game.ground.width, game.ground.depth)
    if deployment.must_keep_away(game, seat, at_home):
        aids.keep_out = deployment.exclusion_circles(game, seat)


def _add_shots(aids: Aids, game: Gunfight, figure: Figure, *, moved: bool) -> None:
    for target in options.targets(game, figure, not moved):
        for shot in options.shots_at(game, figure, target):
            dice = shots.shot_dice(game, figure, target, shot.blazing, moved)
            preview = ShotPreview(
                text=str(shot),
                target=target.name,
                blazing=shot.blazing,
                distance=distance(figure.x, figure.y, target.x, target.y),
                weapon_dice=shots.weapon_dice(game, figure, target.x, target.y) or 0,
                modifiers=shots.modifiers(game, figure, target, shot.blazing, moved),
                dice=dice,
                percent=odds.percent(odds.to_hit(dice)),
                spoils_gun=_to_spoil_gun(game, figure, dice) if shot.blazing else 0,
                cover=shots.cover_against(game, Attack(figure, target, True, shot.blazing, moved)),
                earns_hatred=earns_hatred(game, figure, target),
            )
            aids.shots.append(preview)
    for other in game.fighting():
        if other.side != figure.side:
            reason = refusals.shot_refusal(game, figure, Fire(other.name), pivots=not moved)
            aids.no_shot |= {other.name: reason} if reason else {}


def _to_spoil_gun(game: Gunfight, figure: Figure, dice: int) -> int:
    if shots_left(game, figure) == 1:
        return 100
    may_jam, may_empty = (not never(game, figure, what) for what in ("jam", "run_empty"))
    return odds.percent(odds.to_spoil_gun(dice, may_jam, may_empty))


def _add_actions(aids: Aids, game: Gunfight, figure: Figure) -> None:
    for other in game.fighting():
        if refusals.action_refusal(game, figure, Fight(other.name)) is None:
            attack = Attack(figure, other, False)
            ours, theirs = (hand_to_hand_dice(game, one, attack) for one in (figure, other))
            aids.hand_to_hand[other.name] = ours, theirs
            aids.chances[str(Fight(other.name))] = odds.percent(odds.to_win_fight(ours, theirs))
    loot = 1 if is_sure_loot(game) else odds.on_two_dice(game.tables.pack.search, "loot")
    aids.chances[str(moves.SEARCH)] = odds.percent(loot)
    for item in data.DYNAMITE:
        if item in figure.items:
            dynamite = game.tables.dynamite[item]
            aids.throws[item] = (dynamite.throw * INCH, dynamite.radius * INCH)
    for move, reason in samples.repositions(game, figure).items():
        if refusals.action_refusal(game, figure, move) is None:
            aids.destinations.append(Destination(str(move), reason, (move.x, move.y)))
    if not has_effect(figure, "immobile"):
        aids.reposition = game.tables.distances.reposition * INCH
        aids.move = _best_roll(game, figure, False)
        if options.can_move_and_fire(game, figure):
            aids.move_and_fire = _best_roll(game, figure, True)


def _best_roll(game: Gunfight, figure: Figure, firing: bool) -> Reach:
    count = paths.movement_dice(game, figure, firing)
    falls = odds.to_fall(count, paths.falls_on(game, figure))
    return Reach((6,) * count, False, odds.percent(falls))


def _add_destinations(aids: Aids, game: Gunfight, figure: Figure, dice: data.Dice) -> None:
    aids.move = Reach(dice, True)
    for way, reason in samples.destinations(game, figure, sum(dice) * INCH).items():
        end = paths.Path(game, figure, way).landing(dice)
        aids.destinations.append(Destination(str(way), reason, end))


def _add_movement_overlays(aids: Aids, game: Gunfight, figure: Figure, move: Reach) -> None:
    half_die = game.rules.half_die
    most, slowed = (sum(paths.die_lengths(move.dice, slow, half_die)) for slow in (False, True))
    move.outline, move.blocked = overlays.outline(game, figure, most, slowed)
    if not move.rolled:
        count, falls_on = len(move.dice), paths.falls_on(game, figure)
        median = odds.median_move(count, falls_on, False, half_die)
        slowed = odds.median_move(count, falls_on, True, half_die)
        aids.even_chance = overlays.outline(game, figure, median, slowed)[0] if median else []
        ways = samples.destinations(game, figure, median or most)
        aids.headings = [Destination(str(way), why, (way.x, way.y)) for way, why in ways.items()]
    for threat in samples.enemies(game, figure)[:1]:
        for name, where, at in overlays.shelters(game, figure, threat):
            aids.shelters[name] = Destination(str(Go(*at)), f"{where} {name}", at)
