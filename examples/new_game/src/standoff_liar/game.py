"""The `Game` that the entry point in pyproject.toml names."""

from importlib.resources import files

from standoff.sdk import About, Events, Game, Measures, Preset, Saving, Setup

from standoff_liar.bot import LiarPlaybook
from standoff_liar.model import Position, Rules
from standoff_liar.rules import STEPS, Liar, check_state, imagine, start, view_of
from standoff_liar.text import describe, read

LIAR = Game(
    id="liar",
    folder=files("standoff_liar"),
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
    saving=Saving(position=Position, restore=Liar, check_state=check_state),
    events=Events(highlights=("called",)),
    playbook=LiarPlaybook(iterations=200, weights={}),
    measures=Measures(
        metrics=lambda game: {"claim": game.claim},
        cards=(),
        used=lambda moves: [],
        eliminates=False,
        invented="All of it.",
    ),
    encoding="standoff_liar.bot:LiarEncoding",
    forum="standoff_liar.text:DIALECT",
)
