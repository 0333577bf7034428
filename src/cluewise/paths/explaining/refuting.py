"""Why a case has no path: the plainest cause that can be found, and else a search."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cluewise.paths import phrases
from cluewise.paths.engines import walking
from cluewise.paths.engines.network import distances
from cluewise.paths.engines.pruning import reduce
from cluewise.paths.explaining import bounds, tallying
from cluewise.paths.explaining.account import Account, source
from cluewise.paths.explaining.facts import plain
from cluewise.paths.explaining.removing import remove_avoided, remove_useless
from cluewise.paths.model import Avoids, Cell, Demands, Map, Through, VisitsAll
from cluewise.paths.wording import name, noun

_NO_PATH = {"count": "0"}


def refute(account: Account) -> None:
    """Add the steps that show the account's case to be impossible, which it must be."""
    case, budget = account.case, account.budget
    if _end_is_blocked(account):
        return
    remove_avoided(account)
    if _needs_what_is_gone(account):
        return
    rest = case.rest(budget)
    if rest.all_pairs:
        if not bounds.clash(account, list(bounds.at_a_glance(account, None))):
            tallying.searched(account, 0)
        return
    way = next(walking.by_detours(replace(rest, most=None), budget), None)
    if way is None:
        _show_the_wall(account, rest)
        return
    glance = list(bounds.at_a_glance(account, len(way) - 1))
    if bounds.clash(account, glance):
        return
    if bounds.clash(account, [*glance, *bounds.by_waypoints(account, rest)]):
        return
    reduction = reduce(rest, budget)
    remove_useless(account, rest, reduction, account.board if rest.visits_all else rest.through)
    if _needs_what_is_gone(account):
        return
    if not bounds.clash(account, [*glance, *bounds.after_pruning(account, reduction.network)]):
        tallying.searched(account, 0)


def _end_is_blocked(account: Account) -> bool:
    case = account.case
    if case.start is None:
        return False
    ends = {case.start: "starts", case.target: "ends"}
    for vertex in (*ends, *case.begun):
        clues = account.first_to_say(Avoids(vertex))
        if clues or vertex not in account.board:
            but = f"which {source(clues)} forbids" if clues else "which is a wall"
            does = f"{ends[vertex]} at" if vertex in ends else "then passes through"
            facts = {**_NO_PATH, "vertex": plain(vertex)}
            account.add("blocked", f"The path {does} {name(vertex)}, {but}.", facts, clues)
            return True
    return False


def _needs_what_is_gone(account: Account) -> bool:
    whole, board = account.case.whole, account.board
    walls = sorted((vertex for vertex in whole.through if vertex not in board), key=repr)
    for vertex in (*walls, *account.removed):
        if whole.visits_all or vertex in whole.through:
            clues = account.first_to_say(Through(vertex))
            visits = f"pass through {name(vertex)}" if clues else f"visit every {noun(board)}"
            clues = clues or account.first_to_say(VisitsAll())
            text = f"by {source(clues)} the path must {visits}"
            text = f"{phrases.capital(text)}, which is a wall." if walls else f"But {text}."
            facts = {**_NO_PATH, "vertex": plain(vertex)}
            account.add("missed", text, facts, clues, () if walls else account.removals)
            return True
    return False


def _show_the_wall(account: Account, rest: Demands) -> None:
    board = account.board
    reached = distances(account.open_ways, rest.start, account.budget)
    facts = {**_NO_PATH, "reached": plain(list(reached))}
    if isinstance(board, Map) and rest.target:
        wall = _wall_between(account, board, list(reached), rest.target)
        is_wall = not any(cell in board for cell in wall)
        kind = ("the wall at" if is_wall else "the barrier at") + " " + phrases.several(board, wall)
        text = f"{phrases.capital(kind)} cuts {account.here} off from {account.target}."
        blocks = account.sketch({cell: "@" for cell in wall if cell != account.case.start})
    else:
        others = list(reached)[1:]
        leads = f"only to {phrases.several(board, others)}" if others else "nowhere"
        text = f"The way from {account.here} leads {leads}, and never to {account.target}."
        blocks = ()
    account.add("wall", text, facts, after=account.removals, blocks=blocks)


def _wall_between(
    account: Account, board: Map, reached: Sequence[Cell], target: Cell
) -> list[Cell]:
    """The blocked cells round `reached` that face the target: with any one open, a way might be."""

    def beside(cell: Cell) -> Iterator[Cell]:
        shifted = ((cell[0] + down, cell[1] + right) for down, right in phrases.DIRECTIONS.values())
        return filter(board.covers, shifted)

    border = {other for cell in reached for other in beside(cell)} - set(reached)
    return sorted(border & distances(beside, target, account.budget, stops=border).keys())
