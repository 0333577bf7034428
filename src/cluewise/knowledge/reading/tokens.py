"""Text as a row of words, and tables of phrases to look for in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from cluewise.core.errors import InputError
from cluewise.core.limits import NUMBER_LENGTH
from cluewise.core.words import quoted
from cluewise.knowledge.limits import WORDS

T = TypeVar("T")

TITLES = ("mr", "mrs", "ms", "dr", "prof", "st")
_TOKEN = re.compile(
    rf"""(?: (?P<title> {"|".join(TITLES)}) \. | \w+ n't \b | \d+ \. \d+ | [^\W²³]+
    | (?<=\w) ' (?: s|m|re|ve|d|ll) \b | \*\* | [<>=!]= | -> | && | \|\| | \.\.+ | [^\s"`] )""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELT_OUT = {
    "can't": "can not", "cannot": "can not", "cant": "can not", "won't": "will not",
    "dont": "do not", "doesnt": "does not", "didnt": "did not",
    "'m": "am", "'re": "are", "'ve": "have", "'d": "would", "'ll": "will",
    "≤": "<=", "≥": ">=", "≠": "!=", "=": "==", "×": "*", "·": "*", "÷": "/", "^": "**",
    "&&": "and", "&": "and", "∧": "and", "||": "or", "∨": "or", "¬": "not", "→": "->",
    "²": "** 2", "³": "** 3", "colour": "color", "colours": "colors",
    "mine": "my number", "yours": "your number",
}  # fmt: skip


class Words:
    """The words of a text, in lower case and with contractions spelt out.

    Reading past the end gives "".
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[str] = []
        self._spans: list[tuple[int, int]] = []
        for token in _TOKEN.finditer(text):
            word = (token["title"] or token[0]).casefold()
            if word in _SPELT_OUT:
                words = _SPELT_OUT[word].split()
            elif word == "'s" and self[len(self) - 1] in ("it", "that", "what", "there"):
                words = ["is"]
            elif word == "'" and text[token.start() - 1 : token.end() + 1].lower() == "s' ":
                words = ["'s"]
            else:
                words = [word[:-3], "not"] if word.endswith("n't") else [word]
            self.words += words
            self._spans += [token.span()] * len(words)
            WORDS.enforce(len(self.words))

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else ""

    def typed(self, start: int, end: int) -> str:
        """The author's own spelling of these words."""
        end = min(end, len(self))
        return self.text[self._spans[start][0] : self._spans[end - 1][1]] if start < end else ""

    def refusal(self, start: int, end: int, advice: str) -> InputError:
        """The error for words that cannot be read."""
        if words := self.typed(start, min(end, start + 40)):
            return InputError(f"cannot read {quoted(words)}: {advice}")
        before = quoted(self.typed(max(0, start - 6), start))
        return InputError(f"something is missing after {before}: {advice}")


class Phrases(Generic[T]):
    """A table from phrases to their meanings. The longest phrase wins."""

    def __init__(self, meanings: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[tuple[str, ...], list[tuple[str, T]]] = {}
        lengths: dict[str, set[int]] = {}
        for phrase, meaning in meanings:
            if words := tuple(Words(phrase).words):
                self._meanings.setdefault(words, []).append((phrase, meaning))
                lengths.setdefault(words[0], set()).add(len(words))
        self._lengths = {word: sorted(sizes, reverse=True) for word, sizes in lengths.items()}

    @classmethod
    def of(cls, table: Mapping[T, str]) -> Phrases[T]:
        """From each meaning's wordings, with commas between them."""
        return cls((phrase, key) for key, phrases in table.items() for phrase in phrases.split(","))

    def at(self, words: Words, start: int, end: int | None = None) -> tuple[T, int] | None:
        """The meaning of the phrase that starts here, and where it ends.

        Among phrases that differ only in case, the one spelt as in the text wins.
        """
        end = len(words) if end is None else end
        for length in self._lengths.get(words[start], ()):
            stop = start + length
            if stop <= end and (found := self._meanings.get(tuple(words.words[start:stop]))):
                if len(found) > 1:
                    found = [one for one in found if one[0] == words.typed(start, stop)] or found
                return found[0][1], stop
        return None

    def ending(self, words: Words, start: int, end: int) -> tuple[T, int] | None:
        """The meaning of a short phrase that ends at `end`, and where it starts."""
        for place in range(max(start, end - 6), end):
            if found := self._meanings.get(tuple(words.words[place:end])):
                return found[0][1], place
        return None


def whole_number(word: str) -> int | None:
    """The number that these digits spell, if they are digits."""
    if not word.removeprefix("-").isdecimal():
        return None
    NUMBER_LENGTH.enforce(len(word))
    return int(word)


def split_at(words: Words, start: int, end: int, marks: Sequence[str]) -> list[tuple[int, int]]:
    """The stretches between these marks, outside all brackets."""
    stretches, depth = [], 0
    for place in range(start, end):
        depth += (words[place] in "([{") - (words[place] in ")]}")
        if depth == 0 and words[place] in marks:
            stretches.append((start, place))
            start = place + 1
    return [(left, right) for left, right in [*stretches, (start, end)] if left < right]
