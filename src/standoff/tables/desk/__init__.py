"""The moderator's desk: play by post at a table. `forum` does all the parsing and wording."""
