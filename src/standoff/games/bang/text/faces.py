"""What players are told of each card and character: help made from its effects, and a picture."""

from collections.abc import Iterator

from standoff.engine.house_rules import cached_on_rules
from standoff.engine.packs.model import Face
from standoff.engine.wording import join_words, pluralize
from standoff.games.bang.model import pack, terms
from standoff.games.bang.model.events import a_card, plural
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.pack import PACKS, Ability, AnyEffect, CardEntry, Effects, Traits
from standoff.games.bang.rules.unpacking import box_of

_GROUPS = {
    "others": "every other player",
    "all": "everyone",
    "neighbours": "each player beside you",
    "next": "the next player",
}
# As said of "you", and of anyone else.
_CONDITIONS = {
    "wounded": ("you are wounded", "wounded"),
    "unhurt": ("you are unhurt", "unhurt"),
    "last_life": ("you are on your last life", "on their last life"),
    "empty_hand": ("you hold no cards", "they hold no cards"),
    "armed": ("you have a gun", "they have a gun"),
    "unarmed": ("you have no gun", "they have no gun"),
    "sheriff": ("you are the Sheriff", "they are the Sheriff"),
}
# How each begins, and who its target is.
_TRIGGERS = {
    "when_turn_starts": ("As your turn starts", ""),
    "when_turn_ends": ("As your turn ends", ""),
    "when_shot": ("When you are shot at", "the shooter"),
    "when_hit": ("After each hit that you survive", "the attacker"),
    "when_hitting": ("When you take a life", "its owner"),
    "when_other_dies": ("When another player dies", ""),
}
_ICONS = {
    pack.Shoot: "shoot",
    pack.Wound: "wound",
    pack.Duel: "duel",
    pack.Demand: "demand",
    pack.Heal: "beer",
    pack.Draw: "stagecoach",
    pack.Discard: "destroy",
    pack.Steal: "steal",
    pack.Destroy: "destroy",
    pack.Check: "horseshoe",
    pack.Miss: "miss",
    pack.Leave: "star",
}


@cached_on_rules
def faces(rules: Rules) -> list[Face]:
    content, writer = PACKS.of(rules), _Writer(rules)
    cards = [
        Face("cards", name, _text(writer.card(one)), _card_icon(one), one.copies, one.note)
        for name, one in content.cards.items()
    ]
    return cards + [
        Face("characters", name, _text(writer.character(one)), _portrait(one), one.copies, one.note)
        for name, one in content.characters.items()
    ]


def helps(rules: Rules, section: str) -> dict[str, str]:
    return {face.name: face.help for face in faces(rules) if face.section == section}


def glossary(rules: Rules) -> dict[str, object]:
    """Lists, since a name as the key of an object could be one of JavaScript's own."""
    box = box_of(rules)
    cards, characters = [], []
    for face in faces(rules):
        entry: dict[str, object] = {"name": face.name, "help": face.help, "icon": face.icon}
        if face.section == "characters":
            characters.append(entry)
            continue
        card = box.cards[face.name]
        deed = card.action.first
        cards.append(
            entry
            | {"stays": card.stays, "aimed": card.action.aimed, "saves": card.is_beer}
            | {"fires": deed is not None and deed.do == "shoot"}
        )
    return {
        "cards": cards,
        "characters": characters,
        "roles": terms.GOALS,
        "effects": [
            {"key": key, "source": deed.source, "do": deed.do, "answer": box.called(deed.tag)}
            for key, deed in box.deeds.items()
            if deed.do in ("duel", "demand", "steal", "destroy")
        ],
        "shoot": box.called(terms.SHOOT),
        "miss": box.called(terms.MISS),
        "misses": plural(box.called(terms.MISS)),
    }


def _text(sentences: Iterator[str]) -> str:
    return " ".join(f"{one[0].upper()}{one[1:]}." for one in sentences if one) or "Does nothing."


def _count(number: int, one: str, many: str = "") -> str:
    return f"a {one}" if number == 1 else pluralize(number, one, many)


def _more(number: int, one: str, many: str = "") -> str:
    size, noun = pluralize(abs(number), one, many).split(" ", 1)
    return f"{size} {'more' if number > 0 else 'fewer'} {noun}"


