"""`lastcard`: set-up, turns, effects and legality."""
