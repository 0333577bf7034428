"""Take a network apart into small groups of values, which meet only through their labels.

Bit `c` of a label is the cell of category `c`. Higher bits are signals, each of which stands in
for a link between two groups:

- for "a is not with b", both take the signal where they are placed;
- for "a is before b", `a` also takes it at every earlier place.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from cluewise.assignments.engines import automata
from cluewise.assignments.engines.automata import Automaton
from cluewise.assignments.engines.network import Marks, Network
from cluewise.assignments.engines.residues import Residues
from cluewise.assignments.rules import Link, Rule, Tally, values_of

_KEPT_WHOLE_UP_TO = 4  # values; so small a group costs less than its pieces would
_JOINED_UP_TO = 600  # states


class Group(NamedTuple):
    """An automaton, and every label bit that it might take."""

    automaton: Automaton
    touches: int


class Part(NamedTuple):
    """Groups that are independent of all others, and for each place the cells that must be taken."""

    groups: list[Group]
    required: list[int]


class Plan(NamedTuple):
    """The placings of the named values: those of each part, with the rest at `fixed` places."""

    fixed: dict[int, int]
    parts: list[Part]


def plan(network: Network, marks: Marks, most_moves: float = math.inf) -> Plan | None:
    """The plan for the placings within narrowed marks, or None if there plainly are none.

    Raises `automata.TooLarge` if some group needs more than `most_moves`.
    """
    size = network.size
    joins, narrowed = _still_open(network, marks)
    if narrowed is None:
        return None
    marks = narrowed
    named = {value for rule in joins for value in values_of(rule)}
    moving = [value for value, at in marks.items() if at & (at - 1) or value in named]
    fixed = {value: marks[value].bit_length() - 1 for value in marks.keys() - set(moving)}

    kept, signalled = _cut(joins, moving, size)
    on_placing = {value: 1 << value // size for value in moving}
    while_waiting: dict[int, int] = {}
    for bit, (a, b, waits, clashes) in enumerate(signalled, max(moving, default=0) // size + 1):
        on_placing[b] |= 1 << bit
        on_placing[a] |= clashes << bit
        if waits:
            while_waiting[a] = while_waiting.get(a, 0) | 1 << bit

    groups = []
    for values, rules in _connected(moving, kept):
        own = Network(network.tables, rules, network.budget, {v: marks[v] for v in values})
        automaton = automata.Builder(own, on_placing, while_waiting).build(most_moves)
        if automaton is None:
            return None
        bits = (on_placing[value] | while_waiting.get(value, 0) for value in values)
        groups.append(Group(automaton, reduce(or_, bits)))
    return Plan(fixed, [_with_blanks(part, moving, marks, size) for part in _independent(groups)])


def for_counting(part: Part) -> Part | None:
    """The part with fewer states and the same count. None if the count is plainly zero.

    Groups that behave alike become one, whose state says how many have got how far, not which.
    """
    groups: list[Group] = []
    alike: dict[int, list[tuple[Automaton, int]]] = {}
    for automaton, touches in part.groups:
        automaton = automata.merged(automaton)
        for pattern, index in reversed(alike.setdefault(touches, [])):
            if pattern == automaton and len(automaton[0]) == 1:
                so_far = groups[index].automaton
                if automata.width(so_far) * automata.width(automaton) <= _JOINED_UP_TO:
                    if (both := automata.joined(so_far, automaton)) is None:
                        return None
                    groups[index] = Group(both, touches)
                    break
        else:
            alike[touches].append((automaton, len(groups)))
            groups.append(Group(automaton, touches))
    return Part(groups, part.required)


def _still_open(network: Network, marks: Marks) -> tuple[list[Link | Tally], Marks | None]:
    """The rules that the marks do not settle, less their placed values; and the marks."""
    joins = [rule for rule in network.joins if not network.settled(rule, marks)]
    if not any(isinstance(rule, Tally) for rule in joins):
        return joins, marks
    placed = {value: at.bit_length() - 1 for value, at in marks.items() if not at & (at - 1)}
    residues = Residues(network.size, marks)
    left = (residues.given(rule, placed) for rule in joins)
    network = Network(network.tables, left, network.budget, marks)
    narrowed = network.start()
    return [r for r in network.joins if narrowed and not network.settled(r, narrowed)], narrowed


class _Signal(NamedTuple):
    """`b` may not be at a place before `a`'s if `waits`, nor at `a`'s own if `clashes`."""

    a: int
    b: int
    waits: bool
    clashes: bool


def _cut(joins: list[Link | Tally], moving: list[int], size: int) -> tuple[list[Rule], list[_Signal]]:
    """The rules that hold groups together, and the links between groups that become signals."""
    full = (1 << size) - 1
    forms = {
        tuple(full ^ 1 << place for place in range(size)): (False, True),
        tuple(full & -2 << place for place in range(size)): (True, True),
        tuple(full & -1 << place for place in range(size)): (True, False),
    }
    kept: list[Rule] = []
    loose: list[tuple[Link, _Signal]] = []
    for rule in joins:
        link = rule.flipped() if isinstance(rule, Link) and rule.backward in forms else rule
        if isinstance(link, Link) and link.forward in forms:
            loose.append((link, _Signal(link.a, link.b, *forms[link.forward])))
        else:
            kept.append(rule)
    members = {value: values for values, _ in _connected(moving, kept) for value in values}
    for link, signal in loose:
        one, other = members[link.a], members[link.b]
        if signal.waits and one is not other and len(one) + len(other) <= _KEPT_WHOLE_UP_TO:
            members.update(dict.fromkeys(both := one + other, both))
    kept += (link for link, _ in loose if members[link.a] is members[link.b])
    return kept, [signal for link, signal in loose if members[link.a] is not members[link.b]]


def _connected(values: list[int], rules: Iterable[Rule]) -> Iterator[tuple[list[int], list[Rule]]]:
    """The sets of values that rules join, each with its rules."""
    groups: dict[int, tuple[list[int], list[Rule]]] = {value: ([value], []) for value in values}
    for rule in rules:
        first, *others = values_of(rule)
        for value in others:
            if groups[value] is not groups[first]:
                small, large = sorted((groups[value], groups[first]), key=lambda g: len(g[0]))
                large[0].extend(small[0])
                large[1].extend(small[1])
                groups.update(dict.fromkeys(small[0], large))
        groups[first][1].append(rule)
    return (group for value, group in groups.items() if group[0][0] == value)


def _independent(groups: list[Group]) -> list[list[Group]]:
    parts: dict[int, list[Group]] = {}
    for group in groups:
        touching = [touches for touches in parts if touches & group.touches]
        members = [member for touches in touching for member in parts.pop(touches)]
        parts[reduce(or_, touching, group.touches)] = [*members, group]
    return list(parts.values())


def _with_blanks(groups: list[Group], moving: list[int], marks: Marks, size: int) -> Part:
    """In a crowded category, let one more group take the cells that stay empty, and require all.

    That changes no count, but drops a state as soon as it has left too many cells empty.
    """
    touches = reduce(or_, (group.touches for group in groups))
    crowds = Counter(value // size for value in moving if touches >> value // size & 1)
    part = Part(list(groups), [0] * size)
    for category, crowd in crowds.items():
        places = reduce(or_, (marks[value] for value in moving if value // size == category))
        empty = places.bit_count() - crowd
        if empty <= crowd * RATIO and len(groups) > 1:
            cell = 1 << category
            if empty:
                part.groups.append(Group(automata.blanks(size, cell, places, empty), cell))
            for place in range(size):
                part.required[place] |= cell * (places >> place & 1)
    return part
RATIO=0.7
