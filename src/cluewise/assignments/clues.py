"""Every kind of clue, as a frozen value, and the questions that a puzzle can ask.

A new kind is one class: a `Comparison` with a `test`, or a `Statement` with its `meaning` in
other clues. `lowering` turns both into the rules that the engines see.

Comparisons go along the positions, or along the numeric category that `along` names. "Before"
is towards position 1 (left, below), or towards the smaller number.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import attrgetter
from typing import Any, ClassVar, Literal, TypeAlias, TypeVar

from cluewise.assignments import trees
from cluewise.assignments.model import Arrangement, Axis, Layout, Number, Term, exact
from cluewise.core.errors import InputError, WrongTypeError

Result = TypeVar("Result")


class Clue:
    """Something that is true or false of a world. Combine clues with `~ & | ^` and `implies`."""

    parts: tuple[Clue, ...] = ()
    """The clues that a connective joins."""

    def holds(self, world: Arrangement) -> bool:
        """Whether the clue is true of the world, judged straight from its definition."""
        raise NotImplementedError

    def fold(self, combine: Callable[[Clue, list[Result]], Result]) -> Result:
        """Work out a result for each clue from those of its parts, at any depth."""
        return trees.fold(self, attrgetter("parts"), combine)

    def statements(self) -> Iterator[Statement]:
        """The simple clues inside this one, from left to right."""
        everything = trees.parts_first(self, attrgetter("parts")) if self.parts else (self,)
        return (clue for clue in everything if isinstance(clue, Statement))

    def validate(self, layout: Layout) -> None:
        """Raise `InputError` if the clue makes no sense in the layout."""
        for statement in self.statements():
            statement.validate(layout)

    def implies(self, other: Clue) -> Clue:
        return IfThen(self, other)

    def __invert__(self) -> Clue:
        return self.parts[0] if isinstance(self, Not) else Not(self)

    def __and__(self, other: Clue) -> Clue:
        return And(*(self.parts if isinstance(self, And) else (self,)), other)

    def __or__(self, other: Clue) -> Clue:
        return Or(*(self.parts if isinstance(self, Or) else (self,)), other)

    def __xor__(self, other: Clue) -> Clue:
        return Xor(self, other)

    def __bool__(self) -> bool:
        raise WrongTypeError("a clue has no truth value; write ~, & and | for not, and and or")


# Connectives


class Connective(Clue):
    """A clue made of others. It compares, hashes, prints and pickles without recursion."""

    arity: ClassVar[int | None] = None
    _hash: int

    def __init__(self, *parts: Clue) -> None:
        if not all(isinstance(part, Clue) for part in parts):
            raise WrongTypeError(f"{type(self).__name__} joins clues, and nothing else")
        if not parts or self.arity not in (None, len(parts)):
            raise WrongTypeError(f"{type(self).__name__} cannot join {len(parts)} clues")
        vars(self).update(parts=parts, _hash=hash((type(self).__name__, parts)))

    @staticmethod
    def test(truths: list[bool]) -> bool:
        """The truth of the whole, from that of the parts."""
        raise NotImplementedError

    def holds(self, world: Arrangement) -> bool:
        def judge(clue: Clue, truths: list[bool]) -> bool:
            return clue.test(truths) if isinstance(clue, Connective) else clue.holds(world)

        return self.fold(judge)

    def _flat(self) -> tuple[_FlatClue, ...]:
        """The distinct clues inside, parts first, each connective naming its parts by index."""
        indexes: dict[_FlatClue, int] = {}

        def index(clue: Clue, parts: list[int]) -> int:
            entry = (type(clue), tuple(parts)) if isinstance(clue, Connective) else clue
            return indexes.setdefault(entry, len(indexes))

        self.fold(index)
        return tuple(indexes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Connective):
            return NotImplemented
        return self._hash == other._hash and self._flat() == other._flat()

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        def written(clue: Clue, parts: list[str]) -> str:
            return f"{type(clue).__name__}({', '.join(parts)})" if parts else repr(clue)

        return self.fold(written)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self._flat(),)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a clue cannot be changed")


_FlatClue: TypeAlias = Clue | tuple[type[Connective], tuple[int, ...]]


def _rebuilt(flat: tuple[_FlatClue, ...]) -> Clue:
    clues: list[Clue] = []
    for entry in flat:
        clues.append(entry if isinstance(entry, Clue) else entry[0](*(clues[i] for i in entry[1])))
    return clues[-1]


class Not(Connective):
    """`Not(clue)`, or `~clue`."""

    arity = 1

    @staticmethod
    def test(truths: list[bool]) -> bool:
        return not truths[0]


class And(Connective):
    """`And(a, b, ...)`, or `a & b`: all of them."""

    @staticmethod
    def test(truths: list[bool]) -> bool:
        return all(truths)


class Or(Connective):
    """`Or(a, b, ...)`, or `a | b`: at least one."""

    @staticmethod
    def test(truths: list[bool]) -> bool:
        return any(truths)


class Xor(Connective):
    """`Xor(a, b, ...)`, or `a ^ b`: exactly one. So `Xor(a, b, c)` is not `a ^ b ^ c`."""

    @staticmethod
    def test(truths: list[bool]) -> bool:
        return sum(truths) == 1


class IfThen(Connective):
    """`IfThen(condition, consequence)`, or `condition.implies(consequence)`."""

    arity = 2

    @staticmethod
    def test(truths: list[bool]) -> bool:
        return not truths[0] or truths[1]


# Statements


class Statement(Clue):
    """A simple clue about some terms."""

    along: str | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        """The terms that it names, in order."""
        raise NotImplementedError

    def meaning(self) -> Clue:
        """The same clue in simpler ones. `Same` and the comparisons are the simplest."""
        return self

    def validate(self, layout: Layout) -> None:
        for term in self.terms:
            layout.require(term)


@dataclass(frozen=True)
class Same(Statement):
    """The two go together. With a `Position`, this says where a value is."""

    a: Term
    b: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.a, self.b

    def holds(self, world: Arrangement) -> bool:
        return world.row(self.a) == world.row(self.b)


@dataclass(frozen=True)
class AllDifferent(Statement):
    """No two of them go together."""

    members: Sequence[Term]

    def __post_init__(self) -> None:
        object.__setattr__(self, "members", tuple(self.members))
        if len(self.members) < 2:
            raise InputError("it takes at least two to be different")

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(self.members)

    def holds(self, world: Arrangement) -> bool:
        return len({world.row(term) for term in self.members}) == len(self.members)

    def meaning(self) -> Clue:
        return And(*(~Same(a, b) for a, b in combinations(self.members, 2)))


@dataclass(frozen=True)
class Pairing(Statement):
    """Of `a` and `b`, one is `c` and the other is `d`. So `a` is not `b`."""

    a: Term
    b: Term
    c: Term
    d: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.a, self.b, self.c, self.d

    def holds(self, world: Arrangement) -> bool:
        a, b, c, d = map(world.row, self.terms)
        return a != b and {a, b} == {c, d}

    def meaning(self) -> Clue:
        a, b, c, d = self.terms
        return And(~Same(a, b), ~Same(c, d), Same(a, c) & Same(b, d) | Same(a, d) & Same(b, c))


class Comparison(Statement):
    """A test of the numbers that one or two terms have along an axis."""

    fits_a_ring: ClassVar[bool] = True

    def test(self, axis: Axis, *numbers: Number) -> bool:
        """Whether the clue holds when its terms have these numbers."""
        raise NotImplementedError

    def holds(self, world: Arrangement) -> bool:
        numbers = (world.number(term, self.along) for term in self.terms)
        return self.test(world.layout.axis(self.along), *numbers)

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if layout.axis(self.along).ring and not self.fits_a_ring:
            raise InputError(
                'a ring has no ends, no middle and no "somewhere before"; '
                'say "directly", "next to" or how many places'
            )


class _OfOne(Comparison):
    a: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.a,)


class _OfTwo(Comparison):
    a: Term
    b: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.a, self.b


@dataclass(frozen=True)
class _Property(_OfOne):
    a: Term
    along: str | None = None


@dataclass(frozen=True)
class _Relation(_OfTwo):
    a: Term
    b: Term
    along: str | None = None


@dataclass(frozen=True)
class _Distance(_OfTwo):
    a: Term
    b: Term
    by: Number
    along: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "by", exact(self.by))


class First(_Property):
    """`First(a)`: at position 1, or with the smallest number."""

    def test(self, axis: Axis, *numbers: Number) -> bool:
        return numbers[0] == axis.numbers[0]


class Last(_Property):
    """`Last(a)`: at the last position, or with the greatest number."""

    def test(self, axis: Axis, *numbers: Number) -> bool:
        return numbers[0] == axis.numbers[-1]


class AtEnd(_Property):
    """`AtEnd(a)`: first or last."""

    fits_a_ring = False

    def test(self, axis: Axis, *numbers: Number) -> bool:
        return numbers[0] in (axis.numbers[0], axis.numbers[-1])


class InMiddle(_Property):
    """`InMiddle(a)`: with as many before it as after it. An even number has no middle."""

    fits_a_ring = False

    def test(self, axis: Axis, *numbers: Number) -> bool:
        return numbers[0] == axis.numbers[len(axis.numbers) // 2]

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if layout.size % 2 == 0:
            half = layout.size // 2
            raise InputError(f"a row of {layout.size} has no middle; say {half} or {half + 1}")


class Odd(_Property):
    """`Odd(a)`: its number is odd."""

    def test(self, axis: Axis, *numbers: Number) -> bool:
        return numbers[0] % 2 == 1


class Even(_Property):
    """`Even(a)`: its number is even."""

    def test(self, axis: Axis, *numbers: Number) -> bool:
        return numbers[0] % 2 == 0


_SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Bounded(_OfOne):
    """Its number against a fixed one, which need not be any value's: "costs more than $18"."""

    a: Term
    sign: Literal["<", "<=", ">", ">="]
    bound: Number
    along: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "bound", exact(self.bound))
        if self.sign not in _SIGNS:
            raise InputError(f"the sign is one of {', '.join(_SIGNS)}, not {self.sign!r}")

    def test(self, axis: Axis, *numbers: Number) -> bool:
        return bool(_SIGNS[self.sign](numbers[0], self.bound))


