"""What players are told of each weapon: on the board, on the rules page and in the terminal."""

from standoff.engine.packs.model import Face
from standoff.games.raygun.model.armoury import armoury_of
from standoff.games.raygun.model.constants import TAUNT_LINES
from standoff.games.raygun.model.house_rules import Rules
from standoff.games.raygun.model.pack import PACKS, STAGES, Card, Icon

_ICONS: dict[str, Icon] = {
    "fire": "tuning-fork",
    "hit": "supernova",
    "repeat": "doomsday-kazoo",
    "boost": "dynamo",
    "pierce": "knitting-needle",
    "overpower": "pocket-comet",
    "weaken": "static-cling",
    "reinforce": "bulwark",
    "deflect": "parasol",
    "stop": "bubble-blower",
    "redirect": "switcheroo",
    "bounce": "mirror-ball",
    "fold": "trapdoor",
    "regain": "soldering-iron",
    "drain": "drill",
    "take": "tractor-beam",
    "pay": "tax-collector",
    "raid": "piggy-bank",
    "share": "sore-loser",
    "shut_out": "black-hole",
    "sweep": "crumb-catcher",
}


def _icon(card: Card) -> Icon:
    if card.icon != "auto":
        return card.icon
    effects = [effect for ability in card.abilities for effect in ability.effects]
    # What it costs its owner says least about it.
    effects.sort(key=lambda one: one.whom == "you" and one.do in ("pay", "drain", "hit"))
    return _ICONS[effects[0].do] if effects else "blaster"


def faces(rules: Rules) -> list[Face]:
    guns, found = armoury_of(rules).guns, []
    for name, card in PACKS.of(rules).cards.items():
        abilities = [f" {STAGES[one.stage].title()}: {one.text}" for one in guns[name].abilities]
        help = f"Power {card.power:,}, deflector {card.deflector}.{''.join(abilities)}"
        found.append(Face("cards", name, help, _icon(card), card.copies, card.note))
    return found


def glossary(rules: Rules) -> dict[str, object]:
    guns = armoury_of(rules).guns
    weapons = {
        name: {
            "power": card.power,
            "deflector": card.deflector,
            "abilities": [ability.text for ability in guns[name].abilities],
            "icon": _icon(card),
            "copies": card.copies,
            "note": card.note,
        }
        for name, card in PACKS.of(rules).cards.items()
    }
    return {"weapons": weapons, "taunts": TAUNT_LINES}
