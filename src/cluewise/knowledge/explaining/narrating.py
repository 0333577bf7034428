"""`explain`, `hint` and `why_not`: which steps to give, and where they lead."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cluewise.core.budget import Budget
from cluewise.core.display import Block
from cluewise.core.errors import InputError
from cluewise.core.results import Explanation, Step, WhyNot
from cluewise.core.words import counted, listed, quoted, readable
from cluewise.knowledge import formulas as f
from cluewise.knowledge import model as m
from cluewise.knowledge.answering import answer
from cluewise.knowledge.engines.dialogue import Judge, Stage
from cluewise.knowledge.explaining import naming, verifying
from cluewise.knowledge.explaining.claims import guessed
from cluewise.knowledge.explaining.naming import world_name
from cluewise.knowledge.explaining.probing import Probe, Some, overlap
from cluewise.knowledge.explaining.reasons import Demand, reasons
from cluewise.knowledge.explaining.steps import step_for
from cluewise.knowledge.explaining.turns import MOST_TURNS, Turn, turns
from cluewise.knowledge.puzzle import Knowledge, Play
from cluewise.knowledge.showing import lay_out
from cluewise.knowledge.wording import in_words

_TURNS_FOR_A_GUESS = 200  # a guess at a few worlds is followed this far into a block
QUERIES = ("valid", "true", "where")
"""The kinds of question that a model is asked, as against a puzzle."""


def explain(puzzle: Knowledge, budget: Budget) -> Explanation:
    """A step for each turn, replayed by the checker if the worlds are few enough to list."""

    def study(play: Play) -> Explanation:
        judge = puzzle.judge(budget)
        steps = list(_grid_step(puzzle, play))
        for turn in turns(puzzle, play, judge):
            budget.report("explaining", len(steps))
            after = (len(steps),) if steps else ()
            steps.append(replace(step_for(turn, puzzle.space, judge), after=after))
        steps += _query_steps(puzzle, play.end, judge)
        if verifying.can_list(puzzle, play.start.worlds.count()):
            worlds = _records(puzzle, play, judge)
            if fault := verifying.first_fault(puzzle, worlds, steps, budget):
                raise AssertionError(f"the checker rejects this explanation: {fault}")
        return Explanation(tuple(steps), tuple(_conclusion(puzzle, play.end, judge)))

    return puzzle.studying(study, budget)


def hint(puzzle: Knowledge, known: Sequence[Any], budget: Budget) -> Explanation:
    """The first step that rules out a world which the solver still thinks possible.

    If something in `known` holds in no solution, the hint is the reason for that.
    """
    claims = [guessed(puzzle, item) for item in known]

    def study(play: Play) -> Explanation:
        judge, whole = puzzle.judge(budget), play.start.worlds
        for item, claim in zip(known, claims, strict=True):
            if not play.end.left.is_empty() and _holding(claim, play.end.left, judge).is_empty():
                refuted = why_not(puzzle, item, budget)
                return Explanation(refuted.steps[-1:], refuted.conclusion)
        still_open = _holding(f.all_of(claims), whole, judge)
        for turn in turns(puzzle, play, judge):
            is_news = not overlap(still_open, turn.after.left, whole).is_all_of(still_open)
            if is_news:
                return Explanation((step_for(turn, puzzle.space, judge),))
        return Explanation((), ("No step is left.", *_conclusion(puzzle, play.end, judge)))

    return puzzle.studying(study, budget)


def why_not(puzzle: Knowledge, guess: Any, budget: Budget) -> WhyNot:
    """The steps that rule out the worlds which fit the guess, and the clue that takes the last."""
    claim = guessed(puzzle, guess)
    name = quoted(guess.strip() if isinstance(guess, str) else in_words(claim))

    def study(play: Play) -> WhyNot:
        judge, whole = puzzle.judge(budget), play.start.worlds
        fitting = _holding(claim, whole, judge)
        if fitting.is_empty():
            if isinstance(puzzle.space, m.Lent) and isinstance(guess, str):
                with suppress(InputError):  # the grid may not read all that a speech can say
                    refuted = puzzle.space.puzzle.why_not(guess, budget=budget)
                    if refuted.ruled_out_by is not None:
                        return refuted
            return WhyNot((), (f"No world fits {name}, even before anyone speaks.",))
        if not (solutions := overlap(fitting, play.end.left, whole)).is_empty():
            total = play.end.left.count()
            share = f"{readable(solutions.count())} of the {counted(total, 'solution')}"
            fits = "the solution" if total == 1 else share
            return WhyNot((), (f"Nothing rules out {name}: it fits {fits}.",))
        steps: list[Step] = []
        most = _TURNS_FOR_A_GUESS if fitting.count() <= naming.FEW else MOST_TURNS
        for turn in turns(puzzle, play, judge, most):
            kept = overlap(fitting, turn.after.left, whole)
            if not kept.is_all_of(fitting):
                steps.append(step_for(turn, puzzle.space, judge, fitting))
            if (fitting := kept).is_empty():
                break
        return WhyNot(tuple(steps), (f"So clue {turn.number} rules out {name}.",), turn.number)

    return puzzle.studying(study, budget)


def last_straw(puzzle: Knowledge, play: Play, budget: Budget) -> tuple[Turn, Step] | None:
    """The last turn that has any solution before it, and its step."""
    judge = puzzle.judge(budget)
    last = list(turns(puzzle, play, judge))[-1:]
    return (last[0], step_for(last[0], puzzle.space, judge)) if last else None


def _holding(claim: f.Formula, worlds: Some, judge: Judge) -> Some:
    return judge.where(claim, Stage.of(worlds))


def _records(puzzle: Knowledge, play: Play, judge: Judge) -> list[verifying.Start]:
    """The starting worlds, each with the lent phrases that are no fields of its own."""
    whole, probe = play.start.worlds, Probe(judge, play.start)
    asked = (formula for question in puzzle.questions for formula in question.about)
    named = {name for x in (*m.formulas_in(puzzle.script), *asked) for name in x.fields()}
    more = {n: probe.column(whole, f.Field(n)) for n in sorted(named.difference(whole.fields))}
    return [
        verifying.Start(world, {name: column[row] for name, column in more.items()})
        for row, world in enumerate(whole)
    ]


def _grid_step(puzzle: Knowledge, play: Play) -> Iterator[Step]:
    if isinstance(puzzle.space, m.Lent) and (clues := puzzle.space.puzzle.reading()):
        numbers, total = tuple(clue.clue for clue in clues), play.start.worlds.count()
        lead = f"Clues {listed(numbers)} leave" if clues[1:] else f"Clue {numbers[0]} leaves"
        text = f"{lead} {counted(total, 'world')}, as everyone knows."
        yield Step(text, "grid", numbers, facts={"after": str(total)})


def _query_steps(puzzle: Knowledge, end: Stage, judge: Judge) -> Iterator[Step]:
    """A model's queries, each with how widely it holds and a world in which it does not."""
    for place, question in enumerate(puzzle.questions):
        if question.kind not in QUERIES:
            continue
        *scope, claim = question.about
        probe = Probe(judge, end)
        asked = probe.where(end.left, scope[0]) if scope else end.left
        failing = probe.where(asked, claim, False)
        total, holds = asked.count(), asked.count() - failing.count()
        if total == 1:
            text = f"It {'holds' if holds else 'fails'} in {world_name(asked.nth(0))}."
        elif failing.is_empty():
            text = f"It holds in all {counted(total, 'world')}."
        else:
            text = f"It holds in {readable(holds)} of the {counted(total, 'world')}"
            text += f", and fails in {world_name(failing.nth(0))}, for one."
        if not failing.is_empty():
            text = " ".join([text, *_counterexample(Demand.of(claim, probe), failing)])
        facts = {"question": place, "before": str(total), "after": str(holds)}
        yield Step(f"{quoted(question.text, 200)} {text}", "query", facts=facts)


