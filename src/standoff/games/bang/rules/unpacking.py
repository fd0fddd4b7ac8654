"""Turns a table's pack into the `Box` that play reads."""

from collections import Counter
from functools import lru_cache

from standoff.engine.house_rules import Numbers, cached_on_rules
from standoff.games.bang.model import moves, pack, terms, worth
from standoff.games.bang.model.box import (
    ANY_DISTANCE,
    GUN_RANGE,
    PLAY,
    PLAY_ON,
    TAKE,
    Action,
    Box,
    CardType,
    Deed,
    Kit,
)
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.pack import PACKS, Ability, CardEntry, Effects, Traits
from standoff.games.bang.model.terms import SEATS
from standoff.games.bang.rules.effects import DEEDS
from standoff.games.bang.rules.playing import Resolving

_MODIFIERS = (
    "range",
    "closer",
    "further",
    "extra_shots",
    "unlimited_shots",
    "misses_needed",
    "extra_draw",
    "extra_hand",
    "refill",
    "inherits",
)


@cached_on_rules
def box_of(rules: Rules) -> Box:
    return _unpacked(rules.pack, rules.numbers, rules.two_horses, rules.misses, rules.lafayette)


@lru_cache(maxsize=32)
def _unpacked(text: str, numbers: Numbers, two_horses: bool, misses: str, lafayette: str) -> Box:
    content, box = PACKS.of(Rules(pack=text, numbers=numbers)), Box()
    box.turn_draw, box.outlaw_reward = content.turn_draw, content.outlaw_reward
    box.low_deck = content.low_deck
    box.floating, box.refills_at_once = misses == "floating", lafayette == "at_once"
    for name, character in content.characters.items():
        box.characters[name] = _kit(box, name, character)
        box.extra_life[name] = character.extra_life
        box.picks[name] = moves.Pick(name)
        box.cast += [name] * character.copies
    cards = content.cards
    for name, entry in cards.items():
        box.cards[name] = card = _card(box, name, entry)
        if two_horses and card.slot == "horse":
            card.slot = ""
    box.deck = tuple(name for name, entry in cards.items() for _ in range(entry.copies))
    box.ranked = sorted(cards, key=lambda one: cards[one].order)
    box.rank = {name: at for at, name in enumerate(box.ranked)}
    tags = Counter(tag for name in box.deck for tag in box.cards[name].tags)
    box.share = {tag: count / len(box.deck) for tag, count in tags.items()}
    # A card with no copies stands for a tag or a verb only if no other can.
    for name in sorted(cards, key=lambda one: not cards[one].copies):
        card = box.cards[name]
        for tag in card.tags:
            box.by_tag.setdefault(tag, card)
        if verb := _verb(card, cards[name]):
            card.is_plain = box.by_verb.setdefault(verb, card) is card
            card.verb = verb if card.is_plain or card.played_by == TAKE else ""
    for name in box.usable_as(terms.SHOOT):
        card = box.cards[name]
        card.shots = [moves.Shoot(seat, name, card.verb == "shoot") for seat in SEATS]
    for name, card in box.cards.items():
        if card.played_by == PLAY:
            card.action.moves = [moves.Play(name)]
        elif card.played_by == PLAY_ON:
            card.action.moves = [moves.PlayOn(name, seat, card.verb) for seat in SEATS]
    named = {card.action.first for card in box.cards.values() if card.played_by == TAKE}
    takes = [one for one in box.deeds.values() if one.do in ("steal", "destroy")]
    box.choices = [one.key for one in takes if not (one.blind or one in named)]
    return box


def _card(box: Box, name: str, entry: CardEntry) -> CardType:
    tags = {terms.ANY, *map(str.casefold, entry.tags)}
    action, kit = _action(box, name, "effects", entry), _kit(box, name, entry)
    card = CardType(name, tags, kit, action, Resolving(name))
    card.stays, card.on_target = entry.stays != "never", entry.stays == "target"
    card.slot = entry.slot.casefold() if card.stays else ""
    card.when_answering = _deeds(box, name, "when_answering", entry.when_answering)
    card.worth = worth.worth(entry)
    heals = [one for one in entry.effects if isinstance(one, pack.Heal)]
    card.saves = max(1, sum(one.amount for one in heals if one.who in ("self", "all")))
    kit.prison = name if entry.prison else ""
    if card.on_target:
        action.aimed, action.is_selfish = True, False
        action.is_kind = kit.value > worth.harm_to_target(entry.effects)
    if card.is_shoot:
        deed = action.first
        while deed is not None:
            deed.is_turns_shot, deed = True, deed.rest
    elif _names_its_loot(entry):
        card.played_by, card.takes = TAKE, [{} for _ in range(3 * len(SEATS))]
    elif card.stays or entry.effects:
        card.played_by = PLAY_ON if action.aimed else PLAY
    return card


