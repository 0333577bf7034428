"""Count exactly, by whichever method suits the rules."""

from __future__ import annotations

from itertools import islice
from math import factorial, log, prod

from cluewise.assignments.engines.deciding import Decider
from cluewise.assignments.engines.network import Marks, Network
from cluewise.assignments.rules import Link, bits

_FEW = 200


def count(decider: Decider, clues: int | None = None) -> int:
    """How many worlds satisfy the decider's rules, or just the first `clues` of them."""
    network = decider.network(None if clues is None else range(clues))
    marks = network.start()
    if marks is None:
        return 0
    named = (len(network.categories.get(category, ())) for category in range(decider.categories))
    unnamed = prod(factorial(decider.size - number) for number in named)
    if _log_estimate(network, marks) < log(_FEW / 4):
        found = sum(1 for _ in islice(decider.placings(network, dict(marks)), _FEW))
        if found < _FEW:
            return found * unnamed
        marks = decider.tightest(network)
    return _swept(network, marks) * unnamed


def trace(decider: Decider) -> list[int]:
    counts = [count(decider, 0)]
    for clues in range(1, len(decider.rules) + 1):
        counts.append(counts[-1] and count(decider, clues))
    return counts


def _swept(network: Network, marks: Marks) -> int:
    from cluewise.assignments.engines import groups, sweep

    plan = groups.plan(network, marks)
    if plan is None:
        return 0
    parts = map(groups.for_counting, plan.parts)
    return prod(sweep.count(part, network.budget) if part else 0 for part in parts)


def _log_estimate(network: Network, marks: Marks) -> float:
    """The logarithm of the number of placings, if the rules were independent of each other."""
    estimate = 0.0
    for rivals in network.categories.values():
        moving = [marks[value] for value in rivals if marks[value] & (marks[value] - 1)]
        union = 0
        for places in moving:
            union |= places
        room = union.bit_count()
        estimate += sum(log(at.bit_count() * (1 - i / room)) for i, at in enumerate(moving))
    for rule in network.joins:
        if isinstance(rule, Link):
            a, b = marks[rule.a], marks[rule.b]
            pairs = sum((rule.forward[place] & b).bit_count() for place in bits(a))
            estimate += log(pairs / (a.bit_count() * b.bit_count()))
        elif not network.settled(rule, marks):
            estimate -= 1
    return estimate
