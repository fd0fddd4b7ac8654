"""What a viewer of a bang game knows, and the games that would fit it."""

from msgspec import Struct

from standoff.engine.chance import Chance, in_any_order
from standoff.engine.memory import Memory
from standoff.engine.piles import unseen
from standoff.engine.records import Seat, View
from standoff.engine.ring import ring_of
from standoff.games.bang.model.data import Card, Character, Role
from standoff.games.bang.model.house_rules import Rules, pack
from standoff.games.bang.model.player import UNCAST, Player
from standoff.games.bang.model.state import Bang


class PlayerView(Struct, frozen=True):
    role: Role | None
    character: Character | None
    pick: int
    alive: bool
    life: int
    max_life: int
    in_play: tuple[Card, ...]
    floats: tuple[Card, ...]
    hand: tuple[Card, ...]
    """The cards that the viewer knows. A hidden hand may hold more."""
    hand_size: int
    range: int
    distance: int | None
    """As the viewer sees this player. None for the viewer, and to or from the dead."""


class BangView(View, frozen=True, kw_only=True):
    rules: Rules
    roles: tuple[Role, ...]
    """The roles at the table, in no seat's order."""
    players: list[PlayerView]
    turn: Seat | None
    turns: int
    reshuffles: int
    """How often a draw has run the deck out in this turn."""
    deck: tuple[Card, ...] | None
    """Top first; None while the deck is hidden."""
    deck_size: int
    discards: tuple[Card, ...]
    attacks: tuple[int, ...]
    """How often a seat has attacked another, at [seat * players + target]."""
    favours: tuple[int, ...]
    """The same for freeing a player from Prison."""


def secret_roles(view: BangView) -> list[Role]:
    """The roles that belong to the players whose role the viewer does not know."""
    left = list(view.roles)
    for player in view.players:
        if player.role is not None:
            left.remove(player.role)
    return left


def _unseen_cards(view: BangView, chance: Chance) -> list[Card]:
    if view.deck is not None and view.rules.hands == "open":
        return []
    seen = [*view.discards, *(view.deck or ())]
    seen += [str(step["card"]) for step in view.steps if "card" in step]
    for player in view.players:
        seen += player.hand + player.floats + player.in_play
    return unseen(pack(view.rules), seen, "imagined cards", chance)


def imagine(view: BangView, chance: Chance) -> Bang:
    roles = in_any_order(secret_roles(view), "imagined roles", chance)
    cards = _unseen_cards(view, chance)
    memory = Memory.blank(len(view.names)) if view.rules.hands == "hidden" else None
    players = []
    for seat, p in enumerate(view.players):
        hand = list(p.hand)
        if memory is not None:
            memory.learn(view.seat, seat, hand)
            hand += [cards.pop() for _ in range(p.hand_size - len(hand))]
        role, character = p.role or roles.pop(), p.character or UNCAST
        players.append(
            Player(role, character, p.pick, p.life, p.max_life, hand, [*p.floats], [*p.in_play])
        )
    ring = ring_of(tuple([seat for seat, player in enumerate(view.players) if player.alive]))
    tallies = list(view.attacks), list(view.favours)
    game = Bang(view.rules, view.names, chance, players, ring, *tallies, memory)
    game.deck = cards[: view.deck_size] if view.deck is None else list(view.deck)
    game.discards = list(view.discards)
    game.turn, game.turns, game.reshuffles = view.turn, view.turns, view.reshuffles
    return game
