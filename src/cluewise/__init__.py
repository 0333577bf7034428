"""Exact answers to logic-grid, knowledge and path puzzles: how many solutions, which, and why.

>>> import cluewise
>>> cluewise.parse("S..\\n...\\n..T").count()
12
"""

from cluewise.core.budget import Budget, Progress
from cluewise.core.errors import CluewiseError, InputError, LimitError, Problem, WrongTypeError
from cluewise.core.puzzle import Puzzle
from cluewise.core.results import Answer, Explanation, Reading, Report, Solved, Step, WhyNot
from cluewise.formats import load, parse

__version__ = "0.1.0"

__all__ = [
    "Answer",
    "Budget",
    "CluewiseError",
    "Explanation",
    "InputError",
    "LimitError",
    "Problem",
    "Progress",
    "Puzzle",
    "Reading",
    "Report",
    "Solved",
    "Step",
    "WhyNot",
    "WrongTypeError",
    "load",
    "parse",
]
