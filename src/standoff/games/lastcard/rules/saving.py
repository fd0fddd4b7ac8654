"""The tags that steps are saved under, and the validation of a loaded state."""

from standoff.engine.errors import SetupError
from standoff.engine.saving import check_pieces, require
from standoff.engine.steps import StepTags
from standoff.games.lastcard.model.data import RANK, SUITS, WILD
from standoff.games.lastcard.model.house_rules import full_deck
from standoff.games.lastcard.model.score import leaders
from standoff.games.lastcard.model.state import PILE_SIZE, LastCard
from standoff.games.lastcard.rules.turn import Deal, MissedCall, Turn

STEPS = StepTags({"deal": Deal, "turn": Turn, "missed_call": MissedCall})


def check_state(game: LastCard) -> None:
    """Raises unless legal play could have reached this state."""
    if not len(game.hands) == len(game.piles) == len(game.names):
        raise SetupError(f"Each of {len(game.names)} players needs a hand and a pile.")
    _check_cards(game)
    _check_score(game)
    if game.result is None or not game.result.finished:
        _check_turn(game)
    elif game.steps:
        raise SetupError("A game that is won has no turn.")


def _check_cards(game: LastCard) -> None:
    places = [*game.hands, *game.piles, game.stock, game.discards]
    check_pieces((card for place in places for card in place), full_deck(game.rules))
    require(max(map(len, game.piles)) <= PILE_SIZE, "A pile holds too many cards.")
    require(game.discards, "The discard pile is empty.")
    if game.named is not None and (game.named not in SUITS or RANK[game.discards[-1]] not in WILD):
        raise SetupError(f"The {game.discards[-1]} cannot have named {game.named}.")
    if not game.memory.is_consistent_with(game.hands):
        raise SetupError("A player remembers a card that is not there.")


def _check_score(game: LastCard) -> None:
    players, rounds = len(game.names), game.past_rounds
    if any(len(past.left) != players or past.top not in RANK for past in rounds):
        raise SetupError("A past round does not fit the table.")
    winners = game.result.winners if game.result and game.result.finished else None
    due = leaders(rounds, players) if len(rounds) == game.rules.rounds else None
    if len(rounds) > game.rules.rounds or winners != due:
        raise SetupError("The result does not fit the rounds that were played.")


def _check_turn(game: LastCard) -> None:
    if [type(step) for step in game.steps] not in ([Turn], [Turn, MissedCall]):
        raise SetupError("It must be one player's turn.")
    turn, seats = game.steps[0], range(len(game.names))
    STEPS.check(
        game.steps,
        {
            "seat": seats,
            "opened": (False, True),
            "taken": (None, *RANK),
            "again": (False, True),
            "forgot": (None, *seats),
        },
    )
    if turn.taken is not None and not (turn.opened and turn.taken in game.hands[turn.seat]):
        raise SetupError(f"The {turn.taken} was not taken in this turn.")
    if turn.forgot is not None and (
        turn.opened or turn.forgot == turn.seat or len(game.hands[turn.forgot]) != 1
    ):
        raise SetupError(f"{game.names[turn.forgot]} cannot be caught.")
    missed = game.steps[1].seat if len(game.steps) > 1 else None
    if missed is not None and len(game.hands[missed]) != 1:
        raise SetupError(f"{game.names[missed]} cannot be caught.")
    if not set(game.catchers) <= (set() if missed is None else set(seats) - {missed}):
        raise SetupError("A player is asked to catch, and cannot.")
    require(all(game.hands) and game.passes < len(seats), "That round is already over.")
