"""What the reader takes on trust, and when it says so."""

import pytest

from cluewise import InputError, parse

PETS = "name: Ann, Bob, Cy\npet: cat, dog, eel\n"


@pytest.mark.parametrize("verb", ["snubs", "lost", "pampers"])
def test_an_unknown_verb_earns_a_note(verb):
    (note,) = parse(f"{PETS}1. Ann {verb} the cat.").notes()
    assert f'in clue 1, the reader does not know "{verb}"' in note


@pytest.mark.parametrize(
    "clues",
    [
        "1. Ann ordered the cat.",
        "1. Ann pampers the cat.\n2. Bob does not have the dog.",
        "1. Ann pampers the cat.\n2. The one who pampers the dog is not Ann.",
    ],
    ids=["known to affirm", "borne out by one solution", "used to describe"],
)
def test_a_verb_that_something_vouches_for_earns_none(clues):
    assert parse(PETS + clues).notes() == ()


def test_one_solution_vouches_for_nothing_if_the_opposite_has_one_too():
    assert parse("name: Ann, Bob\npet: cat, dog\n1. Ann snubs the cat.").notes()


def test_a_guessed_axis_earns_a_note():
    puzzle = parse("total: 25, 50, 75\nname: Ann, Bob, Cy\n1. Ann has 50 more stamps than Bob.")
    assert [row["name"] for row in next(puzzle.solutions())] == ["Bob", "Cy", "Ann"]
    assert '"stamps", and read it as a comparison by "total"' in puzzle.notes()[0]


def test_an_order_that_no_category_lists_is_a_rank_with_no_distances():
    text = "name: Ann, Bob, Cy\n1. Ann is {}taller than Bob.\n2. Cy is shorter than Bob.\n"
    puzzle = parse(text.format("") + "Who is the tallest?")
    assert puzzle.answers()[0].answer == "Ann"
    assert '"height" is a rank' in puzzle.notes()[0]
    with pytest.raises(InputError, match="no category has an order"):
        parse(text.format("2 inches "))


def test_a_heading_can_make_a_denying_word_affirm():
    text = "name: Ann, Bob\n{}: nuts, eggs\n1. Ann is allergic to eggs."
    assert next(parse(text.format("allergy")).solutions())[0]["allergy"] == "eggs"
    with pytest.raises(InputError, match="allergic"):
        parse(text.format("food"))
