# Hot: mypyc may compile this module, so it must define no Struct.
"""Lays out the pieces of a save, a pasted roster or an imagined game."""

from collections.abc import Sequence

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.memory import Memory
from standoff.engine.model import Seat
from standoff.engine.ring import ring_of
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.player import NO_CHARACTER, Player
from standoff.games.bang.model.position import PlayerPosition, Position
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.view import BangView, PlayerView
from standoff.games.bang.rules.unpacking import box_of


def restore(rules: Rules, names: tuple[str, ...], chance: Chance, position: Position) -> Bang:
    """The pieces in place, with no steps yet."""
    size = len(names)
    if len(position.players) != size:
        raise SetupError(f"There are {size} names for {len(position.players)} players.")
    game = lay_out(rules, names, chance, position)
    if game.memory is not None and position.known:
        game.memory.known = list(position.known)
    return game


def lay_out(
    rules: Rules, names: tuple[str, ...], chance: Chance, source: Position | BangView
) -> Bang:
    """A state with the pieces of a save or of a view. What a view hides is left empty."""
    box = box_of(rules)
    players: list[Player] = []
    living: list[Seat] = []
    seats: Sequence[PlayerPosition | PlayerView] = source.players
    for seat, p in enumerate(seats):
        role, character, in_play = p.role or "", p.character or NO_CHARACTER, list(p.in_play)
        hand, floats, kit = list(p.hand), list(p.floats), box.kit_of(character, in_play)
        players.append(
            Player(role, character, p.pick, p.life, p.max_life, hand, floats, in_play, kit)
        )
        if p.alive:
            living.append(seat)
    memory = Memory.blank(len(names)) if rules.hands == "hidden" else None
    return Bang(rules, box, names, chance, players, ring_of(tuple(living)), memory, source)
