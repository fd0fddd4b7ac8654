"""Assembles the `Game` record of `shotgun`."""

from standoff.engine.game import About, Board, Events, Game, Saving, Setup, weights_in
from standoff.games.shotgun.bot.measures import MEASURES
from standoff.games.shotgun.bot.playbook import ShotgunPlaybook
from standoff.games.shotgun.model import house_rules
from standoff.games.shotgun.model.pack import PACKS
from standoff.games.shotgun.model.pieces import FOLDER, MAX_PLAYERS, MIN_PLAYERS
from standoff.games.shotgun.model.position import Position
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules import saving, turn, views
from standoff.games.shotgun.text.describe import describe
from standoff.games.shotgun.text.faces import faces, glossary
from standoff.games.shotgun.text.parse import read

SHOTGUN = Game(
    id="shotgun",
    folder=FOLDER,
    revision=3,
    about=About(
        title="Shotgun",
        summary="Live shells, blanks and a hand of dirty tricks. Aim at a rival, or at yourself.",
        credit="An unofficial card game, with items after the video game Buckshot Roulette.",
        minutes=10,
        order=2,
    ),
    setup=Setup(
        min_players=MIN_PLAYERS,
        max_players=MAX_PLAYERS,
        default_players=4,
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
    saving=Saving(position=Position, restore=Shotgun, check_state=saving.check_state),
    events=Events(
        highlights=("blocked", "died", "overtime", "ended"),
        quiet=frozenset({"played", "skipped_draw"}),
        lucky=frozenset({"drew", "loaded", "reshuffled"}),
    ),
    board=Board(glossary=glossary),
    playbook=ShotgunPlaybook(450, weights_in(FOLDER)),
    measures=MEASURES,
    encoding="standoff.games.shotgun.bot.encoding:Shotgun",
    forum="standoff.games.shotgun.text.forum:DIALECT",
)
