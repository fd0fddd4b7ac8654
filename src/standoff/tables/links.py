"""The links that lead to a table, a seat and a desk."""

from dataclasses import dataclass
from ipaddress import ip_address


@dataclass(frozen=True)
class Invite:
    base: str
    reaches_others: bool
    """Whether other devices can open `base`."""

    def to(self, table_id: str) -> str:
        return f"{self.base}/?t={table_id}"


def seat_link(base: str, table_id: str, token: str) -> str:
    return f"{base}/?t={table_id}#seat={token}"


def desk_link(base: str, table_id: str, token: str) -> str:
    return f"{base}/?desk={table_id}#key={token}"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
