"""Looking after the database from outside: backups, moving one table, and expiry.

All of it may run beside servers. A table whose rows are rewritten gets a new `edition`, by which
they know to read it again.
"""
