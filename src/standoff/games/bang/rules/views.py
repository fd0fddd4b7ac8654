# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view from what its viewer may know, and samples a state that fits a view."""

from standoff.engine.chance import Chance, in_any_order
from standoff.engine.model import Seat, Viewer
from standoff.engine.piles import unseen
from standoff.games.bang.model.house_rules import roles_for
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import SHERIFF, Card
from standoff.games.bang.model.view import BangView, PlayerView, secret_roles
from standoff.games.bang.rules.layout import lay_out
from standoff.games.bang.rules.saving import STEPS


def view_of(game: Bang, viewer: Viewer) -> BangView:
    return BangView(
        *STEPS.view_fields(game, viewer),
        rules=game.rules,
        roles=roles_for(game.rules, len(game.names)),
        players=[_player(game, seat, viewer) for seat in range(len(game.names))],
        turn=game.turn,
        turns=game.turns,
        reshuffles=game.reshuffles,
        deck=tuple(game.deck) if game.rules.deck == "open" else None,
        deck_size=len(game.deck),
        discards=tuple(game.discards),
        attacks=tuple(game.attacks),
        favours=tuple(game.favours),
        used=game.used,
        extra_shots=game.extra_shots,
    )


def _player(game: Bang, seat: Seat, viewer: Viewer) -> PlayerView:
    player, alive = game.players[seat], seat in game.living
    shown = seat == viewer or game.result is not None
    in_sight = alive and seat != viewer and viewer in game.living
    return PlayerView(
        player.role if shown or not alive or player.role == SHERIFF else None,
        player.character or None,
        player.pick,
        alive,
        player.life,
        player.max_life,
        tuple(player.in_play),
        tuple(player.floats),
        tuple(player.hand) if shown or game.memory is None else game.memory.recall(viewer, seat),
        len(player.hand),
        player.range(),
        game.distance(viewer, seat) if in_sight and viewer is not None else None,
        player.hand_limit(),
    )


def _unseen_cards(view: BangView, deck: tuple[Card, ...], chance: Chance) -> list[Card]:
    if view.deck is not None and view.rules.hands == "open":
        return []
    seen = [*view.discards, *(view.deck or ())]
    seen += [str(step["card"]) for step in view.steps if "card" in step]
    for player in view.players:
        seen += player.hand + player.floats + player.in_play
    return unseen(deck, seen, "imagined cards", chance)


def imagine(view: BangView, chance: Chance) -> Bang:
    roles = in_any_order(secret_roles(view), "imagined roles", chance)
    game = lay_out(view.rules, view.names, chance, view)
    cards = _unseen_cards(view, game.box.deck, chance)
    for seat, player in enumerate(game.players):
        player.role = player.role or roles.pop()
        if game.memory is not None:
            if seat != view.seat and view.result is None:
                # Memory sorts by name, which must not decide the order of the options.
                player.hand = game.box.in_rank(player.hand)
            game.memory.learn(view.seat, seat, player.hand)
            hidden = view.players[seat].hand_size - len(player.hand)
            player.hand += [cards.pop() for _ in range(hidden)]
    if view.deck is None:
        game.deck = cards[: view.deck_size]
    return game