def _names_its_loot(card: CardEntry) -> bool:
    """Whether the move that plays it can say at once which card it takes."""
    is_simple = not (card.cost or card.or_self) and card.stays == "never"
    return is_simple and card.effects[:1] in ((pack.Steal(),), (pack.Destroy(),))


def _verb(card: CardType, entry: CardEntry) -> str:
    if card.is_shoot:
        return "shoot"
    if card.played_by == TAKE:
        return str(entry.effects[0].__struct_config__.tag)
    if entry.prison:
        return "prison"
    return "duel" if entry.effects == (pack.Duel(),) and not card.stays else ""


def _kit(box: Box, name: str, entry: Traits) -> Kit:
    kit = Kit()
    for key in _MODIFIERS:
        setattr(kit, key, getattr(entry, key))
    kit.misses_source = name if entry.misses_needed > 1 else ""
    kit.refill_source = name
    kit.counts_as = [(one.tag.casefold(), one.stands_for.casefold()) for one in entry.counts_as]
    kit.value, kit.other_value = worth.value(entry), worth.other_value(entry)
    for key in pack.TRIGGERS:
        if first := _deeds(box, name, key, getattr(entry, key)):
            setattr(kit, key, [first])
    for ability in entry.ability:
        if ability.any_time:
            heal = ability.effects[0]
            assert isinstance(heal, pack.Heal)
            kit.heal_cost, kit.heal_amount, kit.heal_source = ability.cost, heal.amount, name
        else:
            box.abilities[name] = action = _action(box, name, "ability", ability)
            action.life_cost, action.per_turn = ability.life_cost, ability.per_turn
            action.moves = [moves.Use(name, seat) for seat in (SEATS if action.aimed else [None])]
            kit.abilities = [action]
    return kit


def _action(box: Box, name: str, key: str, part: CardEntry | Ability) -> Action:
    action = Action(name, _deeds(box, name, key, part.effects))
    action.aimed = pack.needs_target(part.effects)
    reach = part.reach
    action.reach = ANY_DISTANCE if reach == "any" else GUN_RANGE if reach == "range" else reach
    action.or_self, action.spares_sheriff = part.or_self, part.spares_sheriff
    action.cost = part.cost
    action.is_selfish = all(one.who == "self" for one in pack.nested(part.effects))
    action.is_kind = worth.harm_to_target(part.effects) < 0
    return action


def _deeds(box: Box, name: str, path: str, effects: Effects) -> Deed | None:
    """The first of the list, linked to the rest. Saves hold their keys, so keep the form."""
    # A draw for a hit says so itself.
    is_told = path == "when_hit" and [type(one) for one in effects] == [pack.Draw]
    deeds: list[Deed] = []
    for place, effect in enumerate(effects, 1):
        do = str(effect.__struct_config__.tag)
        key = f"{name}/{path}.{place}"
        box.deeds[key] = deed = DEEDS[do]()
        deed.key, deed.source, deed.occasion = key, name, path.partition(".")[0]
        deed.do, deed.who, deed.only_if = do, effect.who, effect.only_if
        # These have events of their own that name their source.
        is_silent = is_told or isinstance(effect, pack.Check | pack.Miss | pack.Leave)
        is_first = all(one.only_if != "always" for one in deeds)
        deed.announces = path.startswith("when_") and "." not in path and is_first and not is_silent
        deed.amount = getattr(effect, "amount", getattr(effect, "misses", 1))
        deed.tag = getattr(effect, "tag", "").casefold()
        deed.blind = getattr(effect, "blind", False)
        deed.passes_on = getattr(effect, "to", "") == "next"
        for branch, inner in pack.branches(effect).items():
            setattr(deed, branch, _deeds(box, name, f"{path}.{place}.{branch}", inner))
        if deeds:
            deeds[-1].rest = deed
        deeds.append(deed)
    return deeds[0] if deeds else None
