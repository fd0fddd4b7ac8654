"""`outlaws`: its moves and views as text, for terminals and threads."""
