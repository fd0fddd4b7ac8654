"""Getting a move from a bot: search in worker processes, and fallbacks. It needs no table."""
