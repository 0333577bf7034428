"""Puzzles from a data set: JSON Lines, which are streamed, or one JSON document."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import IO, Any

from cluewise.core.errors import CluewiseError, InputError
from cluewise.core.limits import FILE_SIZE
from cluewise.core.source import decode
from cluewise.core.words import listed, quoted

Entry = tuple[str | CluewiseError, object]
"""A puzzle's text, or why there is none, and the record's id."""

_MOST_FIELDS_NAMED = 8


def in_lines(lines: IO[str]) -> Iterator[Entry]:
    """A record with no `id` is known by its line number. Undecoded bytes come as surrogates."""
    for number, line in enumerate(iter(lambda: lines.readline(FILE_SIZE.most + 1), ""), start=1):
        try:
            rest = line
            while len(rest) > FILE_SIZE.most and not rest.endswith("\n"):
                rest = lines.readline(FILE_SIZE.most + 1)
            FILE_SIZE.enforce(len(line), number)
            # Sets that were joined end to end have a byte-order mark at each join.
            if line := line.strip().removeprefix("\ufeff"):
                yield _entry(_parsed(_mended(line, number), number), number, number)
        except CluewiseError as error:
            yield error, number


def in_document(content: bytes) -> Iterator[Entry]:
    """A list of records, or one. A record with no `id` is known by its place, from 1."""
    FILE_SIZE.enforce(len(content))
    records = _parsed(decode(content), 1)
    for place, record in enumerate(records if isinstance(records, list) else [records], start=1):
        yield _entry(record, place, None)


def _mended(line: str, number: int) -> str:
    """The line, read again if it was not UTF-8."""
    try:
        return line if line.isascii() else decode(line.encode(errors="surrogateescape"))
    except (InputError, UnicodeError):
        raise InputError("this line is not text", number) from None


def _parsed(text: str, first_line: int) -> Any:
    try:
        return json.loads(text, strict=False)  # a tab in a string does no harm
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
        raise InputError(f"this is not JSON: {cause}", first_line + error.lineno - 1) from None
    except (ValueError, RecursionError):
        raise InputError("this JSON has too long a number, or nests too deep", first_line) from None


def _entry(record: object, place: int, line: int | None) -> Entry:
    if not isinstance(record, dict):
        return InputError("this record is not a JSON object", line), place
    name = record["id"] if _is_usable(record.get("id")) else place
    for text in (record.get("question"), record.get("text")):
        if isinstance(text, str) and text.strip():
            return text, name
    fields = listed(quoted(field, 30) for field in list(record)[:_MOST_FIELDS_NAMED]) or "none"
    cause = f'the record has no puzzle in a "question" or "text" field; its fields are {fields}'
    return InputError(cause, line), name


def _is_usable(name: object) -> bool:
    """Data frames write NaN for a missing id, and our own output must stay strict JSON."""
    try:
        return json.dumps(name, allow_nan=False) != "null"
    except (ValueError, RecursionError):
        return False