class _Writer:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.box = rules, box_of(rules)
        self.shoot, self.miss = self.box.called(terms.SHOOT), self.box.called(terms.MISS)

    def character(self, entry: pack.CharacterEntry) -> Iterator[str]:
        if entry.extra_life:
            yield f"Start with {_more(entry.extra_life, 'life', 'lives')}"
        yield from self._traits(entry)

    def card(self, entry: CardEntry) -> Iterator[str]:
        if entry.cost:
            yield f"Discard {_count(entry.cost, 'card')} to play it"
        target = _target(entry)
        if entry.stays == "target":
            if entry.prison:
                yield f"{target} loses their next turn"
            else:
                yield f"Put it in front of {target}"
            target = "that player"
        yield from self._effects(entry.effects, target)
        traits = list(self._traits(entry))
        if traits and entry.stays == "target":
            traits[0] = f"To its holder: {traits[0]}"
        yield from traits
        if entry.slot and not (entry.range and entry.slot == "gun"):
            yield f"It is your {entry.slot}" if entry.stays == "self" else ""
        yield from self._tags(entry)
        yield self._then("When you answer with it", entry.when_answering, "the attacker")

    def _tags(self, entry: CardEntry) -> Iterator[str]:
        if entry.has(terms.SHOOT):
            own = entry is PACKS.of(self.rules).cards[self.shoot]
            yield "One a turn" if own else f"It counts as {a_card(self.shoot)}"
        if entry.has(terms.MISS):
            yield "Stops one shot"
        if entry.has(terms.BEER):
            when = "" if self.rules.own_duel_beer else " off your turn"
            yield f"Saves you if you lose your last life{when}. Useless with two players left"
        known = (terms.SHOOT, terms.MISS, terms.BEER, terms.ANY)
        for tag in dict.fromkeys(map(str.casefold, entry.tags)):
            if tag not in known:
                yield f"Tag: {tag}"

    def _traits(self, entry: Traits) -> Iterator[str]:
        shoots = plural(self.shoot)
        if entry.range:
            yield f"Your {shoots} reach distance {entry.range}"
        if entry.closer:
            way = "closer" if entry.closer > 0 else "further away"
            yield f"You see everyone {abs(entry.closer)} {way}"
        if entry.further:
            way = "further away" if entry.further > 0 else "closer"
            yield f"Everyone sees you {abs(entry.further)} {way}"
        if entry.unlimited_shots:
            yield f"No limit on {shoots} in a turn"
        elif entry.extra_shots:
            yield f"Play up to {entry.extra_shots + 1} {shoots} in a turn"
        if entry.misses_needed > 1:
            yield f"It takes two {plural(self.miss)} to stop your {self.shoot}"
        if entry.extra_draw:
            yield f"Draw {_more(entry.extra_draw, 'card')} each turn"
        if entry.extra_hand:
            yield f"Keep {_more(entry.extra_hand, 'card')} at the end of your turn"
        if entry.refill:
            yield f"Draw {_count(entry.refill, 'card')} whenever your hand is empty"
        if entry.inherits:
            yield "Take every card of a player who dies"
        if uses := [f"{self._a(one.tag)} as {self._a(one.stands_for)}" for one in entry.counts_as]:
            yield f"Use {join_words(uses)}"
        for ability in entry.ability:
            yield self._ability(ability)
        for key, (start, target) in _TRIGGERS.items():
            if effects := getattr(entry, key):
                yield self._then(start, effects, target)

    def _ability(self, ability: Ability) -> str:
        if ability.any_time:
            is_free = self.rules.ketchum == "any_time"
            start = "At any time" if is_free else "On your turn, or when dying"
        else:
            start = {1: "Once", 2: "Twice"}.get(ability.per_turn, f"{ability.per_turn} times")
            start += " a turn"
        costs = [_count(ability.cost, "card")] if ability.cost else []
        costs += [_count(ability.life_cost, "life", "lives")] if ability.life_cost else []
        start += f", you may give up {join_words(costs)}" if costs else ", if you choose"
        return self._then(start, ability.effects, _target(ability), ":")

    def _then(self, start: str, effects: Effects, target: str, joint: str = ",") -> str:
        said = ", then ".join(self._effects(effects, target, is_one_sentence=True))
        return f"{start}{joint} {said}" if said else ""

    def _a(self, tag: str) -> str:
        tag = tag.casefold()
        return "any card" if tag == terms.ANY else a_card(self.box.called(tag))

    def _effects(
        self, effects: Effects, target: str, *, is_one_sentence: bool = False
    ) -> Iterator[str]:
        said = None
        for effect in effects:
            who = {"self": "", "target": target, **_GROUPS}[effect.who]
            is_repeated = is_one_sentence and not who and said == effect.only_if
            said = None if who else effect.only_if
            if effect.only_if == "always" or is_repeated:
                yield self._effect(effect, who, target)
            else:
                own, others = _CONDITIONS[effect.only_if]
                if who:
                    yield self._effect(effect, f"{who} (if {others})", target)
                else:
                    yield f"if {own}, {self._effect(effect, who, target)}"
            if pack.needs_target((effect,)) and not target.startswith("the "):
                target = "that player"

    def _effect(self, effect: AnyEffect, who: str, target: str) -> str:
        """`who` is empty for its owner."""

        def does(verb: str, rest: str) -> str:
            return f"{who} {verb}s {rest}" if who else f"{verb} {rest}"

        match effect:
            case pack.Shoot():
                hard = f", who needs two {plural(self.miss)}" if effect.misses > 1 else ""
                return f"shoot at {who}{hard}" + self._then(
                    "; on a hit", effect.then, "that player"
                )
            case pack.Wound():
                return does("lose", _count(effect.amount, "life", "lives"))
            case pack.Duel():
                cards = plural(self.box.called(effect.tag.casefold()))
                return (
                    f"challenge {who}: you both discard {cards} in turn, they first, "
                    "and whoever stops loses a life"
                )
            case pack.Demand():
                return does("discard", f"{self._a(effect.tag)} or lose{'s' * bool(who)} a life")
            case pack.Heal():
                return does("regain", _count(effect.amount, "life", "lives"))
            case pack.Draw():
                return does("draw", _count(effect.amount, "card"))
            case pack.Discard():
                return does("discard", _count(effect.amount, "card"))
            case pack.Steal() | pack.Destroy():
                verb = "take" if isinstance(effect, pack.Steal) else "destroy"
                what = "a random card from the hand of" if effect.blind else "a card from"
                return f"{verb} {what} {who}"
            case pack.Check():
                inner = "that player" if who else target
                text = f"turn up a card for {who}" if who else "turn up a card"
                otherwise = "; if not" if effect.then else f"; unless it is {self._a(effect.tag)}"
                text += self._then(f"; if it is {self._a(effect.tag)}", effect.then, inner)
                return text + self._then(otherwise, effect.otherwise, inner)
            case pack.Miss():
                return f"this counts as {a_card(self.miss)}"
            case pack.Leave():
                return "pass this to the next player" if effect.to == "next" else "discard this"


