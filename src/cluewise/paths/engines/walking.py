"""List paths one at a time, without counting them, so that the first come at once on any board."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from heapq import heappop, heappush
from itertools import count

from cluewise.core.budget import Budget
from cluewise.paths.engines.network import distances
from cluewise.paths.engines.pruning import Reduction, prune
from cluewise.paths.model import Demands, Map, Path, Vertex

_MOST_WAYPOINTS = 24  # each costs a search of the whole network


def by_detours(demands: Demands, budget: Budget) -> Iterator[Path]:
    """The paths of one pair whose only demands are vertices to avoid and a greatest length.

    Each next path keeps as much of the last as it can, turns off, and takes a shortest way home.
    So the delay between paths is polynomial (Read and Tarjan, 1975).
    """
    board, most = demands.board, demands.most
    if any(end not in board or end in demands.avoided for end in (demands.start, demands.target)):
        return
    guess = _guess(demands, budget)
    path: list[Vertex] = []
    blocked = set(demands.avoided)
    turns = [[demands.start]]  # for each beginning of the path, the next steps not yet tried
    while turns:
        budget.check()
        if not turns[-1]:
            turns.pop()
            blocked.difference_update(path[-1:])
            del path[-1:]
        elif (turn := turns[-1].pop()) not in blocked:
            left = None if most is None else most - len(path)
            if way := _way_home(demands, turn, blocked, left, guess, budget):
                for vertex, following in zip(way, way[1:], strict=False):
                    turns.append([v for v in board.successors(vertex) if v != following])
                path += way[:-1]
                blocked.update(way[:-1])
                yield (*path, demands.target)


def distance(demands: Demands, budget: Budget) -> int | None:
    """The least length between the ends on the board itself, or None if nothing joins them."""
    first = next(by_detours(Demands(demands.board, demands.start, demands.target), budget), None)
    return None if first is None else len(first) - 1


def _guess(demands: Demands, budget: Budget) -> Callable[[Vertex], int | None]:
    """A lower bound on the moves from a vertex to the target, or None if there is no way."""
    if isinstance(demands.board, Map) and demands.target:
        row, column = demands.target
        return lambda cell: abs(cell[0] - row) + abs(cell[1] - column)
    return distances(demands.board.predecessors, demands.target, budget).get


def _way_home(
    demands: Demands,
    source: Vertex,
    blocked: Container[Vertex],
    most: int | None,
    guess: Callable[[Vertex], int | None],
    budget: Budget,
) -> list[Vertex]:
    """A shortest way to the target by A*, deepest first among equals; [] if none is short enough."""
    came_from: dict[Vertex, Vertex] = {}
    waiting: list[tuple[int, int, int, Vertex, Vertex]] = []
    ticket = count()

    def offer(vertex: Vertex, moves: int, before: Vertex) -> None:
        rest = guess(vertex)
        if rest is not None and (most is None or moves + rest <= most):
            heappush(waiting, (moves + rest, -moves, next(ticket), vertex, before))

    offer(source, 0, None)
    while waiting:
        _, negated_moves, _, vertex, before = heappop(waiting)
        if vertex in came_from:
            continue
        came_from[vertex] = before
        if vertex == demands.target:
            way = [vertex]
            while way[-1] != source:
                way.append(came_from[way[-1]])
            return way[::-1]
        if not len(came_from) & 0xFFF:
            budget.check()
        for other in demands.board.successors(vertex):
            if other not in came_from and other not in blocked:
                offer(other, 1 - negated_moves, vertex)
    return []


class Diver:
    """Lists the paths of any reduction by backtracking. Hard demands can make it stall.

    It dives greedily, checking nothing. Where a dive fails it finds, by bisection, the longest
    beginning of the path that pruning cannot refute, and goes on from there.
    """

    def __init__(self, reduction: Reduction, budget: Budget) -> None:
        network = self._network = reduction.network
        self._least, self._most, self._budget = reduction.least, reduction.most, budget
        self._home = network.to_target(budget) if len(network) > 1 else {network.target: 0}
        out = network.from_start(budget)
        stops = [v for v in network.ahead if v in network.required and v != network.target]
        stops.sort(key=lambda vertex: out.get(vertex, 0) - self._home.get(vertex, 0))
        self._roams = len(stops) > _MOST_WAYPOINTS
        self._waypoints = [] if self._roams else stops
        self._path: dict[Vertex, None] = {}

    def __iter__(self) -> Iterator[Path | None]:
        """The paths, with a None after each dive that fails."""
        network, path = self._network, self._path
        turns = [[network.start]]
        guides: list[tuple[Vertex, dict[Vertex, int]]] = []  # the goal in force at each depth
        sound = 0  # the beginning of this many vertices is known to pass pruning
        owed = len(network.required - {network.target})
        while turns:
            self._budget.check()
            keep = len(path)
            if not turns[-1]:
                keep -= 1
                if len(path) > sound:
                    keep = sound = self._longest_sound(sound, keep)
                    yield None
            elif (vertex := turns[-1].pop()) != network.target:
                path[vertex] = None
                owed -= vertex in network.required
                fresh = not guides or guides[-1][0] == vertex
                guides.append(self._next_goal() if fresh else guides[-1])
                turns.append(self._turns(vertex, guides[-1][1], owed))
                continue
            elif not owed and len(path) >= self._least:
                sound = len(path)
                yield (*path, vertex)
            del turns[keep + 1 :], guides[max(keep, 0) :]
            while len(path) > max(keep, 0):
                owed += path.popitem()[0] in network.required
            sound = min(sound, len(path))

    def _next_goal(self) -> tuple[Vertex, dict[Vertex, int]]:
        """The next required vertex, or else the target, and the distances to it round the path."""
        network, path = self._network, self._path
        goal = next((vertex for vertex in self._waypoints if vertex not in path), network.target)
        if not self._waypoints[1:]:
            return goal, self._home
        stops = {*path, network.target} - {goal}
        return goal, distances(network.behind.__getitem__, goal, self._budget, stops=stops)

    def _turns(self, vertex: Vertex, guide: dict[Vertex, int], owed: int) -> list[Vertex]:
        """The next steps that the length limit allows, with the most promising last."""
        network, path, home = self._network, self._path, self._home
        steps = [
            step
            for step in network.ahead[vertex]
            if step not in path
            and step in home
            and (self._most is None or len(path) + home[step] <= self._most)
        ]

        def promise(step: Vertex) -> tuple[int, ...]:
            too_soon = (self._roams and owed) or (not owed and len(path) + home[step] < self._least)
            if too_soon:  # Warnsdorff's rule: hug what is used up, and so leave the rest whole
                exits = sum(other not in path for other in network.ahead[step])
                return (0, step != network.target, -exits, home[step])
            return (1, -guide.get(step, len(network)))

        return sorted(reversed(steps), key=promise)

    def _longest_sound(self, sound: int, longest: int) -> int:
        """The most vertices of the path, from `sound` to `longest`, that pruning cannot refute."""
        network, path = self._network, list(self._path)
        while sound < longest:
            middle = (sound + longest + 1) // 2
            used, moves = set(path[: middle - 1]), middle - 1
            left = (vertex for vertex in network.ahead if vertex not in used)
            rest = network.keeping(left, path[moves], network.target)
            most = None if self._most is None else self._most - moves
            if prune(rest, self._least - moves, most, self._budget).obstacle:
                longest = middle - 1
            else:
                sound = middle
        return sound
