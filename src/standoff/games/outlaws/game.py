"""Assembles the `Game` record of `outlaws`."""

from standoff.engine.game import About, Board, Events, Game, Saving, Setup, weights_in
from standoff.games.outlaws.bot.measures import MEASURES
from standoff.games.outlaws.bot.odds import duel_odds
from standoff.games.outlaws.bot.playbook import OutlawsPlaybook
from standoff.games.outlaws.model import house_rules, position
from standoff.games.outlaws.model.data import DATA, DUEL_REWARDS, FOLDER, MAX_PLAYERS
from standoff.games.outlaws.model.hands import ranking
from standoff.games.outlaws.rules import saving, turn, views
from standoff.games.outlaws.text.describe import describe
from standoff.games.outlaws.text.parse import read

OUTLAWS = Game(
    id="outlaws",
    folder=FOLDER,
    revision=2,
    about=About(
        title="25 Outlaws",
        summary=(
            "Three-card poker between gangs who rob each other, until only one can pay to play."
        ),
        credit=(
            "An unofficial version of the table game 25 Outlaws, with cards of our own invention."
        ),
        minutes=30,
        order=3,
    ),
    setup=Setup(
        min_players=2,
        max_players=MAX_PLAYERS,
        default_players=4,
        rules=house_rules.Rules,
        presets=house_rules.PRESETS,
        check_rules=house_rules.check_rules,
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
        highlights=("wanted", "beaten", "knocked_out", "overtime", "ended"),
        quiet=frozenset({"ready", "reward_shown"}),
        lucky=frozenset({"bought"}),
    ),
    board=Board(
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
        }
    ),
    playbook=OutlawsPlaybook(500, weights_in(FOLDER)),
    measures=MEASURES,
    encoding="standoff.games.outlaws.bot.encoding:Outlaws",
    forum="standoff.games.outlaws.text.forum:DIALECT",
)
