"""The paths puzzle: a board, two ends, and demands on the route between them."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Self, Unpack

from cluewise.core.budget import Budget, Options
from cluewise.core.display import Block, Drawing
from cluewise.core.errors import InputError, WrongTypeError, require_type
from cluewise.core.puzzle import Puzzle
from cluewise.core.results import Answer, Explanation, Reading, Report, Solved, WhyNot
from cluewise.core.words import digits
from cluewise.paths import doubts, showing, wording
from cluewise.paths.engines import counting
from cluewise.paths.model import (
    Avoids,
    Board,
    Cell,
    Clue,
    Demands,
    Graph,
    Map,
    Path,
    Question,
    Stated,
    Through,
    Vertex,
    parts_of,
)


@dataclass(frozen=True)
class Paths(Puzzle[Path]):
    """The paths from `start` to `target` that visit nothing twice and satisfy every clue.

    A path is a tuple of cells or vertices. From a place to itself there is one path, of no moves.
    With no start and target, all paths of at least one move count: a path and its reverse once,
    unless the graph has arcs. Make one with `grid`, `from_map`, `from_edges` or `from_networkx`.

    remarks: notes that hold whatever the clues, such as that an edge was listed twice.
    other_map: the map with 0 and 1 the other way round, if the text did not say which is a wall.
    story: the lines that were passed over, such as a title.

    >>> Paths.from_map("S..\\n.#.\\n..T").given("at most 4 moves").count()
    2
    """

    board: Board
    start: Vertex | None = None
    target: Vertex | None = None
    stated: tuple[Stated, ...] = ()
    questions: tuple[Question, ...] = ()
    remarks: tuple[str, ...] = ()
    other_map: doubts.OtherMap | None = None
    story: tuple[str, ...] = ()

    kind = "paths"
    views = ("path", "heat")

    def __post_init__(self) -> None:
        require_type(self.board, Map | Graph, "a board is a Map or a Graph")
        if (self.start is None) != (self.target is None):
            raise InputError("give both a start and a target, or neither for all pairs")
        named = [] if self.start is None else [self.start, self.target]
        named += [p.vertex for p in parts_of(*self.clues) if isinstance(p, Through | Avoids)]
        for vertex in named:
            if not self.board.covers(vertex):
                raise InputError(wording.not_on(self.board, repr(vertex)))

    # Making one

    @classmethod
    def grid(
        cls,
        rows: int,
        columns: int,
        start: Cell = (0, 0),
        target: Cell | None = None,
        walls: Iterable[Cell] = (),
    ) -> Self:
        """A rectangle of cells, by default open and crossed from corner to corner.

        >>> Paths.grid(5, 5, walls=[(2, 2)]).count()
        1456
        """
        if not isinstance(rows, int) or not isinstance(columns, int):
            raise WrongTypeError("a grid's rows and columns are whole numbers")
        board, blocked = Map.open(rows, columns), list(walls)
        for wall in blocked:
            if not board.covers(wall):
                raise InputError(wording.not_on(board, repr(wall)))
        target = (rows - 1, columns - 1) if target is None else target
        return cls(board.with_walls(blocked), start, target)

    @staticmethod
    def from_map(drawing: str | Iterable[str]) -> Paths:
        """A map as it would be drawn in a file: one text, or its rows."""
        from cluewise.core.source import Source
        from cluewise.paths.reading import read

        return read(Source.of(drawing if isinstance(drawing, str) else "\n".join(drawing)))

    @classmethod
    def from_edges(
        cls,
        edges: Iterable[tuple[Vertex, Vertex]],
        start: Vertex | None = None,
        target: Vertex | None = None,
        *,
        directed: bool = False,
    ) -> Self:
        """The graph of these pairs of hashable vertices.

        >>> Paths.from_edges(["ab", "bc", "ca"], "a", "c").count()
        2
        """
        return cls(Graph.of(arcs=edges) if directed else Graph.of(edges), start, target)

    @classmethod
    def from_networkx(
        cls, graph: Any, start: Vertex | None = None, target: Vertex | None = None
    ) -> Self:
        """A copy of a networkx graph, directed or not. Parallel edges count as one."""
        if not hasattr(graph, "is_directed"):
            raise WrongTypeError(f"this takes a networkx graph, not {type(graph).__name__}")
        edges, arcs = ((), graph.edges()) if graph.is_directed() else (graph.edges(), ())
        board = Graph.of(edges, arcs, graph.nodes)
        return cls(board, start, target, remarks=doubts.about_graph(board, start is None))

    def given(self, *clues: Clue | str) -> Self:
        stated = list(self.stated)
        numbers = count(max((clue.number for clue in stated), default=0) + 1)
        for clue in clues:
            if isinstance(clue, str):
                from cluewise.paths.reading.sentences import read_clue

                read = read_clue(clue, self.board, (self.start, self.target))
                stated.append(Stated(read, next(numbers), clue.strip()))
            elif all(isinstance(part, Clue) for part in parts_of(clue)):
                stated.append(Stated(clue, next(numbers), wording.sentence(clue, self.board)))
            else:
                raise WrongTypeError(f"a clue is a sentence or a clue about paths, not {clue!r}")
        return replace(self, stated=tuple(stated))

    # What it is

    @property
    def clues(self) -> tuple[Clue, ...]:
        return tuple(stated.clue for stated in self.stated)

    @property
    def demands(self) -> Demands:
        """The board, the ends and the clues, as the engines take them."""
        return self._demanding(self.clues)

    def reading(self) -> tuple[Reading, ...]:
        return tuple(
            Reading(each.number, each.text, wording.sentence(each.clue, self.board), each.line)
            for each in self.stated
        )

    # Questions of this family's own

    def lengths(self, **options: Unpack[Options]) -> dict[int, int]:
        """How many paths have each number of moves, shortest first. Zeros are left out.

        >>> Paths.grid(3, 3).lengths()
        {4: 6, 6: 4, 8: 2}
        """
        with self._saying_what_is_known():
            return counting.lengths(self.demands, Budget.of(**options), self._owner)

    def usage(self, **options: Unpack[Options]) -> dict[Vertex, int]:
        """How many paths use each free cell or vertex.

        Like `sample`, this keeps every state of a sweep, so it needs far more memory than `count`.

        >>> Paths.grid(3, 3).usage()[1, 1]
        10
        """
        with self._saying_what_is_known():
            used = counting.usage(self.demands, Budget.of(**options))
        return {vertex: used[vertex] for vertex in self.board}

    # Showing

    def show(self, solved: Solved[Path], budget: Budget) -> tuple[Block, ...]:
        return showing.show(self.demands, solved, budget)

    def lay_out(self, *worlds: Path) -> tuple[Block, ...]:
        return showing.lay_out(self.board, worlds)

    def to_json(self, world: Path) -> object:
        return [showing.to_json(vertex) for vertex in world]

    # What every family supplies

    def _count(self, budget: Budget) -> int:
        return counting.count(self.demands, budget, self._owner)

    def _trace(self, budget: Budget) -> list[int]:
        clues = self.clues
        stages = [self._demanding(clues[:known]) for known in range(len(clues) + 1)]
        counts = {
            stage: counting.count(stage, budget, self._owner) for stage in dict.fromkeys(stages)
        }
        return [counts[stage] for stage in stages]

    def _solutions(self, budget: Budget) -> Iterator[Path]:
        return counting.solutions(self.demands, budget)

    def _sample(self, n: int, rng: random.Random, budget: Budget) -> list[Path]:
        return counting.sample(self.demands, n, rng, budget)

    def _answers(self, budget: Budget) -> tuple[Answer, ...]:
        return tuple(Answer(asked.text, self._answer(asked, budget)) for asked in self.questions)

    def _notes(self, budget: Budget) -> tuple[str, ...]:
        asked = [self._demanding(self.clues + question.clues) for question in self.questions]
        found = doubts.second_readings([self.demands, *asked], self.other_map, budget)
        return self.remarks + found

    def _explain(self, budget: Budget) -> Explanation:
        from cluewise.paths import explaining

        return explaining.explain(self, budget)

    def _hint(self, known: tuple[Any, ...], budget: Budget) -> Explanation:
        from cluewise.paths import explaining

        return explaining.hint(self, known, budget)

    def _why_not(self, claim: Any, budget: Budget) -> WhyNot:
        from cluewise.paths import explaining

        return explaining.why_not(self, claim, budget)

    def _check(self, budget: Budget) -> Report:
        from cluewise.paths import checking

        return checking.check(self, budget)

    def _draw(self, view: str, budget: Budget) -> Drawing:
        from cluewise.paths import drawing

        return drawing.draw(self, view, budget)

    def _demanding(self, clues: Iterable[Clue]) -> Demands:
        return Demands.of(self.board, self.start, self.target, clues)

    @property
    def _owner(self) -> str:
        return counting.owner_of(self.board, self.start, self.target, self.clues)

    def _answer(self, question: Question, budget: Budget) -> str | None:
        demands = self._demanding(self.clues + question.clues)
        match question.asks:
            case "count":
                return digits(counting.count(demands, budget, self._owner))
            case "existence":
                return "yes" if next(counting.solutions(demands, budget), None) else "no"
            case "least length":
                moves = counting.least_length(demands, budget)
                return None if moves is None else digits(moves)
