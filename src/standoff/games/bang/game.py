"""`bang`, put together for the engine."""

from standoff.engine.game import About, Board, Events, Game, RosterFormat, Saving, Setup, weights_in
from standoff.games.bang.bot.measures import MEASURES
from standoff.games.bang.bot.playbook import BangPlaybook
from standoff.games.bang.model import house_rules, position
from standoff.games.bang.model.pack import FOLDER, PACKS
from standoff.games.bang.model.terms import TABLES
from standoff.games.bang.rules import layout, setup
from standoff.games.bang.rules.saving import STEPS, check_state
from standoff.games.bang.rules.views import imagine, view_of
from standoff.games.bang.text.describe import describe
from standoff.games.bang.text.faces import faces, glossary
from standoff.games.bang.text.parse import read

BANG = Game(
    id="bang",
    folder=FOLDER,
    revision=3,
    about=About(
        title="Bang",
        summary="A Sheriff, secret Deputies, Outlaws and a Renegade shoot it out with cards.",
        credit="An unofficial forum variant of BANG!, by Emiliano Sciarra, published by dV Giochi.",
        minutes=25,
        order=1,
    ),
    setup=Setup(
        min_players=min(TABLES),
        max_players=max(TABLES),
        default_players=7,
        rules=house_rules.Rules,
        presets=house_rules.PRESETS,
        check_rules=house_rules.check_rules,
        packs=PACKS,
        faces=faces,
    ),
    steps=STEPS,
    start=setup.start,
    view=view_of,
    imagine=imagine,
    read=read,
    describe=describe,
    saving=Saving(
        position=position.Position,
        position_of=position.position_of,
        restore=layout.restore,
        check_state=check_state,
    ),
    events=Events(
        highlights=("dusk", "sundown", "died", "ended"),
        quiet=frozenset(
            {"discarded", "floated", "healed", "played", "took_back", "used", "wounded"}
        ),
    ),
    board=Board(glossary=glossary),
    playbook=BangPlaybook(300, weights_in(FOLDER)),
    measures=MEASURES,
    encoding="standoff.games.bang.bot.encoding:Bang",
    forum="standoff.games.bang.text.forum.dialect:DIALECT",
    roster=RosterFormat(
        rosters="standoff.games.bang.text.forum.dialect:ROSTERS",
        example="1) Ada/S. Lafayette - [5/5]/()/(0)/(Shoot, Duel)\n…\nDeck:\nSteal, Beer, …",
        first_turn="The Sheriff's",
    ),
)
