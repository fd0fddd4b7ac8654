"""What the readers of all our stored formats share."""

from standoff.engine.errors import SaveError, StandoffError


def refuse_newer(
    what: str, found: int, newest: int, error: type[StandoffError] = SaveError
) -> None:
    """Call it before reading the rest, or a newer file would be taken for a damaged one."""
    if found > newest:
        raise error(
            f"{what} was written in format {found} by a newer Standoff; "
            f"this one reads up to format {newest}. Upgrade to use it."
        )
