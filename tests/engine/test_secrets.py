from standoff.testing.secrecy import refusal as answer
from tests.engine.tables import disguised

__all__ = ["answer", "disguised"]
