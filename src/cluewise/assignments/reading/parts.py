"""The first pass: sort a text's lines into lists of values, clues, questions and plain prose."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from cluewise.assignments.reading.columns import in_rows
from cluewise.assignments.reading.english import ABBREVIATIONS, AUXILIARIES, PLAIN, words
from cluewise.core.source import Source

_NUMBERED = re.compile(
    r"(?:(?:clue|hint|fact|rule|statement)\s*\#?\s*(\d{1,9})\b\s*[-:.)]*"
    r"|\#(\d{1,9})[:.)]?\s|\(?(\d{1,9})\s?(?:\.?\)|[.:](?!\d)|\s-\s)|\[(\d{1,9})\])\s*",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"(\d{1,3}) +(?=[A-Z]\S* \S+ \S)")
_INLINE_NUMBER = re.compile(r"(?<=[.:]) \(?(\d{1,9})[.)] (?=[A-Z])")
_BULLET = re.compile(r"(?:[-*+>]\s|[•·◦▪●‣–]|\(?[a-zA-Z]\)\s|[a-z]\.\s(?=[A-Z]))\s*")
_LABEL = re.compile(
    r"(?:the |your |active |here are the )?"
    r"(?:(?P<clues>clue|hint|fact|rule|constraint|condition|statement)"
    r"|(?P<question>question|q)|(?P<choice>choice|option|a)|(?P<answer>answer|solution)"
    r"|(?P<alias>alias(?:e)?)|note|story|puzzle|title|categories|category|setup)"
    r"(?:s|\(s\))?(?: is| are)?\s*(?::\s*|$)",
    re.IGNORECASE,
)
_SHORT_HEAD = re.compile(r"[^:.?!]{1,60}(?<!\d):|[^:.?!]{1,60}:(?!\d)")
_SENTENCE_END = re.compile(r"""[.?!]["')]?\s+(?=[^\sa-z])|\?\s+""")
_RULED = re.compile(r"[-=_*|:+ ]+")
_ORDERS = re.compile(r"(?:find(?: out)?|determine|work out|figure out|tell me) (?=wh)", re.I)
_WRAPS_PAST = 55  # characters; a shorter line with no full stop is a title
_LEFT_OPEN = PLAIN | words("and or nor but not than next between")


class Passage(NamedTuple):
    """Some of the text, with the line that it starts on.

    number: a clue's own number. marked: whether it had a number or a bullet.
    lettered: whether that bullet was a letter, as an answer choice's is.
    """

    text: str
    line: int | None = None
    number: int | None = None
    marked: bool = False
    lettered: bool = False


@dataclass
class Parts:
    """A text's passages. `body` holds lists, clues and story in order, for later passes to tell.

    answers: the answer, or the long choices for it. clues_heading: the line of "Clues:".
    """

    body: list[Passage] = field(default_factory=list)
    questions: list[Passage] = field(default_factory=list)
    aliases: list[Passage] = field(default_factory=list)
    answers: list[Passage] = field(default_factory=list)
    clues_heading: int | None = None


def find_parts(source: Source) -> Parts:
    """Join wrapped lines, drop labels and answer choices, and split prose into sentences."""
    parts = Parts()
    after_question = in_answers = False
    for passage in (each for whole in _unwrapped(source) for each in _unpacked(whole)):
        role, text = _labelled(passage)
        if role in ("clues", "question"):
            after_question = in_answers = False
        in_answers = in_answers or _starts_the_answers(passage, role, text, after_question, parts)
        if in_answers:
            is_brief = (role == "choice" or passage.marked) and len(text.split()) < 3
            if text and not is_brief:
                is_question = not passage.marked and text.endswith("?")
                (parts.questions if is_question else parts.answers).append(passage)
        elif role == "alias":
            parts.aliases.append(passage._replace(text=text))
        elif role == "clues" and not text:
            parts.clues_heading = parts.clues_heading or passage.line
        elif text:
            is_whole = "?" not in text and (passage.number is not None or _is_list(text))
            for sentence in [text] if is_whole else sentences(text):
                after_question = sentence.rstrip("\"')")[-1:] == "?" or bool(
                    _ORDERS.match(sentence)
                )
                pile = parts.questions if after_question else parts.body
                pile.append(Passage(sentence, *passage[1:]))
    return parts


def _unpacked(passage: Passage) -> Iterator[Passage]:
    """Split numbered clues that share a line: "1. Ann is first. 2. Bob is last."."""
    start, number = 0, passage.number
    for found in _INLINE_NUMBER.finditer(passage.text):
        if int(found[1]) == (number or 0) + 1:
            yield passage._replace(text=passage.text[start : found.start()], number=number)
            start, number = found.end(), int(found[1])
            passage = passage._replace(marked=True)
    yield passage._replace(text=passage.text[start:], number=number) if start else passage


