"""`gunfight`: set-up, turns, effects and legality."""
