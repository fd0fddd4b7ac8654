"""The pieces as plain data. Saves, pasted rosters and imagined games all come in through here."""

from typing import Annotated

from msgspec import Meta, Struct

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.memory import Memory
from standoff.engine.records import Seat
from standoff.engine.ring import ring_of
from standoff.engine.saving import Count, check_pieces
from standoff.engine.steps import StepTags
from standoff.engine.words import listed
from standoff.games.bang.model import data
from standoff.games.bang.model.data import Card, Character, Role
from standoff.games.bang.model.house_rules import Rules, pack, roles_for
from standoff.games.bang.model.player import UNCAST, Player, share_a_place
from standoff.games.bang.model.state import Bang
from standoff.games.bang.rules import combat, deal, taking, turn

STEPS = StepTags(
    {
        "show_roles": deal.ShowRoles,
        "casting": deal.Casting,
        "draft": deal.Draft,
        "deal": deal.Deal,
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

Small = Annotated[int, Meta(ge=0, le=99)]


class PlayerPosition(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    role: Role
    character: Character
    pick: Small = 0
    alive: bool
    life: Small
    max_life: Small
    hand: tuple[Card, ...]
    floats: tuple[Card, ...]
    in_play: tuple[Card, ...]


class Position(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    players: list[PlayerPosition]
    deck: tuple[Card, ...]
    discards: tuple[Card, ...]
    turn: Seat | None = None
    turns: Count = 0
    reshuffles: Small = 0
    attacks: tuple[Count, ...] = ()
    favours: tuple[Count, ...] = ()
    known: tuple[tuple[Card, ...], ...] = ()


def position_of(game: Bang) -> Position:
    return Position(
        players=[
            PlayerPosition(
                role=player.role,
                character=player.character,
                pick=player.pick,
                alive=seat in game.living,
                life=player.life,
                max_life=player.max_life,
                hand=tuple(player.hand),
                floats=tuple(player.floats),
                in_play=tuple(player.in_play),
            )
            for seat, player in enumerate(game.players)
        ],
        deck=tuple(game.deck),
        discards=tuple(game.discards),
        turn=game.turn,
        turns=game.turns,
        reshuffles=game.reshuffles,
        attacks=tuple(game.attacks),
        favours=tuple(game.favours),
        known=() if game.memory is None else tuple(game.memory.known),
    )


def restore(rules: Rules, names: tuple[str, ...], chance: Chance, position: Position) -> Bang:
    """The pieces in place, with no steps yet."""
    size = len(names)
    if len(position.players) != size:
        raise SetupError(f"There are {size} names for {len(position.players)} players.")
    memory = None
    if rules.hands == "hidden":
        memory = Memory(size, list(position.known)) if position.known else Memory.blank(size)
    game = Bang(
        rules,
        names,
        chance,
        [
            Player(
                p.role,
                p.character,
                p.pick,
                p.life,
                p.max_life,
                [*p.hand],
                [*p.floats],
                [*p.in_play],
            )
            for p in position.players
        ],
        ring_of(tuple(seat for seat, player in enumerate(position.players) if player.alive)),
        list(position.attacks) or [0] * size**2,
        list(position.favours) or [0] * size**2,
        memory,
    )
    game.deck = list(position.deck)
    game.discards = list(position.discards)
    game.turn = position.turn
    game.turns = position.turns
    game.reshuffles = position.reshuffles
    return game


def check_state(game: Bang) -> None:
    """Raises unless play could have led here."""
    size = len(game.names)
    roles = roles_for(game.rules, size)
    if sorted(player.role for player in game.players) != sorted(roles):
        raise SetupError(f"The roles at this table must be {listed(roles)}.")
    if not len(game.attacks) == len(game.favours) == size**2:
        raise SetupError("The tallies do not fit the table.")
    _check_steps(game)
    for seat, player in enumerate(game.players):
        if problem := _player_problem(game, seat, player):
            raise SetupError(f"{game.names[seat]} {problem}.")
    _check_cards(game)
    if game.result is None and combat.outcome(game) is not None:
        raise SetupError("That game is already over.")


def _check_steps(game: Bang) -> None:
    turns = (turn.StartTurn, turn.Turn, turn.PrisonTurn, turn.DiscardDown)
    if not game.steps or not isinstance(game.steps[0], turns):
        raise SetupError("It is nobody's turn.")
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
    if game.turn is not None and game.turn not in seats:
        raise SetupError("The turn belongs to no seat.")


def _player_problem(game: Bang, seat: Seat, player: Player) -> str | None:
    def pending(kind: type[deal.Draft | combat.Dying]) -> bool:
        return any(isinstance(step, kind) and step.seat == seat for step in game.steps)

    if player.character == UNCAST:
        if not pending(deal.Draft):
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
            if share_a_place(card, other, game.rules.two_horses):
                return f"cannot have both {other} and {card} in play"
    return None


def _cards(player: Player) -> list[Card]:
    return player.hand + player.floats + player.in_play


def _check_cards(game: Bang) -> None:
    found = game.deck + game.discards + [card for p in game.players for card in _cards(p)]
    found += [step.card for step in game.steps if isinstance(step, turn.Resolving)]
    dealt = not any(isinstance(step, deal.Deal) for step in game.steps)
    check_pieces(found, pack(game.rules) if dealt else ())
    if game.memory is not None and not game.memory.is_true_of([p.hand for p in game.players]):
        raise SetupError("What players know of the hands is not so.")
