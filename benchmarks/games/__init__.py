"""Well-known games, each a plain `Game` in a file that `dicebook solve` can read by itself."""
