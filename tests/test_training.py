import itertools
import math
import random
import re
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import w2v_core
from tests.helpers import binary_vectors, letters, plan_from, topic_documents, topic_purity, trusted, write_csv
from tests.properties import seeded
from w2v_core import UserError
from w2v_core.training.defaults import choose_settings
from w2v_core.training.loop import Trainer
from w2v_core.training.settings import Settings

ENGINES = ["fused", "torch", "textbook"]
TWELVE_WORDS = ["the cat sat on a mat", "one dog ran to his bed"] * 6


def sized(tokens):
    return SimpleNamespace(
        tokens=tokens, documents=1, duplicates=0, record=SimpleNamespace(cleaning=SimpleNamespace(language="en"))
    )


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


def test_splitting_keeps_every_document_with_words_in_order(workspace):
    plan = plan_from(workspace, ["1", "a b", "a b c d", "2", "a b", "a b c d e f g h"])
    parts = [(part.tolist(), start, end) for part, start, end in plan.split(np.arange(6), 4)]
    assert parts == [([0, 1, 2], 0, 0.375), ([3, 4], 0.375, 0.5), ([5], 0.5, 1)]


def test_held_out_documents_take_no_word_away(workspace):
    names = map(letters, range(2000))
    documents = [f"{text} {name} {name}" for text, name in zip(topic_documents(2000), names, strict=True)]
    plan = plan_from(workspace, documents + topic_documents(2000))
    assert len(plan.held_out) > 20
    assert plan.held_out.min() >= 2000  # each of the first 2,000 has a name of its own


@pytest.mark.parametrize("engine", ENGINES)
def test_held_out_documents_are_never_trained_on(workspace, engine):
    """Turning them back to front changes their own loss, and must change nothing that is learned."""

    def trained_on(documents):
        trainer = Trainer(plan := plan_from(workspace, documents, engine=engine, dim=8, epochs=2, batch_size=4096))
        return plan.held_out.tolist(), list(trainer.run())[-1].held_out_loss, trainer.inputs().tobytes()

    documents = topic_documents(2400)
    held_out, loss, vectors = trained_on(documents)
    turned = [" ".join(text.split()[::-1]) if at in held_out else text for at, text in enumerate(documents)]
    same_documents, other_loss, other_vectors = trained_on(turned)
    assert len(held_out) > 20 and same_documents == held_out
    assert other_loss != loss and other_vectors == vectors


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
        (TWELVE_WORDS, {"sample": 1e-9}, "skips nearly all of this text"),
        ([" ".join(map(letters, range(400))) + " "] * 5, {"sample": 1e-6, "epochs": 1}, "skips nearly all"),
        (TWELVE_WORDS, {"sample": 1e-30}, "skips nearly all"),
        (TWELVE_WORDS, {"warm_start": "nobody"}, 'no model "nobody"'),
        (TWELVE_WORDS * 2000, {"batch_size": 10**6, "dim": 1024}, "Lower the batch size"),
        (TWELVE_WORDS, {"dim": 0}, r"Dimensions can't be 0. Choose a whole number from 2 to 1,024"),
        (TWELVE_WORDS, {"window": 2.5}, "Choose a whole number"),
        (TWELVE_WORDS, {"lr": math.nan}, "Learning rate can't be nan"),
        (TWELVE_WORDS, {"architecture": "glove"}, "Choose skipgram or cbow"),
        (TWELVE_WORDS, {"preset": "fast"}, "Choose quick, balanced, best or tutorial"),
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
    def chosen(devices, **values):
        settings = choose_settings(values, sized(10**7), trusted(*devices))
        return settings.device, settings.engine

    assert chosen(["mps", "cpu"]) == ("mps", "torch")
    assert chosen(["cpu"]) == chosen(["cuda", "cpu"], engine="fused") == ("cpu", "fused")
    with pytest.raises(UserError, match="CPU only"):
        chosen(["cuda", "cpu"], engine="fused", device="cuda")


def test_defaults_on_the_plots_and_more_epochs_on_less_text():
    s = choose_settings({}, sized(12_000_000))
    assert (s.architecture, s.dim, s.window, s.negatives, s.min_count, s.sample, s.epochs) == (
        "skipgram",
        128,
        5,
        5,
        5,
        1e-4,
        5,
    )
    assert 5 < choose_settings({}, sized(2_000_000)).epochs < choose_settings({}, sized(50_000)).epochs


