"""Reasoning that a person can follow. docs/assignments-reasoning.md is the user's guide.

grid        the ticks and crosses
demands     what one clue does to them
deductions  the one list of techniques, easiest first
solving     techniques -> a filled grid, a grade, and a trail
reasoning   the same one step at a time, with suppositions
pruning     the trail -> the lines that the result needs
narrating   lines -> steps (`phrasing` words the facts)
verifying   steps -> confirmed, with none of the code above
"""

from typing import TYPE_CHECKING

from cluewise.core.lazy import lazy_names

if TYPE_CHECKING:
    from cluewise.assignments.explaining.answering import explain, hint, why_not
    from cluewise.assignments.explaining.verifying import first_unsound
else:
    __getattr__ = lazy_names(__name__, "verifying", "answering")

__all__ = ["explain", "first_unsound", "hint", "why_not"]
