from standoff.testing.stalling import Idler, Looper, stalled

__all__ = ["Idler", "Looper", "stalled"]
