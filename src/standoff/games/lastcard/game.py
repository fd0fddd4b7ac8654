"""Assembles the `Game` record of `lastcard`."""

from standoff.engine.game import About, Board, Events, Game, Saving, Setup, weights_in
from standoff.games.lastcard.bot.measures import MEASURES
from standoff.games.lastcard.bot.playbook import LastCardPlaybook
from standoff.games.lastcard.model import data, house_rules
from standoff.games.lastcard.model.matching import wanted
from standoff.games.lastcard.model.position import Position
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.rules import saving, turn, views
from standoff.games.lastcard.text.describe import describe
from standoff.games.lastcard.text.parse import read


def _card_facts(card: data.Card) -> dict[str, object]:
    """With what follows the card, so that the board can show it without knowing the rule."""
    return {
        "rank": data.RANK[card],
        "suit": data.SUIT[card],
        "followed_by": wanted(card, None, True)[1:],
        "followed_without_neighbours_by": wanted(card, None, False)[1:],
    }


LASTCARD = Game(
    id="lastcard",
    folder=data.FOLDER,
    revision=2,
    about=About(
        title="Last Card",
        summary="Match the discard, shed your hand first, and remember to call your last card.",
        credit="An unofficial take on the shedding game in a rules text for 25 Outlaws.",
        minutes=25,
        order=4,
    ),
    setup=Setup(
        min_players=data.MIN_PLAYERS,
        max_players=data.MAX_PLAYERS,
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
    saving=Saving(position=Position, restore=LastCard, check_state=saving.check_state),
    events=Events(
        highlights=("caught", "round_won", "ended"),
        quiet=frozenset({"took"}),
        lucky=frozenset({"drew"}),
    ),
    board=Board(
        glossary={
            "cards": {card: _card_facts(card) for card in data.RANK},
            "help": data.DATA.help | data.DATA.specials,
        }
    ),
    playbook=LastCardPlaybook(1000, weights_in(data.FOLDER)),
    measures=MEASURES,
    encoding="standoff.games.lastcard.bot.encoding:LastCard",
    forum="standoff.games.lastcard.text.forum:DIALECT",
)
