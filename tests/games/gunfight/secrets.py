"""What is secret in gunfight. `standoff.testing.Secrets` says what each name here is for."""

from standoff.games.gunfight.model import events, turn_events
from standoff.games.gunfight.model.cards import JOKER, rank_of, sorted_cards

YARD = """
name = "Yard"
width = 36
depth = 24
treasure_margin = 7
bystanders = 2
barrels = [[10, 8], [26, 16]]
crates = [[18, 12]]
trees = [[28, 8]]
fences = [[[20, 17], [24, 19]]]
rough = [[[22, 4], [26, 8]]]

[[buildings]]
name = "Shed"
corners = [[8, 13], [14, 18]]
doors = [[14, 15]]
windows = [[11, 13]]
"""
# Ordinary fights are long, and seldom see dynamite, bonus cards or strangers.
_LIVELY = """
joker = ["citizen", "citizen", "citizen", "gunman", "scenario", "scenario",
         "scenario", "citizen", "double", "double", "shootist"]
events = ["zombies", "zombies", "zombies", "zombies", "stampede", "bystander",
          "stagecoach", "lawmen", "lawmen", "lawmen", "lawmen"]
search = ["loot", "bundle", "bundle", "stick", "stick", "whisky",
          "stick", "whisky", "bundle", "whisky", "loot"]
distances.reach = 4
"""

_SHARP_SHOOTING = """
weapons.pistol.dice = [8, 8, 8, 8, 8, 8]
weapons.rifle.dice = [8, 8, 8, 8, 8, 8]
weapons.shotgun.dice = [8, 8, 8, 8, 8, 8]
"""

NEWCOMERS = """
extends = "example"
replace = "cards"
[cards]
"Silas Crow" = {}
Consuelo = {}
"Velvet Lil" = {}
Ox = {}
"Powder Meg" = {}
Sawbones = {}
"The Widow" = {}
"""

SHORT = {"figures": 1, "scenario": YARD, "tables": _SHARP_SHOOTING}
MIXES = [
    {"figures": 1, "scenario": "random_town", "tables": _SHARP_SHOOTING},
    {"tables": _LIVELY, "figures": 3, "scenario": YARD},
    {"activation": "fate", "tables": _LIVELY, "figures": 2, "scenario": YARD},
    {"pack": NEWCOMERS, "figures": 1, "quick_start": True, "scenario": YARD},
]

SHARED = ("ground", "tables")


def is_sealed(match):
    return match.view(None).steps[-1]["step"] == "first_nominations"


def disguise(game, viewer, rng):
    others = [seat for seat in range(len(game.names)) if seat != viewer]
    _disguise_cards(game, others, rng)
    theirs = [figure for figure in game.fighting() if figure.side in others]
    game.sealed = tuple(sorted(_another(game, name, others, rng) for name in game.sealed))
    game.joker_plans = tuple(
        rng.choice(["last", "next", *(one.name for one in theirs[:1])]) if seat in others else plan
        for seat, plan in enumerate(game.joker_plans)
    )
    own = [name for name in game.not_tracking if game.figure(name).side == viewer]
    game.not_tracking = tuple(sorted(own + [one.name for one in theirs if rng.random() < 0.3]))


def _another(game, name, others, rng):
    side = game.figure(name).side
    choices = [figure.name for figure in game.figures if figure.side == side and figure.due]
    return rng.choice(choices) if side in others else name


def _disguise_cards(game, others, rng):
    cards = game.cards
    unseen = [*cards.deck, *cards.unplayed, *cards.fuses.values()]
    unseen += [card for seat in others for card in cards.hands[seat]]
    rng.shuffle(unseen)
    # Everyone knows that no hand holds a card which the countdown has passed.
    unseen.sort(key=lambda card: card == JOKER or rank_of(card) <= cards.countdown)
    for seat in others:
        # A Joker that has outlived its figure is an extra card, which nobody else can know of.
        size = min(len(cards.hands[seat]), sum(f.due and f.side == seat for f in game.figures))
        cards.hands[seat] = sorted_cards([unseen.pop() for _ in range(size)])
    rng.shuffle(unseen)
    cards.fuses = {number: unseen.pop() for number in cards.fuses}
    cards.deck, cards.unplayed = unseen[: len(cards.deck)], unseen[len(cards.deck) :]


def reveals(event, viewer, rules):
    match event:
        case turn_events.Called() | events.FuseShown() | events.Tracked() | turn_events.Nominated():
            return True
        case turn_events.Dealt(side=side):
            return side == viewer or side < 0
        case turn_events.Deployed():  # in an order that luck picks, and no view records
            return rules.quick_start
    return False
