# Hot: mypyc may compile this module, so it must define no Struct.
"""What a card is worth to hold, from its effects.

Each effect counts as so much of a few traits. The standard items have them all, so the
evaluation's fitted weights serve any pack.
"""

from typing import Final

from standoff.engine.house_rules import cached_on_rules
from standoff.games.shotgun.bot.forecast import MOST_OUTCOMES
from standoff.games.shotgun.model.catalog import Card, Effect, catalog_of
from standoff.games.shotgun.model.house_rules import Rules
from standoff.games.shotgun.model.pieces import MAX_PLAYERS, Item

_WORTH: Final = {
    "harm": 0.7,
    "heal": 0.6,
    "shield": 0.6,
    "look": 0.4,
    "saw": 0.35,
    "cuff": 0.3,
    "invert": 0.25,
    "steal": 0.25,
    "look ahead": 0.15,
    "eject": 0.1,
    "reverse": 0.03,
    "self harm": -0.7,
}
"""In points of the holder's health."""
_JUNK: Final = 0.01

_FOR_ME: Final = {
    "heal": ("heal", 1.0),
    "hurt": ("self harm", 1.0),
    "cuff": ("cuff", -1.0),
    "uncuff": ("cuff", 0.3),
    "draw": ("steal", 0.7),
    "discard": ("steal", -0.5),
    "recover": ("steal", 1.0),
    "eject": ("eject", 1.0),
    "invert": ("invert", 1.0),
    "bury": ("eject", 1.0),
    "shuffle": ("eject", 0.5),
    "reload": ("eject", 1.0),
    "saw": ("saw", 1.0),
    "boost": ("saw", 1.0),
    "shield": ("shield", 1.0),
    "actions": ("look ahead", 1.0),
    "reverse": ("reverse", 1.0),
}
_ON_ANOTHER: Final = {
    "heal": ("harm", -1.0),
    "hurt": ("harm", 1.0),
    "cuff": ("cuff", 1.0),
    "uncuff": ("cuff", -0.3),
    "draw": ("steal", -0.5),
    "discard": ("steal", 0.5),
    "steal": ("steal", 1.0),
    "spy": ("look ahead", 0.5),
    "swap": ("steal", 1.0),
    "redirect": ("shield", 1.7),
}
_MOST_COUNTED: Final = 4
"""Larger amounts mostly go to waste."""
_ON_THE_SHOT: Final = ("saw", "boost", "shield", "redirect", "actions", "end_turn")


class Appraisal:
    def __init__(self, card: Card) -> None:
        traits: dict[str, float] = {}
        _add_traits(traits, card, card.effects, 1.0)
        _add_traits(traits, card, card.after_live + card.after_blank, 0.5)
        worth = round(sum([amount * _WORTH[trait] for trait, amount in traits.items()]), 6)
        self.card: Final = card
        # Nobody has to play a card that does more harm than good.
        self.worth: Final = max(worth, _JUNK)
        self.traits: Final = list(traits.items()) if worth > 0 else []
        self.on_shot: Final = [effect for effect in card.effects if changes_shot(effect)]
        self.outcomes: Final = min(1 << min(_forks(self.on_shot), 8), MOST_OUTCOMES)
        # Roughly how many steps it takes to weigh the card against one rival.
        self.work: Final = _work(card.effects + card.after_live + card.after_blank) * self.outcomes
        looks_ahead = [effect.do == "peek" and effect.at != "next" for effect in card.effects]
        self.is_free_tip: Final = (
            card.actions == 0 and not card.waits and bool(looks_ahead) and all(looks_ahead)
        )


def _add_traits(traits: dict[str, float], card: Card, effects: list[Effect], share: float) -> None:
    for effect in effects:
        do, who, amount = effect.do, effect.who, min(effect.amount, _MOST_COUNTED)
        found: list[tuple[str, float]] = []
        if effect.is_branch:
            odds = 0.5 if effect.check else 1 / effect.one_in
            _add_traits(traits, card, effect.then, share * odds)
            _add_traits(traits, card, effect.otherwise, share * (1 - odds))
            if effect.checks_shell:
                found.append(("look", 0.8))
        elif effect.at:
            # A shell that everyone knows is worth less than a secret.
            part, is_next = 1.0 if do == "peek" else 0.8, int(effect.at == "next")
            found = [("look", part * is_next), ("look ahead", part * (amount - is_next))]
        elif do == "end_turn":
            found.append(("shield", 1.0) if card.off_turn else ("harm", -0.3))
        else:
            if who in ("", "me", "everyone"):
                found.append((_FOR_ME[do][0], _FOR_ME[do][1] * amount))
            if who not in ("", "me"):
                many = 1.5 if who in ("others", "everyone") else 1.0
                found.append((_ON_ANOTHER[do][0], _ON_ANOTHER[do][1] * amount * many))
        for trait, size in found:
            if size:
                traits[trait] = traits.get(trait, 0.0) + share * size


def changes_shot(effect: Effect) -> bool:
    """Whether it bears on the rest of the turn, and so must be weighed in combination."""
    if effect.is_branch:
        return effect.checks_shell or any(map(changes_shot, effect.then + effect.otherwise))
    if effect.do == "peek" or effect.do == "show":
        return effect.at == "next"
    return effect.is_on_shells or effect.do in _ON_THE_SHOT


def _forks(effects: list[Effect]) -> int:
    """How often these effects may split a plan in two."""
    count = 0
    for effect in effects:
        if effect.is_branch:
            count += 1 + _forks(effect.then + effect.otherwise)
        elif effect.do in ("peek", "show", "eject"):
            count += effect.amount if effect.do == "eject" else 1
    return count


def _work(effects: list[Effect]) -> int:
    each = [MAX_PLAYERS if one.who in ("others", "everyone") else one.amount for one in effects]
    return sum(each) + sum([_work(one.then + one.otherwise) for one in effects])


@cached_on_rules
def appraisals_of(rules: Rules, players: int) -> dict[Item, Appraisal]:
    return {name: Appraisal(card) for name, card in catalog_of(rules, players).cards.items()}
