"""Each game as a PettingZoo environment."""
