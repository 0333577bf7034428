"""The verb that makes new puzzles."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from cluewise.cli.options import cluster_at, worker_options
from cluewise.cli.progress import watching
from cluewise.cli.terminal import complain
from cluewise.core import machine
from cluewise.core.budget import Progress
from cluewise.core.results import GRADES
from cluewise.formats import KINDS

if TYPE_CHECKING:
    from cluewise.datasets.batch import Record

_WORTH_MORE_PROCESSES = 200  # puzzles; fewer are done before new processes would have warmed up


@click.command()
@click.argument("family", type=click.Choice(KINDS), metavar="FAMILY")
@click.option("-n", type=click.IntRange(0, 10**12), default=1, metavar="N", help="How many.")
@click.option("--seed", metavar="S", help="The same seed gives the same puzzles.")
@click.option("--grade", type=click.Choice(GRADES), help="How hard, by the hardest rule needed.")
@click.option("--size", metavar="AxB", help="Positions x categories, or a map's rows x columns.")
@click.option(
    "--theme",
    metavar="NAME",
    help="Assignments: a built-in theme or a file. Knowledge: dates, cards, numbers or hats.",
)
@click.option("--clues", metavar="KIND,...", help="Assignments: the kinds of clue allowed.")
@click.option("--agents", type=int, metavar="N", help="Knowledge: how many agents.")
@click.option("--statements", type=int, metavar="N", help="Knowledge: how many statements.")
@click.option("--depth", type=int, metavar="N", help="Knowledge: the levels of nesting.")
@click.option("--walls", type=float, metavar="SHARE", help="Paths: the share of walls, from 0.")
@click.option("--question", metavar="KIND", help="Paths: which to count, such as shortest.")
@click.option("--jsonl", is_flag=True, help="Write a data set, one JSON record to a line.")
@click.option("--steps", is_flag=True, help="With --jsonl, add the checked explanation.")
@click.option("--html", is_flag=True, help="Write a printable worksheet with an answer key.")
@click.option("-o", "output", type=click.Path(), metavar="FILE", help="[default: standard output]")
@click.option("--resume", is_flag=True, help="Carry on with the file that a stopped run left.")
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
@worker_options
def generate(
    family: str,
    n: int,
    seed: str | None,
    jsonl: bool,
    steps: bool,
    html: bool,
    output: str | None,
    resume: bool,
    overwrite: bool,
    workers: int | None,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Make puzzles that have one answer. FAMILY is assignments, knowledge or paths.

    \b
    Examples:
      cluewise generate assignments --size 4x3 --grade easy --seed 1
      cluewise generate knowledge -n 1000 --seed 1 --jsonl -o dialogues.jsonl
    """
    import secrets

    from cluewise.datasets import saving
    from cluewise.datasets.batch import Batch
    from cluewise.datasets.worksheet import worksheet

    output = None if output == "-" else output
    if output is not None and not (jsonl or html):
        jsonl, html = output.lower().endswith(".jsonl"), output.lower().endswith(".html")
    for is_wrong, reason in (
        (jsonl and html, "give --jsonl or --html, not both"),
        (resume and overwrite, "give --resume or --overwrite, not both"),
        (steps and not jsonl, "--steps goes with --jsonl"),
        (resume and None in (output, seed), "--resume needs the -o and --seed of the first run"),
    ):
        if is_wrong:
            raise click.UsageError(reason)
    batch = Batch.of(family, seed or secrets.randbelow(10**9), steps=steps, **settings)
    if not seed:
        complain(f"to make these again, give --seed {batch.seed}")
    written_as = saving.json_lines if jsonl else worksheet if html else saving.plain_text
    on_screen = output is None and sys.stdout.isatty()  # a progress line would cut into it

    with cluster_at(scheduler) as cluster, watching(not on_screen) as progress:
        executor, available = cluster or (
            None,
            machine.cores() if n >= _WORTH_MORE_PROCESSES else 1,
        )

        def records_from(start: int) -> Iterator[Record]:
            records = batch.records(
                range(start, n), workers=workers or available, executor=executor
            )
            for done, record in enumerate(records, start=start + 1):
                yield record
                if progress is not None:
                    progress(Progress(f"{done:,} of {n:,} puzzles", done, n))

        if output is None:
            for piece in written_as(records_from(0)):
                click.echo(piece, nl=False)
        else:
            saving.save(
                output,
                lambda start: written_as(records_from(start)),
                "resume" if resume else "overwrite" if overwrite else "refuse",
                batch if jsonl else None,
            )
