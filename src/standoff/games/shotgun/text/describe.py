"""A view as text, for the terminal."""

from standoff.engine.model import Seat
from standoff.engine.wording import pluralize, seat_line
from standoff.games.shotgun.model.pack import PACKS
from standoff.games.shotgun.model.pieces import CUFFED, RELEASED
from standoff.games.shotgun.model.view import ShotgunView
from standoff.games.shotgun.text.faces import cost_of, help_of

_CUFFS = {CUFFED: "cuffed", RELEASED: "just out of cuffs"}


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
    if view.in_effect:
        lines.append(f"Waiting for the shot: {', '.join(view.in_effect)}.")
    if view.seat is not None:
        pack = PACKS.of(view.rules)
        for name in dict.fromkeys(view.hands[view.seat]):
            card, copies = pack.cards[name], view.hands[view.seat].count(name)
            held = f"{name} x{copies}" if copies > 1 else name
            lines.append(f"  {held} ({cost_of(card)}): {help_of(card, pack)}")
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
    inverted = ", counting the inversion" if view.inverted else ""
    sawn = " The barrel is sawn." if view.sawn else ""
    boost = f" It does {abs(view.boost)} {'more' if view.boost > 0 else 'less'}."
    return f"The next shot is {odds}{inverted}.{sawn}{boost if view.boost else ''}"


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
