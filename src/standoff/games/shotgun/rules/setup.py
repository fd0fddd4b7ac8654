# Hot: mypyc may compile this module, so it must define no Struct.
"""Starts a game: shuffles the deck and loads the shotgun."""

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.ring import ring_of
from standoff.engine.state import Step
from standoff.games.shotgun.model.data import FREE, Cuffs
from standoff.games.shotgun.model.house_rules import Rules, full_deck
from standoff.games.shotgun.model.magazine import Magazine
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.turn import begin_turn


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> Shotgun:
    size = len(names)
    cuffs: list[Cuffs] = [FREE] * size
    game = Shotgun(
        rules,
        names,
        chance,
        ring_of(tuple(range(size))),
        Magazine(()),
        [rules.health] * size,
        cuffs,
        [[] for _ in names],
        Memory.blank(size),
    )
    game.push(SetUp())
    return game


class SetUp(Step[Shotgun]):
    """Over before the first question, so it is never saved and needs no tag."""

    def resolve(self, game: Shotgun) -> None:
        game.deck = game.shuffled("deck", list(full_deck(game.rules, len(game.names))))
        game.load()
        begin_turn(game, 0, False)
