"""Pictures of a map or a graph, with one path or with the heat of all."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cluewise.core.budget import Budget
from cluewise.core.display import Drawing
from cluewise.core.words import counted, readable
from cluewise.paths.drawing import graphs, maps
from cluewise.paths.drawing.scene import Scene
from cluewise.paths.limits import DRAWN_CELLS, DRAWN_EDGES, DRAWN_VERTICES
from cluewise.paths.model import Board, Map
from cluewise.paths.wording import noun

if TYPE_CHECKING:
    from cluewise.paths.puzzle import Paths


def draw(puzzle: Paths, view: str, budget: Budget) -> Drawing:
    """The view "path" costs one path, and "heat" costs `usage`, which is more than a count."""
    board, demands = puzzle.board, puzzle.demands
    _require_drawable(board)
    solutions = puzzle.solutions(budget=budget)
    path = next(solutions, None)
    if path is None:
        scene = Scene(demands, "There is no path")
    elif view == "heat":
        used = puzzle.usage(budget=budget)
        total = puzzle.count(budget=budget) if demands.all_pairs else used[puzzle.start]
        paths = "the 1 path" if total == 1 else f"the {readable(total)} paths"
        title = f"How many of {paths} use each {noun(board)}"
        scene = Scene(demands, title, used=used, total=total)
    else:
        which = "The only path" if next(solutions, None) is None else "One of the paths"
        scene = Scene(demands, f"{which}: {counted(len(path) - 1, 'move')}", path)
    return _drawn(scene, budget)


def draw_random_path(puzzle: Paths, budget: Budget) -> Drawing:
    """One path, drawn uniformly from all. It costs what `sample` does."""
    _require_drawable(puzzle.board)
    for path in puzzle.sample(budget=budget):
        title = f"A random path: {counted(len(path) - 1, 'move')}"
        return _drawn(Scene(puzzle.demands, title, path), budget)
    return _drawn(Scene(puzzle.demands, "There is no path"), budget)


def _require_drawable(board: Board) -> None:
    if isinstance(board, Map):
        DRAWN_CELLS.enforce(board.height * board.width)
    else:
        DRAWN_VERTICES.enforce(len(board))
        DRAWN_EDGES.enforce(len(board.edges) + len(board.arcs))


def _drawn(scene: Scene, budget: Budget) -> Drawing:
    board = scene.demands.board
    return maps.draw(board, scene) if isinstance(board, Map) else graphs.draw(board, scene, budget)
