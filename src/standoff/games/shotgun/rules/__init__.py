"""`shotgun`: set-up, turns, effects and legality."""
