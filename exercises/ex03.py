"""Count the paths across a square grid that keep out of a smaller square inside it.

A path starts at (sizeGrid - 1, sizeGrid - 1), moves up, down, left or right, never visits a point
twice, and ends at (0, 0). The inner square covers inX to inX + inSize - 1 in both coordinates, so
an inSize of 0 blocks nothing. If it covers either corner, there is no path.
"""


def check_arguments(sizeGrid: int, inX: int, inSize: int) -> None:
    """Raise TypeError or ValueError, with the cause, unless the inner square fits the grid."""
    for name, value in (("sizeGrid", sizeGrid), ("inX", inX), ("inSize", inSize)):
        if not isinstance(value, int) or isinstance(value, bool):
            raise TypeError(f"{name} must be an integer, not {value!r}")
    if sizeGrid < 1:
        raise ValueError(f"sizeGrid must be at least 1, not {sizeGrid}")
    for name, value in (("inX", inX), ("inSize", inSize)):
        if value < 0:
            raise ValueError(f"{name} cannot be negative, but is {value}")
        if value >= sizeGrid:
            raise ValueError(f"{name} must be less than sizeGrid ({sizeGrid}), but is {value}")
    if inX + inSize > sizeGrid:
        raise ValueError(f"the inner square sticks out: inX + inSize is more than {sizeGrid}")


def inside(y: int, x: int, sizeGrid: int, inX: int, inSize: int) -> bool:
    """Whether (y, x) is within the grid and not within the inner square."""
    in_grid = 0 <= y < sizeGrid and 0 <= x < sizeGrid
    in_square = inX <= y < inX + inSize and inX <= x < inX + inSize
    return in_grid and not in_square


def nsp(sizeGrid: int, inX: int, inSize: int) -> int:
    """Return the number of shortest paths.

    >>> nsp(5, 2, 1)
    34
    """
    check_arguments(sizeGrid, inX, inSize)
    known = {}  # the count from each point already seen, so that none is worked out twice

    def paths_from(y: int, x: int) -> int:
        if not inside(y, x, sizeGrid, inX, inSize):
            return 0
        if (y, x) == (0, 0):
            return 1
        # Unless a corner is covered the border is free, so a shortest path needs no detour:
        # each of its moves goes down or left.
        if (y, x) not in known:
            known[y, x] = paths_from(y - 1, x) + paths_from(y, x - 1)
        return known[y, x]

    return paths_from(sizeGrid - 1, sizeGrid - 1)


def np(sizeGrid: int, inX: int, inSize: int) -> int:
    """Return the number of all paths. Each is walked, so a side beyond 6 takes very long.

    >>> np(5, 2, 1)
    1456
    """
    check_arguments(sizeGrid, inX, inSize)
    if not inside(0, 0, sizeGrid, inX, inSize):
        return 0  # the target is covered: no need to try every walk to find that out
    visited = set()  # the points of the path so far

    def paths_from(y: int, x: int) -> int:
        if not inside(y, x, sizeGrid, inX, inSize) or (y, x) in visited:
            return 0
        if (y, x) == (0, 0):
            return 1
        visited.add((y, x))
        count = 0
        for next_y, next_x in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            count += paths_from(next_y, next_x)
        visited.remove((y, x))  # backtrack, so that other paths may use this point
        return count

    return paths_from(sizeGrid - 1, sizeGrid - 1)


if __name__ == "__main__":
    for arguments in ((5, 1, 3), (2, 0, 0), (5, 0, 1), (5, 4, 1), (5, 2, 1), (5, 2, 0)):
        print(f"nsp{arguments} = {nsp(*arguments)}, np{arguments} = {np(*arguments)}")
