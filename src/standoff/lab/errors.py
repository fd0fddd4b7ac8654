"""The lab's exception."""

from standoff.engine.errors import StandoffError


class LabError(StandoffError):
    """A run that cannot go on: a bot's fault, a lost cluster, or a file that cannot be used."""
