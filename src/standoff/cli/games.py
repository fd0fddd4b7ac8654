from standoff.cli import flags, output
from standoff.registry import GAMES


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
