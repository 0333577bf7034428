"""Text to `Knowledge`, in passes.

`layout` cuts the text into items, and `replies` joins questions to their answers. `setting` finds
the worlds and the agents, with `spaces`, `numbers`, `story` and `tellings`. `text` and `script`
read the rest, with `statements` for what is said about knowing and `expressions` for the rest. The
wordings are in `phrases`. `smcdel` is a format apart.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cluewise.core.puzzle import Puzzle
from cluewise.core.source import Source
from cluewise.knowledge.signs import is_smcdel

if TYPE_CHECKING:
    from cluewise.knowledge.puzzle import Knowledge


def read(source: Source, read_worlds: Callable[[Source], Puzzle[Any]]) -> Knowledge:
    """The puzzle in the text. `read_worlds` reads an opening that is a logic-grid puzzle."""
    if is_smcdel(source):
        from cluewise.knowledge.reading.smcdel import read_smcdel

        return read_smcdel(source)
    from cluewise.knowledge.reading.text import read_text

    return read_text(source, read_worlds)