def _target(part: CardEntry | Ability) -> str:
    if part.reach == "any":
        who = "any player" if part.or_self else "another player"
    else:
        near = {"range": "in range", 1: "at distance 1"}.get(part.reach)
        who = f"a player {near or f'within distance {part.reach}'}"
        who += " (or you)" * part.or_self
    return f"{who} (not the Sheriff)" if part.spares_sheriff else who


def _card_icon(card: CardEntry) -> str:
    if card.icon != "auto":
        return card.icon
    if card.prison:
        return "prison"
    if card.range:
        plain = f"gun-{card.range}" if 1 < card.range < 5 else "gun"
        return "volcanic" if card.unlimited_shots else plain
    if card.slot.casefold() == "horse":
        marks = {(1, 0): "horse-plus-1", (0, 1): "horse-minus-1"}
        return marks.get((card.further, card.closer), "horse")
    lists = pack.effect_lists(card)
    effects = card.effects or next(filter(None, lists.values()), ())
    if card.has(terms.MISS) or not effects:
        return "miss" if card.has(terms.MISS) else "star"
    first = effects[0]
    if first.who in _GROUPS and isinstance(first, pack.Shoot | pack.Heal):
        return "gatling" if isinstance(first, pack.Shoot) else "saloon"
    if isinstance(first, pack.Draw) and first.amount > 2:
        return "wells-fargo"
    return _ICONS[type(first)]


def _portrait(character: pack.CharacterEntry) -> str:
    if character.icon != "auto":
        return character.icon
    traits = {
        "s-lafayette": character.refill,
        "c-janet": character.counts_as,
        "b-cassidy": character.when_hit,
        "w-kid": character.unlimited_shots or character.extra_shots,
        "s-killer": character.misses_needed > 1,
        "v-sam": character.inherits or character.when_other_dies,
        "r-doolan": character.closer or character.range,
        "s-ketchum": character.ability,
    }
    return next((icon for icon, fits in traits.items() if fits), "stranger")
