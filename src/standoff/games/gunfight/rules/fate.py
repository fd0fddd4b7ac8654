# Hot: mypyc may compile this module, so it must define no Struct.
"""The base game's activation: one deck of figures, bonus cards and a Joker that reshuffles it."""

from standoff.engine.state import Step
from standoff.games.gunfight.model.cards import JOKER
from standoff.games.gunfight.model.pieces import GROUP_NAMES, LAWMEN, ZOMBIES
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import FateDrawn, JokerRolled
from standoff.games.gunfight.rules.activation import activate, bonus_window, place_bonus
from standoff.games.gunfight.rules.dynamite import explode, fate_card
from standoff.games.gunfight.rules.lull import begin_turn
from standoff.games.gunfight.rules.poker import activate_group
from standoff.games.gunfight.rules.scenario_events import scenario_event


def full_deck(game: Gunfight) -> list[str]:
    return [
        *[figure.name for figure in game.fighting() if figure.side >= 0],
        *[f"{class_} bonus" for class_ in game.tables.bonus_cards],
        *[GROUP_NAMES[side] for side in (LAWMEN, ZOMBIES) if game.gang(side)],
        *[fate_card(charge) for charge in game.charges],
        JOKER,
    ]


class Reshuffle(Step[Gunfight]):
    """A turn, under Fate, is the time from one Joker to the next."""

    def resolve(self, game: Gunfight) -> None:
        if begin_turn(game):
            game.fate, game.bonus = tuple(full_deck(game)), ()
            game.push(FateDraw())


class FateDraw(Step[Gunfight]):
    def resolve(self, game: Gunfight) -> None:
        card = game.fate[game.roll("fate", len(game.fate))]
        game.fate = tuple([other for other in game.fate if other != card])
        game.tell(FateDrawn, card)
        if card == JOKER:
            self._joker(game)
            return
        game.push(self)
        for class_ in game.tables.bonus_cards:
            if card == f"{class_} bonus":
                place_bonus(game, class_)
        for side, name in GROUP_NAMES.items():
            if card == name:
                game.push(bonus_window(game, None))
                activate_group(game, side)
        for charge in game.charges:
            if card == fate_card(charge):
                explode(game, charge)
        if game.find(card) is not None:
            activate(game, card, True)

    def _joker(self, game: Gunfight) -> None:
        game.bonus = ()
        game.push(Reshuffle())
        dice = game.dice(2)
        happens = game.tables.joker[sum(dice) - 2] == "scenario"
        game.tell(JokerRolled, dice, "scenario" if happens else "nothing")
        if happens:
            scenario_event(game)
