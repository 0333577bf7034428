"""Exact answers to logic-grid, knowledge and path puzzles: how many solutions, which, and why.

>>> import cluewise
>>> cluewise.parse("S..\\n...\\n..T").count()
12
"""

from typing import TYPE_CHECKING

from cluewise.core.budget import Budget, Progress
from cluewise.core.errors import CluewiseError, InputError, LimitError, Problem, WrongTypeError
from cluewise.core.lazy import lazy_names
from cluewise.core.puzzle import Puzzle
from cluewise.core.results import Answer, Explanation, Reading, Report, Solved, Step, WhyNot
from cluewise.core.version import VERSION
from cluewise.formats import load, parse

if TYPE_CHECKING:
    from cluewise.datasets.batch import generate

__version__ = VERSION
__getattr__ = lazy_names(__name__, "datasets.batch")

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
    "generate",
    "load",
    "parse",
]
