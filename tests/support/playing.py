from standoff.testing.playing import decisions, play_out, viewers

__all__ = ["decisions", "play_out", "viewers"]
