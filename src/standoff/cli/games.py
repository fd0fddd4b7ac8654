"""`standoff games` and `standoff rules`."""

from typing import Annotated

import typer
from rich.markdown import Markdown

from standoff.cli import flags, output
from standoff.engine.house_rules import value_text
from standoff.registry import GAMES, find_game


def games(as_json: flags.Json = False) -> None:
    """List the games."""
    if as_json:
        output.print_json([game.listing() for game in GAMES.values()])
        return
    table = output.table("Game", "Players", "About")
    for game in GAMES.values():
        table.add_row(
            game.id, f"{game.setup.min_players} to {game.setup.max_players}", game.about.summary
        )
    output.console().print(table)


def rules(
    game_id: flags.GameId,
    players: flags.Players = None,
    preset: flags.Preset = None,
    rules_file: flags.RulesFile = None,
    settings: flags.Settings = None,
    numbers: Annotated[
        bool, typer.Option("--numbers", help="List every number in the pack as a house rule.")
    ] = False,
) -> None:
    """Show a game's rules and cards, and every house rule with its default."""
    game, console = find_game(game_id), output.console()
    players = game.setup.default_players if players is None else players
    chosen = game.house_rules(players, preset, flags.house_rules(rules_file, settings))
    console.print(Markdown(game.rules_page(chosen)))

    presets = output.table("Preset", "Meaning", title="\nPresets (--preset NAME)")
    for name, one in game.setup.presets.items():
        presets.add_row(name, one.help)
    console.print(presets)

    table = output.table(
        "Key", "Default", "Values", "Meaning", title="House rules (--set KEY=VALUE)"
    )
    table.columns[0].no_wrap = True
    for setting in game.settings(getattr(chosen, "pack", ""), every=numbers):
        meaning = f"{setting.title}: {setting.help[0].lower()}{setting.help[1:]}"
        table.add_row(setting.key, value_text(setting.default), setting.allowed(), meaning)
    console.print(table)
