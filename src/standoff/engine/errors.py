"""The exceptions for bad input. Every message is written for the person who gave the input."""


class StandoffError(ValueError):
    """Bad input of any kind. Nothing has changed."""


class SetupError(StandoffError):
    """An unknown game, bot or preset, a bad name or house rule, or a table that cannot be dealt."""


class MissingGameError(SetupError):
    """A game that is not installed, or whose plug-in is broken."""


class SaveError(StandoffError):
    """A saved match that is damaged, or that a newer release wrote."""


class MoveError(StandoffError):
    """A move that was refused."""


class UnreadableMoveError(MoveError):
    """The text is not a move."""


class AmbiguousMoveError(MoveError):
    """The text fits several moves. The message lists the candidates."""


class IllegalMoveError(MoveError):
    """The move was understood, and a rule forbids it."""
