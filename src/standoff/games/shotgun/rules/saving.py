"""The tags that steps are saved under, and the validation of a loaded state."""

from collections import Counter

from standoff.engine.errors import SetupError
from standoff.engine.saving import check_pieces, require
from standoff.engine.steps import StepTags
from standoff.games.shotgun.model.house_rules import full_deck, full_load
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.turn import FullHand, Shot, Turn

STEPS = StepTags({"full_hand": FullHand, "turn": Turn, "shot": Shot})


def check_state(game: Shotgun) -> None:
    """Raises unless legal play could have reached this state."""
    size = len(game.names)
    if not len(game.health) == len(game.cuffs) == len(game.hands) == size:
        raise SetupError(f"The health, cuffs and hands do not fit {size} players.")
    for name, health, hand in zip(game.names, game.health, game.hands, strict=True):
        if health > game.rules.health:
            raise SetupError(f"{name} cannot have more than {game.rules.health} health.")
        if len(hand) > (game.rules.hand_limit if health and not game.overtime else 0):
            raise SetupError(f"{name} holds too many cards.")
    _check_steps(game)
    _check_magazine(game)
    _check_cards(game)


def _check_steps(game: Shotgun) -> None:
    living, rules = game.ring.seats, game.rules
    if game.result is not None and game.result.finished:
        if game.steps or len(living) > 1 or game.result.winners != living:
            raise SetupError("The result does not fit the table.")
        return
    require(len(living) > 1, "That game is already over.")
    if [type(step) for step in game.steps] not in ([Turn], [Turn, FullHand], [Shot]):
        raise SetupError("It is nobody's turn.")
    STEPS.check(
        game.steps,
        {
            "seat": [seat for seat in living if seat == game.steps[0].seat],
            "target": living,
            "actions": range(rules.actions + 1),
            "due": range(1, max(rules.draws, rules.extra_draws) + 1),
        },
    )
    step = game.steps[-1]
    if isinstance(step, FullHand) and len(game.hands[step.seat]) != rules.hand_limit:
        raise SetupError(f"{game.names[step.seat]}'s hand is not full.")


def _check_magazine(game: Shotgun) -> None:
    magazine = game.magazine
    if Counter(magazine.shells) != Counter(full_load(game.rules, len(game.names))):
        raise SetupError("The shells are not those that this table loads.")
    require(magazine.left() >= (1 if game.steps else 0), "The magazine has run out.")
    for peek in magazine.peeks:
        is_past = 0 <= peek.seat < len(game.names) and peek.spent <= magazine.spent
        is_loaded = peek.index in range(peek.spent, len(magazine.shells))
        require(is_past and is_loaded, "What players know of the shells is not so.")


def _check_cards(game: Shotgun) -> None:
    found = (item for pile in (game.deck, game.discards, *game.hands) for item in pile)
    check_pieces(found, full_deck(game.rules, len(game.names)))
    require(game.memory.is_consistent_with(game.hands), "What players know of the hands is not so.")
