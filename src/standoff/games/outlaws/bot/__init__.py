"""`outlaws`: how bots play it, and what the lab and environments see of it."""
