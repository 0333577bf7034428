"""Confirm that each step follows from exactly what it cites.

It reads only the steps' data, turns that into ordinary clues, and asks the search engine for a
world in which the citations hold and the step does not. It shares no code with the rules.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cluewise.assignments.clues import Or, Same
from cluewise.assignments.model import POSITION, Position, Term, Value
from cluewise.assignments.rules import NEVER, Rule, negation
from cluewise.core.budget import Budget
from cluewise.core.results import Step

if TYPE_CHECKING:
    from cluewise.assignments.clues import Clue
    from cluewise.assignments.puzzle import Assignments


def first_unsound(
    puzzle: Assignments,
    steps: Sequence[Step],
    given: Sequence[Clue] = (),
    budget: Budget | None = None,
) -> int | None:
    """The number, from 1, of the first step that does not follow, or None if they all do.

    `given` holds what a hint or a why-not takes for granted, which steps cite by index. What
    rests on a supposition must say so, until a step shows that supposition to be impossible.
    """
    decider = puzzle.decider(budget or Budget())
    frame = puzzle.frame
    granted = [frame.lower(clue) for clue in given]
    by_number: dict[int, list[Rule]] = {}
    for clue, rule in zip(puzzle.clues, decider.rules, strict=True):
        by_number.setdefault(clue.number, []).append(rule)

    def implies(premises: list[Rule], conclusions: list[Rule]) -> bool:
        denials = (negation(conclusion, frame.size) for conclusion in conclusions)
        return all(decider.solve((), [*premises, denial]) is None for denial in denials)

    found: dict[int, list[Rule]] = {}
    rests_on: dict[int, set[int]] = {}
    for number, step in enumerate(steps, start=1):
        facts: Any = step.facts
        if not (found.keys() >= set(step.after) and by_number.keys() >= set(step.clues)):
            return number
        premises = [granted[index] for index in facts.get("given", ())]
        premises += [rule for clue in step.clues for rule in by_number[clue]]
        premises += [rule for earlier in step.after for rule in found[earlier]]
        finds = [_rule(puzzle, fact) for fact in facts["finds"]]
        suppositions = {each for earlier in step.after for each in rests_on[earlier]}
        if (refuted := facts.get("refutes")) is not None:
            follows = refuted in suppositions and implies(premises, [NEVER])
            follows = follows and all(
                implies([negation(part, frame.size)], finds) for part in found[refuted]
            )
            suppositions.discard(refuted)
        elif facts.get("under") == number:
            follows = True
            suppositions.add(number)
        else:
            follows = implies(premises, finds)
        if not follows or suppositions - {facts.get("under")}:
            return number
        found[number], rests_on[number] = finds, suppositions
    return None


def _rule(puzzle: Assignments, fact: dict[str, Any]) -> Rule:
    def term(category: str, name: Any) -> Term:
        is_position = puzzle.layout.positions and category == POSITION
        return Position(name) if is_position else Value(category, name)

    options = [Same(term(*fact["of"]), term(fact["category"], name)) for name in fact["among"]]
    return puzzle.frame.lower(Or(*options)) if options else NEVER
