"""Sets up a round, free of luck, so that a test reads like a rulebook's example."""

import standoff
from standoff.games.raygun.model.pack import PACKS
from tests.support.scenes import NAMES, Actor, Table

WEAPONS = PACKS.load("standard").cards
PLAIN = {"abilities": False}
# Weapons whose abilities stay quiet while shields are full and nobody folds.
HORNET = "Homing Hornet"  # 8,000 / 0
LAMP = "Vampire Lamp"  # 6,000 / 4
IRON = "Soldering Iron"  # 2,000 / 7


class Seat(Actor):
    def says(self, *texts):
        for text in texts:
            super().says(text)
            self.match.game.saving.check_state(self.match.state)

    @property
    def options(self):
        return [move.text(self.match.names) for move in self.match.options(self.seat)]

    def __getattr__(self, field):
        return getattr(self.view.players[self.seat], field)


class Scene(Table):
    """Each seat is given by its weapon. The last deals, and everyone has picked and anted.

    `shields` and `crystals` change what some began with; crystals taken away are in the pot.
    """

    def __init__(self, *weapons, rules=None, shields=None, crystals=None):
        names = NAMES[: len(weapons)]
        cards = PACKS.load((rules or {}).get("pack", "standard")).cards
        plenty = {f"weapons.{name}": 20 for name in cards}
        match = standoff.new_match("raygun", names=names, seed=1, rules=plenty | (rules or {}))
        super().__init__(match, Seat)
        state = self.state
        for name, count in (shields or {}).items():
            state.shields[names.index(name)] = count
        for name, count in (crystals or {}).items():
            state.pot += state.crystals[names.index(name)] - count
            state.crystals[names.index(name)] = count
        state.brought = tuple(state.crystals)
        state.offers = [(weapon,) * state.rules.cards_dealt for weapon in weapons]
        for seat, weapon in zip(self.seats, weapons, strict=True):
            seat.says(f"pick {weapon}")

    def lock(self, aims):
        """`aims` names each seat's target in turn."""
        for seat, target in zip(self.seats, aims.split(), strict=True):
            if f"aim at {target}" in seat.options:
                seat.says(f"aim at {target}")
            seat.says("ready")
        return self

    def fire(self, aims, folds=""):
        self.lock(aims)
        for name, seat in zip(NAMES, self.seats, strict=False):
            seat.says("fold" if name in folds.split() else "stay")
        return self

    def answer(self, **answers):
        """Answers the ability that is announced. Anyone not named allows it."""
        assert self.view.phase == "negation"
        for name in self.waiting:
            getattr(self, name).says(answers.pop(name, "allow"))
        assert not answers
        return self

    def play(self, aims, folds=""):
        """The whole round, with nothing negated."""
        self.fire(aims, folds)
        while self.view.phase == "negation":
            self.answer()
        return self

    @property
    def view(self):
        return self.match.view(None)

    @property
    def report(self):
        return self.view.last_round

    @property
    def fates(self):
        return [shot.fate for shot in self.report.shots]

    @property
    def announced(self):
        return [use.weapon for use in self.report.uses]

    @property
    def shields(self):
        return [player.shields for player in self.view.players]

    @property
    def crystals(self):
        return [player.crystals for player in self.view.players]
