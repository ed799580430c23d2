"""Where the notebooks of versions 0.1 and 0.2 find these two."""

from dicebook.dice import sides_of, ways

__all__ = ["sides_of", "ways"]
