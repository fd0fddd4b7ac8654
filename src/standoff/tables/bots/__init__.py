"""Bots at a live table: when they move, where they search, and hints."""
