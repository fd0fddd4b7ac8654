"""`lastcard`: the shedding game in the first half of the 25 Outlaws text."""
