"""The tags that steps are saved under, and the validation of a loaded state."""

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.saving import check_pieces, require
from standoff.engine.steps import StepTags
from standoff.games.lastcard.model.deck import Deck, deck_of
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.position import Position
from standoff.games.lastcard.model.score import leaders
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.rules.turn import Deal, MissedCall, Turn

STEPS = StepTags({"deal": Deal, "turn": Turn, "missed_call": MissedCall})


def restore(rules: Rules, names: tuple[str, ...], chance: Chance, position: Position) -> LastCard:
    _check_deck(position, deck_of(rules))  # first, since only its cards can be put in order
    return LastCard(rules, names, chance, position)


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


def _check_deck(table: LastCard | Position, deck: Deck) -> None:
    places = [*table.hands, *table.piles, table.stock, table.discards]
    check_pieces((card for place in places for card in place), deck.cards)


def _check_cards(game: LastCard) -> None:
    _check_deck(game, game.deck)
    require(max(map(len, game.piles)) <= game.deck.pile_size, "A pile holds too many cards.")
    require(game.discards, "The discard pile is empty.")
    if game.named is not None and not (
        game.named in game.deck.suits and game.top().rank.names_suit
    ):
        raise SetupError(f"The {game.discards[-1]} cannot have named {game.named}.")
    require(game.top().rank.stacks or not game.owed, "The top discard stacks no penalty.")
    if not game.memory.is_consistent_with(game.hands):
        raise SetupError("A player remembers a card that is not there.")


def _check_score(game: LastCard) -> None:
    players, rounds = len(game.names), game.past_rounds
    if any(len(past.left) != players or past.top not in game.deck.types for past in rounds):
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
            "taken": (None, *game.deck.types),
            "again": (False, True),
            "forgot": (None, *seats),
        },
    )
    if turn.taken is not None and not (turn.opened and turn.taken in game.hands[turn.seat]):
        raise SetupError(f"The {turn.taken} was not taken in this turn.")
    require(not (game.owed and turn.opened), "A turn cannot open while a penalty is stacked.")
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
