"""Parses a move's text. It reads only public state."""

import re

from standoff.engine.errors import AmbiguousMoveError, IllegalMoveError, UnreadableMoveError
from standoff.engine.model import Move, Seat
from standoff.engine.parsing import find_word, full_match, normalize_move, not_a_move
from standoff.engine.wording import comparison_key, join_words
from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.data import DYNAMITE, LOCATIONS, NPC_NAMES, Dynamite, name_key
from standoff.games.gunfight.model.geometry import bearing
from standoff.games.gunfight.model.moves import Verb
from standoff.games.gunfight.model.pieces import Figure, Wound
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.rules import samples
from standoff.games.gunfight.text.places import COMPASS, read_facing, read_place, read_point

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
_VERBS: dict[str, Verb] = {
    "refuse": "refuse",
    "pick|take|choose": "pick",
    "nominate": "nominate",
    "(?:spend |play )?bonus(?: card)?(?: on| for)?": "bonus",
}
_WORDS = (
    *("move", "fire", "aim", "fight", "throw", "reposition", "face", "leave", "deploy", "heal"),
    *("nominate", "refuse", "pick", "bonus", "joker", "tracking", "reload", "recover", "search"),
    *("get up", "duck back", "fix jam", "drink whisky", "do nothing", "hold fire", "keep gang"),
    "ready",
)
_FACING = "(?:,? (?:and )?fac(?:e|ing) (.+))?"


def read(game: Gunfight, seat: Seat, text: str) -> Move:
    text = normalize_move(text, [building.name for building in game.ground.terrain.buildings])
    step = game.steps[-1] if game.steps else None
    if full_match("keep", text) and game.turn:
        return moves.KEEP_WHISKY
    for pattern, plain in _PLAIN.items():
        if full_match(pattern, text):
            return plain
    as_typed, text = text, _with_names_joined(game, text)
    if found := full_match(f"deploy (\\S+?),? (?:at |to |by )?(.+?){_FACING}", text):
        return _deploy(game, _figure(game, found[1]), found[2], found[3])
    move = _parse_figure_move(game, text)
    if move is None:
        active = game.find(getattr(step, "figure", "")) if game.turn else None
        move = _parse_place_move(game, active, text) or _heal(active, as_typed)
    if move is None:
        raise not_a_move(text, _WORDS, '"move to crate 3", "move 31,20" or "fire at Zeke"')
    # After the roll for move and fire, saying so again does no harm.
    if isinstance(move, moves.Go) and getattr(step, "firing", False):
        return moves.Go(move.x, move.y)
    return move


def _with_names_joined(game: Gunfight, text: str) -> str:
    """Joins each name into one word, so that no part of it is parsed as a keyword."""
    names = [name.replace("\u2019", "'") for name in _in_play(game) if " " in name]
    for name in sorted(names, key=len, reverse=True):
        pattern = rf"(?i)(?<= ){re.escape(name.rstrip('.'))}(?!\w)"
        text = re.sub(pattern, lambda found: found[0].replace(" ", ""), text)
    return text


def _in_play(game: Gunfight) -> list[str]:
    spares = [getattr(game.steps[-1], key, "") for key in ("first", "second") if game.steps]
    return [*(one.name for one in game.figures), *filter(None, spares)]


def _figure(game: Gunfight, text: str) -> str:
    """Any character by its whole name, or one on the table by the start of a word of it."""
    bare = re.sub("(?i)^the ", "", text)
    deck = (card.name for card in game.tables.character_deck())
    for names in _in_play(game), deck, NPC_NAMES:
        by_key = {name_key(name): name for name in names}
        if found := by_key.get(name_key(text)) or by_key.get(name_key(bare)):
            return found
    return find_word("figure", bare, _in_play(game))


def _parse_figure_move(game: Gunfight, text: str) -> Move | None:
    # First, since "take" alone means "pick".
    if found := full_match("(?:take )?aim (?:at )?(.+)", text):
        return moves.Aim(_figure(game, found[1]))
    for pattern, verb in _VERBS.items():
        if found := full_match(f"(?:{pattern}) (.+)", text):
            return moves.Name(verb, _figure(game, found[1]))
    if found := full_match("(?:fire|shoot) (?:at )?(.+?)(,? blazing(?: away)?)?", text):
        return moves.Fire(_figure(game, found[1]), bool(found[2]))
    if found := full_match("blaze (?:away )?(?:at )?(.+)", text):
        return moves.Fire(_figure(game, found[1]), True)
    if found := full_match("(?:fight|punch|brawl) (?:with )?(.+?)(?: hand to hand)?", text):
        return moves.Fight(_figure(game, found[1]))
    if found := full_match("joker before (.+)", text):
        return moves.JokerPlan(_figure(game, found[1]))
    if found := full_match("tracking (on|off) (?:for )?(.+)", text):
        return moves.Tracking(_figure(game, found[2]), found[1].lower() == "on")
    return None


def _deploy(game: Gunfight, name: str, place: str, facing: str | None) -> Move:
    figure = game.find(name) or game.figures[0]
    x, y = read_place(game, figure, place)
    if facing is None:
        return moves.Deploy(name, x, y, game.ground.facing_middle(x, y))
    return moves.Deploy(name, x, y, read_facing(game, figure, x, y, facing))


def _parse_place_move(game: Gunfight, active: Figure | None, text: str) -> Move | None:
    def actor(place: str | None) -> Figure:
        """A bare point means the same whoever is acting, and a name does not."""
        if active is None and (place is None or read_point(place) is None):
            raise IllegalMoveError("No figure is being asked for its action now.")
        return active or game.figures[0]

    to, go = "(?:to |towards? |into )?", "(?:move|go|run|walk)"
    if found := full_match(f"{go} (and fire )?{to}(.+?)(,? and (?:fire|shoot))?", text):
        return moves.Go(*read_place(game, actor(found[2]), found[2]), bool(found[1] or found[3]))
    if found := full_match("leave(?: the table)?(?: (?:at |by |to )?(.+))?", text):
        return _leave(game, actor(found[1]), found[1])
    if found := full_match(f"reposition {to}(.+?){_FACING}", text):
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
