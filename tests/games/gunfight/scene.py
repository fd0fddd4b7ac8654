"""Sets figures on a table and scripts the dice, so that a test reads like an example."""

import json
from pathlib import Path

import pytest
import tomli_w
from msgspec.structs import replace

import standoff
from standoff.engine.match import Match
from standoff.games.gunfight.game import GUNFIGHT
from standoff.games.gunfight.model.cards import PACK, Cards, sorted_cards
from standoff.games.gunfight.model.ground import ground_of
from standoff.games.gunfight.model.pieces import Drop, Figure, TreasureSpot, Wound
from standoff.games.gunfight.model.scenario import read_scenario
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.tables import tables_of
from standoff.games.gunfight.rules import fate, poker
from standoff.games.gunfight.rules.activation import Act
from tests.support.scenes import Unshuffled

NORTH, EAST, SOUTH, WEST = 0, 90, 180, 270
NAMES = ("Ann", "Bob", "Cy")
STANDARD = tables_of(GUNFIGHT.usual_rules())
CHARACTERS = tables_of(GUNFIGHT.house_rules(2, None, {"pack": "example"})).deck
_NUMBERS = Path(__file__).parents[2] / "data/numbers-1.json"
RELEASED = tomli_w.dumps(json.loads(_NUMBERS.read_text())["gunfight"])
"""A `tables` file with every number and character of the first release."""
HOUSE = """
[[buildings]]
name = "Saloon"
corners = [[30, 10], [40, 20]]
doors = [[35, 20]]
windows = [[30, 15]]
"""


def at(x, y):
    return round(x * 100), round(y * 100)


def figure(name, x, y, facing=EAST, **more):
    """Class and weapon come from the character's card, unless they are given."""
    card = CHARACTERS.get(name)
    fields = {"class_": card.class_, "weapon": card.weapon} if card else {"class_": "citizen"}
    x, y = at(x, y)
    fields = {"weapon": "pistol", "side": 0, "status": "standing", **fields, **more}
    return Figure(name=name, x=x, y=y, facing=facing, **fields)


def two_dice(total):
    return min(6, total - 1), max(1, total - 6)


def flesh(location, effect=None):
    return Wound(location, False, effect)


def serious(location, effect=None):
    return Wound(location, True, effect)


class Script(Unshuffled):
    """Dice come from a list, and running out of them is an error. Other luck is 0 unless set."""

    def __init__(self):
        self.dice, self.luck, self.cards, self.state = [], {}, [], None

    def below(self, purpose, count, bound):
        if purpose == "dice":
            assert self.dice, "a die was rolled that the test did not expect"
            return self.dice.pop(0) - 1
        if purpose == "deck" and self.cards:
            return self.state.cards.deck.index(self.cards.pop(0))
        if purpose == "fate" and self.cards:
            return self.state.fate.index(self.cards.pop(0))
        return (self.luck.get(purpose) or [0]).pop(0)


class Scene:
    def __init__(self, match):
        self.match, self.state, self.script = match, match.state, match.state.chance
        self.news = []

    def __getitem__(self, name):
        return self.state.figure(name)

    def spot(self, name):
        return self[name].x / 100, self[name].y / 100

    def says(self, text, *dice, by=None):
        """The awaited seat makes a move, and exactly these dice are rolled."""
        self.script.dice += dice
        self.match.play(self.match.waiting[0] if by is None else by, text)
        return self.goes_on()

    def goes_on(self):
        """Gangs of one nominate their figure, so that a duel needs no word about it."""
        self.news = self.match.news(None)
        while self.match.waiting and self.asked[0] == "first_nominations":
            if any(len(self.match.options(seat)) > 1 for seat in self.match.waiting):
                break
            self.match.play(self.match.waiting[0], self.options[0])
            self.news += self.match.news(None)
        assert not self.script.dice, "dice were left over"
        return self

    def refuses(self, text, reason, by=None):
        with pytest.raises(standoff.MoveError, match=reason):
            self.match.play(self.match.waiting[0] if by is None else by, text)

    def acts(self, name, *dice):
        """Gives a figure an activation, out of any order."""
        self.script.dice += dice
        self.state.log = []
        self.state.push(Act(name))
        self.state.settle()
        assert not self.script.dice, "dice were left over"
        self.news = self.match.news(None)
        return self

    @property
    def asked(self):
        """The pending step's tag, and the figure that it is about or else the seat."""
        step = self.match.view(None).steps[-1]
        return step["step"], step.get("figure", self.match.waiting[0])

    @property
    def options(self):
        return [str(move) for move in self.match.options(self.match.waiting[0])]

    @property
    def aids(self):
        return GUNFIGHT.board.aids(self.match.view(self.match.waiting[0]))

    def heard(self, words):
        return any(words in sentence for sentence in self.news)


