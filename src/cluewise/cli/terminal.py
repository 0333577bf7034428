"""Everything that the command prints: results to standard output, the rest to standard error."""

from __future__ import annotations

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable
from typing import TextIO

import click

from cluewise.core.display import Block, Diagram, Table

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NUMBER = re.compile(r"[\d,]*")
_NO_WRAPPING = 10**6  # columns: in a file or a pipe, a paragraph or a count keeps to one line
_WIDEST_TEXT = 78  # columns: one long clue should not push the others' neighbours out of sight


def printable(text: str) -> str:
    """The text with control codes spelt out. File names and record ids can hold them."""
    return _CONTROL.sub(lambda code: repr(code[0])[1:-1], text)


def say(text: str = "") -> None:
    click.echo(printable(text))


def complain(text: str, about: str = "cluewise") -> None:
    """A remark that cannot be written is dropped: the results and the exit status still count."""
    try:
        click.echo(printable(f"{about}: {text}"), err=True)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Point it at nothing, or the interpreter's last flush would fail once more, loudly."""
    if stream in (sys.__stdout__, sys.__stderr__):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def show(blocks: Iterable[Block]) -> None:
    """Print the blocks, with a blank line on each side of a table or a diagram."""
    previous: Block | None = None
    for block in blocks:
        if previous is not None and not (isinstance(previous, str) and isinstance(block, str)):
            say()
        previous = block
        if isinstance(block, str):
            say(_wrapped(block))
            continue
        if block.title:
            say(_wrapped(block.title))
        say("\n".join(block.lines if isinstance(block, Diagram) else _ruled(block)))


def _width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else _NO_WRAPPING


def _wrapped(paragraph: str) -> str:
    """Wrapped to the terminal, with a numbered step hanging under its number."""
    if len(paragraph) <= _width() or "\n" in paragraph:
        return paragraph
    number = re.match(r" *(\d+\. )?", paragraph)
    indent = " " * (number.end() if number else 0)
    return textwrap.fill(paragraph, _width(), subsequent_indent=indent, break_long_words=False)


def _ruled(table: Table) -> list[str]:
    import rich.box
    import rich.console
    import rich.table
    import rich.text

    ruled = rich.table.Table(
        box=rich.box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(table.header)
    )
    for column, title in enumerate(table.header):
        is_numeric = all(_NUMBER.fullmatch(row[column]) for row in table.rows)
        ruled.add_column(
            rich.text.Text(title),
            justify="right" if is_numeric else "left",
            max_width=None if is_numeric else _WIDEST_TEXT,
            overflow="fold",
        )
    for row in table.rows:
        ruled.add_row(*map(rich.text.Text, row))  # as Text, so that "[red]" is not markup
    console = rich.console.Console(width=_width(), color_system=None)
    with console.capture() as capture:
        console.print(ruled)
    return [line.rstrip() for line in capture.get().splitlines()]
