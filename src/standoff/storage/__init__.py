"""The database: its schema, migrations, reads, writes and backups."""
