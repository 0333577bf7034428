"""Worlds, sets of worlds and what agents see, named as a person would name them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from cluewise.core.words import counted, listed, quoted, readable
from cluewise.knowledge import formulas as f
from cluewise.knowledge import model as m
from cluewise.knowledge.engines.dialogue import Noted
from cluewise.knowledge.explaining.probing import Probe, Seen, Some, equal
from cluewise.knowledge.operations import spelt
from cluewise.knowledge.wording import in_words, named, restated

FEW = 8
"""The most worlds that a sentence lists."""
TALLIED = 100_000
"""The most worlds whose values are tallied for a sentence."""
_NARROW = 6  # the most fields in a world that is spelt out
_MOST_VALUES = 12
_LONGEST_LIST = 80  # characters
_LONGEST_QUOTE = 240
_OWNED = re.compile(r"\b([a-z]{2,})_([A-Z][a-z]+)\b")  # how the fields of a named group are spelt


def as_data(world: m.World) -> list[object]:
    """The world's values, as JSON."""
    return [v if isinstance(v, int | float | str) else str(v) for v in world.values()]


def is_nameable(worlds: Some) -> bool:
    """Whether these worlds have names short enough for a list."""
    return len(worlds.fields) <= _NARROW


def world_name(world: m.World) -> str:
    """
    >>> world_name({"month": "July", "day": 16}), world_name({"x": 4, "y": 13})
    ('July 16', '(4, 13)')
    >>> world_name({f"hat_{n}": "red" if n == 2 else "white" for n in range(9)})
    '(hat_2 red, the other 8 white)'
    """
    if world and all(isinstance(value, bool) for value in world.values()):
        return "{" + ", ".join(_by_ends([name for name in world if world[name]])) + "}"
    if len(world) <= _NARROW:
        if len(world) == 2 and _is_a_phrase(world):
            return " ".join(map(spelt, world.values()))
        name = named(world.values())
        return f"({name})" if ", " in name else name
    [(usual, often)] = Counter(world.values()).most_common(1)
    if often == len(world):
        return f"(all {often} {spelt(usual)})"
    if len(world) - often <= _NARROW < 2 * often:
        odd = [f"{name} {spelt(value)}" for name, value in world.items() if value != usual]
        return f"({', '.join(odd)}, the other {often} {spelt(usual)})"
    runs = []
    for value, run in groupby(world, key=world.__getitem__):
        names = list(run)
        span = f"{names[0]} to {names[-1]}" if names[2:] else listed(names)
        runs.append(f"{span} {spelt(value)}")
    return f"({', '.join(_by_ends(runs))})"


def _is_a_phrase(world: m.World) -> bool:
    """Whether its values read as one name, as a rank and a suit do but two hats do not."""
    are_nouns = all(len(name) > 2 and name.isalpha() and name.islower() for name in world)
    return are_nouns and any(isinstance(value, str) for value in world.values())


def _by_ends(items: list[str]) -> list[str]:
    return items if len(items) <= _MOST_VALUES else [*items[:3], "...", items[-1]]


def with_owners(text: str) -> str:
    """
    >>> with_owners("hat_Ann == red")
    "Ann's hat == red"
    """
    return _OWNED.sub(r"\2's \1", text)


def label(seen: Seen) -> str:
    """A field or an expression as the subject of a sentence: "the month", "Ann's hat", "x + y"."""
    if isinstance(seen, Noted):
        return "the earlier news"
    words = with_owners(in_words(seen))
    is_a_noun = isinstance(seen, f.Field) and len(words) > 2 and words.isalpha() and words.islower()
    return f"the {words}" if is_a_noun else words


def supposed(things: Sequence[Seen], values: Sequence[Hashable], verb: str) -> str:
    """Such as "b and c were both white", where the verb is "were" or "could be"."""
    labels, shown = [label(seen) for seen in things], [spelt(value) for value in values]
    if len(things) > _NARROW and len(census := Counter(shown)) <= _NARROW:
        hand = listed(f"{often} {value}" for value, often in census.most_common())
        hand = hand if len(census) > 1 else f"all {shown[0]}"
        return f"the {len(things)} values in view {verb} {hand}"
    if len(things) > 1 and len(set(shown)) == 1:
        first, *rest = verb.split()  # "could both be"
        each = "both" if len(things) == 2 else "all"
        return " ".join([listed(labels), first, each, *rest, shown[0]])
    pairs = [f"{name} {value}" for name, value in zip(labels[1:], shown[1:], strict=True)]
    return listed(_by_ends([f"{labels[0]} {verb} {shown[0]}", *pairs]))


