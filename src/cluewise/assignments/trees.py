"""Walk nested clues and rules without recursion, so that depth is never a problem."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Node = TypeVar("Node")
Result = TypeVar("Result")


def parts_first(root: Node, parts_of: Callable[[Node], Sequence[Node]]) -> Iterator[Node]:
    """Every node, after its parts. One that is shared comes just once."""
    seen = set()
    stack = [(root, False)]
    while stack:
        node, opened = stack.pop()
        if opened:
            yield node
        elif id(node) not in seen:
            seen.add(id(node))
            stack.append((node, True))
            stack.extend((part, False) for part in reversed(parts_of(node)))


def fold(
    root: Node,
    parts_of: Callable[[Node], Sequence[Node]],
    combine: Callable[[Node, list[Result]], Result],
) -> Result:
    """The root's result, where `combine` makes each node's from those of its parts.

    >>> fold([1, [2, 3]], lambda x: x if isinstance(x, list) else (), lambda x, xs: sum(xs) or x)
    6
    """
    if not parts_of(root):
        return combine(root, [])
    results: dict[int, Result] = {}
    for node in parts_first(root, parts_of):
        results[id(node)] = combine(node, [results[id(part)] for part in parts_of(node)])
    return results[id(root)]
