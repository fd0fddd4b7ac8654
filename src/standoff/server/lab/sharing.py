"""One address's share of the lab, so that it cannot shut others out."""

from collections.abc import Sequence

from standoff.engine.words import counted
from standoff.tables.errors import TooFastError
from standoff.tables.limits import Limits


def need_share(
    address: str, pending: Sequence[str], limits: Limits, what: str, seconds: int
) -> None:
    """`pending` has the address of each thing that is running or waiting."""
    if (own := pending.count(address)) >= limits.address_lab_queue:
        raise TooFastError(
            f"Your address has {counted(own, what)} in the lab already, which is its share. "
            "Try again when one has ended.",
            seconds,
        )
