"""The sizes past which a text is refused at once."""

from cluewise.core.limits import Limit

SENTENCES = Limit(250_000, "sentences in a puzzle")
CLUE_WORDS = Limit(1_000_000, "words in a clue")
CLUE_ITEMS = Limit(50_000, "values and connecting words in a clue")
STATEMENTS = Limit(10_000, "statements made by one sentence")
