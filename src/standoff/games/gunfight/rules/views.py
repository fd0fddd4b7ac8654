# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view from a state, and samples a state that is consistent with a view."""

from standoff.engine.chance import Chance
from standoff.engine.model import Viewer
from standoff.engine.piles import unseen
from standoff.engine.seeded import SeededChance
from standoff.engine.state import Step
from standoff.games.gunfight.model.cards import JOKER, PACK, rank_of, sorted_cards
from standoff.games.gunfight.model.moves import JOKER_LAST
from standoff.games.gunfight.model.position import restore_public, tabletop_of
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.view import GunfightView
from standoff.games.gunfight.rules.poker import due_figures, is_asked_first
from standoff.games.gunfight.rules.saving import STEPS


def view_of(game: Gunfight, viewer: Viewer) -> GunfightView:
    def own(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple([name for name in names if game.figure(name).side == viewer])

    return GunfightView(
        *STEPS.view_fields(game, viewer),
        rules=game.rules,
        table=tabletop_of(game),
        deck_size=len(game.cards.deck),
        hand=() if viewer is None else tuple(reversed(game.cards.hands[viewer])),
        sealed=next(iter(own(game.sealed)), None),
        joker_plan=JOKER_LAST if viewer is None else game.joker_plans[viewer],
        not_tracking=own(game.not_tracking),
    )


_UNUSED_CHANCE = SeededChance(0)


def public_state(view: GunfightView) -> Gunfight:
    """A state with only the view's public part, for geometry queries. It cannot be played."""
    return restore_public(view.rules, view.names, _UNUSED_CHANCE, view.table)


def question_of(view: GunfightView) -> Step[Gunfight] | None:
    """The pending question; None once the game is over."""
    return STEPS.step(view.steps[-1]) if view.waiting else None


def imagine(view: GunfightView, chance: Chance) -> Gunfight:
    game = restore_public(view.rules, view.names, chance, view.table)
    _imagine_cards(game, view, chance)
    game.not_tracking = view.not_tracking
    game.joker_plans = tuple(
        view.joker_plan if seat == view.seat else JOKER_LAST for seat in range(len(view.names))
    )
    if view.steps and view.steps[-1]["step"] == "first_nominations" and view.result is None:
        sealed = [view.sealed] if view.sealed else []
        for seat in range(len(view.names)):
            due = due_figures(game, seat)
            if is_asked_first(game, len(due)) and seat != view.seat and seat not in view.waiting:
                sealed.append(due[chance.below("imagined nominee", seat, len(due))].name)
        game.sealed = tuple(sorted(sealed))
    elif view.sealed:  # the cap stopped the game in the middle of them
        game.sealed = (view.sealed,)
    return game


def _imagine_cards(game: Gunfight, view: GunfightView, chance: Chance) -> None:
    cards, table = game.cards, view.table
    fuses = [charge.fuse for charge in table.charges if charge.fuse is not None]
    seen = [*view.hand, *table.played, *cards.groups.values(), *fuses]
    hidden = unseen(PACK, seen, "imagined cards", chance)
    # A card above the countdown would have been played by now.
    low = [card for card in hidden if card == JOKER or rank_of(card) <= table.countdown]
    placing = view.steps[-1].get("seat") if view.steps and table.turn == 0 else None
    for seat in range(len(view.names)):
        if seat == view.seat:
            cards.hands[seat] = list(reversed(view.hand))
        else:
            size = max(0, len(due_figures(game, seat)) - (seat == placing))
            cards.hands[seat], low = sorted_cards(low[:size]), low[size:]
    held = {card for hand in cards.hands for card in hand}
    rest = [card for card in hidden if card not in held]
    if view.rules.activation == "poker":
        cards.fuses = {one.number: rest.pop() for one in table.charges if one.fuse is None}
    # Only a gang that is wiped out loses the Joker face down.
    if view.rules.ghost_joker or all(game.gang(seat) for seat in range(len(view.names))):
        rest.sort(key=lambda card: card != JOKER)
    cards.deck, cards.unplayed = rest[: view.deck_size], rest[view.deck_size :]
