"""The tags that steps are saved under, and the validation of a loaded state."""

from collections import Counter

from standoff.engine.errors import SetupError
from standoff.engine.saving import check_pieces, require
from standoff.engine.steps import StepTags
from standoff.games.shotgun.model.pieces import MOST_ACTIONS, MOST_BOOST, MOST_PEEKS, MOST_PLAYS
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
    _check_turn(game)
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
    gains = any("actions" in card.does for card in game.catalog.in_play)
    STEPS.check(
        game.steps,
        {
            "seat": [seat for seat in living if seat == game.steps[0].seat],
            "target": living,
            "actions": range((MOST_ACTIONS if gains else rules.actions) + 1),
            "due": range(1, max(rules.draws, rules.extra_draws) + 1),
        },
    )
    step = game.steps[-1]
    if isinstance(step, FullHand) and len(game.hands[step.seat]) != rules.hand_limit:
        raise SetupError(f"{game.names[step.seat]}'s hand is not full.")


def _check_turn(game: Shotgun) -> None:
    waiting = {card.name for card in game.catalog.in_play if card.waits}
    require(
        abs(game.boost) <= MOST_BOOST
        and len(game.in_effect) <= game.plays <= MOST_PLAYS
        and waiting.issuperset(game.in_effect),
        "This turn's items cannot have done that.",
    )


def _check_magazine(game: Shotgun) -> None:
    magazine, size = game.magazine, len(game.magazine.shells)
    if not Counter(magazine.shells) >= Counter(game.catalog.load) or game.spare_shells() < 0:
        raise SetupError("The shells are not those that this table loads.")
    require(magazine.left() >= (1 if game.steps else 0), "The magazine has run out.")
    untrue = "What players know of the shells is not so."
    require(len(magazine.peeks) <= MOST_PEEKS and max(magazine.shown, default=0) < size, untrue)
    for peek in magazine.peeks:
        is_past = 0 <= peek.seat < len(game.names) and peek.spent <= magazine.spent
        places = peek.places(size)
        require(is_past and peek.index in places and max(places) < size, untrue)


def _check_cards(game: Shotgun) -> None:
    found = (item for pile in (game.deck, game.discards, *game.hands) for item in pile)
    check_pieces(found, game.catalog.deck)
    require(game.memory.is_consistent_with(game.hands), "What players know of the hands is not so.")
