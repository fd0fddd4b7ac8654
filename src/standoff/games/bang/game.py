"""`bang`, put together for the engine."""

from standoff.engine.game import Game
from standoff.games.bang import deal, house_rules, position, view
from standoff.games.bang.data import DATA, FOLDER
from standoff.games.bang.describe import describe
from standoff.games.bang.heuristic import Heuristic
from standoff.games.bang.reading import read
from standoff.games.bang.state import Bang


def _groups(game: Bang) -> dict[str, list[str]]:
    groups = {
        "role": [player.role for player in game.players],
        "character": [player.character or "none" for player in game.players],
    }
    if game.rules.draft == "pick":
        groups["draft_order"] = [str(player.pick) for player in game.players]
    return groups


def _metrics(game: Bang) -> dict[str, int]:
    return {"turns": game.turns, "survivors": len(game.living)}


BANG = Game(
    id="bang",
    title="Bang",
    summary="A Sheriff, secret Deputies, Outlaws and a Renegade shoot it out with cards.",
    credit="An unofficial forum variant of BANG!, by Emiliano Sciarra, published by dV Giochi.",
    min_players=min(DATA.tables),
    max_players=max(DATA.tables),
    default_players=7,
    minutes=25,
    highlights=("died", "ended"),
    folder=FOLDER,
    glossary={
        "cards": {
            card.name: {"kind": card.kind, "help": card.help, "aimed": card.aimed}
            for card in DATA.cards
        },
        "characters": DATA.characters,
        "roles": DATA.roles,
    },
    rules=house_rules.Rules,
    presets=house_rules.PRESETS,
    check_rules=house_rules.check_rules,
    steps=position.STEPS,
    start=deal.start,
    read=read,
    view=view.view_of,
    imagine=view.imagine,
    position=position.Position,
    position_of=position.position_of,
    restore=position.restore,
    check_state=position.check_state,
    heuristic=Heuristic,
    describe=describe,
    groups=_groups,
    revealed=("role", "character"),
    metrics=_metrics,
)
