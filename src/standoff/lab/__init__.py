"""Playing many games with bots, and measuring them."""
