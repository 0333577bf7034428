"""The stand-alone solutions, against the figures printed in the exercises themselves."""

import ast
import sys
from pathlib import Path

import cheryls_birthday
import pytest
from count_assignments import (
    EXAMPLES,
    AbsoluteHint,
    Animal,
    AttributeType,
    Color,
    Floor,
    NeighborHint,
    RelativeHint,
    count_assignments,
)
from ex03 import np, nsp

EXERCISES = sorted((Path(__file__).parent.parent / "exercises").glob("*.py"))


@pytest.mark.parametrize("path", EXERCISES, ids=lambda path: path.name)
def test_an_exercise_imports_only_the_standard_library(path):
    nodes = list(ast.walk(ast.parse(path.read_text())))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    assert {module.split(".")[0] for module in modules} <= sys.stdlib_module_names


def test_picassos_three_examples():
    assert [count_assignments(hints) for hints in EXAMPLES] == [2, 4, 1728]


@pytest.mark.parametrize(
    ("hints", "count"),
    [
        ([], 14400),
        ([AbsoluteHint(Floor.First, Floor.First)], 14400),
        ([AbsoluteHint(Floor.First, Floor.Second)], 0),
        ([AbsoluteHint(Color.Red, Color.Blue)], 0),
        ([NeighborHint(Animal.Frog, Animal.Frog)], 0),
        ([RelativeHint(Floor.Fifth, Floor.Second, 3)], 14400),
        ([RelativeHint(Floor.Second, Floor.Fifth, 3)], 0),
        ([RelativeHint(Color.Red, Floor.First, 4)], 14400 // 5),
        ([RelativeHint(Color.Red, Animal.Bird, 5)], 0),
        ([NeighborHint(Color.Red, Color.Blue)], 8 * 6 * 120),
    ],
)
def test_any_attribute_may_stand_on_either_side(hints, count):
    assert count_assignments(hints) == count


def test_order_and_duplicates_change_nothing_and_the_list_is_untouched():
    hints = EXAMPLES[1][::-1] * 2
    assert count_assignments(hints) == 4
    assert hints == EXAMPLES[1][::-1] * 2


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: count_assignments(["The frog is red."]),
        lambda: AbsoluteHint(1, Color.Red),
        lambda: NeighborHint(Color.Red, "Frog"),
        lambda: AbsoluteHint(AttributeType.Color, Color.Red),
        lambda: RelativeHint(Color.Red, Animal.Frog, 1.5),
    ],
)
def test_a_non_hint_or_non_attribute_is_a_type_error(mistake):
    with pytest.raises(TypeError):
        mistake()


def test_cheryls_dates_fall_from_ten_to_july_16(capsys):
    assert [len(dates) for dates in cheryls_birthday.dates_left()] == [10, 5, 3, 1]
    cheryls_birthday.main()
    assert capsys.readouterr().out.endswith("is July 16\n")


@pytest.mark.parametrize(
    ("arguments", "shortest", "every"),
    [
        ((5, 1, 3), 2, 2),
        ((2, 0, 0), 2, 2),
        ((5, 0, 1), 0, 0),
        ((5, 4, 1), 0, 0),
        ((5, 2, 0), 70, 8512),
        ((5, 2, 1), 34, 1456),
        ((1, 0, 0), 1, 1),
        ((30, 0, 1), 0, 0),
    ],
)
def test_paths_round_the_inner_square(arguments, shortest, every):
    assert (nsp(*arguments), np(*arguments)) == (shortest, every)


@pytest.mark.parametrize("function", [nsp, np])
@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ((0, 0, 0), ValueError, "at least 1"),
        ((5, -1, 1), ValueError, "inX cannot be negative"),
        ((5, 1, -1), ValueError, "inSize cannot be negative"),
        ((5, 5, 0), ValueError, "inX must be less"),
        ((5, 0, 5), ValueError, "inSize must be less"),
        ((5, 3, 3), ValueError, "sticks out"),
        ((5.0, 1, 1), TypeError, "sizeGrid"),
        ((5, "1", 1), TypeError, "inX"),
        ((5, 1, True), TypeError, "inSize"),
    ],
)
def test_bad_grid_arguments_are_named(function, arguments, error, cause):
    with pytest.raises(error, match=cause):
        function(*arguments)