def table(gangs, strangers=(), terrain="", treasure=(), drops=(), **rules):
    rules = {"figures": len(gangs[0]), "scenario": f'name = "Test"\n{terrain}', **rules}
    rules = GUNFIGHT.house_rules(len(gangs), None, rules)
    figures = [replace(one, side=seat) for seat, gang in enumerate(gangs) for one in gang]
    tables = tables_of(rules)
    ground = ground_of(read_scenario(rules.scenario, tables))
    cards, names = Cards(list(PACK), [[] for _ in gangs]), NAMES[: len(gangs)]
    state = Gunfight(rules, names, Script(), tables, ground, cards, [*figures, *strangers])
    state.chance.state, state.log, state.turn = state, [], 1
    state.treasure = tuple(TreasureSpot(n, *at(*xy)) for n, xy in enumerate(treasure, 1))
    state.drops = tuple(Drop(item, *at(x, y)) for item, x, y in drops)
    return Scene(Match(GUNFIGHT, rules, state))


def scene(ours, theirs, **more):
    """Ann's first figure is about to act. Behind that waits a question that nobody answers.

    Each gang has two more figures far away, so that one death neither ends the game nor breaks a
    gang's nerve.
    """
    ours, theirs = ([gang] if isinstance(gang, Figure) else gang for gang in (ours, theirs))
    idle = [figure(name, 1, y, WEST) for y, name in enumerate(("Yancey", "Willa"), 46)]
    idlers = [figure(name, 71, y, EAST) for y, name in enumerate(("Vern", "Ursula"), 46)]
    game = table([ours + idle, theirs + idlers], **more)
    game.state.push(Act("Yancey"))
    return game.acts(ours[0].name)


def turn(gangs, hands, plans=(), group="", **more):
    """A poker turn, just dealt. Each hand has a card for each figure."""
    game = table(gangs, **more)
    for seat, plan in plans:
        game.match.play(seat, f"joker {plan}")
    game.script.cards = [card for hand in (group, *hands) for card in hand.split()]
    poker.new_turn(game.state)
    assert [sorted_cards(hand.split()) for hand in hands] == game.state.cards.hands
    return game


def begun(game, *dice):
    game.script.dice += dice
    game.state.settle()
    return game.goes_on()


def fated(gangs, cards, *dice, **more):
    """A game under Fate, whose deck gives these cards in order."""
    game = table(gangs, activation="fate", **more)
    game.script.cards = list(cards)
    game.state.push(fate.Reshuffle())
    return begun(game, *dice)


def pack(text):
    return f'extends = "standard"\n{text}'


def gifted(entry, key, *effects):
    """A pack in which an entry, such as `cards.Mabel`, has these traits or triggers."""
    return pack(f"{entry}.{key} = [{', '.join(f'{{ {effect} }}' for effect in effects)}]")


def duel(pack, inches=6, ours=None, theirs=None, **more):
    """Mabel, who is to act, faces Pike. Both are Gunmen with pistols: 3 dice at 6"."""
    mabel = replace(figure("Mabel", 10, 30), **ours or {})
    return scene(
        mabel, replace(figure("Pike", 10 + inches, 30, WEST), **theirs or {}), pack=pack, **more
    )
