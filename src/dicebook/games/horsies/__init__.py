"""Horsies: a dice horse race with scratched horses, cards and a pot."""

from dicebook.games.horsies.game import Horsies, solve
from dicebook.games.horsies.rules import Rules

__all__ = ["Horsies", "Rules", "solve"]
