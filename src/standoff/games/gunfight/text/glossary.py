"""Short help texts for the board. They leave out numbers that a house rule can change."""

from standoff.games.gunfight.model.house_rules import Rules
from standoff.games.gunfight.model.pack import Card, Class, Weapon
from standoff.games.gunfight.model.tables import tables_of
from standoff.games.gunfight.text.faces import gifts_text, icon_of

_ACTIONS = {
    "move": "Roll, and then choose where to go in a straight line.",
    "move and fire": "Roll, move, and then shoot at someone in front, with a worse chance.",
    "go": "Head for this point, as far as the dice allow.",
    "leave": "Head off the table. With the Loot that wins; without it the figure is out.",
    "stay": "Ignore the roll, and stay here.",
    "reposition": "A short step with no roll, and then face any way.",
    "fire": "Turn and shoot. Each 6 hits.",
    "blaze": "More dice, but more 1s than 6s empties the gun, and three 1s jam it.",
    "hold fire": "Do not shoot.",
    "aim": "More dice for every later shot at this target, while nothing spoils the aim.",
    "fight": "Hand to hand. The best single die wins, and the loser takes a hit.",
    "throw": "It scatters, and goes off later, when its fuse card comes up.",
    "reload": "Load an empty gun.",
    "fix jam": "Roll a die. It may clear the gun, or ruin it.",
    "recover": "Lose the green stone, and come out from hiding.",
    "get up": "Stand up again.",
    "duck back": "Hide behind cover: unseeing, and unseen from beyond it, until a recover.",
    "search": "Roll for the Loot, dynamite, whisky or nothing.",
    "drink whisky": "Heals one to three wounds.",
    "do nothing": "Let this action go. An aim is kept.",
    "deploy": "Start here.",
    "tracking": "The figure turns to follow an enemy who passes close by.",
}
_MARKS = {
    "flesh": "A red stone. On the head or the gun arm, it costs shooting dice.",
    "serious": "A blue stone. It costs shooting, movement and nerve dice.",
    "shaken": "A green stone. The next action must be to recover.",
    "empty": "One white chip. Reload before firing again.",
    "jammed": "Two white chips. Fix the jam before firing again.",
    "ruined": "This gun will never fire again.",
    "hated": "A red chip, for shooting a back or a bystander. Everyone hits them more easily.",
}
_THINGS = {
    "building": "Walls block sight and paths. A move from indoors rolls one die.",
    "door": "Figures walk, see and shoot through a door.",
    "window": "Figures shoot through a window, and it is cover. Nobody climbs through.",
    "wall": "A wall blocks sight and paths.",
    "fence": "A fence is cover. Crossing it costs the highest die.",
    "barrel": "A barrel is cover. Crossing it costs the highest die.",
    "crate": "A crate is cover. Crossing it costs the highest die.",
    "cactus": "A cactus is cover, and blocks a path.",
    "tree": "A tree blocks sight and paths.",
    "rock": "A rock blocks sight and paths.",
    "rough": "Rough ground costs the highest die.",
    "treasure": "A Treasure Spot: stop beside it, and search it with your next action.",
    "loot": "Carry the Loot off any edge to win. A move that ends beside it picks it up.",
    "whisky": "Whisky heals one to three wounds.",
    "stick": "A stick of dynamite: a long throw and a small blast.",
    "bundle": "A bundle of dynamite: a short throw and a big blast.",
    "charge": "Lit dynamite. When its card comes up, it blasts everyone in the ring.",
    "bystanders": "Townsfolk, who act only on an event.",
    "lawmen": "They shoot at any gang, the Hated first. They cannot win.",
    "zombies": "They fight hand to hand, and die only from a hit to the head.",
    "poker": (
        "You are dealt a secret card for each figure. The countdown runs from ace to 2, and when "
        "it reaches your highest card, the figure that you nominated acts."
    ),
    "fate": "A figure acts when its card turns up. The Joker reshuffles the whole deck.",
    "bonus": "An extra action at any time, for a figure of this rank or better.",
    "lull": (
        "When turn after turn goes by with no wound and no search, the gang with a figure nearest "
        "the middle of the table wins. A wound, a search or picking up the Loot ends the lull."
    ),
    "joker": (
        "The Joker rolls an event, lets your nominee act, and ends the turn for everyone. Play "
        "never stops for it alone, since that would give it away, so say here when to play it."
    ),
    "joker_at_deployment": (
        "The Joker deploys one of your figures. All who are still waiting then start at their home "
        "edge. The plan that you choose stays in force for later turns."
    ),
}


def glossary_of(rules: Rules) -> dict[str, object]:
    tables = tables_of(rules)
    pack = tables.pack

    def face(entry: Class | Weapon | Card, *numbers: str) -> dict[str, object]:
        said = {"icon": icon_of(pack, entry), "help": gifts_text(entry), "note": entry.note}
        return said | {key: getattr(entry, key) for key in numbers}

    cards = {name: pack.cards[name] for name in tables.deck}
    return {
        "actions": _ACTIONS,
        "marks": _MARKS,
        "things": _THINGS,
        "ranges": pack.ranges,
        "classes": {
            name: face(one, "shooting", "move", "nerve") for name, one in pack.classes.items()
        },
        "weapons": {name: face(one, "dice", "shots") for name, one in pack.weapons.items()},
        # Most characters are no more than a class and a weapon.
        "characters": {
            name: face(card)
            for name, card in cards.items()
            if gifts_text(card) or card.note or card.icon != "auto"
        },
    }
