"""The reasons for a count, for the next move, and for a route's being wrong.

Each is a list of steps whose `facts` are plain data, and `verifying` replays them before they
are given out. docs/paths-reasoning.md lists the rules and their facts.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cluewise.core.budget import Budget
from cluewise.core.errors import InputError
from cluewise.core.results import Explanation, Step, WhyNot
from cluewise.core.words import counted
from cluewise.paths.checking.cases import Case
from cluewise.paths.explaining import claims
from cluewise.paths.explaining.account import Account
from cluewise.paths.explaining.facts import plain
from cluewise.paths.explaining.refuting import refute
from cluewise.paths.explaining.routes import fault, read_route
from cluewise.paths.explaining.tallying import tally
from cluewise.paths.explaining.verifying import verify
from cluewise.paths.model import Clue, Demands, Path, Through

if TYPE_CHECKING:
    from cluewise.paths.puzzle import Paths

_SOUNDS_LIKE_A_CLUE = re.compile(r"\b(?:path|it|pass|through|avoid|visit|short|most|least)", re.I)


def explain(puzzle: Paths, budget: Budget) -> Explanation:
    """How the count comes about. This costs a count, unless there is no path."""
    case = Case.of(puzzle)
    is_possible = case.is_possible(budget)
    account = Account(case if is_possible else case.conflict(budget), budget)
    if is_possible:
        count = tally(account)
        conclusion = f"So there {'is' if count == 1 else 'are'} {counted(count, 'path')}."
    else:
        refute(account)
        conclusion = "So there is no path."
    verify(case, account.steps, budget)
    return Explanation(tuple(account.steps), (conclusion,))


def why_not(puzzle: Paths, claim: Any, budget: Budget) -> WhyNot:
    """Why a route, the beginning of one, a visit to one vertex or a clue cannot be."""
    case = Case.of(puzzle)
    route, clues = _read(puzzle, claim)
    if route:
        verdict = claims.judge_route(case, route, budget)
    else:
        verdict = claims.judge_supposition(case.supposing(*clues), budget)
    verify(case, verdict.steps, budget)
    return verdict


def hint(puzzle: Paths, known: tuple[Any, ...], budget: Budget) -> Explanation:
    """After a route so far, the next move; else the first step that `known` does not cover.

    If what the solver has is wrong, the hint says why.
    """
    case = Case.of(puzzle)
    read = [_read(puzzle, item) for item in known]
    route = max((route for route, _ in read), key=len, default=())
    clues = [clue for _, its_clues in read for clue in its_clues]
    if any(route[: len(other)] != other for other, _ in read):
        raise InputError("the routes so far disagree; give one, written from the start")
    so_far = replace(case.supposing(*clues), begun=route)
    if route and (case.start is None or route[-1] == case.target or fault(route, case)):
        verdict = claims.judge_route(case, route, budget)
        explanation = Explanation(verdict.steps, verdict.conclusion)
    elif known and not so_far.is_possible(budget):
        verdict = claims.judge_supposition(so_far, budget)
        explanation = Explanation(verdict.steps, verdict.conclusion)
    elif route:
        explanation = Explanation((claims.next_move(replace(case, begun=route), budget),))
    else:
        has = Demands.of(case.board, case.start, case.target, clues)
        steps = explain(puzzle, budget).steps
        return Explanation((replace(next(s for s in steps if _is_news(s, has)), after=()),))
    verify(case, explanation.steps, budget)
    return explanation


def _is_news(step: Step, has: Demands) -> bool:
    facts = step.facts if isinstance(step.facts, dict) else {}
    for key, known in (("removed", has.avoided), ("cuts", has.through)):
        if key in facts:
            return not {repr(v) for v in facts[key]} <= {repr(plain(v)) for v in known}
    return step.rule != "shortest" or (has.least, has.most) != (facts["least"], facts["most"])


def _read(puzzle: Paths, claim: Any) -> tuple[Path, tuple[Clue, ...]]:
    """The claim as a route, or else as clues. A lone vertex means that the path passes it."""
    case = Case.of(puzzle)
    if isinstance(claim, Clue):
        return (), (puzzle.given(claim).clues[-1],)
    try:
        route = read_route(claim, case)
    except InputError as not_a_route:
        if not isinstance(claim, str):
            raise
        try:
            return (), puzzle.given(claim).clues[-1:]
        except InputError:
            if _SOUNDS_LIKE_A_CLUE.search(claim):
                raise
            raise not_a_route from None
    if len(route) == 1 and route[0] != case.start:
        return (), (puzzle.given(Through(route[0])).clues[-1],)
    is_backwards = route[0] == case.target and route[-1] == case.start and not case.board.directed
    return (route[::-1] if is_backwards else route), ()
