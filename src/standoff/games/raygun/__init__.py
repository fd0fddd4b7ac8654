"""`raygun`: Ray Gun Roulette, a game of secret weapons and open threats."""
