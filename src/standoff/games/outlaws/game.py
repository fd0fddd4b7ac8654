"""Assembles the `Game` record of `outlaws`."""

from standoff.engine.game import About, Board, Events, Game, Saving, Setup, weights_in
from standoff.games.outlaws.bot.measures import MEASURES
from standoff.games.outlaws.bot.odds import duel_odds
from standoff.games.outlaws.bot.playbook import OutlawsPlaybook
from standoff.games.outlaws.model import house_rules, position
from standoff.games.outlaws.model.box import box_of
from standoff.games.outlaws.model.data import FASTEST, FOLDER, MAX_PLAYERS, STAKE
from standoff.games.outlaws.model.hands import ranking
from standoff.games.outlaws.model.pack import PACKS
from standoff.games.outlaws.rules import saving, turn, views
from standoff.games.outlaws.text.describe import describe
from standoff.games.outlaws.text.faces import effects_help, faces_by_name
from standoff.games.outlaws.text.parse import read


def _glossary(rules: house_rules.Rules) -> dict[str, object]:
    box, faces, early = box_of(rules), faces_by_name(rules), rules.early_rewards
    return {
        "stake": STAKE,
        "rewards": {
            name: {
                "help": effects_help(card.actions),
                "window": card.when(early) if card.actions else None,
                "can_wait": card.can_wait and not early,
                "icon": faces[name].icon,
                "note": faces[name].note,
            }
            for name, card in box.rewards.items()
        },
        "gunmen": {
            name: {
                "speed": card.speed,
                "help": effects_help(card.actions, built_in=True),
                "note": faces[name].note,
            }
            for name, card in box.named.items()
        },
        "rankings": {"standard": ranking(False), "straight_above_flush": ranking(True)},
        "duel_odds": {str(lead): float(duel_odds(lead)) for lead in range(-FASTEST, FASTEST + 1)},
    }


OUTLAWS = Game(
    id="outlaws",
    folder=FOLDER,
    revision=3,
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
        packs=PACKS,
        faces=lambda rules: list(faces_by_name(rules).values()),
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
    board=Board(glossary=_glossary),
    playbook=OutlawsPlaybook(500, weights_in(FOLDER)),
    measures=MEASURES,
    encoding="standoff.games.outlaws.bot.encoding:Outlaws",
    forum="standoff.games.outlaws.text.forum:DIALECT",
)
