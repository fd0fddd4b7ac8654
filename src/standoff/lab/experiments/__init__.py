"""The four kinds of run. Each decides which games to play, and builds a report from them."""
