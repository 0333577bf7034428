"""A place in a speech, and where the clauses around it begin and end."""

from __future__ import annotations

from typing import NamedTuple

from cluewise.core.errors import InputError
from cluewise.knowledge.limits import WORDS_READ
from cluewise.knowledge.reading import phrases
from cluewise.knowledge.reading.heads import Head, head_at
from cluewise.knowledge.reading.objects import Stretch
from cluewise.knowledge.reading.tokens import Words
from cluewise.knowledge.reading.vocabulary import Scope, Vocabulary

JOINERS = ("and", "or", "nor")


class Frame(NamedTuple):
    """Where a clause stands. `depth` counts the clauses that are open since the last bracket."""

    scope: Scope
    depth: int = 0
    is_past: bool = False
    is_mine: bool = False  # the clause around it is a plain "I know that"
    is_main: bool = True


class Cursor:
    """Moves through the words. It builds no formula: `Statements` does."""

    def __init__(self, words: Words, vocabulary: Vocabulary) -> None:
        self._words, self._vocabulary = words, vocabulary
        self._place = self._words_read = 0
        self._third: list[str] = []  # those named so far, who "he" or "she" might be
        self._is_at_first = False  # the sentence so far is about the start
        self._clausal = _clausal_brackets(words)

    def _spend(self, words: int) -> None:
        """Words are read again for each member of a group, so nesting could multiply them."""
        self._words_read += words
        WORDS_READ.enforce(self._words_read)

    def _next(self, ahead: int = 0) -> str:
        return self._words[self._place + ahead]

    def _refusal(self, advice: str) -> InputError:
        return self._words.refusal(self._place, len(self._words), advice)

    def _head(self, place: int, frame: Frame) -> Head | None:
        others = self._third or self._vocabulary.others(frame.scope)[:2]
        third = others[0] if len(others) == 1 else None
        if self._words[place] == "they":
            third = frame.scope.knower
        return head_at(self._words, place, self._vocabulary, frame.scope, third)

    def _opens_clause(self, place: int, frame: Frame) -> bool:
        return bool(
            place in self._clausal
            or self._head(place, frame)
            or phrases.FRAMES.at(self._words, place)
        )

    def _pass_breaks(self, frame: Frame) -> None:
        while word := self._next():
            aside = self._aside()
            if word in phrases.STOPS or word in (",", "and", "-"):
                if word == "-" and not self._opens_clause(self._place + 1, frame):
                    return
                self._is_at_first &= word not in phrases.STOPS
                self._place += 1
            elif self._opens_clause(self._place, frame):
                if word in phrases.BREAKS and word != "so":
                    self._place += 1 + (self._next(1) == ",")
                return
            elif word in phrases.BREAKS:
                self._place += 1
            elif aside and (
                self._words[aside] in phrases.STOPS | {",", "-"}
                or (word != "no" and self._opens_clause(aside, frame))
            ):
                self._place = aside
            else:
                return

    def _aside(self) -> int | None:
        """The end of words that say nothing: "aha", "good luck", or a name called out."""
        words, place = self._words, self._place
        if found := phrases.SMALL_TALK.at(words, place) or phrases.INTERJECTIONS.at(words, place):
            called = self._vocabulary.agent_at(words, found[1] + (words[found[1]] == ","))
            return called[1] if called and words[called[1]] in phrases.STOPS else found[1]
        return None

    def _stretch(self, frame: Frame, adverbs: bool = False) -> tuple[Stretch, set[str]]:
        """The words up to the end of the clause, less any adverbs there, whose meanings follow."""
        words, start = self._words, self._place
        end, depth, has_comma = start, 0, False
        while word := words[end]:
            if depth == 0 and self._ends_clause(end, has_comma, frame):
                break
            depth += (word in "([{") - (word in ")]}")
            has_comma |= word == "," and depth == 0
            end += 1
        self._spend(end - start + 1)
        self._place, meanings = end, set()
        while adverb := phrases.ADVERBS.ending(words, start, end):
            meaning, place = adverb
            if words[place] in ("even", "both", "all") and place == end - 1:
                break
            is_compared = place > start and words[place - 1] in (*phrases.COMPARISONS, "is")
            if is_compared and self._vocabulary.thing_at(words, place):
                break
            end = place - (place > start and words[place - 1] == ",")
            is_outer = not adverbs and meaning not in ("", "too")
            if is_outer or (meaning == "all along" and frame.is_past):
                self._place = place  # it belongs to the clause around this one
            else:
                meanings.add(meaning)
        return Stretch(words, start, end), meanings

    def _ends_clause(self, place: int, has_comma: bool, frame: Frame) -> bool:
        word, following = self._words[place], self._words[place + 1]
        if word == "!" and following == "(":
            return False
        if word == "yet":
            return self._opens_clause(place + 1, frame)
        if word in phrases.STOPS or word == ")":
            return True
        if word in phrases.BREAKS:
            return not self._vocabulary.thing_at(self._words, place)
        if word == "," and following in (*JOINERS, *phrases.BREAKS):
            is_in_a_list = following in JOINERS and (has_comma or following == "or")
            return not is_in_a_list or self._ends_clause(place + 1, has_comma, frame)
        if word == "or" and following == "not" and not self._words[place + 2].strip(".,!)?"):
            return True
        if word in JOINERS and following in ("that", "whether"):
            return True
        return word in (*JOINERS, ",", "-") and (
            self._opens_clause(place + 1, frame) or self._opens_clause(place, frame)
        )

    def _starts_something(self, place: int, frame: Frame) -> bool:
        """Whether the "that" before this place opens a clause, or stands for the last speech."""
        if self._opens_clause(place, frame):
            return self._words[place] not in (",", "so", "nor")
        is_end = self._ends_clause(place, False, frame) or self._words[place] == ","
        adverb = phrases.ADVERBS.at(self._words, place)
        return not (is_end or (adverb and self._words[adverb[1]] in phrases.STOPS | {"", ","}))

    def _trailing(self, frame: Frame) -> set[str]:
        meanings = set()
        while adverb := phrases.ADVERBS.at(self._words, self._place + (self._next() == ",")):
            is_last = not self._words[adverb[1]].isalnum() or self._next() != ","
            if not is_last or (adverb[0] == "all along" and frame.is_past):
                break
            if self._next() in phrases.BREAKS or self._opens_clause(self._place, frame):
                break
            meanings.add(adverb[0])
            self._place = adverb[1]
        return meanings

    def _mentions(self, start: int, pronouns: str, end: int | None = None) -> bool:
        return not set(pronouns.split()).isdisjoint(self._words.words[start : end or self._place])


def _clausal_brackets(words: Words) -> set[int]:
    """The opening brackets that hold a verb of knowing, and so are no part of an expression."""
    clausal: set[int] = set()
    open_brackets = []
    for place, word in enumerate(words.words):
        if word == "(":
            open_brackets.append(place)
        elif word == ")" and open_brackets:
            if open_brackets.pop() in clausal and open_brackets:
                clausal.add(open_brackets[-1])
        elif word in phrases.KNOWING and open_brackets:
            clausal.add(open_brackets[-1])
    return clausal | set(open_brackets if clausal.intersection(open_brackets) else ())
