"""Shut the Box: roll, shut tiles that add up to the roll, and try to shut them all."""

from dicebook.games.shut_the_box.rules import Rules
from dicebook.games.shut_the_box.solution import Solution as Solution
from dicebook.games.shut_the_box.solution import solve

__all__ = ["Rules", "solve"]
