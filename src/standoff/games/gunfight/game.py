"""Assembles the `Game` record of `gunfight`."""

from standoff.engine.game import About, Board, Events, Game, Saving, Setup, weights_in
from standoff.games.gunfight.bot.measures import MEASURES
from standoff.games.gunfight.bot.playbook import GunfightPlaybook
from standoff.games.gunfight.model import house_rules, position
from standoff.games.gunfight.model.data import FOLDER, MAX_PLAYERS, MIN_PLAYERS
from standoff.games.gunfight.model.pack import PACKS
from standoff.games.gunfight.rules import saving, setup, views
from standoff.games.gunfight.rules.aids import aids_of
from standoff.games.gunfight.rules.previews import preview_of
from standoff.games.gunfight.text.describe import describe
from standoff.games.gunfight.text.faces import faces_of
from standoff.games.gunfight.text.glossary import glossary_of
from standoff.games.gunfight.text.parse import read

GUNFIGHT = Game(
    id="gunfight",
    folder=FOLDER,
    revision=3,
    about=About(
        title="The Good, The Bad, and The Lucky",
        summary=(
            "Lead a gang through a real town: take cover, shoot it out, and run with the Loot."
        ),
        credit=(
            "After the house rules by Paul O'Connor and Chris Ulm for Bryan Ansell's The Rules "
            "With No Name. Unofficial, and many of the numbers are ours."
        ),
        minutes=45,
        order=6,
    ),
    setup=Setup(
        min_players=MIN_PLAYERS,
        max_players=MAX_PLAYERS,
        default_players=4,
        rules=house_rules.Rules,
        presets=house_rules.PRESETS,
        check_rules=setup.check_rules,
        packs=PACKS,
        faces=faces_of,
    ),
    steps=saving.STEPS,
    start=setup.start,
    view=views.view_of,
    imagine=views.imagine,
    read=read,
    describe=describe,
    saving=Saving(
        position=position.Position,
        position_of=position.position_of,
        restore=position.restore,
        check_state=saving.check_state,
    ),
    events=Events(
        highlights=("gone", "picked_up", "arrived", "exploded", "ended"),
        quiet=frozenset(
            {"aimed", "bonus", "declared", "did", "moved", "nominated", "slowed", "tracked"}
        ),
        lucky=frozenset({"dealt", "fate", "fired", "refused", "rolled_move"}),
        reworded=dict.fromkeys(["declared", "deployed", "exploded", "moved", "slowed", "threw"], 2),
        owners=lambda seen: {one.name: one.side for one in seen.table.figures if one.side >= 0},
    ),
    board=Board(glossary=glossary_of, aids=aids_of, preview=preview_of),
    playbook=GunfightPlaybook(350, weights_in(FOLDER)),
    measures=MEASURES,
    encoding="standoff.games.gunfight.bot.encoding:GunfightEncoding",
    forum="standoff.games.gunfight.text.forum:DIALECT",
)
