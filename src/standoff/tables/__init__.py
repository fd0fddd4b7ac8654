"""Live tables: the lobby, moves, undo, chat, clocks, bots and the desk. It knows no HTTP."""
