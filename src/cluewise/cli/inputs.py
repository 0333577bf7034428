"""From the command's FILE arguments to puzzle texts: one to a file, or one to a JSON line."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO, NamedTuple, cast

from cluewise.core.errors import InputError
from cluewise.core.limits import FILE_SIZE
from cluewise.core.source import likely_encodings, unreadable


class Input(NamedTuple):
    """One puzzle's text, or why there is none. `id` is None unless it is a record of a data set."""

    file: str
    text: str | bytes | InputError
    id: object = None

    @property
    def name(self) -> str:
        return self.file if self.id is None else f"{self.file}#{self.id}"


def inputs_in(file: str) -> Iterator[Input]:
    """The puzzles in a file, or on standard input for "-". Data sets are streamed."""
    try:
        with _opened(file) as stream:
            head = cast(io.BufferedReader, stream).peek(256)[:256]
            encoding = likely_encodings(head)[0]
            if head.decode(encoding, "ignore").lstrip().startswith("{"):
                yield from _records(file, io.TextIOWrapper(stream, encoding, "surrogateescape"))
            else:
                yield Input(file, stream.read(FILE_SIZE.most + 1))
    except OSError as error:
        yield Input(file, unreadable(error))
    except UnicodeError:
        yield Input(file, InputError("the data set is damaged: it is not text throughout"))


def _opened(file: str) -> AbstractContextManager[IO[bytes]]:
    if file != "-":
        return open(file, "rb")  # noqa: PTH123 (pathlib slows the command's start)
    stream = sys.stdin.buffer
    return nullcontext(stream if hasattr(stream, "peek") else io.BufferedReader(stream))  # type: ignore[type-var]


def _records(file: str, lines: IO[str]) -> Iterator[Input]:
    """A record with no `id` is known by its line number."""
    for number, line in enumerate(iter(lambda: lines.readline(FILE_SIZE.most), ""), start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            yield Input(file, InputError("this line is not a whole JSON object", number), number)
            continue
        texts = [text for key in ("question", "text") if isinstance(text := record.get(key), str)]
        missing = InputError('the record has no "question" or "text" field', number)
        name = record.get("id")
        yield Input(file, texts[0] if texts else missing, number if name is None else name)
