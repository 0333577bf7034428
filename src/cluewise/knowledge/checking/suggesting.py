"""Lines that would leave just one of several solutions."""

from __future__ import annotations

from cluewise.core.budget import Budget
from cluewise.core.errors import InputError
from cluewise.knowledge import formulas as f
from cluewise.knowledge import model as m
from cluewise.knowledge.engines.dialogue import Stage
from cluewise.knowledge.explaining.probing import equal
from cluewise.knowledge.operations import spelt
from cluewise.knowledge.puzzle import Knowledge, Play

_MOST_SPEAKERS = 6
_MOST_FACTS = 10


def suggestions(puzzle: Knowledge, play: Play, budget: Budget) -> tuple[str, ...]:
    """One more speech if that will do, or else plain facts. Each is read back and tried first."""
    options = [[f"{agent}: Now I know."] for agent in puzzle.agents[:_MOST_SPEAKERS]]
    for lines in [*options, _facts(puzzle, play.end, budget)]:
        try:
            added = puzzle.given(*lines).script[len(puzzle.script) :]
            if puzzle.replay(added, play.end, budget).end.left.count() == 1:
                return tuple(lines)
        except InputError:  # fields and values that were made in Python may have no spelling
            continue
    return ()


def _facts(puzzle: Knowledge, end: Stage, budget: Budget) -> list[str]:
    """The first solution's values, for each field that tells it from some other."""
    judge, left, facts = puzzle.judge(budget), end.left, []
    for name, value in left.nth(0).items():
        narrower = judge.where(equal(f.Field(name), value), Stage.of(left))
        if not narrower.is_all_of(left):
            facts.append(
                f"{name} {'is' if isinstance(puzzle.space, m.Lent) else '=='} {spelt(value)}"
            )
        left = narrower
        if len(facts) > _MOST_FACTS:
            return []  # no few lines will do
    return [f"Everyone hears that {fact}." for fact in facts]
