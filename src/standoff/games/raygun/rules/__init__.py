"""`raygun`: set-up, turns, effects and legality."""
