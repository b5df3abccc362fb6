import math

import numpy as np
import pytest
import torch

import w2v_core
from tests.helpers import plan_from, topic_documents, topic_purity, write_csv
from w2v_core import UserError
from w2v_core.training.loop import Trainer
from w2v_core.training.settings import choose_settings, preset_values

ENGINES = ["torch", "textbook"]
TWELVE_WORDS = ["the cat sat on a mat", "one dog ran to his bed"] * 6


def train(file, name="m", **settings):
    result = w2v_core.train(file, name=name, **{"dim": 16, "device": "cpu", **settings})
    return result, w2v_core.load(name)


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
@pytest.mark.parametrize(
    "settings", [*({"engine": engine} for engine in ENGINES), {"engine": "textbook", "gradients": "dense"}], ids=str
)
def test_planted_topics_become_neighbours(topics_csv, architecture, settings):
    result, model = train(topics_csv, architecture=architecture, epochs=6, sample=0, **settings)
    assert len(result["loss"]) == 6
    assert result["loss"][-1] < result["loss"][0] < 6 * math.log(2)
    assert topic_purity(model) == 1


@pytest.mark.parametrize("engine", ENGINES)
def test_the_same_seed_gives_the_same_vectors(topics_csv, engine):
    first, again, other = (
        train(topics_csv, name, engine=engine, epochs=2, seed=seed)[1] for name, seed in [("a", 7), ("b", 7), ("c", 8)]
    )
    assert first.vectors.tobytes() == again.vectors.tobytes() != other.vectors.tobytes()


@pytest.mark.parametrize("negatives", [1, 5])
@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_the_first_loss_is_one_plus_negatives_times_ln_two(workspace, architecture, negatives):
    plan = plan_from(workspace, topic_documents(4000), architecture=architecture, negatives=negatives, dim=8)
    assert next(Trainer(plan).run()).held_out_loss == pytest.approx((1 + negatives) * math.log(2), rel=1e-5)


def test_held_out_documents_are_never_trained_on_and_take_no_word_away(workspace):
    names = ["".join(chr(97 + int(digit)) for digit in f"{at:04}") for at in range(2000)]
    documents = [f"{text} {name} {name}" for text, name in zip(topic_documents(2000), names, strict=True)]
    plan = plan_from(workspace, documents + topic_documents(2000))
    assert len(plan.held_out) > 20
    assert plan.held_out.min() >= 2000  # each of the first 2,000 has a name of its own
    assert sorted([*plan.held_out, *plan.trained]) == list(range(4000))


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_gpu_sized_batches_learn_on_the_cpu(tmp_path, architecture):
    file = write_csv(tmp_path / "big.csv", topic_documents(6000))
    result, model = train(file, engine="torch", architecture=architecture, batch_size=131_072, sample=0, epochs=15)
    assert result["tokens"] > 131_072
    assert result["held_out_loss"][-1] < result["held_out_loss"][0]
    assert topic_purity(model) == 1


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("settings", [{}, {"negatives": 1, "batch_size": 1, "epochs": 2}, {"lr": 100}], ids=str)
def test_twelve_words_train_to_finite_vectors(tmp_path, engine, settings):
    result, model = train(write_csv(tmp_path / "few.csv", TWELVE_WORDS), engine=engine, **settings)
    assert len(model.words) == 12
    assert np.isfinite(result["loss"]).all() and np.isfinite(model.vectors).all()
    assert set(result["held_out_loss"]) == {None}


def test_a_diverged_run_stores_no_model(topics_csv, monkeypatch):
    monkeypatch.setattr("w2v_core.training.torch_engine.MAX_MOVE", math.inf)
    with pytest.raises(UserError, match=r"diverged.*Lower the learning rate from 100"):
        train(topics_csv, engine="torch", lr=100, sample=0)
    assert w2v_core.list_models() == []


@pytest.mark.parametrize(
    ("documents", "settings", "message"),
    [
        (
            ["a b a", "b a", "c"],
            {"min_count": 50},
            'No word reaches the minimum count of 50; the most frequent, "a", occurs 3',
        ),
        (["a a a a a b"], {}, 'Only one word reaches the minimum count of 5; the next, "b", occurs once'),
        (["a a a a a"], {}, "only one distinct word"),
        (["yes", "no"] * 9, {}, "no word has a context"),
        (TWELVE_WORDS, {"sample": 1e-9}, "skips nearly all of this small corpus"),
        (TWELVE_WORDS, {"dim": 0}, r"Dimensions \(--dim\) can't be 0. Choose a whole number from 2 to 1,024"),
        (TWELVE_WORDS, {"window": 2.5}, "Choose a whole number"),
        (TWELVE_WORDS, {"lr": math.nan}, "Learning rate .* can't be nan"),
        (TWELVE_WORDS, {"architecture": "glove"}, "Choose skipgram or cbow"),
        (TWELVE_WORDS, {"preset": "fast"}, 'no preset "fast"'),
    ],
)
def test_a_hopeless_run_is_refused_before_it_starts(tmp_path, documents, settings, message):
    with pytest.raises(UserError, match=message):
        train(write_csv(tmp_path / "few.csv", documents), column="Plot", **settings)
    assert w2v_core.list_models() == []


@pytest.mark.skipif(torch.cuda.is_available(), reason="this machine has CUDA")
def test_an_absent_device_is_named(topics_csv):
    with pytest.raises(UserError, match="no CUDA device"):
        train(topics_csv, device="cuda")


def test_the_best_device_present_is_the_default():
    assert choose_settings({}, 10**7, ["mps", "cpu"]).device == "mps"


def test_defaults_on_the_plots_and_more_epochs_on_less_text():
    s = choose_settings({}, 12_000_000, ["cpu"])
    assert (s.architecture, s.dim, s.window, s.negatives, s.min_count, s.sample, s.epochs) == (
        "skipgram",
        128,
        5,
        5,
        5,
        1e-4,
        5,
    )
    assert 5 < choose_settings({}, 2_000_000, ["cpu"]).epochs < choose_settings({}, 50_000, ["cpu"]).epochs


def test_the_tutorial_preset_is_the_well_known_recipe(workspace):
    values = preset_values("Tutorial", {})
    s = choose_settings(values, 10_000, ["cpu"])
    assert (s.engine, s.dim, s.window, s.negatives, s.sample, s.lr, s.batch_size, s.epochs) == (
        "textbook",
        128,
        5,
        5,
        1e-5,
        0.003,
        512,
        5,
    )
    trainer = Trainer(plan_from(workspace, topic_documents(), **values))
    for table in (trainer.inputs(), trainer.outputs()):
        assert abs(table).max() <= 1
        assert table.std() == pytest.approx(3**-0.5, abs=0.02)
