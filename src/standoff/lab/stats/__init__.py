"""Games' results as sums of whole numbers, and confidence intervals from those sums."""