class Before(_Relation):
    """`Before(a, b)`: `a` is somewhere before `b`."""

    fits_a_ring = False

    def test(self, axis: Axis, *numbers: Number) -> bool:
        return numbers[0] < numbers[1]


class DirectlyBefore(_Relation):
    """`DirectlyBefore(a, b)`: `b` comes next after `a`, however many units that is."""

    def test(self, axis: Axis, *numbers: Number) -> bool:
        return axis.follows(*numbers)


class NextTo(_Relation):
    """`NextTo(a, b)`: directly before or directly after."""

    def test(self, axis: Axis, *numbers: Number) -> bool:
        a, b = numbers
        return axis.follows(a, b) or axis.follows(b, a)


class SameParity(_Relation):
    """`SameParity(a, b)`: both odd or both even. Negate it for different parity."""

    def test(self, axis: Axis, *numbers: Number) -> bool:
        return (numbers[0] - numbers[1]) % 2 == 0


class ExactlyBefore(_Distance):
    """`ExactlyBefore(a, b, by)`: `b`'s number is `a`'s plus `by`, in the axis's own units."""

    def test(self, axis: Axis, *numbers: Number) -> bool:
        return axis.distance(numbers[0] + self.by, numbers[1]) == 0


class Apart(_Distance):
    """`Apart(a, b, by)`: `by` units apart, either way. With k positions between, `by` is k + 1."""

    def test(self, axis: Axis, *numbers: Number) -> bool:
        a, b = numbers
        return self.by >= 0 and self.by in (axis.distance(a, b), axis.distance(b, a))


