"""Whether this install runs the hot modules compiled, or from their source."""

from importlib.util import find_spec

_spec = find_spec("standoff.engine.state")  # not an import, which would slow every command's start
COMPILED = _spec is not None and not str(_spec.origin).endswith(".py")
BUILD = "compiled" if COMPILED else "uncompiled"
