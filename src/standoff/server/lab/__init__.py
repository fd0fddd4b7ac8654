"""The balance lab, for the page: bounded jobs, and simulated games to watch."""