@dataclass(frozen=True)
class Between(Statement):
    """`middle` is between `a` and `b`: next to both if `adjacent`, and after `a` if `ordered`."""

    middle: Term
    a: Term
    b: Term
    adjacent: bool = False
    ordered: bool = False
    along: str | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.middle, self.a, self.b

    def holds(self, world: Arrangement) -> bool:
        middle, a, b = (world.number(term, self.along) for term in self.terms)
        precedes = world.layout.axis(self.along).follows if self.adjacent else operator.lt
        orders = [(a, b)] if self.ordered else [(a, b), (b, a)]
        return any(precedes(first, middle) and precedes(middle, last) for first, last in orders)

    def meaning(self) -> Clue:
        middle, a, b = self.terms
        before = DirectlyBefore if self.adjacent else Before
        forwards = before(a, middle, self.along) & before(middle, b, self.along)
        backwards = before(b, middle, self.along) & before(middle, a, self.along)
        return forwards if self.ordered else forwards | backwards

    def validate(self, layout: Layout) -> None:
        self.meaning().validate(layout)


def after(a: Term, b: Term, along: str | None = None) -> Clue:
    """`a` is somewhere after `b`: `Before` the other way round."""
    return Before(b, a, along)


def directly_after(a: Term, b: Term, along: str | None = None) -> Clue:
    """`a` comes next after `b`: `DirectlyBefore` the other way round."""
    return DirectlyBefore(b, a, along)


def exactly_after(a: Term, b: Term, by: Number, along: str | None = None) -> Clue:
    """`a`'s number is `b`'s plus `by`: `ExactlyBefore` the other way round."""
    return ExactlyBefore(b, a, by, along)


# In a puzzle


@dataclass(frozen=True)
class Numbered:
    """A clue as it stands in a puzzle: its number, and the author's words and line if any."""

    number: int
    clue: Clue
    text: str = ""
    line: int | None = None


@dataclass(frozen=True)
class Which:
    """Asks for the value of `category` that goes with the term, or with None for its position."""

    term: Term
    category: str | None = None
    text: str = ""


@dataclass(frozen=True)
class Whether:
    """Asks whether a clue is true. The answer is "yes" or "no"."""

    clue: Clue
    text: str = ""


Question: TypeAlias = Which | Whether
