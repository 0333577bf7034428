"""The frozen values of a knowledge puzzle: its space of worlds, its script and its questions."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, Literal

from cluewise.core.puzzle import Puzzle
from cluewise.knowledge.formulas import Formula, all_of

World = dict[str, Any]
Domain = range | tuple[Hashable, ...]


def size_of(domain: Domain) -> int:
    """How many values there are: `len` fails on a very long range."""
    if isinstance(domain, range):
        return max(0, -((domain.start - domain.stop) // domain.step))
    return len(domain)


# Spaces


@dataclass(frozen=True)
class Condition:
    """A `where` line: only the worlds that satisfy it exist."""

    claim: Formula
    line: int | None = None


@dataclass(frozen=True)
class Listed:
    """Worlds given one by one, all different."""

    fields: tuple[str, ...]
    rows: tuple[tuple[Hashable, ...], ...]
    where: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class Ranges:
    """Every combination of the fields' values, the last field changing fastest."""

    fields: tuple[str, ...]
    domains: tuple[Domain, ...]
    where: tuple[Condition, ...] = ()

    @property
    def combinations(self) -> int:
        """How many there are before `where` cuts them down."""
        return math.prod(map(size_of, self.domains))


@dataclass(frozen=True)
class Lent:
    """The solutions of another family's puzzle, whose clues come before the script's.

    A `Field` is then any phrase that the puzzle can observe, or a sentence that it can be given.
    """

    puzzle: Puzzle[Any]
    where: tuple[Condition, ...] = ()


Space = Listed | Ranges | Lent


# The script


@dataclass(frozen=True)
class _Written:
    """The author's words, line and own clue number, where there are any."""

    _: KW_ONLY
    text: str = ""
    line: int | None = None
    number: int | None = None


@dataclass(frozen=True)
class Tell(_Written):
    """The agents are told the value of each of `what`; the rest know that they were. No clue."""

    agents: tuple[str, ...]
    what: tuple[Formula, ...]


@dataclass(frozen=True)
class Speech(_Written):
    """One announcement: all its parts are judged on the worlds left before it.

    part_by_part: each part is heard before the next is judged, which is the second reading.
    implied: the parts if a bare "know too" takes its object from what was said before.
    unvouched: the parts if what is said of others' knowledge need only be true.
    """

    speaker: str
    parts: tuple[Formula, ...]
    part_by_part: bool = False
    implied: tuple[Formula, ...] | None = None
    unvouched: tuple[Formula, ...] | None = None

    @cached_property
    def claim(self) -> Formula:
        return all_of(self.parts)


@dataclass(frozen=True)
class Together(_Written):
    """Speeches made at the same moment, so that none draws on another."""

    speeches: tuple[Speech, ...]

    @cached_property
    def claim(self) -> Formula:
        return all_of(speech.claim for speech in self.speeches)


@dataclass(frozen=True)
class Hear(_Written):
    """Everyone hears that the claim is true. It is no speech, so tenses pass over it."""

    claim: Formula


@dataclass(frozen=True)
class Fact(_Written):
    """The solver learns that the claim is true. The agents do not."""

    claim: Formula


@dataclass(frozen=True)
class Repeat(_Written):
    """The steps, in order, so many times over."""

    times: int
    steps: tuple[Speech | Together | Hear | Repeat, ...]


@dataclass(frozen=True)
class RepeatUntil(_Written):
    """The steps, round after round, until the turn comes of someone who knows.

    In a world where `ends[i]` holds when step i is due, the talk stops there, in full view.
    Worlds where it never stops are kept, and their `Round` is "never".
    """

    steps: tuple[Speech | Together, ...]
    ends: tuple[Formula, ...]


Clue = Speech | Together | Hear | Fact | Repeat | RepeatUntil
Event = Tell | Clue


def unrolled(script: Iterable[Event]) -> Iterator[Event]:
    """Every event, and every event inside it, once."""
    for event in script:
        yield event
        if isinstance(event, Together):
            yield from event.speeches
        elif isinstance(event, Repeat | RepeatUntil):
            yield from unrolled(event.steps)


def formulas_in(script: Iterable[Event]) -> Iterator[Formula]:
    """All that is told, said or tested."""
    for event in unrolled(script):
        match event:
            case Tell(_, formulas) | Speech(_, formulas) | RepeatUntil(_, formulas):
                yield from formulas
            case Hear(claim) | Fact(claim):
                yield claim


# Questions


@dataclass(frozen=True)
class Question:
    """Something asked of the worlds left at the end.

    "value": the values of `about`, or of every field if that is empty.
    "whether": yes or no, for the one claim in `about`.
    "valid": whether that claim holds in every world. "where": the worlds in which it does.
    "true": whether the second claim holds in the world that the first describes.
    """

    text: str
    kind: Literal["value", "whether", "valid", "where", "true"]
    about: tuple[Formula, ...] = ()
    line: int | None = None
