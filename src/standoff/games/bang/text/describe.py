"""A view as text, for the terminal."""

from collections import Counter

from standoff.engine.wording import pluralize, seat_line
from standoff.games.bang.model.terms import GOALS, RENEGADE
from standoff.games.bang.model.view import BangView, PlayerView
from standoff.games.bang.rules.unpacking import box_of
from standoff.games.bang.text.faces import helps

_DECK_SHOWN = 8


def describe(view: BangView) -> list[str]:
    lines: list[str] = []
    for seat, player in enumerate(view.players):
        facts = [player.role, player.character]
        if not player.alive:
            facts.append("dead")
        else:
            facts.append(f"life {player.life}/{player.max_life}")
            facts.append(f"distance {player.distance}" if player.distance else None)
            facts.append(f"range {player.range}" if seat == view.seat else None)
        lines.append(seat_line(view, seat, facts))
        if cards := _cards(player):
            lines.append(f"     {cards}")
    if view.deck_size:
        top = f": {', '.join(view.deck[:_DECK_SHOWN])}" if view.deck else ""
        more = ", ..." if top and view.deck_size > _DECK_SHOWN else ""
        lines.append(f"Deck ({view.deck_size}){top}{more}")
    if view.turns > view.rules.sundown and view.result is None:
        lines.append("The sun has set: nobody heals, and each turn costs a life.")
    if view.seat is not None and view.result is None:
        me = view.players[view.seat]
        if me.role == RENEGADE and not me.alive:
            return [*lines, "You have lost: a Renegade wins only as the last one alive."]
        lines.append(f"Your goal: {GOALS[me.role or '']}")
        if me.character:
            lines.append(f"{me.character}: {helps(view.rules, 'characters')[me.character]}")
        else:
            lines += [f"  {line}" for line in characters_left(view)]
    return lines


def characters_left(view: BangView) -> list[str]:
    """Those that can still be picked, each with its help."""
    left = Counter(box_of(view.rules).cast)
    left.subtract(player.character for player in view.players if player.character)
    texts = helps(view.rules, "characters")
    return [f"{name}: {texts[name]}" for name in +left]


def _cards(player: PlayerView) -> str:
    unseen = player.hand_size - len(player.hand)
    hand = [*player.hand, *([pluralize(unseen, "hidden card")] if unseen else [])]
    places = {"hand": hand, "in play": player.in_play, "floating": player.floats}
    return " | ".join(f"{place}: {', '.join(cards)}" for place, cards in places.items() if cards)
