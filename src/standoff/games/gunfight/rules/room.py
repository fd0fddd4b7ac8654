"""Whether a table of this size can be set up under these house rules."""

from functools import lru_cache
from typing import Final

from standoff.engine.errors import SetupError
from standoff.games.gunfight.model.data import MOST_FIGURES, MOST_TREASURE, Tables, tables_of
from standoff.games.gunfight.model.geometry import INCH, inches
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.scenario import RANDOM_TOWN, read_scenario, terrain_of
from standoff.games.gunfight.model.terrain import Terrain
from standoff.games.gunfight.model.town import random_town
from standoff.games.gunfight.rules import layout
from standoff.games.gunfight.rules.ground import Ground, ground_of

SPARES: Final = 2


def terrain_for(rules: Rules, town: int) -> Terrain:
    """`town` seeds a random town. They all have the same room, so any one will do for a check."""
    if rules.scenario == RANDOM_TOWN:
        return terrain_of(random_town(town), rules.tables)
    return read_scenario(rules.scenario, rules.tables)


@lru_cache(maxsize=64)
def check_rules(rules: Rules, players: int) -> None:
    tables, figures = tables_of(rules.tables), rules.figures * players
    if figures > MOST_FIGURES:
        raise SetupError(
            f"{players} players with {rules.figures} figures each make {figures}, "
            f"and the limit is {MOST_FIGURES}."
        )
    needed = figures if rules.quick_start else figures + SPARES * players
    cards = len(tables.character_deck())
    if needed > cards:
        raise SetupError(f"This table needs {needed} character cards, and the deck has {cards}.")
    check_room(ground_of(terrain_for(rules, 0)), tables, players, figures)


def check_room(ground: Ground, tables: Tables, players: int, figures: int) -> None:
    """Enough that set-up can never be left with nowhere to put something."""
    needed = figures + ground.terrain.bystanders
    for seat in range(players):
        edge = layout.home_edge(seat, players)
        strip = layout.edge_strip(ground, edge, tables.distances.home * INCH)
        room = len(layout.strip_points(ground, strip))
        if room < needed:
            raise SetupError(
                f'There is no room to deploy within {tables.distances.home}" of the {edge} edge: '
                f"it has open ground for {room} figures, and needs it for {needed}."
            )
    room = len(layout.treasure_grid(ground, tables.distances.treasure_apart * INCH))
    if room < MOST_TREASURE:
        raise SetupError(
            f"There is room for {room} Treasure Spots of {MOST_TREASURE}: they go outdoors, more "
            f'than {inches(ground.terrain.treasure_margin)}" from every edge. '
            "Make the table larger, or treasure_margin smaller."
        )
