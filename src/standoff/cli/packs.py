"""`standoff pack`: lists, shows and checks packs."""

from pathlib import Path
from typing import Annotated, Any

import typer

from standoff.api import new_bot, new_match
from standoff.cli import flags, output
from standoff.engine.errors import SetupError
from standoff.engine.game import AnyGame
from standoff.engine.packs import export
from standoff.engine.packs.checking import keyword
from standoff.engine.packs.library import LONGEST_PACK, STANDARD, Packs
from standoff.engine.playout import play_out
from standoff.engine.toml_text import parse_toml
from standoff.engine.wording import join_words, pluralize
from standoff.registry import find_game

TRIAL_GAMES = 3
TRIAL_MOVES = 3000

app = typer.Typer(help="Packs: a game's cards, as a TOML file.", no_args_is_help=True)


def _packs(game: AnyGame) -> Packs[Any]:
    if game.setup.packs is None:
        raise SetupError(f"The game {game.id} has no packs.")
    return game.setup.packs


def _rules(game: AnyGame, pack: object) -> tuple[Any, dict[int, SetupError]]:
    """The rules at some size of table that can play the pack, and why other sizes cannot."""
    _packs(game).load(str(game.setting("pack").checked(pack)))
    setup, rules, refused = game.setup, None, {}
    for players in range(setup.min_players, setup.max_players + 1):
        try:
            rules = game.house_rules(players, None, {"pack": pack})
        except SetupError as error:
            refused[players] = error
    if rules is None:
        raise refused[setup.min_players]
    return rules, refused


@app.command("list")
def list_(game_id: flags.GameId, as_json: flags.Json = False) -> None:
    """List a game's built-in packs."""
    packs = _packs(find_game(game_id))
    found = {name: packs.load(name) for name in packs.built_in}
    if as_json:
        output.print_json(
            [{"name": name, "title": one.name, "about": one.about} for name, one in found.items()]
        )
        return
    table = output.table("Pack", "About")
    for name, pack in found.items():
        table.add_row(name, pack.about)
    output.console().print(table)


@app.command()
def show(
    game_id: flags.GameId,
    name: Annotated[str, typer.Argument(help="A built-in pack, or FILE.toml.")] = STANDARD,
    as_json: flags.Json = False,
) -> None:
    """Print a whole pack, as TOML that loads again."""
    game = find_game(game_id)
    packs, (rules, _) = _packs(game), _rules(game, flags.rule_value(name))
    if as_json:
        output.print_json(export.as_json(packs, packs.of(rules), game.setup.faces(rules)))
    else:
        output.print_utf8((text := export.as_toml(packs.of(rules))).encode())
        if len(text) > LONGEST_PACK:
            output.warn(f"Written out whole, it is over the limit of {LONGEST_PACK:,} characters.")


@app.command()
def check(file: Path) -> None:
    """Check a pack, show the help for its new cards, and let bots try it."""
    text = flags.file_text(file)
    values = {keyword(key): one for key, one in parse_toml(text, str(file)).items()}
    if "game" not in values:
        raise SetupError(f'{file} must name its game, above any [heading]: game = "NAME".')
    game = find_game(keyword(str(values["game"])))
    (rules, refused), console = _rules(game, text), output.console()
    pack = _packs(game).of(rules)
    copies = pluralize(sum(card.copies for card in pack.cards.values()), "card")
    console.print(f"{pack.name}: a pack for {game.id}, with {copies}.", soft_wrap=True)
    usual, now = (
        [face.name for face in game.setup.faces(one) if face.copies != 0]
        for one in (game.usual_rules(), rules)
    )
    for face in game.new_faces(rules):
        how = "Changed" if face.name in usual else "New"
        console.print(f"  {how}: {face.title}. {face.help}", soft_wrap=True)
    if gone := [name for name in usual if name not in now]:
        console.print(f"  Not in it: {join_words(gone)}.", soft_wrap=True)
    if refused:
        sizes = join_words(map(str, refused), "or")
        output.warn(f"It cannot be played by {sizes}. {next(iter(refused.values()))}")
    sizes_played = set(range(game.setup.min_players, game.setup.default_players + 1)) - {*refused}
    players = max(sizes_played, default=game.setup.max_players)
    if players not in refused and (stuck := _runaway_games(game, players, text)):
        output.warn(
            f"In {stuck} of {TRIAL_GAMES} games of bots, effects set each other off without end, "
            "which stops a game unfinished."
        )


def _runaway_games(game: AnyGame, players: int, pack: str) -> int:
    stuck = 0
    for seed in range(TRIAL_GAMES):
        match = new_match(game.id, players, seed=seed, rules={"pack": pack, "cap": TRIAL_MOVES})
        match.state.log = None
        play_out(game, match.state, [new_bot("random", game.id, seed=seed)] * players)
        assert match.result is not None
        stuck += not match.result.finished and match.state.decisions < TRIAL_MOVES
    return stuck


@app.command()
def schema(game_id: flags.GameId) -> None:
    """Print the JSON Schema of a game's packs, for an editor."""
    output.print_json(export.json_schema(_packs(find_game(game_id))))
