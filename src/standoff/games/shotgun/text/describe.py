"""A view as text, for the terminal."""

from standoff.engine.model import Seat
from standoff.engine.wording import pluralize, seat_line
from standoff.games.shotgun.model.data import CUFFED, ITEMS, RELEASED
from standoff.games.shotgun.model.view import ShotgunView

_CUFFS = {CUFFED: "in Handcuffs", RELEASED: "just out of Handcuffs"}


def describe(view: ShotgunView) -> list[str]:
    lines = [_player(view, seat) for seat in range(len(view.names))]
    if view.direction < 0:
        lines.append("Play runs down the seat numbers.")
    lines.append(f"Shells left: {view.live_left} live, {view.blanks_left} blank.")
    if view.result is not None:
        return lines
    if any(view.shells):
        lines.append(f"In order: {' '.join(shell or '?' for shell in view.shells)}")
    lines.append(_next_shot(view))
    if view.seat is not None:
        for name in dict.fromkeys(view.hands[view.seat]):
            item = ITEMS[name]
            cost = "off-turn" if item.off_turn else pluralize(item.actions, "action")
            copies = view.hands[view.seat].count(name)
            lines.append(f"  {name}{f' x{copies}' if copies > 1 else ''} ({cost}): {item.help}")
    return lines + _question(view)


def _player(view: ShotgunView, seat: Seat) -> str:
    facts = [f"health {view.health[seat]}/{view.rules.health}" if view.health[seat] else "dead"]
    if view.hand_sizes[seat]:
        known = view.hands[seat] if seat != view.seat else ()
        among = f" (with {', '.join(known)})" if known else ""
        facts.append(pluralize(view.hand_sizes[seat], "card") + among)
    if view.cuffs[seat] in _CUFFS:
        facts.append(_CUFFS[view.cuffs[seat]])
    return seat_line(view, seat, facts)


def _next_shot(view: ShotgunView) -> str:
    live, among = view.live_odds
    odds = f"live {live} times in {among}" if among > 1 else "live" if live else "blank"
    inverted = ", counting the Inverter" if view.inverted else ""
    return f"The next shot is {odds}{inverted}." + (" The barrel is sawn." if view.sawn else "")


def _question(view: ShotgunView) -> list[str]:
    match view.steps[-1]:
        case {"step": "shot", "seat": int(seat), "target": int(target)}:
            return [f"{view.names[seat]} is aiming at {view.names[target]}."]
        case {"step": "full_hand", "due": int(due)}:
            return [f"The hand is full, with {pluralize(due, 'card')} still due."]
        case _ if view.overtime:
            return ["Overtime: there are no more items."]
        case {"actions": int(actions)} if view.rules.items:
            return [f"{pluralize(actions, 'action')} left."]
    return []
