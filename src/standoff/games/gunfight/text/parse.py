"""Parses a move's text. It reads only public state."""

import re

from standoff.engine.errors import AmbiguousMoveError, IllegalMoveError, UnreadableMoveError
from standoff.engine.model import Move, Seat
from standoff.engine.parsing import full_match, normalize_move, not_a_move
from standoff.engine.wording import comparison_key, join_words
from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.data import DYNAMITE, LOCATIONS, Dynamite
from standoff.games.gunfight.model.geometry import bearing
from standoff.games.gunfight.model.moves import Verb
from standoff.games.gunfight.model.pieces import Figure, Wound
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.rules import samples
from standoff.games.gunfight.text.places import (
    COMPASS,
    read_facing,
    read_place,
    read_point,
    spellings_of,
)

_PLAIN = {
    "keep( (the |my )?(gang|cards|them))?": moves.KEEP_GANG,
    "(I'?m |I am )?ready": moves.READY,
    "(roll to )?move|roll": moves.MOVE,
    "move (and|&) (fire|shoot)": moves.MOVE_AND_FIRE,
    "stay( put| here)?": moves.STAY,
    "hold( (my |your )?fire)?": moves.HOLD_FIRE,
    "reload": moves.RELOAD,
    "(fix|clear)( the)?( jam| gun)?|unjam": moves.FIX_JAM,
    "recover": moves.RECOVER,
    "(get|stand) up": moves.GET_UP,
    "duck( back)?": moves.DUCK,
    "search": moves.SEARCH,
    "drink( (the )?whiske?y)?": moves.DRINK,
    "(keep|save)( the)? whiske?y": moves.KEEP_WHISKY,
    "(do )?nothing|wait": moves.NOTHING,
    "pass": moves.PASS,
    "pass (for )?(this|the) turn": moves.PASS_TURN,
    "joker next( chance)?": moves.JokerPlan(moves.JOKER_NEXT),
    "joker last": moves.JokerPlan(moves.JOKER_LAST),
}
_VERBS: dict[str, Verb] = {"refuse": "refuse", "pick|take|choose": "pick", "nominate": "nominate"}
_WORDS = (
    *("move", "fire", "aim", "fight", "throw", "reposition", "face", "leave", "deploy", "heal"),
    *("nominate", "refuse", "pick", "bonus", "joker", "tracking", "reload", "recover", "search"),
    *("get up", "duck back", "fix jam", "drink whisky", "do nothing", "hold fire", "keep gang"),
    "ready",
)
_FACING = "(?:,? (?:and )?fac(?:e|ing) (.+))?"


def read(game: Gunfight, seat: Seat, text: str) -> Move:
    long_names = _long_names(game, text)
    buildings = [building.name for building in game.ground.terrain.buildings]
    text, names = normalize_move(text, [*buildings, *long_names]), _Names(long_names)
    step = game.steps[-1] if game.steps else None
    if full_match("keep", text) and game.turn:
        return moves.KEEP_WHISKY
    for pattern, plain in _PLAIN.items():
        if full_match(pattern, text):
            return plain
    if found := full_match(f"deploy {names.word},? (?:at |to |by )?{names.any}{_FACING}", text):
        return _deploy(game, _figure(game, found[1]), found[2], found[3])
    move = _parse_figure_move(game, names, text)
    if move is None:
        active = game.find(getattr(step, "figure", "")) if game.turn else None
        move = _parse_place_move(game, active, names, text) or _heal(active, text)
    if move is None:
        raise not_a_move(text, _WORDS, '"move to crate 3", "move 31,20" or "fire at NAME"')
    # After the roll for move and fire, saying so again does no harm.
    if isinstance(move, moves.Go) and getattr(step, "firing", False):
        return moves.Go(move.x, move.y)
    return move


def _long_names(game: Gunfight, text: str) -> list[str]:
    """The spellings of several words that the text holds, the longest first."""
    typed = " ".join(text.replace("\u2019", "'").casefold().split())
    names = [name.replace("\u2019", "'") for name in spellings_of(game.rules).names if " " in name]
    return sorted([name for name in names if name.casefold() in typed], key=len, reverse=True)


class _Names:
    """Parts of patterns that try each long name whole, so that none of it is read as a keyword."""

    def __init__(self, long_names: list[str]) -> None:
        whole = "|".join(map(re.escape, long_names)) or "(?!)"
        self.any = f"((?:behind )?(?:{whole})|.+?)"
        self.word = rf"({whole}|\S+?)"
        self.none = f"(?!(?:{whole})$)"


def _in_play(game: Gunfight) -> list[str]:
    spares = [getattr(game.steps[-1], key, "") for key in ("first", "second") if game.steps]
    return [*(one.name for one in game.figures), *filter(None, spares)]


def _figure(game: Gunfight, text: str) -> str:
    """Any character by its whole name, or one on the table by the start of a word of it."""
    spellings = spellings_of(game.rules)
    bare = re.sub("(?i)^the ", "", text)
    return spellings.exact(text) or spellings.find("figure", bare, set(_in_play(game)))


