"""`shotgun`: roulette with item cards."""
