"""Liar: everyone hides a die, and the claims about their total go up until one is called."""
