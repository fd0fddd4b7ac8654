"""Games of `bang` played in a forum thread: posts in, rosters out."""
