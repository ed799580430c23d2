"""Dice games, solved exactly."""

from dicebook.exact.chain import Chain
from dicebook.exact.decisions import optimise
from dicebook.exact.graph import Choice

__all__ = ["Chain", "Choice", "optimise"]
__version__ = "0.3.0"
