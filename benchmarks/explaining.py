"""Explain every logic-grid puzzle that is read in JSON Lines files, and check every step.

python -m benchmarks.explaining FILE.jsonl...
"""

import json
import statistics
import sys
import time
from pathlib import Path

import cluewise
from benchmarks.harness import agree, seconds, table
from cluewise.assignments.explaining import first_unsound

HEADER = (
    "set",
    "puzzles",
    "read",
    "median steps",
    "most steps",
    "need a supposition",
    "need a search",
    "slowest 6x6",
    "slowest",
)


def puzzles_in(path):
    """Each record's id and puzzle, which is None if it is refused."""
    for line in filter(str.strip, path.read_text(encoding="utf-8").split("\n")):
        record = json.loads(line)
        try:
            puzzle = cluewise.parse(record.get("text") or record["question"], kind="assignments")
        except cluewise.CluewiseError:
            puzzle = None
        yield record.get("id"), puzzle


def confirm(name, puzzle, steps):
    """Stop unless the checker accepts every step, and the steps place all that is forced."""
    agree(first_unsound(puzzle, steps), None, f"the first unsound step of {name}")
    if len(solutions := puzzle.solve(limit=2).solutions) != 1:
        return
    ticks = {
        frozenset([tuple(fact["of"]), (fact["category"], *fact["among"])])
        for step in steps
        for fact in step.facts["finds"]
        if "under" not in step.facts and len(fact["among"]) == 1
    }
    key = puzzle.frame.anchor or "position"
    wanted = {
        frozenset([entry, (key, row[key])])
        for row in solutions[0]
        for entry in row.items()
        if entry[0] != key
    }
    agree(wanted - ticks, set(), f"what the steps of {name} leave unplaced")


def row_for(path):
    puzzles = list(puzzles_in(path))
    lengths, rules, times, times_6x6 = [], [], [], []
    for name, puzzle in puzzles:
        if puzzle is None:
            continue
        started = time.perf_counter()
        steps = puzzle.explain().steps
        times.append(time.perf_counter() - started)
        if puzzle.layout.size == len(puzzle.layout.categories) == 6:
            times_6x6.append(times[-1])
        confirm(name, puzzle, steps)
        lengths.append(len(steps))
        rules.append({step.rule for step in steps})
    if not lengths:
        return path.stem, len(puzzles), 0, *"-" * (len(HEADER) - 3)
    shares = (sum(rule in used for used in rules) / len(rules) for rule in ("suppose", "search"))
    return (
        path.stem,
        len(puzzles),
        len(lengths),
        f"{statistics.median(lengths):g}",
        max(lengths),
        *(f"{share:.1%}" for share in shares),
        seconds(max(times_6x6)) if times_6x6 else "-",
        seconds(max(times)),
    )


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    table("Explanations", HEADER, (row_for(Path(name)) for name in sys.argv[1:]))
