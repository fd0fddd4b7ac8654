"""`gunfight`, put together for the engine."""

from standoff.engine.game import Game, weights_in
from standoff.games.gunfight import house_rules, position, room, set_up, view
from standoff.games.gunfight.aids import aids_of
from standoff.games.gunfight.checks import check_state
from standoff.games.gunfight.data import FOLDER, MAX_PLAYERS, MIN_PLAYERS
from standoff.games.gunfight.describe import describe
from standoff.games.gunfight.glossary import GLOSSARY
from standoff.games.gunfight.measures import MEASURES
from standoff.games.gunfight.playbook import GunfightPlaybook
from standoff.games.gunfight.previews import preview_of
from standoff.games.gunfight.reading import read
from standoff.games.gunfight.viewing import view_of

GUNFIGHT = Game(
    id="gunfight",
    title="The Good, The Bad, and The Lucky",
    summary="Lead a gang through a real town: take cover, shoot it out, and run with the Loot.",
    credit=(
        "After the house rules by Paul O'Connor and Chris Ulm for Bryan Ansell's The Rules With No "
        "Name. Unofficial, and many of the numbers are ours."
    ),
    min_players=MIN_PLAYERS,
    max_players=MAX_PLAYERS,
    default_players=4,
    minutes=45,
    highlights=("gone", "picked_up", "arrived", "exploded", "ended"),
    folder=FOLDER,
    glossary=GLOSSARY,
    revision=2,
    reworded=dict.fromkeys(["declared", "deployed", "exploded", "moved", "slowed", "threw"], 2),
    rules=house_rules.Rules,
    presets=house_rules.PRESETS,
    check_rules=room.check_rules,
    steps=position.STEPS,
    start=set_up.start,
    read=read,
    view=view_of,
    imagine=view.imagine,
    quiet_events=frozenset(
        {"aimed", "bonus", "declared", "did", "moved", "nominated", "slowed", "tracked"}
    ),
    lucky_events=frozenset({"dealt", "fate", "fired", "refused", "rolled_move"}),
    position=position.Position,
    position_of=position.position_of,
    restore=position.restore,
    check_state=check_state,
    playbook=GunfightPlaybook(350, weights_in(FOLDER)),
    describe=describe,
    common="table",
    aids=aids_of,
    preview=preview_of,
    owners=lambda seen: {one.name: one.side for one in seen.table.figures if one.side >= 0},
    measures=MEASURES,
)
