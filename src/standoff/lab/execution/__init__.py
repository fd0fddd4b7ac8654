"""Playing a run's games: in chunks, on a pool of workers, with checkpoints."""
