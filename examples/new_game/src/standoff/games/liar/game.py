"""`liar`, put together for the engine."""

from importlib.resources import files

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.game import About, Events, Game, Preset, Saving, Setup
from standoff.engine.measures import Measures
from standoff.engine.playbook import Playbook
from standoff.engine.reading import fits, not_a_move, tidied
from standoff.engine.records import Move, Seat, Viewer
from standoff.engine.steps import StepTags
from standoff.engine.words import seat_line
from standoff.games.liar.records import Call, LiarView, Position, Raise, Rules
from standoff.games.liar.state import Liar, Roll, Turn, start

STEPS = StepTags({"roll": Roll, "turn": Turn})


def read(game: Liar, seat: Seat, text: str) -> Move:
    text = tidied(text, game.names)
    if said := fits(r"raise (?:by )?([0-9]{1,3})", text):
        return Raise(int(said[1]))
    if fits("call", text):
        return Call()
    raise not_a_move(text, ["raise", "call"], '"raise 2" or "call"')


def view_of(game: Liar, viewer: Viewer) -> LiarView:
    return LiarView(
        seat=viewer,
        names=game.names,
        waiting=game.waiting,
        decisions=game.decisions,
        steps=STEPS.records(game.steps),
        result=game.result,
        rules=game.rules,
        claim=game.claim,
        dice=tuple(
            die if at == viewer or game.result else None for at, die in enumerate(game.dice)
        ),
    )


def imagine(view: LiarView, chance: Chance) -> Liar:
    sides = view.rules.sides
    dice = [die or 1 + chance.below("unseen", seat, sides) for seat, die in enumerate(view.dice)]
    return Liar(view.rules, view.names, chance, Position(tuple(dice), view.claim))


def check_state(game: Liar) -> None:
    faces = range(1, game.rules.sides + 1)
    if len(game.dice) != len(game.names) or not all(die in faces for die in game.dice):
        raise SetupError("The dice do not fit the table.")
    if not 0 <= game.claim <= game.most():
        raise SetupError("The dice cannot make what is claimed.")
    if game.result is None and [type(step) for step in game.steps] != [Turn]:
        raise SetupError("It must be one player's turn.")
    STEPS.check(game.steps, {"seat": range(len(game.names))})


def describe(view: LiarView) -> list[str]:
    seats = [seat_line(view, seat, [f"die {die or '?'}"]) for seat, die in enumerate(view.dice)]
    return [*seats, f"The claim is {view.claim}."]


LIAR = Game(
    id="liar",
    folder=files("standoff.games.liar"),
    about=About(
        title="Liar",
        summary="One hidden die each. Talk the total up, or call the bluff.",
        credit="After the traditional Liar's Dice.",
        minutes=2,
    ),
    setup=Setup(
        min_players=2,
        max_players=5,
        default_players=4,
        rules=Rules,
        presets={"standard": Preset("Six-sided dice.", {})},
    ),
    steps=STEPS,
    start=start,
    view=view_of,
    imagine=imagine,
    read=read,
    describe=describe,
    saving=Saving(
        position=Position, position_of=Liar.position, restore=Liar, check_state=check_state
    ),
    events=Events(highlights=("called",)),
    playbook=Playbook(200, {}),
    measures=Measures(
        metrics=lambda game: {"claim": game.claim},
        cards=(),
        used=lambda moves: [],
        eliminates=False,
        invented="All of it.",
    ),
)
