"""What the lab measures in gunfight."""

from standoff.engine.measures import Groups, Measures
from standoff.engine.model import Move
from standoff.games.gunfight.model.data import LAB_CARDS
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.moves import DRINK, Name, Throw
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.tables import tables_of
from standoff.games.gunfight.rules.layout import home_edge

_BONUS, _DYNAMITE, _WHISKY = LAB_CARDS


def _cards(rules: Rules) -> tuple[str, ...]:
    """Any one character is seldom dealt, so its class and its weapon are counted too."""
    tables = tables_of(rules)
    dealt = {name for card in tables.deck.values() for name in (card.class_, card.weapon)}
    kinds = [name for name in (*tables.classes, *tables.weapons) if name in dealt]
    return tuple(dict.fromkeys([*LAB_CARDS, *kinds, *tables.deck]))


def _groups(game: Gunfight) -> Groups:
    seats = range(len(game.names))
    gangs = [[one for one in game.figures if one.side == seat] for seat in seats]
    leaders = [max(gang, key=lambda one: game.rank(one.class_)) for gang in gangs]
    return {
        "best_class": [leader.class_ for leader in leaders],
        "leader_weapon": [leader.weapon or "none" for leader in leaders],
        "home": [home_edge(seat, len(seats)) for seat in seats],
    }


def _metrics(game: Gunfight) -> dict[str, int]:
    return {
        "turns": game.turn,
        "activations": game.activations,
        "longest_wait": game.longest_wait,
        "dead": sum(figure.status == "dead" and figure.side >= 0 for figure in game.figures),
        "loot_found": int(game.loot_found),
        "won_by_loot": int(game.victory == "loot"),
        "won_by_last_gang": int(game.victory == "last_gang"),
        "won_by_middle": int(game.victory == "middle"),
    }


def _used(moves: list[Move]) -> list[str]:
    cards: list[str] = []
    for move in moves:
        if type(move) is Name and move.verb == "bonus":
            cards.append(_BONUS)
        elif type(move) is Throw:
            cards.append(_DYNAMITE)
        elif move == DRINK:
            cards.append(_WHISKY)
    return cards


MEASURES = Measures(
    groups=_groups,
    metrics=_metrics,
    shares=("loot_found", "won_by_loot", "won_by_last_gang", "won_by_middle"),
    cards=_cards,
    used=_used,
    invented=(
        "Every map, the character deck, the dice for shooting, nerve, brawls and dynamite, and "
        "what each event does."
    ),
)
