"""A view as text, for the terminal."""

from standoff.engine.wording import seat_line
from standoff.games.outlaws.model.box import box_of
from standoff.games.outlaws.model.data import DOWN, IN, LETTERS, PLAYED
from standoff.games.outlaws.model.hands import cards_text
from standoff.games.outlaws.model.view import GangView, OutlawsView, OutlawView
from standoff.games.outlaws.text.faces import faces_by_name

_NEXT: dict[object, str] = {
    "duel": "the dice",
    "sheriff_duel": "the dice",
    "rolled": "this roll counts",
    "payout": "the pot is paid",
    "draw_wanted": "the Wanted card is drawn",
}


def describe(view: OutlawsView) -> list[str]:
    table = f"flop {cards_text((view.flop,))}, pot ${view.pot}, ante ${view.ante}"
    title = f"Round {view.round}" + (", the last" if view.overtime else "")
    lines = [f"{title}: {table}. * marks the Outlaw who plays poker."]
    for seat, gang in enumerate(view.gangs):
        alive = any(outlaw.alive for outlaw in gang.outlaws)
        facts = ["dealer" if seat == view.dealer else "", *_poker(gang)] if alive else ["out"]
        lines.append(seat_line(view, seat, facts))
        for place, outlaw in enumerate(gang.outlaws if alive else ()):
            marker = "*" if place == gang.marker else " "
            lines.append(f"    {marker}{LETTERS[place]}: {_outlaw(outlaw)}")
    if view.roll is not None:
        lines.append(f"The roll: {' against '.join(shot.words(view.names) for shot in view.roll)}.")
    if view.result is None:
        lines += _help(view)
    if view.seat is not None and view.result is None:
        lines += _notes(view)
    return lines


def _help(view: OutlawsView) -> list[str]:
    """For the viewer's Rewards, and for each Outlaw or Sheriff in sight that has effects."""
    own = () if view.seat is None else view.gangs[view.seat].outlaws
    names = [outlaw.reward for outlaw in own if outlaw.reward]
    if named := box_of(view.rules).named:
        seen = [outlaw.name for gang in view.gangs for outlaw in gang.outlaws if outlaw.alive]
        seen += [str(step["name"]) for step in view.steps if step.get("name")]
        names += [name for name in seen if name and named[name].actions]
    return [f"{name}: {faces_by_name(view.rules)[name].help}" for name in dict.fromkeys(names)]


def _notes(view: OutlawsView) -> list[str]:
    step = view.steps[-1]
    if step["step"] == "shopping":
        return [f"A Reward costs ${view.rules.reward_price} of the Outlaw's own money."]
    seat, place = step.get("seat"), step.get("outlaw")
    if step["step"] == "defence" and isinstance(seat, int) and isinstance(place, int):
        return [f"Cowering costs ${view.gangs[seat].outlaws[place].half}."]
    if step["step"] == "arming":
        what = next(_NEXT[tag] for one in view.steps[::-1] if (tag := one["step"]) in _NEXT)
        return [f"A Reward may be played now, before {what}."]
    return []


def _poker(gang: GangView) -> list[str]:
    return [
        f"{cards_text(gang.hand)} ({gang.hand_name})" if gang.hand else "",
        f"has bet ${gang.bet}" if gang.bet else "",
        "in the hand" if gang.status == IN else "not in the hand",
    ]


def _outlaw(outlaw: OutlawView) -> str:
    speed = f"speed {'?' if outlaw.speed is None else outlaw.speed}"
    if outlaw.name:
        speed = f"{outlaw.name}, {speed}"
    if not outlaw.alive:
        return f"dead ({speed})"
    known = outlaw.revealed or outlaw.speed is None
    facts = [f"${outlaw.money}", speed if known else f"{speed} (face down)"]
    if outlaw.face:
        how = {DOWN: "face down", PLAYED: "played"}.get(outlaw.face, "face up")
        facts.append(f"{outlaw.reward or 'a Reward'} ({how})")
    if outlaw.wanted:
        facts.append(f"Wanted {' '.join(outlaw.wanted)}")
    return ", ".join(facts)
