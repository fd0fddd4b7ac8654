"""`bang`: set-up, turns, effects and legality."""
