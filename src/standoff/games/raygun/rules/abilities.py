# Hot: mypyc may compile this module, so it must define no Struct.
"""What an ability would do, and doing it. `showdown.py` announces it in between."""

from standoff.engine.model import Seat
from standoff.engine.state import NOBODY
from standoff.games.raygun.model import events
from standoff.games.raygun.model.armoury import GunAbility
from standoff.games.raygun.model.constants import DEFLECTOR_UNIT, SEATS
from standoff.games.raygun.model.pack import MOST_ABILITIES
from standoff.games.raygun.model.report import HITS, Effect, Shot
from standoff.games.raygun.model.state import Raygun
from standoff.games.raygun.rules.conditions import CONDITIONS
from standoff.games.raygun.rules.draft import Draft
from standoff.games.raygun.rules.effects import EFFECTS


def turn_of(ability: GunAbility, place: int) -> int:
    """Abilities resolve by stage, then by their owners' places from the dealer's left."""
    return (ability.stage * len(SEATS) + place) * MOST_ABILITIES + ability.number


def effect_of(game: Raygun, seat: Seat, number: int) -> Effect | None:
    """None if it would do nothing. This changes nothing, and reads only public state."""
    if game.folded[seat] or not game.alive[seat]:
        return None
    ability = game.gun(seat).abilities[number]
    for condition in ability.when:
        if not CONDITIONS[condition](game, seat):
            return None
    draft = Draft(game, seat)
    for effect in ability.effects:
        EFFECTS[effect.do](draft, effect)
    new_shields = draft.shields is not game.shields and draft.shields != game.shields
    new_winners = draft.winners is not game.winners and draft.winners != game.winners
    new_folders = draft.folded is not game.folded
    new_shots = draft.shots is not game.shots and draft.shots != game.shots
    moves_crystals = len(draft.robs) + len(draft.fines) + draft.from_pot > 0
    if not (new_shields or new_winners or new_folders or moves_crystals) and (
        not new_shots or _only_adds_misses(draft, ability)
    ):
        return None
    ousts = NOBODY
    if new_folders:
        ousts = tuple([s for s in game.ring.others[seat] if draft.folded[s] != game.folded[s]])
    shields: list[int] = []
    if new_shields:
        shields = [now - game.shields[other] for other, now in enumerate(draft.shields)]
    return Effect(
        draft.shots if new_shots else None,
        draft.folded[seat],
        ousts,
        draft.shields[seat] > game.shields[seat],
        tuple(shields),
        draft.robs,
        draft.fines,
        draft.from_pot,
        draft.winners if new_winners else None,
    )


def _only_adds_misses(draft: Draft, ability: GunAbility) -> bool:
    """Such shots are not worth announcing, unless a later ability could act on one."""
    game = draft.game
    if draft.shots[: len(game.shots)] != game.shots:
        return False
    now = turn_of(ability, game.order.index(draft.seat))
    for shot in draft.shots[len(game.shots) :]:
        if shot.fate in HITS or _could_matter(game, shot, now):
            return False
    return True


def _could_matter(game: Raygun, shot: Shot, now: int) -> bool:
    """Whether an ability whose turn is still to come would bounce it, or let it through."""
    for place, seat in enumerate(game.order):
        if game.folded[seat]:
            continue
        for ability in game.gun(seat).abilities:
            if turn_of(ability, place) <= now:
                continue
            for effect in ability.effects:
                if effect.do == "bounce" and seat == shot.target:
                    return True
                if (
                    effect.do == "weaken"
                    and shot.power > shot.against - effect.size * DEFLECTOR_UNIT
                    and shot.target in Draft(game, seat).players(effect.who)
                ):
                    return True
    return False


def apply(game: Raygun, seat: Seat, effect: Effect) -> None:
    for folder in (seat, *effect.ousts) if effect.folds else effect.ousts:
        game.folded[folder] = True
        game.targets[folder] = None
        game.tell(events.Folded, folder)
    if effect.shots is not None:
        if game.log is not None:
            for at, shot in enumerate(effect.shots):
                if game.shots[at : at + 1] != (shot,):
                    game.tell(events.ShotResolved, shot)
        game.shots = effect.shots
    for other, change in enumerate(effect.shields):
        game.shields[other] += change
        if change < 0:
            game.tell(events.Struck, other, -change, game.shields[other])
        for _ in range(change):
            game.tell(events.ShieldRegained, other)
    if effect.robs:
        for other in dict.fromkeys(effect.robs):
            crystals = effect.robs.count(other)
            game.crystals[other] -= crystals
            game.crystals[seat] += crystals
            game.tell(events.Took, seat, other, crystals)
    if effect.fines:
        for other in dict.fromkeys(effect.fines):
            crystals = effect.fines.count(other)
            game.crystals[other] -= crystals
            game.pot += crystals
            game.tell(events.Fined, other, crystals)
    if effect.from_pot:
        game.pot -= effect.from_pot
        game.crystals[seat] += effect.from_pot
        game.tell(events.Took, seat, None, effect.from_pot)
    if effect.winners is not None:
        game.winners = effect.winners
