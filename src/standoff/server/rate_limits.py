"""Per-address rate limits, in bounded memory, and the check of the server's password."""

import hmac
import math
import time
import unicodedata
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from hashlib import sha256
from ipaddress import IPv6Address

from starlette.types import Scope

from standoff.engine.errors import SetupError
from standoff.engine.wording import format_duration
from standoff.server.errors import HttpError
from standoff.tables.cpu_quota import new_quota
from standoff.tables.errors import RateLimitError
from standoff.tables.limits import MAX_PASSWORD_LENGTH, Limits

MINUTE, HOUR = 60, 3600
MAX_ADDRESSES = 10_000
_CHALLENGE = {"WWW-Authenticate": "Password"}


def address_of(scope: Scope) -> str:
    """An IPv6 household has a whole /64 to choose from, so that counts as one address."""
    host: str = (scope.get("client") or ("",))[0]
    if ":" not in host:
        return host
    try:
        address = IPv6Address(host)
    except ValueError:
        return host[:64]
    return str(address.ipv4_mapped or address.packed[:8].hex())


class TokenBucket:
    """One bucket for each address. It can be emptied at once, and refills evenly over `seconds`."""

    def __init__(
        self, capacity: float, seconds: int, what: str, monotonic: Callable[[], float]
    ) -> None:
        self._capacity, self._monotonic = capacity, monotonic
        self._seconds_each = seconds / capacity
        period = "an hour" if seconds == HOUR else "a minute"
        self._refusal = f"Too many {what} from your address: the limit is {capacity:,} {period}."
        self._spent: OrderedDict[str, tuple[float, float]] = OrderedDict()
        """How much, and as of when. The least recently used address is first."""

    def spend(self, address: str, amount: float = 1) -> None:
        if not self._seconds_each:
            return
        now = self._monotonic()
        spent, then = self._spent.get(address, (0, now))
        spent = max(0, spent - (now - then) / self._seconds_each)
        excess = spent + min(amount, self._capacity) - self._capacity
        self._spent[address] = (spent if excess > 0 else spent + amount, now)
        self._spent.move_to_end(address)
        if len(self._spent) > MAX_ADDRESSES:
            self._spent.popitem(last=False)
        if excess > 0:
            seconds = math.ceil(excess * self._seconds_each)
            raise RateLimitError(
                f"{self._refusal} Try again in {format_duration(seconds)}.", seconds
            )

    def refund(self, address: str) -> None:
        """For a guess that was right. Spending first is what limits concurrent guesses."""
        if address in self._spent:
            spent, then = self._spent[address]
            self._spent[address] = (max(0, spent - 1), then)


class OpenCounter(Counter[Hashable]):
    """Counts what is open now, such as sockets. A key is deleted at zero, to bound memory."""

    @contextmanager
    def counting(self, *keys: Hashable) -> Iterator[None]:
        self.update(keys)
        try:
            yield
        finally:
            for key in keys:
                self[key] -= 1
                if not self[key]:
                    del self[key]


class RateLimits:
    """All of one server's buckets, counters and CPU quotas."""

    def __init__(
        self,
        limits: Limits,
        password: str | None = None,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        if len(password or "") > MAX_PASSWORD_LENGTH:
            raise SetupError(f"The password can have {MAX_PASSWORD_LENGTH} characters at most.")
        bucket = partial(TokenBucket, monotonic=monotonic)
        self.limits = limits
        self.uploads, self.desk_requests = OpenCounter(), OpenCounter()
        self.cpu_quota = lru_cache(MAX_ADDRESSES)(lambda _address: new_quota(limits.work_percent))
        self.requests = bucket(limits.requests, MINUTE, "requests")
        self.messages = bucket(limits.messages, MINUTE, "socket messages")
        self.costly = bucket(limits.costly, MINUTE, "costly requests")
        self.advice = bucket(limits.advice, MINUTE, "requests for advice")
        self.pack_checks = bucket(limits.pack_checks, MINUTE, "checks of a pack")
        self.new_tables = bucket(limits.new_tables, HOUR, "new tables")
        self.lab_jobs = bucket(limits.lab_jobs, HOUR, "lab runs")
        self.wrong_codes = bucket(limits.wrong_codes, HOUR, "wrong join codes")
        self._wrong_passwords = bucket(limits.wrong_passwords, HOUR, "wrong passwords")
        self._password = _digest(password) if password else None

    def check_password(self, address: str, given: str | None, action: str) -> None:
        if self._password is None:
            return
        if not given:
            raise HttpError(401, f"This server needs its password to {action}.", _CHALLENGE)
        self._wrong_passwords.spend(address)
        if not hmac.compare_digest(_digest(given), self._password):
            raise HttpError(401, "That is not this server's password.", _CHALLENGE)
        self._wrong_passwords.refund(address)


def _digest(password: str) -> bytes:
    """Hashed so that its length cannot leak. Normalised, since keyboards differ on é."""
    return sha256(unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")).digest()
