"""A view as lines of text."""

from itertools import groupby

from standoff.engine.wording import join_words, pluralize
from standoff.games.gunfight.model.cards import card_name
from standoff.games.gunfight.model.data import Character, capitalized
from standoff.games.gunfight.model.geometry import inches, point_text
from standoff.games.gunfight.model.moves import JokerPlan
from standoff.games.gunfight.model.pieces import GROUP_NAMES, IN_FIGHT, Figure
from standoff.games.gunfight.model.position import Tabletop
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import Lull
from standoff.games.gunfight.model.view import GunfightView
from standoff.games.gunfight.rules.aids import Aids, ShotPreview, text_aids
from standoff.games.gunfight.rules.combat import shots_left
from standoff.games.gunfight.rules.views import public_state
from standoff.games.gunfight.text import text_map
from standoff.games.gunfight.text.faces import gifts_text

_ARROWS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_STATUS = {"out": "knocked out", "gave_up": "gave up", "left": "left the table"}
_QUESTIONS = {
    "act": "{} acts.",
    "moving": "{} has rolled {}. Where to?",
    "firing": "{} has moved, and may fire.",
    "found_whisky": "{} has found whisky.",
    "healing": "{} chooses a wound to heal.",
}


def describe(view: GunfightView) -> list[str]:
    table, game = view.table, public_state(view)
    aids = text_aids(game, view)
    turn = f"turn {table.turn}" if table.turn else "setting up"
    lines = [f"{table.terrain.name}, {turn}. Points are inches east, then south."]
    lines += [*text_map.draw(table), *_places(table), ""]
    marks = text_map.marks(table.figures)
    for side, gang in groupby(table.figures, lambda figure: figure.side):
        owner = f"{view.names[side]} (home: {aids.homes[side]})" if side >= 0 else GROUP_NAMES[side]
        lines.append(f"{owner}{' (you)' if side == view.seat else ''}:")
        lines += [f"  {marks[one.name]} {_figure(game, one)}" for one in gang]
    return lines + _gifts(game, aids) + _cards(view) + _lull(view, aids) + _question(view, aids)


def _places(table: Tabletop) -> list[str]:
    terrain = table.terrain
    kinds = {
        "Buildings": [
            f"{one.name} {point_text(one.left, one.top)} to {point_text(one.right, one.bottom)}"
            for one in terrain.buildings
        ],
        "Fences": [
            f"{one.name.split()[-1]}: {point_text(*one.start)} to {point_text(*one.end)}"
            for one in terrain.lines
            if one.kind == "fence"
        ],
        **{
            kind.capitalize(): [
                f"{one.name.split()[-1]}: {point_text(one.x, one.y)}" for one in props
            ]
            for kind, props in groupby(terrain.props, lambda prop: prop.kind)
        },
        "Treasure": [f"{one.number}: {point_text(one.x, one.y)}" for one in table.treasure],
        "Dropped": [f"{one.item} {point_text(one.x, one.y)}" for one in table.drops],
        "Dynamite": [
            f"{one.item} {point_text(one.x, one.y)}"
            + (f" goes off on {card_name(one.fuse)}" if one.fuse else " is lit")
            for one in table.charges
        ],
    }
    return [f"{kind} {'; '.join(places)}" for kind, places in kinds.items() if places]


def _figure(game: Gunfight, figure: Figure) -> str:
    card = f"{figure.name}, {capitalized(figure.class_)}, {figure.weapon or 'unarmed'}"
    if figure.status not in IN_FIGHT:
        return f"{card}: {_STATUS.get(figure.status, figure.status)}"
    left = shots_left(game, figure) if figure.gun == "ready" else None
    notes = {
        f"at {point_text(figure.x, figure.y)}, facing {_ARROWS[(figure.facing + 22) // 45 % 8]}": 1,
        _STATUS.get(figure.status, figure.status): figure.status != "standing",
        "must recover": figure.shaken,
        "ducked back": figure.ducked,
        f"gun {figure.gun}": figure.gun != "ready",
        f"{pluralize(left or 0, 'shot')} left": left,
        "partly reloaded": figure.loading,
        "Hated": figure.hated,
        f"aiming at {figure.aim}": figure.aim,
        f"wounds: {', '.join(wound.text() for wound in figure.wounds)}": figure.wounds,
        f"has {join_words(figure.items)}": figure.items,
        "nominated" if figure.name in game.nominees else "yet to act": figure.due,
    }
    return f"{card}: {'; '.join(note for note, holds in notes.items() if holds)}"


def _gifts(game: Gunfight, aids: Aids) -> list[str]:
    """The traits and triggers of the cards that are on the table, or on offer."""
    pack = game.tables.pack
    cards: list[Character | Figure] = [*game.figures, *aids.spares]
    shown = {name for one in cards for name in (one.class_, one.weapon, one.name)}
    return [
        f"{capitalized(name)}: {gifts_text(entry)}"
        for section in (pack.classes, pack.weapons, pack.cards)
        for name, entry in section.items()
        if name in shown and (entry.traits or entry.triggers)
    ]


def _cards(view: GunfightView) -> list[str]:
    table, lines = view.table, [""]
    if view.hand:
        lines.append(f"Your cards: {join_words(map(card_name, view.hand))}.")
    if "Joker" in view.hand:
        plans = '"joker next", "joker last" or "joker before NAME"'
        lines.append(f'Your plan is "{JokerPlan(view.joker_plan)}". At any time, say {plans}.')
    lines += [f"The {GROUP_NAMES[side]} hold {card_name(c)}." for side, c in table.group_cards]
    if table.fate:
        lines.append(f"Still in the Fate deck: {join_words(table.fate)}.")
    for card, holder in table.bonus:
        place = "waits to be claimed" if holder is None else f"is {view.names[holder]}'s"
        lines.append(f"The {capitalized(card)} bonus card {place}.")
    return lines


def _lull(view: GunfightView, aids: Aids) -> list[str]:
    if aids.lull is None:
        return []
    middle = point_text(view.table.terrain.width // 2, view.table.terrain.depth // 2)
    warning = Lull(aids.lull.turns_left).sentence(view.names)
    nearest = join_words(aids.lull.nearest)
    return [f"{warning} The middle is {middle}, and nearest to it: {nearest}."]


def _question(view: GunfightView, aids: Aids) -> list[str]:
    if aids.active is None:
        return []
    step = view.steps[-1]
    lines = [_QUESTIONS[str(step["step"])].format(aids.active, " ".join(str(step.get("dice"))))]
    out = [figure.name for figure in view.table.figures if figure.status == "out"]
    lines += [f"  {_shot(shot, shot.target in out)}" for shot in aids.shots]
    return lines + [
        f"  {way.text}: {way.reason}, stopping at {point_text(*way.end)}"
        for way in aids.destinations
    ]


def _shot(shot: ShotPreview, is_out: bool) -> str:
    sums = "".join(f", {words} {dice:+}" for words, dice in shot.modifiers)
    notes = {
        f"; {shot.target} is knocked out": is_out,
        f"; in cover behind {shot.cover}": shot.cover,
        f"; {shot.spoils_gun}% to empty or jam the gun": shot.blazing,
    }
    remarks = "".join(note for note, holds in notes.items() if holds)
    dice = pluralize(shot.dice, "die", "dice")
    sums = f'{shot.weapon_dice} at {inches(shot.distance)}"{sums}'
    return f"{shot.text}: {shot.percent}% to hit with {dice} ({sums}){remarks}"
