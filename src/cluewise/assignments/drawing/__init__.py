"""Pictures of a logic-grid puzzle, as self-contained SVG."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cluewise.assignments.drawing import places, ticks
from cluewise.assignments.limits import DRAWN_VALUES
from cluewise.core.budget import Budget
from cluewise.core.display import Drawing

if TYPE_CHECKING:
    from cluewise.assignments.puzzle import Assignments


def draw(puzzle: Assignments, view: str, budget: Budget) -> Drawing:
    """The tower, row or ring ("grid"), or the tick-and-cross grid ("ticks" or "blank")."""
    DRAWN_VALUES.enforce(len(puzzle.layout.values))
    if view == "grid":
        return places.draw(puzzle, budget)
    return ticks.blank(puzzle.layout) if view == "blank" else ticks.filled(puzzle, budget)
