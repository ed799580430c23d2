"""Play, worksheets, lessons and handouts: the defaults, and what a game does in its own way."""
