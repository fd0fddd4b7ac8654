"""`bang`, put together for the engine."""

from standoff.engine.game import Game, weights_in
from standoff.games.bang import deal, house_rules, position, view
from standoff.games.bang.data import DATA, FOLDER
from standoff.games.bang.describe import describe
from standoff.games.bang.measures import MEASURES
from standoff.games.bang.playbook import BangPlaybook
from standoff.games.bang.reading import read
from standoff.games.bang.viewing import view_of

BANG = Game(
    id="bang",
    title="Bang",
    summary="A Sheriff, secret Deputies, Outlaws and a Renegade shoot it out with cards.",
    credit="An unofficial forum variant of BANG!, by Emiliano Sciarra, published by dV Giochi.",
    min_players=min(DATA.tables),
    max_players=max(DATA.tables),
    default_players=7,
    minutes=25,
    highlights=("dusk", "sundown", "died", "ended"),
    folder=FOLDER,
    glossary={
        "cards": {
            card.name: {"kind": card.kind, "help": card.help, "aimed": card.aimed}
            for card in DATA.cards
        },
        "characters": DATA.characters,
        "roles": DATA.roles,
    },
    revision=2,
    rules=house_rules.Rules,
    presets=house_rules.PRESETS,
    check_rules=house_rules.check_rules,
    steps=position.STEPS,
    start=deal.start,
    read=read,
    view=view_of,
    imagine=view.imagine,
    quiet_events=frozenset({"discarded", "floated", "healed", "played", "took_back", "wounded"}),
    position=position.Position,
    position_of=position.position_of,
    restore=position.restore,
    check_state=position.check_state,
    playbook=BangPlaybook(300, weights_in(FOLDER)),
    describe=describe,
    revealed=("role", "character"),
    measures=MEASURES,
)
