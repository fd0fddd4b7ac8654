# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view from a state, and samples a state that is consistent with a view."""

from msgspec.structs import replace

from standoff.engine.chance import Chance
from standoff.engine.model import Seat, Viewer
from standoff.engine.piles import unseen
from standoff.games.raygun.model.armoury import armoury_of
from standoff.games.raygun.model.constants import OPEN, WAIVED
from standoff.games.raygun.model.hits import harms
from standoff.games.raygun.model.moves import ALLOW, ALLOW_ALL, FOLD, NEGATE, STAY
from standoff.games.raygun.model.position import lay_out
from standoff.games.raygun.model.state import Raygun
from standoff.games.raygun.model.view import RaygunView
from standoff.games.raygun.rules.abilities import effect_of
from standoff.games.raygun.rules.saving import STEPS
from standoff.games.raygun.rules.showdown import Negation


def view_of(game: Raygun, viewer: Viewer) -> RaygunView:
    weapons = list(game.shown_weapons())
    if viewer is not None:
        weapons[viewer] = game.weapons[viewer] or None
    step = game.steps[-1] if game.steps else None
    return RaygunView(
        *STEPS.view_fields(game, viewer),
        rules=game.rules,
        players=[game.player(seat, w, seat == viewer) for seat, w in enumerate(weapons)],
        round=game.round,
        dealer=game.dealer,
        pot=game.pot,
        asked=game.asked,
        shots=game.shots,
        uses=game.uses,
        winners=game.winners,
        effect=effect_of(game, step.seat, step.number) if isinstance(step, Negation) else None,
        last_round=game.last_round,
        standstills=game.standstills,
        overtime=game.overtime,
    )


def imagine(view: RaygunView, chance: Chance) -> Raygun:
    seen = [card for p in view.players for card in p.offer or ([p.weapon] if p.weapon else [])]
    cards, phase = unseen(armoury_of(view.rules).deck, seen, "imagined cards", chance), view.phase
    players = view.players.copy()
    for seat, player in enumerate(players):
        if seat == view.seat or not player.brought or phase == "over":
            continue
        kept = player.weapon or cards.pop()
        offer = (kept, *(cards.pop() for _ in range(view.rules.cards_dealt - 1)))
        picking = phase == "pick" and seat in view.asked
        answers = _possible_answers(view, seat)
        answer = answers[chance.below("imagined answers", seat, len(answers))]
        players[seat] = replace(
            player, weapon=None if picking else kept, offer=offer, answer=answer
        )
    return lay_out(view.rules, view.names, chance, players, view)


def _possible_answers(view: RaygunView, seat: Seat) -> tuple[str | None, ...]:
    player = view.players[seat]
    if seat not in view.asked:
        if view.phase == "last_chance" and not player.folded:
            return STAY.word, FOLD.word
        if view.phase == "negation" and player.crystals and _was_asked(view, seat):
            return ALLOW.word, ALLOW_ALL.word, NEGATE.word
    return (None,)


def _was_asked(view: RaygunView, seat: Seat) -> bool:
    negation, effect = view.players[seat].negation, view.effect
    if negation == WAIVED and effect is not None:
        return harms(effect, seat, view.shots, view.winners)
    return negation == OPEN
