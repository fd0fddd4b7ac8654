"""The limits that routes apply, beyond the one on all requests."""

from fastapi import Depends
from starlette.requests import HTTPConnection

from standoff.engine.errors import SetupError
from standoff.engine.names import clean_name
from standoff.server.rate_limits import RateLimits, address_of
from standoff.server.routes.dependencies import registry_of
from standoff.tables.errors import CapacityError
from standoff.tables.limits import OFF, Limits

STEPS_PER_TOKEN = 500


def rates_of(connection: HTTPConnection) -> RateLimits:
    rates: RateLimits = connection.app.state.rates
    return rates


def limits_of(connection: HTTPConnection) -> Limits:
    return rates_of(connection).limits


async def _costly(connection: HTTPConnection) -> None:
    rates_of(connection).costly.spend(address_of(connection.scope))


async def _advice(connection: HTTPConnection) -> None:
    rates_of(connection).advice.spend(address_of(connection.scope))


async def _pack_check(connection: HTTPConnection) -> None:
    rates_of(connection).pack_checks.spend(address_of(connection.scope))


def charge_for_log(connection: HTTPConnection, steps: int) -> None:
    """Reading a log takes time in proportion to its length, and needs no token."""
    rates_of(connection).costly.spend(address_of(connection.scope), 1 + steps // STEPS_PER_TOKEN)


COSTLY = [Depends(_costly)]
ADVICE = [Depends(_advice)]
PACK_CHECK = [Depends(_pack_check)]


async def admit_new_table(connection: HTTPConnection, password: str | None) -> None:
    rates_of(connection).check_password(address_of(connection.scope), password, "make a table")
    await admit_next_table(connection)


async def admit_next_table(connection: HTTPConnection) -> None:
    """A night's next table needs no password: whoever had it has already let these people in."""
    rates_of(connection).new_tables.spend(address_of(connection.scope))
    most = limits_of(connection).tables
    if most != OFF and await registry_of(connection).store.count() >= most:
        raise CapacityError(f"This server has no room for another table: its limit is {most:,}.")


def admit_lab_run(connection: HTTPConnection, password: str | None) -> None:
    rates, address = rates_of(connection), address_of(connection.scope)
    rates.check_password(address, password, "run the lab")
    rates.lab_jobs.spend(address)


def check_name_lengths(connection: HTTPConnection, *names: str | None) -> None:
    longest = limits_of(connection).name_length
    for name in names:
        if name is not None and len(name) > longest and (size := len(clean_name(name))) > longest:
            raise SetupError(f"A name can have {longest} characters at most, not {size}.")
