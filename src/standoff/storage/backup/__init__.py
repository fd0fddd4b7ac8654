"""Backup, restore, export and import. All of them may run beside live servers.

A table whose rows are rewritten gets a new `edition`, which tells servers to drop their copy.
"""
