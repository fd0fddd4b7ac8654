"""The help and the picture of each class, weapon and character, made from its effects."""

from standoff.engine.packs.model import Face
from standoff.engine.wording import join_words, pluralize
from standoff.games.gunfight.model import traits
from standoff.games.gunfight.model.data import capitalized
from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.pack import Card, Class, Gifted, GunfightPack, Weapon
from standoff.games.gunfight.model.tables import tables_of
from standoff.games.gunfight.model.turn_events import ITEM_NAMES

_OUTFITS = ("apron", "stetson", "duster", "poncho")
_FALLS = (
    "falls on any 1",
    *(f"falls on {count} 1s" for count in ("two", "three", "four", "five", "six")),
    "never falls",
)
_CONDITIONS = {
    "wounded": "wounded",
    "hated": "Hated",
    "indoors": "indoors",
    "alone": "the last of its gang",
    "has_loot": "carrying the Loot",
    "in_cover": "in cover",
    "shooting": "the attack is a shot",
    "hand_to_hand": "fighting hand to hand",
    "aimed": "the shot is aimed",
    "blazing": "the shooter blazes away",
    "moved": "the shooter has moved",
    "from_behind": "the attack is from behind",
    "enemy_in_cover": "the enemy is in cover",
    "enemy_wounded": "the enemy is wounded",
    "enemy_hated": "the enemy is Hated",
    "enemy_down": "the enemy is down",
    "enemy_outranks": "the enemy outranks it",
}
_ROLLS = {
    "shooting": "to shoot",
    "enemy_shooting": "for shots at it",
    "hand_to_hand": "hand to hand",
    "move": "to move",
    "nerve": "for nerve",
}
_TRAITS = {
    "ignore_cover": "Its shots ignore cover",
    "jam": "Never jams",
    "run_empty": "Blazing away never empties the gun",
    "trip": "Never falls on a move",
    "give_up": "Never gives up",
    "be_hated": "Never becomes Hated",
    "blaze": "Cannot blaze away",
    "aim": "Cannot aim",
    "move_and_fire": "Cannot move and fire",
}
_CAUSES = {
    "hit": "After a hit",
    "miss": "After a miss",
    "kill": "After a kill",
    "is_hit": "After being hit",
    "is_missed": "After being missed",
}
_RESULTS = {
    "knock_down": "is knocked down",
    "test_nerve": "tests nerve",
    "take_hit": "takes a hit",
    "empty_gun": "is left with an empty gun",
    "recover": "recovers",
    "reload": "reloads",
    "claim_bonus": "claims the bonus card of its rank",
}


def faces_of(rules: Rules) -> list[Face]:
    pack = tables_of(rules).pack
    sections: dict[str, dict[str, Class] | dict[str, Weapon] | dict[str, Card]] = {
        "classes": pack.classes,
        "weapons": pack.weapons,
        "cards": pack.cards,
    }
    return [
        Face(
            section,
            name,
            f"{_numbers(pack, entry)} {gifts_text(entry)}".strip(),
            icon_of(pack, entry),
            getattr(entry, "copies", None),
            entry.note,
        )
        for section, entries in sections.items()
        for name, entry in entries.items()
    ]


def icon_of(pack: GunfightPack, entry: Class | Weapon | Card) -> str:
    if entry.icon != "auto":
        return entry.icon
    if isinstance(entry, Card):
        return icon_of(pack, pack.classes[entry.class_])
    if isinstance(entry, Class):
        return _OUTFITS[min(entry.rank, len(_OUTFITS)) - 1]
    if len(entry.dice) <= 3:
        return "double_barrel" if entry.both_arms or max(entry.dice) > 4 else "pocket_gun"
    if entry.both_arms:
        return "scoped_gun" if entry.dice[-1] > entry.dice[0] else "long_gun"
    return "revolver"


def _numbers(pack: GunfightPack, entry: Class | Weapon | Card) -> str:
    if isinstance(entry, Card):
        return f"{capitalized(entry.class_)}, {entry.weapon}."
    if isinstance(entry, Weapon):
        bands = [*(f'within {limit}"' for limit in pack.ranges), "beyond"]
        counts = [pluralize(entry.dice[0], "die", "dice"), *entry.dice[1:]]
        return ", ".join(f"{n} {band}" for n, band in zip(counts, bands, strict=False)) + "."
    falls = _FALLS[entry.falls_on - 1]
    return (
        f'Rank {entry.rank}. Moves {"all of" if entry.whole_roll else "up to"} {entry.move}D6", or '
        f'{entry.move_and_fire}D6" and fires; {falls}. Shooting {entry.shooting:+}, '
        f"nerve {entry.nerve}, hand to hand {entry.hand_to_hand}."
    )


def gifts_text(entry: Gifted) -> str:
    """All but the numbers that every class or weapon has. It may be empty."""
    said = []
    if isinstance(entry, Weapon):
        notes = {
            "Takes both arms": entry.both_arms,
            f"Holds {pluralize(entry.shots, 'shot')}": entry.shots,
            f"Takes {entry.reload} actions to reload": entry.reload > 1,
        }
        said = [note for note, holds in notes.items() if holds]
    said += [f"{_trait(one)}{_range(one)}{_conditions(one)}" for one in entry.traits]
    said += map(_trigger, entry.triggers)
    if entry.items:
        said.append(f"Starts with {join_words(ITEM_NAMES[item] for item in entry.items)}")
    return " ".join(f"{sentence}." for sentence in said)


def _trait(trait: traits.Trait) -> str:
    match trait:
        case traits.ExtraDice(amount=amount):
            return f"{amount:+} {'die' if abs(amount) == 1 else 'dice'} {_ROLLS[trait.roll]}"
        case traits.HarderHits():
            return f"Its hits are {trait.amount:+} on the hit table"
        case traits.Tough():
            return f"Hits on it are {-trait.amount:+} on the hit table"
    return _TRAITS[trait.kind()]


def _trigger(trigger: traits.Trigger) -> str:
    match trigger:
        case traits.HealWounds():
            result = f"heals {pluralize(trigger.amount, 'wound')}"
        case traits.Gain():
            result = f"gains {ITEM_NAMES[trigger.item]}"
        case _:
            result = _RESULTS[trigger.kind()]
    who = "the enemy" if getattr(trigger, "who", "") == "enemy" else "the figure"
    roll = f" on a roll of {trigger.needs}+" if trigger.needs > 1 else ""
    often = {1: "once", 2: "twice"}.get(trigger.times, f"{trigger.times} times")
    times = f", {often} a game" if trigger.times else ""
    cause = f"{_CAUSES[trigger.on]}{_range(trigger)}{_conditions(trigger)}"
    return f"{cause}, {who} {result}{roll}{times}"


def _range(effect: traits.Conditional) -> str:
    limits = {"beyond": effect.beyond, "within": effect.within}
    return " and".join(f' {word} {inches}"' for word, inches in limits.items() if inches)


def _conditions(effect: traits.Conditional) -> str:
    def listed(words: tuple[str, ...], joint: str) -> str:
        return join_words([text for word, text in _CONDITIONS.items() if word in words], joint)

    when = f" when {listed(effect.when, 'and')}" if effect.when else ""
    return when + (f" unless {listed(effect.unless, 'or')}" if effect.unless else "")
