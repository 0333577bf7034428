"""Steps that cross out what no path can use."""

from __future__ import annotations

from collections.abc import Container, Sequence

from cluewise.core.words import counted
from cluewise.paths import phrases
from cluewise.paths.engines.pruning import Reduction
from cluewise.paths.explaining.account import Account, source
from cluewise.paths.model import AtMost, Avoids, Demands, Exactly, Shortest, Vertex
from cluewise.paths.wording import noun


def remove_avoided(account: Account) -> None:
    """Cross out what the clues forbid."""
    avoided = sorted((v for v in account.case.whole.avoided if v in account.board), key=_place)
    if avoided:
        clues = account.stating(lambda part: isinstance(part, Avoids) and part.vertex in avoided)
        text = f"By {source(clues)}, cross out {phrases.several(account.board, avoided)}."
        account.remove("avoid", text, avoided, clues)


def remove_useless(
    account: Account, rest: Demands, reduction: Reduction, needed: Container[Vertex] = ()
) -> None:
    """Cross out what is out of reach and then the dead ends, but stop at a `needed` vertex."""
    removed = reduction.removed(rest)
    if far := sorted([*removed.get("cut off", ()), *removed.get("too far", ())], key=_place):
        fatal = [vertex for vertex in far if vertex in needed][:1]
        _remove_far(account, rest, fatal or far)
        if fatal:
            return
    if dead := removed.get("dead end"):
        which = phrases.several(account.board, dead)
        are, them = ("is a dead end", "it") if len(dead) == 1 else ("are dead ends", "them")
        text = (
            f"{_subject(account, dead)} {which} {are}: a path that went in could only come out "
            f"by a {noun(account.board)} it had used. Cross {them} out."
        )
        account.remove("dead end", text, dead)


def _remove_far(account: Account, rest: Demands, far: Sequence[Vertex]) -> None:
    which = phrases.several(account.board, far, "or")
    between, them = f"from {account.here} to {account.target}", "it" if len(far) == 1 else "them"
    if rest.most is None:
        account.remove("cut off", f"No way {between} can reach {which}. Cross {them} out.", far)
        return
    most = rest.most + account.case.moves_made
    clues = account.first_to_say(AtMost(most), Exactly(most))
    clues = clues or account.first_to_say(Shortest())
    moves = counted(rest.most, "more move" if account.case.moves_made else "move")
    text = (
        f"{phrases.capital(source(clues))} allows {moves}, too few to go {between} "
        f"by way of {which}. Cross {them} out."
    )
    account.remove("too far", text, far, clues)


def _subject(account: Account, vertices: Sequence[Vertex]) -> str:
    return phrases.capital(noun(account.board, plural=len(vertices) > 1))


def _place(vertex: Vertex) -> tuple[int, str]:
    """An order for any vertices, in which numbers of one sign come as they should."""
    return len(repr(vertex)), repr(vertex)
