"""The tags that steps are saved under, and the validation of a loaded state."""

from standoff.engine.errors import SetupError
from standoff.engine.model import Seat
from standoff.engine.saving import check_pieces, require
from standoff.engine.steps import StepTags
from standoff.engine.wording import join_words
from standoff.games.bang.model import data
from standoff.games.bang.model.data import Card
from standoff.games.bang.model.house_rules import pack, roles_for
from standoff.games.bang.model.player import NO_CHARACTER, Player, share_a_slot
from standoff.games.bang.model.state import Bang
from standoff.games.bang.rules import combat, setup, taking, turn

STEPS = StepTags(
    {
        "show_roles": setup.ShowRoles,
        "casting": setup.AssignCharacters,
        "draft": setup.Draft,
        "deal": setup.Deal,
        "start_turn": turn.StartTurn,
        "draw": turn.Draw,
        "turn": turn.Turn,
        "prison_turn": turn.PrisonTurn,
        "discard": turn.DiscardDown,
        "resolving": turn.Resolving,
        "shot": combat.Shot,
        "duel": combat.Duel,
        "dying": combat.Dying,
        "chance_to_heal": combat.ChanceToHeal,
        "taking": taking.Taking,
        "penalty": combat.Penalty,
    }
)


def check_state(game: Bang) -> None:
    """Raises unless play could have led here."""
    size = len(game.names)
    roles = roles_for(game.rules, size)
    if sorted(player.role for player in game.players) != sorted(roles):
        raise SetupError(f"The roles at this table must be {join_words(roles)}.")
    require(len(game.attacks) == len(game.favours) == size**2, "The tallies do not fit the table.")
    _check_steps(game)
    for seat, player in enumerate(game.players):
        if problem := _player_problem(game, seat, player):
            raise SetupError(f"{game.names[seat]} {problem}.")
    _check_cards(game)
    require(game.result or combat.outcome(game) is None, "That game is already over.")


def _check_steps(game: Bang) -> None:
    turns = (turn.StartTurn, turn.Turn, turn.PrisonTurn, turn.DiscardDown)
    require(game.steps and isinstance(game.steps[0], turns), "It is nobody's turn.")
    seats = range(len(game.names))
    flags = ("fired", "floated", "healed")
    # Only the turn at the bottom can outlive its player.
    STEPS.check(game.steps[:1], {"seat": seats, **dict.fromkeys(flags, (False, True))})
    STEPS.check(
        game.steps[1:],
        {
            **dict.fromkeys(("seat", "rival", "shooter", "target"), game.living),
            "killer": (None, *game.living),
            "card": data.CARDS,
            "needed": (1, 2),
            "means": (data.STEAL, data.DESTROY),
            "place": (None, data.HAND, data.FLOATING),
            "loot": (None, *data.CARDS),
            **dict.fromkeys(flags, ()),
        },
    )
    require(game.turn is None or game.turn in seats, "The turn belongs to no seat.")


def _player_problem(game: Bang, seat: Seat, player: Player) -> str | None:
    def pending(kind: type[setup.Draft | combat.Dying]) -> bool:
        return any(isinstance(step, kind) and step.seat == seat for step in game.steps)

    if player.character == NO_CHARACTER:
        if not pending(setup.Draft):
            return "has no character"
    elif player.character not in data.CHARACTERS:
        return "has an unknown character"
    elif any(other.character == player.character for other in game.players[:seat]):
        return f"is a second {player.character}"
    if player.life > player.max_life or player.max_life == 0:
        return f"cannot have {player.life} of {player.max_life} lives"
    if seat not in game.living:
        return "is dead, and so has no lives or cards" if player.life or _cards(player) else None
    if (player.life == 0) != pending(combat.Dying):
        return "is neither alive nor dying"
    if player.floats and game.rules.misses == "live":
        return "has floats, but Misses are live at this table"
    if not all(player.can_use(card, data.MISS, data.SHOOT) for card in player.floats):
        return "has a float that is no Miss"
    return _in_play_problem(game, player)


def _in_play_problem(game: Bang, player: Player) -> str | None:
    for at, card in enumerate(player.in_play):
        if card not in data.CARDS or data.CARDS[card].kind == "action":
            return f"cannot have {card} in play: only guns, horses and Prison stay on the table"
        if card == data.PRISON and player.role == data.SHERIFF:
            return "is the Sheriff, who cannot be in Prison"
        for other in player.in_play[:at]:
            if share_a_slot(card, other, game.rules.two_horses):
                return f"cannot have both {other} and {card} in play"
    return None


def _cards(player: Player) -> list[Card]:
    return player.hand + player.floats + player.in_play


def _check_cards(game: Bang) -> None:
    found = game.deck + game.discards + [card for p in game.players for card in _cards(p)]
    found += [step.card for step in game.steps if isinstance(step, turn.Resolving)]
    dealt = not any(isinstance(step, setup.Deal) for step in game.steps)
    check_pieces(found, pack(game.rules) if dealt else ())
    if game.memory is not None:
        hands = [player.hand for player in game.players]
        require(game.memory.is_consistent_with(hands), "What players know of the hands is not so.")
