"""`standoff serve`."""

import logging
import math
import os
import sys
from contextlib import ExitStack
from importlib.metadata import version
from typing import Annotated, Literal

import typer

from standoff.cli import flags
from standoff.engine.build import BUILD
from standoff.engine.errors import SetupError
from standoff.server import address
from standoff.server.app import make_app
from standoff.server.logs import start_logging
from standoff.server.middleware.proxies import read_proxies
from standoff.server.running import run
from standoff.storage.database import display_name, parse_location
from standoff.storage.expiry import read_rule
from standoff.tables.limits import read_limits

logger = logging.getLogger(__name__)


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
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            envvar="STANDOFF_TRUSTED_PROXY",
            metavar="ADDRESS",
            help="A reverse proxy of yours, whose word on a player's address is taken.",
        ),
    ] = None,
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"],
        typer.Option(
            envvar="STANDOFF_LOG_LEVEL",
            case_sensitive=False,
            help="info adds starts, stops and tables. debug adds every request.",
        ),
    ] = "warning",
    metrics_port: Annotated[
        int | None,
        typer.Option(
            envvar="STANDOFF_METRICS_PORT",
            min=0,
            max=65535,
            metavar="PORT",
            help="Serve Prometheus metrics there, to this computer only.",
        ),
    ] = None,
) -> None:
    """Serve tables to browsers on your network."""
    if not math.isfinite(bot_delay):
        raise SetupError(f"--bot-delay takes a number of seconds, not {bot_delay}.")
    limits = read_limits([os.environ.get("STANDOFF_LIMITS", ""), *(limit or [])])
    database, expiry = parse_location(db), read_rule(expire)
    proxies = read_proxies(trusted_proxy or [])
    start_logging(log_level)
    with ExitStack() as stack:
        listener = stack.enter_context(address.listen(host, port))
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
            proxies=proxies,
        )
        greeting = address.greeting(host, port, invite) + "\n"
        if invite.reaches_others:
            greeting += address.qr_text(invite.base, sys.stdout.encoding, sys.stdout.isatty())
        if webhook:
            greeting += (
                "`standoff forum settings --webhook` puts a moderated game on your webhook.\n"
            )
        if metrics_port is not None:
            greeting += (
                f"Metrics are at {stack.enter_context(app.state.metrics.served(metrics_port))}\n"
            )
        greeting += f"Games are kept in {display_name(database)}\n{expiry}\nPress Ctrl+C to stop."

        def ready() -> None:
            release, url = f"{version('standoff')} ({BUILD})", address.url_of(host, port)
            logger.info("Standoff %s started at %s, on %s.", release, url, display_name(database))
            print(greeting, flush=True)

        run(app, listener, ready)
    logger.info("Stopped.")
