"""Shut the Box: roll, shut tiles that add up to the roll, and try to shut them all."""

from dicebook.games.shut_the_box.game import ShutTheBox, solve
from dicebook.games.shut_the_box.rules import Rules

__all__ = ["Rules", "ShutTheBox", "solve"]
