"""The stored form of a state. Loaded and imagined games are both built from it."""

from typing import Literal, cast

from msgspec import Struct

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.model import Seat
from standoff.engine.ring import ring_of
from standoff.engine.saving import Count
from standoff.games.raygun.model.data import UNARMED, Weapon
from standoff.games.raygun.model.house_rules import Rules
from standoff.games.raygun.model.report import Report, Shot, Use
from standoff.games.raygun.model.state import Raygun

Status = Literal["playing", "disintegrated", "broke"]
NegationState = Literal["open", "waived", "spent"]


class Player(Struct, frozen=True, forbid_unknown_fields=True):
    """One seat, in a save or a view. A view leaves out the last three of everyone else."""

    status: Status
    shields: Count
    crystals: Count
    brought: Count
    """The crystals that the player began the round with."""
    target: Seat | None
    folded: bool
    moves: Count
    re_aims: Count
    taunts: tuple[str, ...]
    negation: NegationState
    weapon: Weapon | None
    offer: tuple[Weapon, ...]
    answer: str | None
    """Sealed, until everyone has answered the last chance or the ability."""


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


def player_at(game: Raygun, seat: Seat, weapon: Weapon | None, private: bool) -> Player:
    return Player(
        "disintegrated" if not game.alive[seat] else "playing" if seat in game.order else "broke",
        game.shields[seat],
        game.crystals[seat],
        game.brought[seat],
        game.targets[seat],
        game.folded[seat],
        game.moves[seat],
        game.re_aims[seat],
        game.taunts[seat],
        cast(NegationState, game.negations[seat]),
        weapon,
        game.offers[seat] if private else (),
        game.answers[seat] if private else None,
    )


def position_of(game: Raygun) -> Position:
    return Position(
        players=[player_at(game, seat, w or None, True) for seat, w in enumerate(game.weapons)],
        round=game.round,
        dealer=game.dealer,
        pot=game.pot,
        asked=game.asked,
        shots=game.shots,
        uses=game.uses,
        winners=game.winners,
        last_round=game.last_round,
        first_weapons=game.first_weapons,
        standstills=game.standstills,
        overtime=game.overtime,
    )


def restore(rules: Rules, names: tuple[str, ...], chance: Chance, position: Position) -> Raygun:
    """Builds a state with no steps yet."""
    players, dealer = position.players, position.dealer
    if len(players) != len(names):
        raise SetupError(f"There are {len(names)} names for {len(players)} players.")
    game = Raygun(rules, names, chance)
    # Whoever began the round with a crystal stays in the ring until the payout, even if dead.
    game.ring = ring_of(tuple(seat for seat, player in enumerate(players) if player.brought))
    game.dealer = dealer
    game.order = tuple(sorted(game.ring.seats, key=lambda seat: seat <= dealer))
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
    game.round = position.round
    game.pot = position.pot
    game.asked = position.asked
    game.shots = position.shots
    game.uses = position.uses
    game.winners = position.winners
    game.last_round = position.last_round
    game.first_weapons = position.first_weapons or game.first_weapons
    game.standstills = position.standstills
    game.overtime = position.overtime
    return game
