"""The tags that steps are saved under, and the validation of a loaded state."""

from typing import Any

from standoff.engine.errors import SetupError
from standoff.engine.model import Seat
from standoff.engine.saving import check_pieces, require
from standoff.engine.steps import StepTags
from standoff.engine.wording import join_words
from standoff.games.bang.model import terms
from standoff.games.bang.model.house_rules import roles_for
from standoff.games.bang.model.player import NO_CHARACTER, Player
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import Card
from standoff.games.bang.rules import (
    combat,
    dying,
    effects,
    playing,
    resolving,
    setup,
    taking,
    turn,
)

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
        "resolving": playing.Resolving,
        "shot": combat.Shot,
        "duel": combat.Duel,
        "dying": dying.Dying,
        "chance_to_heal": dying.ChanceToHeal,
        "taking": taking.Taking,
        "penalty": dying.Penalty,
        "effect": resolving.Effect,
        "discarding": resolving.Discarding,
        "demand": combat.Demand,
        "wound": dying.Wound,
        "check": effects.Check,
        "choosing": taking.Choosing,
    }
)
_EFFECTS_OF: dict[type, tuple[str, ...]] = {
    combat.Shot: ("", "shoot"),
    combat.Duel: ("", "duel"),
    combat.Demand: ("demand",),
    effects.Check: ("check",),
    taking.Choosing: ("steal", "destroy"),
    taking.Taking: ("steal", "destroy"),
}
_OUTLIVE_PLAYERS = (
    resolving.Effect,
    resolving.Discarding,
    effects.Check,
    combat.Attack,
    dying.Wound,
    dying.ChanceToHeal,
    turn.Draw,
)
"""Those that lapse by themselves if an effect before them has killed one of their players."""


def check_state(game: Bang) -> None:
    """Raises unless play could have led here."""
    size = len(game.names)
    roles = roles_for(game.rules, size)
    if sorted(player.role for player in game.players) != sorted(roles):
        raise SetupError(f"The roles at this table must be {join_words(roles)}.")
    require(len(game.attacks) == len(game.favours) == size**2, "The tallies do not fit the table.")
    require(set(game.used) <= set(game.box.abilities), "An unknown ability has been used.")
    _check_steps(game)
    for seat, player in enumerate(game.players):
        if problem := _player_problem(game, seat, player):
            raise SetupError(f"{game.names[seat]} {problem}.")
    _check_cards(game)
    require(game.result or dying.outcome(game) is None, "That game is already over.")


def _check_steps(game: Bang) -> None:
    turns = (turn.StartTurn, turn.Turn, turn.PrisonTurn, turn.DiscardDown)
    require(game.steps and isinstance(game.steps[0], turns), "It is nobody's turn.")
    seats = range(len(game.names))
    flags = ("fired", "floated", "healed")
    STEPS.check(game.steps[:1], {"seat": seats, **dict.fromkeys(flags, (False, True))})
    box = game.box
    for step in game.steps[1:]:
        players = seats if isinstance(step, _OUTLIVE_PLAYERS) else game.living
        allowed: dict[str, Any] = {
            **dict.fromkeys(("seat", "rival", "shooter", "target"), players),
            "killer": (None, *players),
            "card": box.cards,
            "needed": (0, 1, 2),
            "means": (*box.cards, *box.characters),
            "place": (None, terms.HAND, terms.FLOATING),
            "loot": (None, *box.cards),
            "effect": ("", *box.deeds) if type(step) in _EFFECTS_OF else box.deeds,
            "count": range(1, 10),
            "cause": ("cost", "forced"),
            **dict.fromkeys(flags, ()),
        }
        if isinstance(step, resolving.Effect | effects.Check):
            allowed["target"] = (None, *seats)
        elif isinstance(step, taking.Taking):
            allowed["place"] = (terms.HAND, terms.FLOATING)
        STEPS.check([step], allowed)
        if kinds := _EFFECTS_OF.get(type(step)):
            deed = step.deed(box) if isinstance(step, taking.Taking) else box.deeds.get(step.effect)
            require((deed.do if deed else "") in kinds, "A step does not fit its effect.")
    require(game.turn is None or game.turn in seats, "The turn belongs to no seat.")


def _player_problem(game: Bang, seat: Seat, player: Player) -> str | None:
    def pending(kind: type[setup.Draft | dying.Dying]) -> bool:
        return any(isinstance(step, kind) and step.seat == seat for step in game.steps)

    if player.character == NO_CHARACTER:
        if not pending(setup.Draft):
            return "has no character"
    elif player.character not in game.box.cast:
        return "has an unknown character"
    elif (copies := game.box.cast.count(player.character)) <= sum(
        other.character == player.character for other in game.players[:seat]
    ):
        return f"is {'a second' if copies == 1 else 'one too many of'} {player.character}"
    if player.life > player.max_life or player.max_life == 0:
        return f"cannot have {player.life} of {player.max_life} lives"
    if seat not in game.living:
        return "is dead, and so has no lives or cards" if player.life or _cards(player) else None
    if (player.life == 0) != pending(dying.Dying):
        return "is neither alive nor dying"
    if player.floats and game.rules.misses == "live":
        return "has floats, but Misses are live at this table"
    return _float_problem(game, player) or _in_play_problem(game, player)


def _float_problem(game: Bang, player: Player) -> str | None:
    """A float stays one when the card in play that let it float has gone."""
    cards = game.box.cards
    kits = [player.kit, *(card.kit for card in cards.values())]
    for name in player.floats:
        if name not in cards or not any(kit.can_use(cards[name], terms.MISS) for kit in kits):
            return f"has a float that is no {game.box.called(terms.MISS)}"
    return None


def _in_play_problem(game: Bang, player: Player) -> str | None:
    cards = game.box.cards
    for at, name in enumerate(player.in_play):
        if name not in cards or not cards[name].stays:
            return f"cannot have {name} in play: it is not a card that stays on the table"
        card = cards[name]
        if card.on_target and card.action.spares_sheriff and player.role == terms.SHERIFF:
            return f"is the Sheriff, who cannot {'be in' if card.kit.prison else 'have'} {name}"
        for other in player.in_play[:at]:
            if card.shares_a_slot(cards[other]):
                return f"cannot have both {other} and {name} in play"
    return None


def _cards(player: Player) -> list[Card]:
    return player.hand + player.floats + player.in_play


def _check_cards(game: Bang) -> None:
    found = game.deck + game.discards + [card for p in game.players for card in _cards(p)]
    found += [step.card for step in game.steps if isinstance(step, playing.Resolving)]
    dealt = not any(isinstance(step, setup.Deal) for step in game.steps)
    check_pieces(found, game.box.deck if dealt else ())
    if game.memory is not None:
        hands = [player.hand for player in game.players]
        require(game.memory.is_consistent_with(hands), "What players know of the hands is not so.")
