"""Assembles the `Game` record of `lastcard`."""

from standoff.engine.game import About, Board, Events, Game, Saving, Setup, weights_in
from standoff.games.lastcard.bot.measures import MEASURES
from standoff.games.lastcard.bot.playbook import LastCardPlaybook
from standoff.games.lastcard.model import house_rules, pack
from standoff.games.lastcard.model.deck import check_rules
from standoff.games.lastcard.model.position import Position
from standoff.games.lastcard.rules import saving, turn, views
from standoff.games.lastcard.text.describe import describe
from standoff.games.lastcard.text.help import faces, glossary
from standoff.games.lastcard.text.parse import read

LASTCARD = Game(
    id="lastcard",
    folder=pack.FOLDER,
    revision=3,
    about=About(
        title="Last Card",
        summary="Match the discard, shed your hand first, and remember to call your last card.",
        credit="An unofficial take on the shedding game in a rules text for 25 Outlaws.",
        minutes=25,
        order=4,
    ),
    setup=Setup(
        min_players=pack.MIN_PLAYERS,
        max_players=pack.MAX_PLAYERS,
        default_players=4,
        rules=house_rules.Rules,
        presets=house_rules.PRESETS,
        check_rules=check_rules,
        packs=pack.PACKS,
        faces=faces,
    ),
    steps=saving.STEPS,
    start=turn.start,
    view=views.view_of,
    imagine=views.imagine,
    read=read,
    describe=describe,
    saving=Saving(position=Position, restore=saving.restore, check_state=saving.check_state),
    events=Events(
        highlights=("caught", "round_won", "ended"),
        quiet=frozenset({"took"}),
        lucky=frozenset({"drew", "handed"}),
    ),
    board=Board(glossary=glossary),
    playbook=LastCardPlaybook(1000, weights_in(pack.FOLDER)),
    measures=MEASURES,
    encoding="standoff.games.lastcard.bot.encoding:LastCard",
    forum="standoff.games.lastcard.text.forum:DIALECT",
)
