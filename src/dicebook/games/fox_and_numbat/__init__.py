"""Fox and Numbat: one die decides which animal moves, and how far."""

from dicebook.games.fox_and_numbat.game import FoxAndNumbat, solve
from dicebook.games.fox_and_numbat.rules import Rules

__all__ = ["FoxAndNumbat", "Rules", "solve"]
