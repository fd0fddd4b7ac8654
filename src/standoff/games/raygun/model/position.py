"""The stored form of a state."""

from msgspec import Struct

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.model import Seat
from standoff.engine.ring import ring_of
from standoff.engine.saving import Count
from standoff.games.raygun.model.armoury import armoury_of
from standoff.games.raygun.model.constants import UNARMED, Weapon
from standoff.games.raygun.model.house_rules import Rules
from standoff.games.raygun.model.report import Report, Shot, Use
from standoff.games.raygun.model.state import Raygun
from standoff.games.raygun.model.view import Player, RaygunView


class Position(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    players: list[Player]
    round: Count
    dealer: Seat
    pot: Count
    asked: tuple[Seat, ...]
    shots: tuple[Shot, ...] = ()
    uses: tuple[Use, ...] = ()
    winners: tuple[Seat, ...] = ()
    last_round: Report | None = None
    first_weapons: tuple[Weapon, ...] = ()
    standstills: Count = 0
    overtime: bool = False


def restore(rules: Rules, names: tuple[str, ...], chance: Chance, position: Position) -> Raygun:
    game = lay_out(rules, names, chance, position.players, position)
    game.first_weapons = position.first_weapons or game.first_weapons
    return game


def lay_out(
    rules: Rules,
    names: tuple[str, ...],
    chance: Chance,
    players: list[Player],
    source: Position | RaygunView,
) -> Raygun:
    """A state with these players, and the rest of a save or of a view. It has no steps yet."""
    if len(players) != len(names):
        raise SetupError(f"There are {len(names)} names for {len(players)} players.")
    game = Raygun(rules, armoury_of(rules), names, chance)
    # Whoever began the round with a crystal stays in the ring until the payout, even if dead.
    game.ring = ring_of(tuple(seat for seat, player in enumerate(players) if player.brought))
    game.copy_public(source)
    game.order = tuple(sorted(game.ring.seats, key=lambda seat: seat <= source.dealer))
    game.alive = [player.status != "disintegrated" for player in players]
    game.shields = [player.shields for player in players]
    game.crystals = [player.crystals for player in players]
    game.brought = tuple(player.brought for player in players)
    game.targets = [player.target for player in players]
    game.folded = [player.folded for player in players]
    game.moves = [player.moves for player in players]
    game.re_aims = [player.re_aims for player in players]
    game.taunts = [player.taunts for player in players]
    game.negations = [player.negation for player in players]
    game.weapons = [player.weapon or UNARMED for player in players]
    game.offers = [player.offer for player in players]
    game.answers = [player.answer for player in players]
    return game
