"""The sizes past which a logic-grid puzzle is refused at once."""

from cluewise.core.limits import Limit

POSITIONS = Limit(1_000, "positions, or values in a category")
CATEGORIES = Limit(1_000, "categories")
VALUES = Limit(100_000, "values in all")
CLUES = Limit(100_000, "clues")
REASONED_VALUES = Limit(1_000, "values in a puzzle to explain or grade")
DRAWN_VALUES = Limit(400, "values in a picture")
SENTENCES = Limit(250_000, "sentences in a puzzle")
CLUE_WORDS = Limit(1_000_000, "words in a clue")
CLUE_ITEMS = Limit(50_000, "values and connecting words in a clue")
STATEMENTS = Limit(10_000, "statements made by one sentence")
