"""The sizes past which a clue's text is refused at once."""

from cluewise.core.limits import Limit

CLUE_WORDS = Limit(1_000_000, "words in a clue")
CLUE_ITEMS = Limit(50_000, "values and connecting words in a clue")
STATEMENTS = Limit(10_000, "statements made by one sentence")
