"""Dice games, solved exactly."""

from dicebook import dice
from dicebook.exact.chain import Chain
from dicebook.exact.decisions import optimise
from dicebook.exact.gain import Gain
from dicebook.exact.graph import Choice
from dicebook.games.declared import rule
from dicebook.games.game import Game

__all__ = ["Chain", "Choice", "Gain", "Game", "dice", "optimise", "rule"]
__version__ = "0.4.0"
