"""The record of a finished game, and the checks that anyone can run on it."""
