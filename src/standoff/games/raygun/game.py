"""`raygun`, put together for the engine."""

from standoff.engine.game import Game, weights_in
from standoff.games.raygun import house_rules, position, rounds, view
from standoff.games.raygun.data import DATA, FOLDER, SEATS, WEAPONS
from standoff.games.raygun.describe import describe
from standoff.games.raygun.measures import MEASURES
from standoff.games.raygun.playbook import RaygunPlaybook
from standoff.games.raygun.reading import read
from standoff.games.raygun.viewing import view_of

RAYGUN = Game(
    id="raygun",
    title="Ray Gun Roulette",
    summary="Pick a secret ray gun, point it at a friend, and see who folds.",
    credit="An unofficial version of Ray Gun Roulette. Its weapons are our own.",
    min_players=2,
    max_players=len(SEATS),
    default_players=6,
    minutes=20,
    highlights=("disintegrated", "broke", "overtime", "ended"),
    folder=FOLDER,
    glossary={"weapons": WEAPONS, "taunts": DATA.taunts.lines},
    revision=2,
    rules=house_rules.Rules,
    presets=house_rules.PRESETS,
    check_rules=house_rules.check_rules,
    steps=position.STEPS,
    start=rounds.start,
    read=read,
    view=view_of,
    imagine=view.imagine,
    quiet_events=frozenset({"aimed", "chose", "folded", "ready", "taunted"}),
    position=position.Position,
    position_of=position.position_of,
    restore=position.restore,
    check_state=position.check_state,
    playbook=RaygunPlaybook(700, weights_in(FOLDER)),
    describe=describe,
    measures=MEASURES,
)
