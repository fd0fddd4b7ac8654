"""Packs: a game's cards as data. Each game brings its own vocabulary of effects."""
