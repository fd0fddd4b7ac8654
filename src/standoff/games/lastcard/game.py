"""`lastcard`, put together for the engine."""

from standoff.engine.game import Game, weights_in
from standoff.games.lastcard import data, house_rules, position, turn
from standoff.games.lastcard.describe import describe
from standoff.games.lastcard.imagining import imagine
from standoff.games.lastcard.matching import wanted
from standoff.games.lastcard.measures import MEASURES
from standoff.games.lastcard.playbook import LastCardPlaybook
from standoff.games.lastcard.reading import read
from standoff.games.lastcard.viewing import view_of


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
    title="Last Card",
    summary="Match the discard, shed your hand first, and remember to call your last card.",
    credit="An unofficial take on the shedding game in a rules text for 25 Outlaws.",
    min_players=data.MIN_PLAYERS,
    max_players=data.MAX_PLAYERS,
    default_players=4,
    minutes=25,
    highlights=("caught", "round_won", "ended"),
    folder=data.FOLDER,
    glossary={
        "cards": {card: _card_facts(card) for card in data.RANK},
        "help": data.DATA.help | data.DATA.specials,
    },
    revision=2,
    rules=house_rules.Rules,
    presets=house_rules.PRESETS,
    check_rules=house_rules.check_rules,
    steps=position.STEPS,
    start=turn.start,
    read=read,
    view=view_of,
    imagine=imagine,
    quiet_events=frozenset({"took"}),
    lucky_events=frozenset({"drew"}),
    position=position.Position,
    position_of=position.position_of,
    restore=position.restore,
    check_state=position.check_state,
    playbook=LastCardPlaybook(1000, weights_in(data.FOLDER)),
    describe=describe,
    measures=MEASURES,
)
