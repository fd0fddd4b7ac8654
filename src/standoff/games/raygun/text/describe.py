"""A view as text, for the terminal."""

from standoff.engine.wording import pluralize, seat_line
from standoff.games.raygun.model.armoury import armoury_of
from standoff.games.raygun.model.constants import Weapon
from standoff.games.raygun.model.view import RaygunView

_PHASES = {
    "pick": "pick a weapon",
    "aim": "take aim",
    "last_chance": "targets locked, last chance to fold",
    "negation": "the shots are in the air",
    "over": "the game is over",
}


def describe(view: RaygunView) -> list[str]:
    title = f"Round {view.round}" + (", the last" if view.overtime else "")
    lines = [f"{title}: {_PHASES[view.phase]}. Pot: {pluralize(view.pot, 'crystal')}."]
    lines += [seat_line(view, seat, _facts(view, seat)) for seat in range(len(view.names))]
    lines += [shot.sentence(view.names) for shot in view.shots]
    if view.phase == "negation" and (weapon := view.players[view.announcer].weapon):
        card = _card(view, weapon, view.announced)
        lines.append(f"Announced by {view.names[view.announcer]}: {card}")
        lines.append('"negate" costs a crystal. After "allow all", only what harms you is asked.')
    elif view.seat is not None:
        me = view.players[view.seat]
        if me.weapon:
            lines.append(f"Your weapon: {_card(view, me.weapon)}")
        else:
            lines += [f"  {_card(view, weapon)}" for weapon in dict.fromkeys(me.offer)]
    return lines


def _facts(view: RaygunView, seat: int) -> list[str]:
    player = view.players[seat]
    if player.status != "playing":
        return [player.status]
    facts = [pluralize(player.shields, "shield"), pluralize(player.crystals, "crystal")]
    if seat == view.dealer:
        facts.append("dealer")
    if player.weapon and view.shots:
        facts.append(player.weapon)
    if player.folded:
        facts.append("folded")
    elif player.target is not None:
        facts.append(f"aiming at {view.names[player.target]}")
        if view.phase == "aim" and seat not in view.asked:
            facts.append("ready")
    return facts


def _card(view: RaygunView, name: Weapon, only: int | None = None) -> str:
    gun = armoury_of(view.rules).guns[name]
    abilities = [f" {one.text}" for one in gun.abilities if only in (None, one.number)]
    return f"{name} (power {gun.power:,}, deflector {gun.deflector}).{''.join(abilities)}"
