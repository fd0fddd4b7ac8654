"""The balance lab: it plays many games with bots, and measures them."""
