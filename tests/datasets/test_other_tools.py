"""Data sets as reasoning-gym and Hugging Face's datasets see them."""

import pytest

import cluewise
from cluewise.formats import KINDS


@pytest.fixture
def gym():
    reasoning_gym = pytest.importorskip("reasoning_gym")
    from cluewise.datasets.gym import register

    register()
    return reasoning_gym


@pytest.mark.parametrize("family", KINDS)
def test_the_gym_serves_the_puzzles_that_generate_makes(gym, family):
    entries = list(gym.create_dataset(f"cluewise_{family}", seed=4, size=3))
    records = cluewise.generate(family, 3, seed=4)
    assert [entry["question"] for entry in entries] == [record["question"] for record in records]
    score = gym.get_score_answer_fn(entries[0]["metadata"]["source_dataset"])
    assert score(entries[0]["answer"], entries[0]) == 1


@pytest.mark.parametrize(
    ("answer", "score"),
    [("8512", 1), (" 8,512.\n", 1), ("18512", 0), ("85,12", 0), ("8512 or 70", 0), (None, 0)],
)
def test_an_answer_scores_all_or_nothing(gym, answer, score):
    puzzles = gym.create_dataset("cluewise_paths", seed=1, size=1, shape="3x3")
    assert puzzles.score_answer(answer, {"answer": "8512"}) == score


@pytest.mark.parametrize("family", KINDS)
def test_hugging_face_datasets_loads_a_set_unchanged(cli, family, tmp_path):
    datasets = pytest.importorskip("datasets")
    made = cli("generate", family, "-n", 8, "--seed", 1, "--jsonl", "--steps")
    (path := tmp_path / "set.jsonl").write_text(made.stdout)
    assert list(datasets.Dataset.from_json(str(path), cache_dir=str(tmp_path))) == made.records
