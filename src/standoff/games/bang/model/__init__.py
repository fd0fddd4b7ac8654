"""`bang`: the pieces, moves, events, view and house rules."""
