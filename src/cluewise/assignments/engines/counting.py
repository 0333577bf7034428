"""Count exactly."""

from __future__ import annotations

from math import factorial, prod

from cluewise.assignments.engines.deciding import Decider


def count(decider: Decider, clues: int | None = None) -> int:
    network = decider.network(None if clues is None else range(clues))
    named = (len(network.categories.get(c, ())) for c in range(decider.categories))
    return prod(factorial(decider.size - n) for n in named) * sum(
        1 for _ in decider.placings(network)
    )


def trace(decider: Decider) -> list[int]:
    return [count(decider, clues) for clues in range(len(decider.rules) + 1)]
