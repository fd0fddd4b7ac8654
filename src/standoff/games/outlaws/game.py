"""`outlaws`, put together for the engine."""

from standoff.engine.game import Game, weights_in
from standoff.games.outlaws import house_rules, position, rounds, view
from standoff.games.outlaws.checks import check_state
from standoff.games.outlaws.data import DATA, DUEL_REWARDS, FOLDER, MOST_PLAYERS
from standoff.games.outlaws.describe import describe
from standoff.games.outlaws.hands import ranking
from standoff.games.outlaws.measures import MEASURES
from standoff.games.outlaws.odds import duel_odds
from standoff.games.outlaws.playbook import OutlawsPlaybook
from standoff.games.outlaws.reading import read
from standoff.games.outlaws.viewing import view_of

OUTLAWS = Game(
    id="outlaws",
    title="25 Outlaws",
    summary="Three-card poker between gangs who rob each other, until only one can pay to play.",
    credit="An unofficial version of the table game 25 Outlaws, with cards of our own invention.",
    min_players=2,
    max_players=MOST_PLAYERS,
    default_players=4,
    minutes=30,
    highlights=("wanted", "beaten", "knocked_out", "overtime", "ended"),
    folder=FOLDER,
    glossary={
        "stake": DATA.stake,
        "rewards": {
            reward.name: {
                "help": reward.help,
                "window": DATA.windows[reward.window],
                "early_window": DATA.early_windows[reward.window],
                "in_duel": reward.name in DUEL_REWARDS,
            }
            for reward in DATA.rewards
        },
        "rankings": {"standard": ranking(False), "straight_above_flush": ranking(True)},
        "duel_odds": {str(lead): float(duel_odds(lead)) for lead in range(-9, 10)},
    },
    revision=2,
    rules=house_rules.Rules,
    presets=house_rules.PRESETS,
    check_rules=house_rules.check_rules,
    steps=position.STEPS,
    start=rounds.start,
    read=read,
    view=view_of,
    imagine=view.imagine,
    quiet_events=frozenset({"ready", "reward_shown"}),
    lucky_events=frozenset({"bought"}),
    position=position.Position,
    position_of=position.position_of,
    restore=position.restore,
    check_state=check_state,
    playbook=OutlawsPlaybook(500, weights_in(FOLDER)),
    describe=describe,
    measures=MEASURES,
)
