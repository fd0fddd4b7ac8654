"""Whether this install runs the hot modules compiled, or from their source."""

from standoff.engine import state

COMPILED = not state.__file__.endswith(".py")
BUILD = "compiled" if COMPILED else "uncompiled"