def _counterexample(demand: Demand, failing: Some) -> Iterator[str]:
    """Why a query fails in the first of these worlds, once its announcements have been made."""
    world, heard = failing.nth(0), 0
    while isinstance(after := demand.core, f.After) and after.hearers is None:
        probe = demand.probe
        failing = probe.where(failing, after.news)
        if failing.is_empty() or failing.nth(0) != world:
            yield f"Announcement {heard + 1} is false there."
            return
        later = Probe(
            probe.judge, probe.stage.hearing(probe.across(probe.stage.worlds, after.news))
        )
        demand = Demand.of(after.claim if demand.wanted else ~after.claim, later)
        heard += 1
    if heard:
        left = counted(demand.probe.stage.worlds.count(), "world")
        yield f"The announcement{' leaves' if heard == 1 else 's leave'} {left}."
    if demand.agents:
        yield next(reasons(demand, failing)).text


def _conclusion(puzzle: Knowledge, end: Stage, judge: Judge) -> Iterator[Block]:
    left, total = end.left, end.left.count()
    asked = [question for question in puzzle.questions if question.kind not in QUERIES]
    if puzzle.questions and not asked:
        return
    if total == 0:
        yield "No world is left, so the puzzle has no solution."
        return
    answers = [answer(question, end, judge) for question in asked]
    if total == 1 and naming.is_nameable(left):
        yield f"So the solution is {world_name(left.nth(0))}."
    elif total == 1:
        yield from ("So there is one solution.", *lay_out(list(left)))
    else:
        choice = naming.by_name(left) or f"{naming.the_worlds(total)} left"
        is_agreed = answers and all(found.answer is not None for found in answers)
        ending = ", but they agree on what is asked." if is_agreed else "."
        yield f"Nothing decides {'between' if total == 2 else 'among'} {choice}{ending}"
    for found in answers:
        yield f"{found.question} {found.answer or 'The worlds left disagree.'}"