def in_order(values: Iterable[Hashable]) -> list[Hashable]:
    """The distinct values: sorted if they are numbers, and otherwise as they come."""
    distinct = list(dict.fromkeys(values))
    numbers = [value for value in distinct if isinstance(value, int)]
    return [*sorted(numbers)] if len(numbers) == len(distinct) else distinct


def one_of(values: Iterable[Hashable]) -> str:
    """
    >>> one_of([19, 18]), one_of(range(100))
    ('18 or 19', '0, 1, 2, 3 or any of 96 other values')
    """
    found = in_order(values)
    if len(found) <= _MOST_VALUES:
        return listed(map(spelt, found), "or")
    return f"{', '.join(map(spelt, found[:4]))} or any of {readable(len(found) - 4)} other values"


class Feature(NamedTuple):
    """Something that may pick out a set of worlds. A census counts the fields with one value."""

    formula: f.Formula
    census_of: str | None = None

    def having(self, values: Collection[Hashable]) -> str:
        if self.census_of is None:
            return f"{label(self.formula)} is {one_of(values)}"
        if set(values) == {0}:
            return f"none is {self.census_of}"
        return f"exactly {one_of(values)} {'is' if set(values) == {1} else 'are'} {self.census_of}"


def censuses(space: m.Space) -> list[Feature]:
    """Where many fields share two or three values: how many of the fields have each."""
    if not isinstance(space, m.Ranges) or len(space.fields) < 4 or len(set(space.domains)) > 1:
        return []
    values = space.domains[0] if m.size_of(space.domains[0]) <= 3 else ()
    return [
        Feature(f.Apply("+", tuple(equal(f.Field(n), value) for n in space.fields)), spelt(value))
        for value in values
    ]


def by_name(some: Some) -> str | None:
    """The worlds' names, if they make a short list."""
    if some.count() > FEW or not is_nameable(some):
        return None
    names = listed(map(world_name, some))
    return names if len(names) <= _LONGEST_LIST or some.count() == 1 else None


def the_worlds(total: int, noun: str = "world") -> str:
    """
    >>> the_worlds(1), the_worlds(12), the_worlds(10**30)
    ('the world', 'the 12 worlds', 'the roughly 1.00 x 10^30 worlds')
    """
    return f"the {noun if total == 1 else counted(total, noun).replace('about', 'roughly')}"


def described(some: Some, wider: Some, probe: Probe, features: Sequence[Feature] = ()) -> str:
    """Some of the wider worlds: by name, else by a feature that picks them out, else by count."""
    if names := by_name(some):
        return names
    total, options = some.count(), []
    for feature in features:
        values = probe.tally(some, feature.formula)
        if len(values) <= _MOST_VALUES:
            tally = probe.tally(wider, feature.formula)
            if sum(tally[value] for value in values) == total:
                size = sum(value for value in values if isinstance(value, int))
                options.append((size, feature.having(values)))
    if not options:
        return counted(total, "world")
    return f"{the_worlds(total)} where {min(options, key=lambda option: option[0])[1]}"


def said(event: m.Clue) -> str:
    """The clue as a sentence, in the author's words where there are any."""
    text = " ".join(event.text[: 2 * _LONGEST_QUOTE].split())
    head, colon, words = (part.strip() for part in text.partition(":"))
    if colon and isinstance(event, m.Speech):
        return f"{event.speaker} says, {_speech(words)}"
    if colon and isinstance(event, m.Together):
        lead = "At the same moment:" if head.casefold() == "together" else f"{head}, at once:"
        return f"{lead} {_speech(words)}"
    if text and isinstance(event, m.Repeat | m.RepeatUntil):
        return _speech(text)
    text = text or with_owners(restated(event))
    return _ended(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def _speech(words: str) -> str:
    return quoted(_ended(words.strip('"')), _LONGEST_QUOTE)


def _ended(text: str) -> str:
    return text if text.rstrip('"').endswith((".", "!", "?")) else text + "."
