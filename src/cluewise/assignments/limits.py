"""The sizes past which a logic-grid puzzle is refused at once."""

from cluewise.core.limits import Limit

POSITIONS = Limit(1_000, "positions, or values in a category")
CATEGORIES = Limit(1_000, "categories")
VALUES = Limit(100_000, "values in all")
CLUES = Limit(100_000, "clues")
