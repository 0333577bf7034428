"""How long the command takes on the three exercises, against the least that it could take."""

import compileall
import subprocess
import sys
from functools import partial
from pathlib import Path

import cluewise
from benchmarks.harness import run_sections, seconds, table, timed, times

EXAMPLES = Path(__file__).parent.parent / "examples"


def _seconds(*command):
    return timed(partial(subprocess.check_output, command), repeats=20)[1]


def exercises():
    compileall.compile_dir(Path(cluewise.__file__).parent, quiet=1)  # as installing a wheel does
    floor = _seconds(sys.executable, "-c", "import click")
    command = Path(sys.executable).with_name("cluewise")
    spent = {
        name: _seconds(command, "count", EXAMPLES / name)
        for name in ("picasso.txt", "cheryl.txt", "grid.txt")
    }
    table(
        "`cluewise count`, the whole process",
        ["puzzle", "cluewise", '`python -c "import click"`', "ratio"],
        (
            [name, seconds(ours), seconds(floor), times(ours / floor)]
            for name, ours in spent.items()
        ),
        peers=["click"],
    )


if __name__ == "__main__":
    run_sections(exercises)
