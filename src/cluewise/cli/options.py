"""The options that every verb on puzzle files shares."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, TypeVar

import click

from cluewise.core.budget import parse_size
from cluewise.core.errors import InputError
from cluewise.formats import KINDS

if TYPE_CHECKING:
    from cluewise.datasets.cluster import Cluster

Verb = TypeVar("Verb", bound=Callable[..., None])


def _size(ctx: click.Context, option: click.Parameter, text: str | None) -> int | None:
    try:
        return None if text is None else parse_size(text)
    except InputError as error:
        raise click.BadParameter(error.message) from None


def _grid(ctx: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not re.fullmatch(r"\d+ ?[xX×] ?\d+", text):
        raise click.BadParameter("write the rows and the columns, as in 12x12")
    return text


def together(*decorators: Callable[[Any], Any]) -> Callable[[Verb], Verb]:
    """Several options as one decorator, listed in --help in this order."""

    def decorate(verb: Verb) -> Verb:
        for decorator in reversed(decorators):
            verb = decorator(verb)
        return verb

    return decorate


worker_options = together(
    click.option(
        "--workers",
        type=click.IntRange(1, 4096),
        metavar="N",
        help="How many cores to use.  [default: all]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Send long work to this Dask cluster."),
)

puzzle_options = together(
    click.argument("files", metavar="FILE...", nargs=-1, type=click.Path(readable=False)),
    click.option("--given", multiple=True, metavar="CLUE", help="Add a clue. May be repeated."),
    click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each puzzle."),
    click.option("--kind", type=click.Choice(KINDS), help="The family, if it cannot be told."),
    click.option(
        "--grid",
        metavar="ROWSxCOLUMNS",
        callback=_grid,
        help="Paths: an open grid, in place of a file.",
    ),
    click.option("--from", "start", metavar="VERTEX", help="Paths: where they start."),
    click.option("--to", "target", metavar="VERTEX", help="Paths: where they end."),
    click.option("--shortest", is_flag=True, help="Paths: only the shortest."),
    click.option("--hamiltonian", is_flag=True, help="Paths: only those that visit every cell."),
    click.option(
        "--max-length", type=click.IntRange(min=0), metavar="K", help="Paths: at most K moves."
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(min=0, min_open=True),
        metavar="SECONDS",
        help="Give up on a puzzle after this long.",
    ),
    click.option(
        "--max-memory",
        metavar="SIZE",
        callback=_size,
        help="Such as 2GB.  [default: most of what is free]",
    ),
    worker_options,
    click.option(
        "--checkpoint", type=click.Path(), help="Paths: save finished passes here, and resume."
    ),
)


def cluster_at(scheduler: str | None) -> AbstractContextManager[Cluster | None]:
    """The cluster that --scheduler names, if it names one."""
    if scheduler is None:
        return nullcontext()
    from cluewise.datasets.cluster import connect

    return connect(scheduler)
