"""The moderator's desk: a table's side of play by post. All reading and wording is `forum`'s."""