@pytest.mark.parametrize("tokens", [50_000, 2_000_000, 12_000_000])
def test_presets_keep_their_order_on_any_corpus_and_give_way_to_a_choice(tokens):
    quick, balanced, best = (choose_settings({"preset": name}, sized(tokens)) for name in ("quick", "balanced", "best"))
    assert 2 <= quick.epochs < balanced.epochs < best.epochs
    chosen = choose_settings({"preset": "best", "epochs": 3, "dim": 50}, sized(tokens))
    assert (chosen.epochs, chosen.dim, chosen.negatives) == (3, 50, best.negatives)


def test_the_tutorial_preset_is_the_well_known_recipe(workspace):
    values = {"preset": "tutorial"}
    s = choose_settings(values, sized(10_000))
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
    assert (s.min_count, s.window_decay) == (6, 0)
    trainer = Trainer(plan_from(workspace, topic_documents(), **values))
    counts = trainer.plan.vocabulary.counts
    assert trainer.plan.vocabulary.keep_chances == pytest.approx((1e-5 / (counts / counts.sum())) ** 0.5)
    for table in (trainer.inputs(), trainer.outputs()):
        assert abs(table).max() <= 1
        assert table.std() == pytest.approx(3**-0.5, abs=0.02)


@pytest.mark.parametrize(
    "error",
    [torch.OutOfMemoryError("CUDA out of memory."), RuntimeError("MPS backend out of memory"), MemoryError()],
    ids=repr,
)
def test_running_out_of_memory_names_the_setting_to_lower(topics_csv, monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr("w2v_core.training.torch_engine.TorchEngine.step", fail)
    with pytest.raises(UserError, match=r"ran out of memory\. Lower the batch size from 64"):
        train(topics_csv, engine="torch")


@pytest.mark.parametrize("dim", [2, 4, 16])
def test_a_warm_start_begins_from_the_other_models_angles(topics_csv, tmp_path, dim):
    known = [("Ship", [3, 0, 0, 0]), ("SHIP", [0, 0, 9, 0]), ("bread", [3, 4, 0, 0]), ("unused", [0, 0, 0, 1])]
    (tmp_path / "v.bin").write_bytes(binary_vectors(known))
    w2v_core.import_vectors(tmp_path / "v.bin", name="news")
    _, model = train(topics_csv, warm_start="news", dim=dim, lr=1e-6, epochs=1)
    ship, bread = model.unit_vectors([model.rows["ship"], model.rows["bread"]])
    assert ship @ bread == pytest.approx(0.6, abs=1e-3)
    assert model.norms[model.rows["ship"]] > 3 * model.norms[model.rows["police"]]


def allowed(setting):
    """Every value that the form accepts, but for the epochs, which only repeat, and what needs a GPU or a model."""
    spec = setting.spec
    if setting.kind is bool:
        return st.booleans()
    if setting.choices:
        return st.sampled_from(setting.choices)
    inside = (st.integers if setting.kind is int else st.floats)(spec.low, spec.high)
    usable = st.integers(1, 3) if setting.name.startswith("min_") else st.just(setting.default)
    return st.one_of(usable, st.sampled_from([spec.low, spec.high]), inside)


ANY_SETTINGS = st.fixed_dictionaries(
    {"epochs": st.integers(1, 3), "engine": st.sampled_from(["fused", *ENGINES])},
    optional={
        one.name: allowed(one)
        for one in Settings.settings()
        if one.name not in ("epochs", "engine", "device", "warm_start")
    },
)
NAMES = itertools.count()
REFUSALS = "minimum count|minimum documents|no word has a context|skips nearly all|left no word|One step would hold"
REFUSALS += "|no lemmas"


@seeded(120)
@given(ANY_SETTINGS, st.sampled_from([12, 13, 50, 400]), st.integers(2, 40))
def test_every_allowed_setting_ends_in_finite_vectors_or_a_clear_refusal(tmp_path, settings, words, length):
    chance, vocabulary = random.Random(0), [f"w{letters(at)}" for at in range(words)]
    tokens = vocabulary + chance.choices(vocabulary, [1 / (rank + 1) for rank in range(words)], k=200)
    documents = [" ".join(tokens[at : at + length]) for at in range(0, len(tokens), length)]
    try:
        result, model = train(write_csv(tmp_path / "a.csv", documents), f"m{next(NAMES)}", column="Plot", **settings)
    except UserError as refusal:
        assert re.search(REFUSALS, str(refusal)), refusal  # diverging is no refusal: the clip must prevent it
    else:
        assert np.isfinite(model.vectors).all() and np.isfinite(model.outputs).all()
        assert all(math.isfinite(loss) for loss in result["loss"] if loss is not None)
