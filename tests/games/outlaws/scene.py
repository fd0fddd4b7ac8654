"""Sets up a moment in a game, free of luck, so that a test reads like a rulebook's example."""

from standoff.engine.ring import ring_of
from standoff.games.outlaws.game import OUTLAWS
from standoff.games.outlaws.model import data
from standoff.games.outlaws.model.box import NAMELESS, Gunman, box_of
from standoff.games.outlaws.model.pack import PACKS
from standoff.games.outlaws.model.state import Gang, Outlaw, Outlaws
from standoff.games.outlaws.rules.holdups import Holdup
from standoff.games.outlaws.rules.rewards import shopping_round
from standoff.games.outlaws.rules.turn import Deal, EndRound
from tests.support.scenes import NAMES, Actor, Table, staged, titles

REWARDS = PACKS.load("standard").cards
# With the flop 10C, each of these beats the next.
HANDS = ["AS AH", "KS KH", "QS QH", "JS JH", "AD KD"]


class Script:
    """Gives these dice, and this order of poker cards. Any other draw is its deck's first card."""

    def __init__(self, dice=(), cards=()):
        self.dice, self.cards = list(dice), list(cards)

    def below(self, purpose, count, bound):
        luck, scale = 0, 1
        if purpose == "dice":
            while scale < bound:
                luck, scale = luck * 6 + self.dice.pop(0) - 1, scale * 6
        if purpose == "poker":
            left = list(data.POKER_DECK)
            while self.cards:
                at = left.index(self.cards.pop(0))
                luck, scale = luck + at * scale, scale * len(left)
                del left[at]
        return luck


def outlaw(
    money=100, *, speed=0, name=None, reward=None, face=data.DOWN, wanted="", revealed=False
):
    """A name stands for its card, which the scene finds in the pack."""
    card = Gunman(0, name, ()) if name else NAMELESS[speed]
    return Outlaw(card, money, True, revealed, reward, reward and face, tuple(wanted.split()))


def dead(speed=0):
    return Outlaw(NAMELESS[speed], 0, alive=False, revealed=speed > 0)


def gang(a=None, b=None, c=None, *, hand=None):
    """C has the marker. Speeds that are not given are the slowest that are left, from A on."""
    outlaws = [one or outlaw() for one in (a, b, c)]
    spare = [n for n in range(1, 6) if n not in [one.speed for one in outlaws]]
    for one in outlaws:
        if one.card is NAMELESS[0]:
            one.card = NAMELESS[spare.pop(0)]
    return outlaws, hand


def scene(players=2, *, at="deal", flop="10C", dice=(), rules=None, boxed=(), names=None, **gangs):
    """At the deal, the last player deals, so that Ann bets first. Later, Ann is the dealer."""
    specs = [gangs.get(name) or gang() for name in NAMES[:players]]
    hands = [hand or HANDS[seat] for seat, (_, hand) in enumerate(specs)]
    script = Script(dice, [*" ".join(hands).split(), flop] if at == "deal" else [])
    rules = OUTLAWS.house_rules(players, changes=rules)
    box = box_of(rules)
    for outlaws, _ in specs:
        for one in outlaws:
            one.card = box.named[one.name] if one.name else one.card
    state = Outlaws(
        rules,
        box,
        names or titles(players),
        script,
        [Gang(outlaws, 2) for outlaws, _ in specs],
        ring_of(tuple(range(players))),
    )
    state.flop, state.boxed = flop, boxed
    if at == "deal":
        state.dealer, state.steps = players - 1, [Deal()]
    else:
        state.round, state.steps = 1, [EndRound()]
        state.steps += [Holdup()] if at != "end" else []
        state.steps += shopping_round(state.betting_order()) if at == "rewards" else []
    return Scene(staged(OUTLAWS, state), Player)


class Scene(Table):
    @property
    def step(self):
        return self.match.view(None).steps[-1]["step"]

    @property
    def news(self):
        return self.match.news(None)

    def plays(self, *texts):
        """Each move is made by whoever is awaited."""
        for text in texts:
            self.match.play(self.match.waiting[0], text)
        return self


class Player(Actor):
    def __init__(self, match, seat):
        super().__init__(match, seat)
        self.gang = match.state.gangs[seat]
        self.a, self.b, self.c = self.gang.outlaws

    @property
    def money(self):
        return self.gang.amounts()

    @property
    def blanks(self):
        return [(b.template, b.low, b.high, b.step) for b in self.match.blanks(self.seat)]

    def sees(self, other):
        return self.view.gangs[other.seat]
