"""`shotgun`, put together for the engine."""

from standoff.engine.game import Game, weights_in
from standoff.games.shotgun import house_rules, position, turn, view
from standoff.games.shotgun.data import FOLDER, ITEMS, MAX_PLAYERS, MIN_PLAYERS
from standoff.games.shotgun.describe import describe
from standoff.games.shotgun.measures import MEASURES
from standoff.games.shotgun.playbook import ShotgunPlaybook
from standoff.games.shotgun.reading import read
from standoff.games.shotgun.viewing import view_of

SHOTGUN = Game(
    id="shotgun",
    title="Shotgun",
    summary="Live shells, blanks and a hand of dirty tricks. Aim at a rival, or at yourself.",
    credit="An unofficial card game, with items after the video game Buckshot Roulette.",
    min_players=MIN_PLAYERS,
    max_players=MAX_PLAYERS,
    default_players=4,
    minutes=10,
    highlights=("blocked", "died", "overtime", "ended"),
    folder=FOLDER,
    glossary={
        "items": {
            name: {
                "help": item.help,
                "actions": item.actions,
                "aimed": item.aimed,
                "off_turn": item.off_turn,
            }
            for name, item in ITEMS.items()
        }
    },
    revision=2,
    rules=house_rules.Rules,
    presets=house_rules.PRESETS,
    check_rules=house_rules.check_rules,
    steps=position.STEPS,
    start=turn.start,
    read=read,
    view=view_of,
    imagine=view.imagine,
    quiet_events=frozenset({"played", "skipped_draw"}),
    lucky_events=frozenset({"drew", "loaded", "reshuffled"}),
    position=position.Position,
    position_of=position.position_of,
    restore=position.restore,
    check_state=position.check_state,
    playbook=ShotgunPlaybook(450, weights_in(FOLDER)),
    describe=describe,
    measures=MEASURES,
)
