"""Snakes and ladders, on any board."""

from dicebook.games.snakes_and_ladders.game import SnakesAndLadders

__all__ = ["SnakesAndLadders"]
