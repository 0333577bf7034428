"""Rewrite values that stand in columns or in a table as lines of the form "heading: a; b; c"."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from cluewise.assignments.reading.english import AUXILIARIES, VERBS
from cluewise.core.source import Line

_RULE = re.compile(r"[-=:|+ ]+")
_CELL = re.compile(r"[^\s:?|*•#-](?:[^:?|,]|(?<=\d)[:,](?=\d)){0,40}")
_LONGEST_CELL = 4  # words


def in_rows(lines: Sequence[Line]) -> list[Line]:
    """The lines, with each table or column of values in place of those that it took up."""
    blocks = [list(block) for _, block in groupby(lines, _shape)]
    heights = Counter(len(block) for block in blocks if _is_a_column(block))
    rows: list[Line] = []
    for block in blocks:
        if _shape(block[0]) == "table":
            rows += _table(block)
        elif heights[len(block)] > 1 and _is_a_column(block):
            heading, *values = (line.text.strip() for line in block)
            rows.append(_listed(block[0].number, heading.rstrip(":"), values))
        else:
            rows += block
    return rows


def _shape(line: Line) -> str:
    return line.text and ("table" if line.text.lstrip()[0] == "|" else "text")


def _is_a_column(block: Sequence[Line]) -> bool:
    """Whether the lines are a heading and its values, one to a line."""
    return len(block) > 2 and all(
        _is_a_cell(line.text.strip().removesuffix(":" if line is block[0] else ""))
        for line in block
    )


def _is_a_cell(text: str) -> bool:
    if not _CELL.fullmatch(text) or re.match(r"\(?\w[.)] ", text):
        return False
    said = text.rstrip(".").split()
    return len(said) <= _LONGEST_CELL and not any(w in AUXILIARIES or w in VERBS for w in said[1:])


def _table(block: Sequence[Line]) -> Iterator[Line]:
    """A category to each row; or to each column, under a ruled line of headings."""
    rows = [
        (line.number, [cell.strip(" *") for cell in line.text.strip().strip("|").split("|")])
        for line in block
        if not _RULE.fullmatch(line.text)
    ]
    if len(rows) > 1 and _RULE.fullmatch(block[1].text):
        (number, headings), body = rows[0], [cells for _, cells in rows[1:]]
        if any(", " in cell for cell in body[0]):
            del rows[0]  # "| Category | Options |"
        elif len(body) >= len(headings) and not any(map(_is_a_label, headings)):
            columns = zip(headings, *body, strict=False)
            rows = [(number, list(column)) for column in columns]
    for number, (heading, *values) in rows:
        yield _listed(number, heading, values)


def _is_a_label(cell: str) -> bool:
    """Whether a cell at the head of a table is no heading: it is empty, or like "House 1"."""
    return not cell or any(map(str.isdigit, cell))


def _listed(number: int, heading: str, values: Sequence[str]) -> Line:
    return Line(number, f"{heading}: {'; '.join(values)}")
