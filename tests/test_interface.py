"""Laws that hold for every puzzle, whatever its family."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import pytest

import cluewise

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture(params=["picasso", "cheryl", "grid", "zebra", "prices"])
def puzzle(request):
    return cluewise.load(EXAMPLES / f"{request.param}.txt")


def test_the_count_the_trace_and_the_listing_agree(puzzle):
    trace = puzzle.trace()
    assert trace == sorted(trace, reverse=True)
    assert len(trace) == len(puzzle.reading()) + 1
    assert trace[-1] == puzzle.count() == len(list(puzzle.solutions()))


def test_samples_are_solutions(puzzle):
    solutions = list(puzzle.solutions())
    samples = puzzle.sample(5, seed=1)
    assert len(samples) == 5
    assert all(world in solutions for world in samples)


def test_a_puzzle_pickles(puzzle):
    copy = pickle.loads(pickle.dumps(puzzle))
    assert list(islice(copy.solutions(), 3)) == list(islice(puzzle.solutions(), 3))
    assert copy.reading() == puzzle.reading()


def test_a_puzzle_is_frozen(puzzle):
    with pytest.raises(AttributeError):
        puzzle.clues = ()


def test_threads_may_share_a_puzzle(puzzle):
    def ask(_):
        return puzzle.trace(), puzzle.sample(2, seed=3), puzzle.check(), str(puzzle.explain())

    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(ask, range(4)))
    assert together == [ask(0)] * 4


def test_every_view_shows_itself_in_a_notebook(puzzle):
    assert all(puzzle.draw(view)._repr_svg_().startswith("<svg") for view in puzzle.views)
    with pytest.raises(cluewise.InputError, match=puzzle.views[0]):
        puzzle.draw("sideways")


def test_a_clue_that_is_not_understood_is_refused(puzzle):
    with pytest.raises(cluewise.InputError):
        puzzle.given("The moon is made of cheese.")


def test_senseless_arguments_are_the_librarys_own_errors(puzzle):
    for mistake in (
        lambda: puzzle.sample(-1),
        lambda: puzzle.sample("3"),
        lambda: puzzle.solve(-1),
        lambda: puzzle.given(3.5),
        lambda: puzzle.count(timeout=-1),
    ):
        with pytest.raises(cluewise.CluewiseError):
            mistake()


@pytest.mark.parametrize("path", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_every_example_has_a_solution(path):
    assert cluewise.load(path).solve(limit=1).solutions


@pytest.mark.parametrize("view", ["grid", "ticks"])
@pytest.mark.parametrize("name", ["picasso", "prices"])
def test_every_claim_on_a_picture_can_be_asked_about(name, view):
    puzzle = cluewise.load(EXAMPLES / f"{name}.txt")
    claims = [claim for spot in puzzle.draw(view).spots for _, claim in spot.claims]
    assert len(claims) >= 48
    for claim in claims:
        is_possible = puzzle.given(claim).count() > 0
        assert not (is_possible and puzzle.why_not(claim).ruled_out_by)
