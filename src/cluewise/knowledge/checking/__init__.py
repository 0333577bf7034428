"""What the author of a dialogue wants to know: the verdict, the grade, and what to mend."""

from __future__ import annotations

from collections.abc import Iterator

from cluewise.core.budget import Budget
from cluewise.core.display import Block
from cluewise.core.errors import LimitError
from cluewise.core.results import Answer, Report, Verdict
from cluewise.core.words import listed
from cluewise.knowledge import grading
from cluewise.knowledge import model as m
from cluewise.knowledge.checking.bounds import bound_findings
from cluewise.knowledge.checking.dropping import Dropper
from cluewise.knowledge.checking.suggesting import suggestions
from cluewise.knowledge.engines.dialogue import NEVER
from cluewise.knowledge.explaining.naming import is_nameable, the_worlds, world_name
from cluewise.knowledge.explaining.narrating import QUERIES, last_straw
from cluewise.knowledge.explaining.turns import turns
from cluewise.knowledge.formulas import Round
from cluewise.knowledge.operations import spelt
from cluewise.knowledge.puzzle import Knowledge, Play

_SECONDS_FOR_SPARE_CLUES = 20.0  # each costs a replay of all the clues that follow it
_MOST_DIFFERENCES = 6


def check(puzzle: Knowledge, budget: Budget) -> Report:
    """The report. Statements do not commute, so clues are dropped but never reordered."""
    return puzzle.studying(lambda play: _report(puzzle, play, budget), budget)


def _report(puzzle: Knowledge, play: Play, budget: Budget) -> Report:
    total = play.end.left.count()
    verdict: Verdict = "several" if total > 1 else "unique" if total else "none"
    if not total:
        conflict, findings = _conflict(puzzle, play, budget)
        findings += bound_findings(puzzle, budget)
        reading, story = puzzle.reading(), puzzle.story
        return Report(verdict, reading, conflict=conflict, story=story, findings=tuple(findings))
    answers = puzzle.answers(budget=budget)
    is_answered = bool(answers) and all(found.answer is not None for found in answers)
    spare, together, findings = _spare(puzzle, play, budget)
    is_a_model = any(asked.kind in QUERIES for asked in puzzle.questions)
    if total > 1:
        findings += _differences(play, answers if is_answered and not is_a_model else ())
    is_graded = (total == 1 or is_answered) and not is_a_model
    return Report(
        verdict,
        puzzle.reading(),
        spare=spare,
        spare_together=together,
        grade=_grade(puzzle, play, budget) if is_graded else None,
        suggestions=suggestions(puzzle, play, budget) if total > 1 and not is_a_model else (),
        story=puzzle.story,
        findings=(*findings, *bound_findings(puzzle, budget)),
    )


def _conflict(puzzle: Knowledge, play: Play, budget: Budget) -> tuple[tuple[int, ...], list[Block]]:
    straw = last_straw(puzzle, play, budget)
    if straw is None:
        if isinstance(puzzle.space, m.Lent) and not puzzle.space.puzzle.count(budget=budget):
            return puzzle.space.puzzle.check(budget=budget).conflict, []
        return (), ["There is no world to begin with."]
    turn, step = straw
    findings: list[Block] = [
        f"In the whole dialogue, clue {turn.number} leaves no world. {step.text}"
    ]
    if isinstance(puzzle.space, m.Lent):
        findings.append("The grid's own clues are taken as given.")
    return Dropper(puzzle, play, budget).conflict(), findings


def _spare(
    puzzle: Knowledge, play: Play, budget: Budget
) -> tuple[tuple[int, ...], tuple[int, ...], list[Block]]:
    spare: list[int] = []
    together: list[int] = []
    findings: list[Block] = []
    side = budget.within(_SECONDS_FOR_SPARE_CLUES)
    try:
        if isinstance(puzzle.space, m.Lent) and puzzle.space.puzzle.reading():
            findings.append(
                "A clue of the grid counts as spare only if the grid is the same without it."
            )
            grid = puzzle.space.puzzle.check(budget=side)
            spare, together = list(grid.spare), list(grid.spare_together)
        for number, can_join in Dropper(puzzle, play, side).spare():
            spare.append(number)
            together += [number] * can_join
    except LimitError:
        budget.check()
        findings.append("Not every clue could be tried in good time, so more may be spare.")
    return tuple(sorted(spare)), tuple(sorted(together)), findings


def _differences(play: Play, answers: tuple[Answer, ...]) -> Iterator[Block]:
    left = play.end.left
    one, other = left.nth(0), left.nth(1)
    differing = [
        f"{name} ({spelt(one[name])} or {spelt(other[name])})"
        for name in one
        if one[name] != other[name]
    ]
    if len(differing) > _MOST_DIFFERENCES:
        differing[_MOST_DIFFERENCES - 1 :] = [f"{len(differing) - _MOST_DIFFERENCES + 1} more"]
    lead = "The two" if left.count() == 2 else f"Two of {the_worlds(left.count(), 'solution')}"
    names = f", {world_name(one)} and {world_name(other)}," if is_nameable(left) else ""
    yield f"{lead}{names} differ in {listed(differing)}."
    if len(answers) == 1:
        [(question, found)] = [(answer.question, answer.answer) for answer in answers]
        yield f"Even so, the question has one answer, the same in all of them. {question} {found}"
    elif answers:
        yield "Even so, each question has one answer, the same in all of them."


def _grade(puzzle: Knowledge, play: Play, budget: Budget) -> str:
    """Only the turns that rule something out make a puzzle harder."""
    judge = puzzle.judge(budget)
    depth = length = 0
    for turn in turns(puzzle, play, judge):
        if isinstance(turn.event, m.RepeatUntil):
            rounds = judge.tally(Round(len(turn.before.rounds)), turn.after).keys() - {NEVER}
            length += max((n for n in rounds if isinstance(n, int)), default=1) * len(
                turn.event.steps
            )
        elif turn.is_idle:
            continue
        else:  # a block that is too long to follow turn by turn is past every threshold
            length += grading.TURNS[-1] if isinstance(turn.event, m.Repeat) else 1
        depth = max([depth, *map(grading.depth_of, m.formulas_in([turn.event]))])
    return grading.grade_of(depth, length, play.start.worlds.count())
