"""`outlaws`: set-up, turns, effects and legality."""
