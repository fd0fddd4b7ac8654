"""Counting what each address does, in bounded memory."""

import math
import time
from collections import OrderedDict
from ipaddress import IPv6Address

from starlette.types import Scope

from standoff.engine.words import span
from standoff.tables.errors import TooFastError

MOST_REMEMBERED = 10_000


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


class Rate:
    """An allowance for each address. It can be spent at once, and grows back evenly."""

    def __init__(self, most: float, seconds: int, refusal: str) -> None:
        self._most, self._refusal = most, refusal
        self._seconds_each = seconds / most
        self._spent: OrderedDict[str, tuple[float, float]] = OrderedDict()
        """How much, and as of when. Whoever has been quiet for longest is first."""

    def spend(self, address: str, amount: float = 1) -> None:
        if not self._seconds_each:
            return
        now = time.monotonic()
        spent, then = self._spent.get(address, (0, now))
        spent = max(0, spent - (now - then) / self._seconds_each)
        excess = spent + min(amount, self._most) - self._most
        self._spent[address] = (spent if excess > 0 else spent + amount, now)
        self._spent.move_to_end(address)
        if len(self._spent) > MOST_REMEMBERED:
            self._spent.popitem(last=False)
        if excess > 0:
            seconds = math.ceil(excess * self._seconds_each)
            raise TooFastError(f"{self._refusal} Try again in {span(seconds)}.", seconds)

    def refund(self, address: str) -> None:
        """For a guess that was right. Paying first is what stops many being made side by side."""
        self.owe(address, -1)

    def owe(self, address: str, amount: float) -> None:
        """Adds to what was last spent, even past the allowance, for a cost known only later."""
        if address in self._spent:
            spent, then = self._spent[address]
            self._spent[address] = (max(0, spent + amount), then)
