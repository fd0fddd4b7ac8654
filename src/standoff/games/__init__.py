"""The built-in games. Like any other, each is found through its entry point: see `registry`."""
