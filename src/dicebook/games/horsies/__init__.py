"""Horsies: a dice horse race with scratched horses, cards and a pot."""

from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.rules import Settings as Settings
from dicebook.games.horsies.solution import Solution as Solution
from dicebook.games.horsies.solution import solve

__all__ = ["Rules", "solve"]
