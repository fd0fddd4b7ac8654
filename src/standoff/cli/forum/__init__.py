"""`standoff forum`: the commands for play by post."""

import typer

from standoff.cli.forum import play, setup

app = typer.Typer(help="Run a game in a forum thread.", no_args_is_help=True)
app.command()(setup.new)
app.command()(setup.adopt)
app.command()(play.post)
app.command()(play.reply)
app.command()(play.messages)
app.command()(play.status)
app.command()(play.remind)
app.command()(play.bot_move)
app.command()(play.reshuffle)
app.command()(play.correct)
app.command()(play.rewind)
app.command()(setup.substitute)
app.command()(setup.nickname)
app.command("settings")(setup.change_settings)
app.command()(setup.link)
app.command()(setup.desks)
app.command()(setup.record)
app.command()(setup.replay)
