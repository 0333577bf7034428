"""The `cluewise` command: a thin front end that knows only the Puzzle interface."""

from __future__ import annotations

import io
import os
import sys
from typing import Any

import click

from cluewise.cli import verbs
from cluewise.cli.generate import generate
from cluewise.cli.interrupting import insist_on_ctrl_c
from cluewise.cli.serve import serve
from cluewise.cli.status import Status, status_of
from cluewise.cli.terminal import complain
from cluewise.core.errors import CluewiseError
from cluewise.core.version import VERSION


class _Verbs(click.Group):
    """Ends every verb with a short message and the documented status, whatever stops it."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            complain("stopped by Ctrl-C")
            ctx.exit(Status.INTERRUPTED)
        except CluewiseError as error:
            complain(str(error))
            ctx.exit(status_of(error))
        except BrokenPipeError:
            _abandon_standard_output()
            ctx.exit(Status.CLOSED_PIPE)
        except OSError as error:
            _abandon_standard_output()
            complain(f"cannot write {error.filename or 'the output'}: {error.strerror}")
            ctx.exit(Status.BAD_INPUT)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order that people need them, not the alphabet's


def _abandon_standard_output() -> None:
    """Point it at nothing, or the interpreter's last flush would fail once more, loudly."""
    if sys.stdout is sys.__stdout__ and sys.stdout is not None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(
    "cluewise",
    cls=_Verbs,
    commands=[
        verbs.solve,
        verbs.count,
        verbs.sample,
        verbs.explain,
        verbs.check,
        verbs.draw,
        generate,
        serve,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, message="%(prog)s %(version)s")
def command() -> None:
    """Answer logic-grid, knowledge and path puzzles exactly: how many solutions, which, and why.

    \b
    Example:
      cluewise solve puzzle.txt
    """


def main() -> None:
    """Run the command on this process's arguments."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the locale cannot spell
    insist_on_ctrl_c()
    command(prog_name="cluewise")