def _labelled(passage: Passage) -> tuple[str | None, str]:
    """The role that a label such as "Question:" gives a passage, and the text after it."""
    label = _LABEL.match(passage.text) if passage.number is None else None
    if not label:
        return None, passage.text
    text = passage.text[label.end() :]
    is_list = "," in text and all(len(item.split()) < 5 for item in text.split(","))
    if is_list and not label["clues"] and not re.search("[?=]|:(?!\\d)", text):
        return None, passage.text  # a category called "title" or "a"
    return label.lastgroup, text


def _starts_the_answers(
    passage: Passage, role: str | None, text: str, after_question: bool, parts: Parts
) -> bool:
    """Whether the puzzle is over, and its answer or the choices for it begin."""
    if role in ("answer", "choice"):
        return after_question or bool(parts.body and (parts.body[-1].marked or not text))
    if not (after_question and passage.marked) or "?" in text:
        return False
    starts_again = passage.number == 1 and any(each.number for each in parts.body[-3:])
    return starts_again or passage.lettered or len(text.split()) < 3


def _is_list(text: str) -> bool:
    """Whether the line is one short heading and its values, which may hold full stops."""
    head = _SHORT_HEAD.match(text)
    if not head:
        return False
    return not any(len(rest.split(",")[0].split()) > 3 for rest in list(sentences(text))[1:])


def sentences(text: str) -> Iterator[str]:
    """Split prose at full stops, but not at those of "Mr." or of initials.

    >>> list(sentences("Mr. J. Lee has the cat. Who has the dog?"))
    ['Mr. J. Lee has the cat.', 'Who has the dog?']
    """
    start = 0
    for end in _SENTENCE_END.finditer(text):
        word = text[max(start, end.start() - 12) : end.start()].rpartition(" ")[2].casefold()
        is_initial = len(word.rpartition(".")[2]) == 1 and word[-1].isalpha()
        if end[0][0] != "." or not (word in ABBREVIATIONS or is_initial):
            yield text[start : end.end()].strip()
            start = end.end()
    yield text[start:] if start else text


def _unwrapped(source: Source) -> Iterator[Passage]:
    """One passage for each line, together with the lines that carry it on."""
    first: Passage | None = None
    pieces: list[str] = []
    bare_number = 1 if any(line.text.startswith("2 ") for line in source.lines) else 0
    for number, raw, _ in in_rows(source.lines):
        passage = _passage(raw, number)
        if bare_number and (found := _BARE_NUMBER.match(raw)) and int(found[1]) == bare_number:
            passage = Passage(raw[found.end() :], number, bare_number, True)
            bare_number += 1
        if first and passage and _carries_on(first, pieces, passage, raw[0] == " "):
            mark = "," if len(pieces) > 1 else "" if first.text.endswith(":") else ":"
            pieces.append(f"{mark if passage.marked else ''} {passage.text}")
            continue
        if first:
            yield first._replace(text="".join(pieces)) if len(pieces) > 1 else first
        first, pieces = passage, [passage.text] if passage else []
    if first:
        yield first._replace(text="".join(pieces))


def _passage(raw: str, line: int) -> Passage | None:
    text = raw.replace("**", "").strip()
    if not text or _RULED.fullmatch(text):
        return None
    if found := _NUMBERED.match(text):
        return Passage(text[found.end() :], line, int(found[found.lastindex or 0]), True)
    if found := _BULLET.match(text):
        return Passage(text[found.end() :], line, None, True, found[0].strip("(.) ").isalpha())
    return Passage(text.lstrip("# ") or text, line)


def _carries_on(first: Passage, pieces: list[str], then: Passage, indented: bool) -> bool:
    last = pieces[-1]
    if then.marked:
        # The values of a category may stand under its heading, one to a bullet.
        is_heading = first.text.isalpha() and not first.marked and len(then.text.split()) < 3
        return (
            then.number is None
            and (is_heading or first.text.endswith(":"))
            and not _LABEL.fullmatch(first.text)
            and len(then.text.split()) < 4
            and not re.search("[:,.]", then.text)
        )
    if not last.strip():
        return True
    if _SHORT_HEAD.match(then.text) and len(then.text.partition(":")[0].split()) < 4:
        return last.rpartition(" ")[2] in _LEFT_OPEN and not _SHORT_HEAD.match(first.text)
    if _LABEL.fullmatch(then.text) or _LABEL.fullmatch(first.text):
        return False
    if last.endswith((".", "?", "!", '."', ".)")):
        is_abbreviation = last.rpartition(" ")[2][:-1].casefold() in ABBREVIATIONS
        return (is_abbreviation and ":" not in last) or (indented and first.marked)
    if last.endswith(":"):
        return ":" not in then.text and "," in then.text and len(first.text.split()) < 12
    if last.endswith(",") or last.rpartition(" ")[2] in _LEFT_OPEN:
        return True
    if first.marked and ":" not in first.text:
        return indented or then.text[0].islower() or then.text.endswith(".")
    if first.marked and AUXILIARIES.intersection(then.text.split()) and _is_list(first.text):
        return False
    is_sentence = first.text[0].isupper() and len(last.split()) > 3
    is_full = len(last) > _WRAPS_PAST and ":" not in first.text and "." in then.text
    return is_sentence and (then.text[0].islower() or is_full)