def _parse_figure_move(game: Gunfight, names: _Names, text: str) -> Move | None:
    # First, since "take" alone means "pick".
    if found := full_match("(?:take )?aim (?:at )?(.+)", text):
        return moves.Aim(_figure(game, found[1]))
    for pattern, verb in _VERBS.items():
        if found := full_match(f"(?:{pattern}) (.+)", text):
            return moves.Name(verb, _figure(game, found[1]))
    filler = f"(?:{names.none}card )?(?:{names.none}(?:on|for) )?"
    if found := full_match(f"(?:spend |play )?bonus {filler}(.+)", text):
        return moves.Name("bonus", _figure(game, found[1]))
    if found := full_match(f"(?:fire|shoot) (?:at )?{names.any}(,? blazing(?: away)?)?", text):
        return moves.Fire(_figure(game, found[1]), bool(found[2]))
    if found := full_match("blaze (?:away )?(?:at )?(.+)", text):
        return moves.Fire(_figure(game, found[1]), True)
    fight = f"(?:fight|punch|brawl) (?:{names.none}with )?{names.any}(?: hand to hand)?"
    if found := full_match(fight, text):
        return moves.Fight(_figure(game, found[1]))
    if found := full_match("joker before (.+)", text):
        return moves.JokerPlan(_figure(game, found[1]))
    if found := full_match(f"tracking (on|off) (?:{names.none}for )?(.+)", text):
        return moves.Tracking(_figure(game, found[2]), found[1].lower() == "on")
    return None


def _deploy(game: Gunfight, name: str, place: str, facing: str | None) -> Move:
    figure = game.find(name) or game.figures[0]
    x, y = read_place(game, figure, place)
    if facing is None:
        return moves.Deploy(name, x, y, game.ground.facing_middle(x, y))
    return moves.Deploy(name, x, y, read_facing(game, figure, x, y, facing))


def _parse_place_move(
    game: Gunfight, active: Figure | None, names: _Names, text: str
) -> Move | None:
    def actor(place: str | None) -> Figure:
        """A bare point means the same whoever is acting, and a name does not."""
        if active is None and (place is None or read_point(place) is None):
            raise IllegalMoveError("No figure is being asked for its action now.")
        return active or game.figures[0]

    to, go = "(?:to |towards? |into )?", "(?:move|go|run|walk)"
    if found := full_match(f"{go} (and fire )?{to}{names.any}(,? and (?:fire|shoot))?", text):
        return moves.Go(*read_place(game, actor(found[2]), found[2]), bool(found[1] or found[3]))
    if found := full_match("leave(?: the table)?(?: (?:at |by |to )?(.+))?", text):
        return _leave(game, actor(found[1]), found[1])
    if found := full_match(f"reposition {to}{names.any}{_FACING}", text):
        figure = actor(found[1])
        x, y = read_place(game, figure, found[1])
        if found[2]:
            return moves.Reposition(x, y, read_facing(game, figure, x, y, found[2]))
        rivals = samples.enemies(game, figure)
        return moves.Reposition(x, y, bearing(x, y, rivals[0].x, rivals[0].y) if rivals else 0)
    if found := full_match("(?:face|turn(?: to face| to)?) (.+)", text):
        figure = actor(None)
        facing = read_facing(game, figure, figure.x, figure.y, found[1])
        return moves.Reposition(figure.x, figure.y, facing)
    kind = "(?:the |a )?(stick|bundle|dynamite)(?: of dynamite)?"
    if found := full_match(f"throw {kind} (?:at |to )?(.+)", text):
        figure = actor(found[2])
        x, y = read_place(game, figure, found[2], "itself")
        return moves.Throw(_dynamite(figure, found[1].lower()), x, y)
    return None


def _leave(game: Gunfight, figure: Figure, place: str | None) -> Move:
    exits = game.ground.exits(figure.x, figure.y)
    if place is None:
        clear = [at for at in exits if game.ground.is_clear(figure.x, figure.y, *at)]
        return moves.Leave(*(clear or exits)[0])
    for x, y in exits:
        if COMPASS.get(comparison_key(place)) == bearing(figure.x, figure.y, x, y):
            return moves.Leave(x, y)
    if (point := read_point(place)) is None:
        raise UnreadableMoveError("Leave by north, east, south or west, or a point on the edge.")
    return moves.Leave(*point)


def _dynamite(figure: Figure, word: str) -> Dynamite:
    kinds = [item for item in DYNAMITE if item == word]
    kinds = kinds or [item for item in DYNAMITE if item in figure.items]
    if len(kinds) > 1:
        raise AmbiguousMoveError("Throw the stick, or the bundle?")
    return kinds[0] if kinds else "stick"


def _heal(active: Figure | None, text: str) -> Move | None:
    if (found := full_match("heal (?:the |a )?(.+)", text)) is None:
        return None
    words = [word for word in found[1].lower().split() if word not in ("wound", "to", "the")]
    for location in LOCATIONS:
        for effect in (None, "slowed", "immobile", "useless"):
            for wound in (Wound(location, False, effect), Wound(location, True, effect)):
                if wound.text().split() == words:
                    return moves.Heal(wound)
    wounds = list(dict.fromkeys(active.wounds if active else ()))
    matching = [wound for wound in wounds if set(words) <= set(wound.text().split())]
    if len(matching) == 1:
        return moves.Heal(matching[0])
    choices = join_words((wound.text() for wound in matching or wounds), "or")
    if matching:
        raise AmbiguousMoveError(f"Which wound: {choices}?")
    raise UnreadableMoveError(f"There is no such wound. Choose from {choices}.")
