"""The contract that every game keeps. The engine does no I/O and knows no game."""
