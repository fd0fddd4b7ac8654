"""Games played in a forum thread: posts in, posts out. Nothing here stores or sends anything."""
