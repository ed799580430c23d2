"""Fox and Numbat: one die decides which animal moves, and how far."""

from dicebook.games.fox_and_numbat.chase import solve
from dicebook.games.fox_and_numbat.rules import Rules

__all__ = ["Rules", "solve"]
