"""Picasso Tower: count the assignments of colors and animals that satisfy a list of hints.

There are only 5! * 5! = 14,400 assignments, so every one is tried. An assignment is a dict from
each attribute to its floor. A floor is "on" itself, which lets a hint treat all attributes alike.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, IntEnum
from itertools import permutations, product


class Floor(IntEnum):
    First = 1
    Second = 2
    Third = 3
    Fourth = 4
    Fifth = 5


class Color(Enum):
    Red = "Red"
    Green = "Green"
    Blue = "Blue"
    Yellow = "Yellow"
    Orange = "Orange"


class Animal(Enum):
    Frog = "Frog"
    Rabbit = "Rabbit"
    Grasshopper = "Grasshopper"
    Bird = "Bird"
    Chicken = "Chicken"


class AttributeType(Enum):
    Floor = "Floor"
    Color = "Color"
    Animal = "Animal"


Attribute = Floor | Color | Animal
Assignment = dict[Attribute, Floor]


@dataclass(frozen=True)
class Hint(ABC):
    """Something known about how far apart the floors of two attributes are."""

    attr1: Attribute
    attr2: Attribute

    def __post_init__(self) -> None:
        for attribute in (self.attr1, self.attr2):
            if not isinstance(attribute, Attribute):
                raise TypeError(f"{attribute!r} is not a Floor, a Color or an Animal")

    def holds(self, floor_of: Assignment) -> bool:
        """Whether the assignment satisfies this hint."""
        return self.allows(floor_of[self.attr1] - floor_of[self.attr2])

    @abstractmethod
    def allows(self, difference: int) -> bool:
        """Whether attr1 may be this many floors above attr2."""


class AbsoluteHint(Hint):
    """The two attributes are on the same floor."""

    def allows(self, difference: int) -> bool:
        return difference == 0


@dataclass(frozen=True)
class RelativeHint(Hint):
    """attr1 is `difference` floors above attr2, or below it if that is negative."""

    difference: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.difference, int):
            raise TypeError(f"the difference {self.difference!r} is not an integer")

    def allows(self, difference: int) -> bool:
        return difference == self.difference


class NeighborHint(Hint):
    """One attribute is directly above the other."""

    def allows(self, difference: int) -> bool:
        return abs(difference) == 1


def assignments() -> Iterator[Assignment]:
    """Yield every way to give each floor one color and one animal."""
    floors = list(Floor)
    for colors, animals in product(permutations(Color), permutations(Animal)):
        yield dict(zip([*floors, *colors, *animals], floors * 3, strict=True))


def count_assignments(hints: list[Hint]) -> int:
    """Return how many assignments satisfy all the hints: 14,400 for none, 0 if they conflict.

    >>> count_assignments([RelativeHint(Animal.Rabbit, Color.Green, -2)])
    1728
    """
    hints = list(hints)
    for hint in hints:
        if not isinstance(hint, Hint):
            raise TypeError(f"{hint!r} is not a Hint")
    return sum(all(hint.holds(floor_of) for hint in hints) for floor_of in assignments())


EXAMPLES: list[list[Hint]] = [
    [
        AbsoluteHint(Animal.Rabbit, Floor.First),
        AbsoluteHint(Animal.Chicken, Floor.Second),
        AbsoluteHint(Floor.Third, Color.Yellow),
        AbsoluteHint(Animal.Bird, Floor.Fifth),
        AbsoluteHint(Animal.Grasshopper, Color.Blue),
        NeighborHint(Color.Red, Color.Green),
    ],
    [
        AbsoluteHint(Animal.Bird, Floor.Fifth),
        AbsoluteHint(Floor.First, Color.Green),
        AbsoluteHint(Animal.Frog, Color.Yellow),
        NeighborHint(Animal.Frog, Animal.Grasshopper),
        NeighborHint(Color.Red, Color.Orange),
        RelativeHint(Animal.Chicken, Color.Blue, -4),
    ],
    [RelativeHint(Animal.Rabbit, Color.Green, -2)],
]

if __name__ == "__main__":
    for number, example in enumerate(EXAMPLES, start=1):
        print(f"Example {number}: {count_assignments(example)} assignments")
