"""Play by post: parses posts, plays them and writes replies. It stores and sends nothing."""
