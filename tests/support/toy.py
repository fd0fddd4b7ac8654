"""A game for tests, with what bang lacks: sealed bids made at once and changed until a lock,
amounts, points and an extra. The highest bidder stakes a claim anywhere but in the river."""

import re
from importlib.resources import files
from typing import Annotated

from msgspec import Meta, Struct

from standoff.engine.errors import SetupError, UnreadableMoveError
from standoff.engine.game import About, Events, Game, Preset, Saving, Setup
from standoff.engine.house_rules import Cap, HouseRules
from standoff.engine.measures import Measures
from standoff.engine.model import Amount, Event, Extra, Move, Point, Result, View
from standoff.engine.playbook import Playbook
from standoff.engine.state import Question, State
from standoff.engine.steps import StepTags

RIVER = 5


class Rules(HouseRules, frozen=True, kw_only=True):
    purse: Annotated[int, Meta(ge=10, le=99, title="Purse", description="The top bid.")] = 50
    cap: Cap = 500


class Say(Move, frozen=True, tag="say"):
    verb: str
    numbers: tuple[int, ...] = ()

    def text(self, names):
        return f"{self.verb} {','.join(map(str, self.numbers))}".strip()


class Ink(Extra, frozen=True, tag="ink"):
    colour: str

    def text(self, names):
        return f"ink {self.colour}"


class Said(Event, frozen=True, tag="said"):
    seat: int
    what: str

    def sentence(self, names):
        return f"{names[self.seat]}: {self.what}."


class Pieces(Struct):
    bids: list[int]
    locked: list[bool]
    inks: list[str]


class ToyView(View, frozen=True, kw_only=True):
    rules: Rules
    locked: list[bool]
    bid: int | None
    ink: str | None


class Toy(State):
    def __init__(self, rules, names, chance, pieces):
        super().__init__(names, rules.cap, chance)
        self.rules = rules
        self.pieces = Pieces([*pieces.bids], [*pieces.locked], [*pieces.inks])

    def copy(self):
        twin = Toy(self.rules, self.names, self.chance, self.pieces)
        twin.copy_progress(self)
        return twin

    def extras(self, seat):
        return [Ink("red"), Ink("black")]

    def set_extra(self, seat, extra):
        self.pieces.inks[seat] = extra.colour
        self.confide((seat,), Said(seat, str(extra)))


class Bidding(Question):
    def awaited(self, game):
        return tuple(seat for seat, locked in enumerate(game.pieces.locked) if not locked)

    def options(self, game, seat):
        return [Say("bid", (1,)), Say("bid", (game.rules.purse,)), Say("lock")]

    def blanks(self, game, seat):
        return [Amount("bid {}", 1, game.rules.purse)]

    def refusal(self, game, seat, move):
        fits = move.verb == "bid" and len(move.numbers) == 1
        fits = move == Say("lock") or (fits and 1 <= move.numbers[0] <= game.rules.purse)
        return None if fits else f"Bid 1 to {game.rules.purse}, or lock."

    def answer(self, game, seat, move):
        game.push(self)
        game.confide((seat,), Said(seat, str(move)), Said(seat, move.verb))
        if move.verb == "lock":
            game.pieces.locked[seat] = True
        else:
            game.pieces.bids[seat] = move.numbers[0]

    def resolve(self, game):
        bids = game.pieces.bids
        best = [seat for seat, bid in enumerate(bids) if bid == max(bids)]
        winner = best[game.roll("ties", len(best))]
        game.tell(Said, winner, "sold")
        game.push(Claim(winner))


class Claim(Question):
    def __init__(self, seat):
        self.seat = seat

    def awaited(self, game):
        return (self.seat,)

    def options(self, game, seat):
        return [Say("claim", (0, 0)), Say("claim", (9, 9))]

    def blanks(self, game, seat):
        return [Point("claim {},{}", (0, 0), (9, 9))]

    def refusal(self, game, seat, move):
        if move.verb != "claim" or len(move.numbers) != 2 or max(move.numbers) > 9:
            return "Claim a point on the map."
        return "That is in the river." if move.numbers[0] == RIVER else None

    def answer(self, game, seat, move):
        game.push(self)
        game.tell(Said, seat, str(move))
        game.end(Result((seat,)))


STEPS = StepTags({"bidding": Bidding, "claim": Claim})


def start(rules, names, chance):
    size = len(names)
    game = Toy(rules, names, chance, Pieces([0] * size, [False] * size, ["black"] * size))
    game.push(Bidding())
    return game


def read(game, seat, text):
    if text.startswith("ink "):
        return Ink(text[4:])
    if said := re.fullmatch(r"(bid|lock|claim) ?([0-9]+(?:,[0-9]+)?)?", text):
        return Say(said[1], tuple(map(int, said[2].split(","))) if said[2] else ())
    raise UnreadableMoveError("That is not a move.")


def view(game, seat):
    return ToyView(
        *STEPS.view_fields(game, seat),
        rules=game.rules,
        locked=[*game.pieces.locked],
        bid=None if seat is None else game.pieces.bids[seat],
        ink=None if seat is None else game.pieces.inks[seat],
    )


def imagine(seen, chance):
    seats = range(len(seen.names))
    bids = [seen.bid if s == seen.seat else chance.below("bid", s, seen.rules.purse) for s in seats]
    inks = [seen.ink if s == seen.seat else "black" for s in seats]
    return Toy(seen.rules, seen.names, chance, Pieces(bids, seen.locked, inks))


def check_state(game):
    if not all(0 <= bid <= game.rules.purse for bid in game.pieces.bids):
        raise SetupError("A bid is out of range.")


TOY = Game(
    id="toy",
    folder=files("standoff.games.bang"),
    about=About(title="Toy", summary="", credit="", minutes=1),
    setup=Setup(
        min_players=2,
        max_players=4,
        default_players=3,
        rules=Rules,
        presets={"plain": Preset("", {})},
    ),
    steps=STEPS,
    start=start,
    view=view,
    imagine=imagine,
    read=read,
    describe=lambda seen: [str(seen)],
    saving=Saving(
        position=Pieces, position_of=lambda game: game.pieces, restore=Toy, check_state=check_state
    ),
    events=Events(highlights=("said",)),
    playbook=Playbook(20, {}),
    measures=Measures(metrics=lambda game: {}, cards=(), used=lambda moves: [], invented="All."),
)

# What is secret: this module is the toy's `standoff.testing.Secrets`.


def is_sealed(match):
    return True


def disguise(game, viewer, rng):
    for seat in set(range(len(game.names))) - {viewer}:
        game.pieces.bids[seat] = rng.randint(1, game.rules.purse)
        game.pieces.inks[seat] = rng.choice(["red", "black"])


def reveals(event, viewer, rules):
    return event.what == "sold"
