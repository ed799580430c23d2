"""The parts of a chapter. The names here are public, and the modules behind them are not."""

from dicebook.show.cells import load_ipython_extension as load_ipython_extension
from dicebook.show.chains import canonical_form, length_chart, matrix
from dicebook.show.diagrams import diagram
from dicebook.show.figures import chart, redraw
from dicebook.show.frames import frame
from dicebook.show.page import agree, quick_check, record, result, say, worked
from dicebook.show.parts.answers import answer, board, how_long, outcomes_chart, rules
from dicebook.show.parts.citing import cite
from dicebook.show.parts.given import parameters, solved, with_parameters
from dicebook.show.parts.plain import exactly
from dicebook.show.parts.playing import simulation
from dicebook.show.parts.reasons import best_moves, by_hand, markov_chain
from dicebook.show.passages import example, guess
from dicebook.show.tables import table
from dicebook.show.variables import begin_parameters
from dicebook.words import percent

__all__ = [
    "agree",
    "answer",
    "begin_parameters",
    "best_moves",
    "board",
    "by_hand",
    "canonical_form",
    "chart",
    "cite",
    "diagram",
    "exactly",
    "example",
    "frame",
    "guess",
    "how_long",
    "length_chart",
    "markov_chain",
    "matrix",
    "outcomes_chart",
    "parameters",
    "percent",
    "quick_check",
    "record",
    "redraw",
    "result",
    "rules",
    "say",
    "simulation",
    "solved",
    "table",
    "with_parameters",
    "worked",
]
