"""What one server has left to give each address, and the password that it may ask for."""

import asyncio
import hmac
import unicodedata
from functools import lru_cache
from hashlib import sha256

from standoff.engine.errors import SetupError
from standoff.server.rate_limits import MOST_REMEMBERED, Rate
from standoff.tables.cpu_quota import meter_for
from standoff.tables.errors import PasswordError
from standoff.tables.limits import HOUR, MINUTE, Limits

LONGEST_PASSWORD = 300


class Allowances:
    def __init__(self, limits: Limits, password: str | None) -> None:
        if len(password or "") > LONGEST_PASSWORD:
            raise SetupError(f"The password can have {LONGEST_PASSWORD} characters at most.")
        self.limits = limits
        self.meter_of = lru_cache(MOST_REMEMBERED)(lambda _address: meter_for(limits.work_percent))
        self.requests = _rate(limits.requests, MINUTE, "requests")
        self.messages = _rate(limits.messages, MINUTE, "socket messages")
        self.costly = _rate(limits.costly, MINUTE, "costly requests")
        self.previewing = asyncio.Lock()
        self.advice = _rate(limits.advice, MINUTE, "requests for advice")
        self.new_tables = _rate(limits.new_tables, HOUR, "new tables")
        self.lab_jobs = _rate(limits.lab_jobs, HOUR, "lab runs")
        self.wrong_codes = _rate(limits.wrong_codes, HOUR, "wrong join codes")
        self._wrong_passwords = _rate(limits.wrong_passwords, HOUR, "wrong passwords")
        self._password = _digest(password) if password else None

    def check_password(self, address: str, given: str | None, deed: str) -> None:
        if self._password is None:
            return
        if not given:
            raise PasswordError(f"This server needs its password to {deed}.")
        self._wrong_passwords.spend(address)
        if not hmac.compare_digest(_digest(given), self._password):
            raise PasswordError("That is not this server's password.")
        self._wrong_passwords.refund(address)


def _rate(most: float, seconds: int, what: str) -> Rate:
    period = "an hour" if seconds == HOUR else "a minute"
    return Rate(
        most, seconds, f"Too many {what} from your address: the limit is {most:,} {period}."
    )


def _digest(password: str) -> bytes:
    """Of one length, so that comparing tells nothing. Keyboards differ in how they spell é."""
    return sha256(unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")).digest()
