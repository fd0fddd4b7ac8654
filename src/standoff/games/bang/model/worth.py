"""What effects are worth, in cards, before any player or position is known. These are estimates."""

from standoff.games.bang.model import pack, terms
from standoff.games.bang.model.pack import AnyEffect, CardEntry, CharacterEntry, Effects, Traits

LEAST = 0.7
"""Even an idle card can pay a cost, or be stolen in place of a better one."""
A_DRAW = 1.2

_HARM: dict[type, float] = {
    pack.Shoot: 1.0,
    pack.Wound: 1.6,
    pack.Duel: 1.1,
    pack.Demand: 1.0,
    pack.Heal: -1.6,
    pack.Discard: 0.7,
    pack.Steal: 1.3,
    pack.Destroy: 1.1,
    pack.Miss: -1.3,
}
# How much of the harm is welcome to its owner. Some of the other players are friends.
_WELCOME = {"self": -1.0, "target": 1.0, "others": 1.5, "all": 0.5, "neighbours": 1.2, "next": 0.6}
# How often a trigger fires in the time that a card stays, against being hit.
_OFTEN = {"when_turn_starts": 2.0, "when_turn_ends": 2.0, "when_other_dies": 0.4}


def _harm(effect: AnyEffect) -> float:
    if isinstance(effect, pack.Draw):
        return -0.5 - 0.7 * effect.amount
    size: int = getattr(effect, "amount", 1)
    return _HARM.get(type(effect), 0.0) * size + 0.3 * (getattr(effect, "misses", 1) - 1)


def _sum(effects: Effects, welcome: dict[str, float]) -> float:
    total = 0.0
    for effect in effects:
        follows = sum(_sum(branch, welcome) for branch in pack.branches(effect).values())
        value = _harm(effect) * welcome.get(effect.who, 0.0) + follows / 2
        total += value if effect.only_if == "always" else value / 2
    return total


def harm_to_target(effects: Effects) -> float:
    return _sum(effects, {"target": 1.0})


def _chosen(effects: Effects, cost: int) -> float:
    """The player picks the target, so a kindness goes to a friend."""
    harm = harm_to_target(effects)
    return _sum(effects, _WELCOME) - harm + abs(harm) - LEAST * cost


def other_value(entry: Traits) -> float:
    """The part of `value` that the playbook has no feature of its own for."""
    total = 0.4 * min(entry.extra_shots, 2) + 1.5 * entry.extra_draw + 0.15 * entry.extra_hand
    for key in pack.TRIGGERS:
        total += _OFTEN.get(key, 1.0) * _sum(getattr(entry, key), _WELCOME)
    for ability in entry.ability:
        if not ability.any_time:
            total += max(0.3, _chosen(ability.effects, ability.cost) - 1.2 * ability.life_cost)
    return total + (0.8 * entry.extra_life if isinstance(entry, CharacterEntry) else 0.0)


def value(entry: Traits) -> float:
    """To the player who has it in play. A burden's is below 0."""
    return (
        other_value(entry)
        + 0.15 * min(4, max(0, entry.range - 1))
        + 0.4 * entry.closer
        + 1.3 * entry.further
        + 0.7 * entry.unlimited_shots
        + 1.5 * (entry.misses_needed - 1)
        + 0.6 * entry.refill
        + 0.3 * entry.inherits
        + sum(1.0 if rule.tag == terms.ANY else 0.5 for rule in entry.counts_as)
        + sum(1 / ability.cost for ability in entry.ability if ability.any_time)
        - (1.1 if isinstance(entry, CardEntry) and entry.prison else 0.0)
    )


def worth(card: CardEntry) -> float:
    """In the hand."""
    in_play = abs(value(card)) if card.stays == "target" else value(card)
    answering = 1.3 * card.has(terms.MISS) + _sum(card.when_answering, _WELCOME) / 2
    return round(max(LEAST, in_play + _chosen(card.effects, card.cost), answering), 2)
