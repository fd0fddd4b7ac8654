import math
import os
import sys
from typing import Annotated

import typer

from standoff.cli import flags
from standoff.engine.errors import SetupError


def serve(
    host: Annotated[
        str,
        typer.Option(
            envvar="STANDOFF_HOST", help="Where to listen. 127.0.0.1 keeps it to this computer."
        ),
    ] = "0.0.0.0",
    port: Annotated[
        int, typer.Option(envvar="STANDOFF_PORT", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    db: flags.Database = None,
    public_url: flags.PublicUrl = None,
    bot_delay: Annotated[
        float,
        typer.Option(
            envvar="STANDOFF_BOT_DELAY",
            min=0,
            metavar="SECONDS",
            help="The wait before a bot moves.",
        ),
    ] = 1.0,
    webhook: Annotated[
        str | None,
        typer.Option(
            envvar="STANDOFF_WEBHOOK",
            metavar="URL",
            help="A Discord-style webhook, for the public updates of moderated games.",
        ),
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE",
            help="Change a limit. NAME=off lifts one, and off lifts every count and rate. "
            "Adds to STANDOFF_LIMITS.",
        ),
    ] = None,
    password: Annotated[
        str | None,
        typer.Option(
            envvar="STANDOFF_PASSWORD",
            help="Needed to make a table or run the lab. STANDOFF_PASSWORD is safer.",
        ),
    ] = None,
    expire: flags.Expire = None,
) -> None:
    """Serve tables to browsers on your network."""
    # Imported here, since they take longer to load than the other commands take to run.
    from standoff.server import address
    from standoff.server.app import make_app
    from standoff.server.database import place_of, shown
    from standoff.server.keeping.expiry import read_rule
    from standoff.server.limits import read_limits
    from standoff.server.running import run

    if not math.isfinite(bot_delay):
        raise SetupError(f"--bot-delay takes a number of seconds, not {bot_delay}.")
    limits = read_limits([os.environ.get("STANDOFF_LIMITS", ""), *(limit or [])])
    database, expiry = place_of(db), read_rule(expire)
    with address.listen(host, port) as listener:
        port = listener.getsockname()[1]
        invite = address.invite_for(host, port, public_url)
        app = make_app(
            database,
            invite,
            bot_delay,
            webhook,
            limits=limits,
            password=password or None,
            expiry=expiry,
        )
        print(address.greeting(host, port, invite))
        if invite.reaches_others:
            print(address.qr_text(invite.base, sys.stdout.encoding, sys.stdout.isatty()), end="")
        if webhook:
            print("`standoff forum settings --webhook` puts a moderated game on your webhook.")
        print(f"Games are kept in {shown(database)}\n{expiry}\nPress Ctrl+C to stop.", flush=True)
        run(app, listener)
