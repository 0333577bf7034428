"""Whatever is done to a puzzle's text, the outcome is an answer or one of the library's errors.

The tests make a short seeded run. For a long one, which lists each kind of fault once:

    python -m tests.test_fuzz PARSER SECONDS
"""

import json
import re
import sys
import time
import traceback
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import cluewise
from cluewise.core.source import Source
from cluewise.formats import kind_of

EXAMPLES = Path(__file__).parent.parent / "examples"
PARSERS = ["assignments", "knowledge", "smcdel", "paths"]
ODDITIES = [
    *"()[]{},.:;?!-+*/%<>=&|~^#$'\"`\\\n ",
    *[
        "0",
        "-1",
        "1.5",
        "1e9",
        "9" * 30,
        "0th",
        "²",
        "½",
        "٣",
        "ß",
        "İ",
        "..",
        "**",
        "\n\n",
        "\n  ",
    ],
    *["not", "and", "or", "if", "either", "neither", "the", "of", "is", "than", "between", "that"],
]


@cache
def samples(parser):
    texts = [path.read_text("utf-8") for path in sorted(EXAMPLES.iterdir())]
    if parser == "smcdel":
        return [text for text in texts if "VARS" in text]
    texts = [text for text in texts if kind_of(Source.of(text)) == parser and "VARS" not in text]
    return texts + [record["question"] for record in cluewise.generate(parser, 8, seed="fuzz")]


def pieces(text):
    return re.findall(r"\w+ ?|\W", text)


@cache
def damaged(parser):
    """A sample with a few runs of words cut, copied from elsewhere, or replaced by oddities."""
    words = sorted({piece for text in samples(parser) for piece in pieces(text)})
    place, length = st.integers(0, 999), st.sampled_from([0, 0, 1, 1, 1, 2, 3, 9, 60])
    filling = st.one_of(
        st.lists(st.sampled_from(words), max_size=3).map("".join),
        st.sampled_from(ODDITIES),
        st.text(max_size=2),
        st.tuples(place, length),
    )

    def apply(text, edits):
        parts = pieces(text)
        for start, cut, new in edits:
            if isinstance(new, tuple):
                new = "".join(parts[new[0] * len(parts) // 1000 :][: new[1]])
            start = start * len(parts) // 1000
            parts[start : start + cut] = [new]
        return "".join(parts)

    edits = st.lists(st.tuples(place, length, filling), min_size=1, max_size=4)
    return st.builds(apply, st.sampled_from(samples(parser)), edits)


def use(text):
    try:
        puzzle = cluewise.parse(text)
    except cluewise.CluewiseError as error:
        assert 0 < max(len(problem.message) for problem in error.problems) < 2000
        return
    puzzle.reading()
    with suppress(cluewise.CluewiseError):
        solved = puzzle.solve(2, timeout=0.05)
        json.dumps([puzzle.to_json(world) for world in solved.solutions])
        puzzle.notes(timeout=0.05)


@pytest.mark.parametrize("parser", PARSERS)
@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_damaged_text_gets_an_answer_or_a_clear_error(parser, data):
    use(data.draw(damaged(parser)))


def fuzz(parser, seconds):
    faults, tried = set(), []

    @settings(max_examples=500, derandomize=False, database=None, deadline=None)
    @given(damaged(parser))
    def attempt(text):
        tried.append(None)
        try:
            use(text)
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            if (fault := (type(error), where.filename, where.name)) not in faults:
                faults.add(fault)
                print(f"{text!r}\n{traceback.format_exc(-4)}", flush=True)

    while time.process_time() < seconds:
        attempt()
    print(f"{parser}: {len(tried):,} texts, {len(faults)} kinds of fault")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(fuzz(sys.argv[1], float(sys.argv[2])))
