"""The rules engine that every game is built on. It knows no game."""
