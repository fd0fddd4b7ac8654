"""Assembles the `Game` record of `raygun`."""

from standoff.engine.game import About, Board, Events, Game, Saving, Setup, weights_in
from standoff.games.raygun.bot.measures import MEASURES
from standoff.games.raygun.bot.playbook import RaygunPlaybook
from standoff.games.raygun.model import house_rules, position
from standoff.games.raygun.model.constants import SEATS
from standoff.games.raygun.model.pack import FOLDER, PACKS
from standoff.games.raygun.rules import saving, turn, views
from standoff.games.raygun.text.describe import describe
from standoff.games.raygun.text.faces import faces, glossary
from standoff.games.raygun.text.parse import read

RAYGUN = Game(
    id="raygun",
    folder=FOLDER,
    revision=3,
    about=About(
        title="Ray Gun Roulette",
        summary="Pick a secret ray gun, point it at a friend, and see who folds.",
        credit="An unofficial version of Ray Gun Roulette. Its weapons are our own.",
        minutes=20,
        order=5,
    ),
    setup=Setup(
        min_players=2,
        max_players=len(SEATS),
        default_players=6,
        rules=house_rules.Rules,
        presets=house_rules.PRESETS,
        check_rules=house_rules.check_rules,
        packs=PACKS,
        faces=faces,
    ),
    steps=saving.STEPS,
    start=turn.start,
    view=views.view_of,
    imagine=views.imagine,
    read=read,
    describe=describe,
    saving=Saving(
        position=position.Position, restore=position.restore, check_state=saving.check_state
    ),
    events=Events(
        highlights=("disintegrated", "broke", "overtime", "ended"),
        quiet=frozenset({"aimed", "chose", "folded", "ready", "taunted"}),
    ),
    board=Board(glossary=glossary),
    playbook=RaygunPlaybook(700, weights_in(FOLDER)),
    measures=MEASURES,
    encoding="standoff.games.raygun.bot.encoding:Raygun",
    forum="standoff.games.raygun.text.forum:DIALECT",
)
