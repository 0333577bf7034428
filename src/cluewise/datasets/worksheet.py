"""A printable page of puzzles, one to a sheet, with the answer key on sheets of its own."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator
from html import escape

from cluewise.core.display import Block, Diagram
from cluewise.datasets.batch import Record
from cluewise.formats import parse

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Puzzles</title>
<style>
  body { font: 11pt/1.45 system-ui, sans-serif; color: #1d2433; max-width: 46rem;
         margin: 2rem auto; padding: 0 1rem; }
  h1, h2 { font-size: 1.25rem; border-bottom: 1px solid #c9cfda; }
  h2 small { float: right; font-size: 0.9rem; font-weight: normal; color: #667085; }
  pre { font: 10pt/1.45 ui-monospace, monospace; white-space: pre-wrap; }
  pre.prose { font: inherit; }
  svg { display: block; max-width: 100%; max-height: 12cm; width: auto; height: auto; }
  table { border-collapse: collapse; }
  th, td { border: 1px solid #c9cfda; padding: 0.1rem 0.6rem; text-align: left; }
  .puzzle { break-after: page; margin-bottom: 3rem; }
  .blank { margin-top: 1.5rem; }
  .solution { break-inside: avoid; }
  @media print { body { margin: 0 auto; } .puzzle { margin: 0; } }
</style>
"""


def worksheet(records: Iterable[Record]) -> Iterator[str]:
    """The page in pieces. The key waits in a temporary file, so memory stays constant."""
    head = _HEAD
    with tempfile.TemporaryFile("w+", encoding="utf-8") as key:
        for number, record in enumerate(records, start=1):
            sheet, solution = _sheet_and_solution(number, record)
            key.write(solution)
            yield head + sheet
            head = ""
        yield head + '<section id="key">\n<h1>Answer key</h1>\n'
        key.seek(0)
        yield from key
    yield "</section>\n</html>\n"


def _sheet_and_solution(number: int, record: Record) -> tuple[str, str]:
    puzzle = parse(record["question"])
    grid = puzzle.draw("blank").svg if "blank" in puzzle.views else ""
    style = "" if puzzle.kind == "paths" else ' class="prose"'  # a map needs its columns
    sheet = (
        f'<section class="puzzle">\n<h2>Puzzle {number} '
        f"<small>{escape(record['metadata']['grade'])}</small></h2>\n"
        f"<pre{style}>{escape(record['question'].rstrip())}</pre>\n{grid}"
        f'<p class="blank">Answer: {"_" * 30}</p>\n</section>\n'
    )
    solved = puzzle.solve(limit=1)
    blocks = () if solved.more else puzzle.lay_out(*solved.solutions)
    solution = (
        f'<div class="solution">\n<h3>Puzzle {number}: {escape(record["answer"])}</h3>\n'
        f"{''.join(map(_html, blocks))}</div>\n"
    )
    return sheet, solution


def _html(block: Block) -> str:
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>\n"
    if isinstance(block, Diagram):
        return "<pre>" + escape("\n".join(block.lines)) + "</pre>\n"
    rows = [_row("th", block.header), *(_row("td", row) for row in block.rows)]
    return f"<table>\n{''.join(rows)}</table>\n"


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>\n"
