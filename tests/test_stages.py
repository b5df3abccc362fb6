"""Best: blended runs, spelling, and stopping in any stage."""

import random

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.kernel_ridge import KernelRidge

import w2v_core
from tests.helpers import methods_line, stop_at, topic_purity, w2v, write_csv
from tests.pages import open_page, plain
from w2v_core import UserError, api
from w2v_core.training import spelling
from w2v_core.training.blending import blended, centred, unit

BEST = {"preset": "best", "dim": 48, "epochs": 4, "sample": 0, "device": "cpu"}
CHANCE = random.Random(0)
STEMS = ["".join(CHANCE.choices("bcdfghklmnprtvwaeiou", k=7)) for _ in range(60)]
ENDINGS = ["", "s", "ed", "ing"]


@pytest.fixture
def forms_csv(tmp_path):
    """A document draws on three stems, in all their forms."""
    chance = random.Random(0)
    words = [[stem + ending for stem in STEMS[at::20] for ending in ENDINGS] for at in range(20)]
    return write_csv(tmp_path / "forms.csv", [" ".join(chance.choices(words[at % 20], k=30)) for at in range(1000)])


def cosines(table):
    return unit(table) @ unit(table).T


def test_blending_keeps_what_the_tables_agree_on(monkeypatch):
    chance = np.random.default_rng(0)
    truth = chance.normal(size=(2000, 16))
    turns = [np.linalg.qr(chance.normal(size=(16, 16)))[0] for _ in range(2)]
    tables = [((truth + chance.normal(size=truth.shape)) @ turn).astype(np.float32) for turn in turns]
    mixed = blended(tables, [1, 1])
    alone, together = (np.corrcoef(cosines(one).ravel(), cosines(truth).ravel())[0, 1] for one in (tables[0], mixed))
    assert (alone, together) == pytest.approx((1 / 2, 2 / 3), abs=0.04)  # the truth's share of the variance
    assert (mixed * unit(tables[0])).sum(1).mean() > 0.8  # turned onto the first
    monkeypatch.setattr("w2v_core.training.blending._EVENING", 0)
    reference = PCA(16).fit_transform(np.hstack([centred(tables[0]), 0.5 * centred(tables[1])]))
    np.testing.assert_allclose(cosines(blended(tables, [1, 0.5])), cosines(reference), atol=0.02)


def test_the_spelling_fit_is_scikit_learns_ridge_regression():
    words = [stem + ending for stem in STEMS for ending in ENDINGS]
    chance, features = np.random.default_rng(0), spelling._features(words)
    targets, noise = chance.normal(size=(len(words), 5)).astype(np.float32), chance.uniform(0.5, 4, len(words))
    reference = KernelRidge(alpha=1).fit(features.toarray(), targets, 1 / noise).predict(features.toarray())
    np.testing.assert_allclose(
        spelling._fit(features, targets, noise[:, None].astype(np.float32)), reference, atol=1e-3
    )


def test_best_can_be_stopped_and_resumed_in_each_stage(forms_csv):
    reports = []
    unbroken = w2v_core.train(forms_csv, name="unbroken", on_progress=reports.append, **BEST)
    assert [(one.stage, one.epoch) for one in reports if one.ends_stage] == [(0, 4), (1, 6), (2, 7)]
    assert (np.diff([one.share for one in reports]) > 0).all() and (np.diff([one.seconds for one in reports]) > 0).all()
    assert len(unbroken.loss) == 4 and unbroken.diagnosis
    first, second = (one.share for one in reports if one.ends_stage and one.share < 1)
    w2v_core.train(forms_csv, name="m", on_progress=stop_at(first / 2), **BEST)
    for share, stage in ((first, 0), ((first + second) / 2, 1), (second, 1), (second + 1e-6, 2)):
        assert w2v_core.resume("m", on_progress=stop_at(share)).status == "stopped"
        assert api.progress("m").curve[-1].stage == stage
        assert w2v_core.neighbours("m", STEMS[0])[0].word[:7] in STEMS[::20]
        assert ("Blended" in w2v_core.methods("m")) == (share >= second)
        assert api.replay("m").epochs[-1] == api.progress("m").curve[-1].epoch
    assert "spelling" in open_page("train", run="m").get("progress")[0].proto.text
    assert w2v_core.resume("m").status == "ready"
    np.testing.assert_array_equal(w2v_core.load("m").vectors, w2v_core.load("unbroken").vectors)


def test_best_guesses_an_unseen_word_and_has_all_that_other_models_have(forms_csv, tmp_path):
    w2v_core.train(forms_csv, name="m", **BEST)
    model, stem, notes = w2v_core.load("m"), STEMS[0], []
    # The three stems of a document are used alike, so only spelling can put a stem's own forms first.
    own_first = [w2v_core.neighbours("m", one, 1)[0].word.startswith(one) for one in STEMS]
    assert np.mean(own_first) > 0.6  # 3 in 11 by chance
    for unseen in (stem + "er", stem[:3] + stem[4:]):
        found = w2v_core.neighbours("m", unseen, 2, on_note=notes.append)
        assert {(row.word[:7], row.guess) for row in found} == {(stem, "spelling")}
    assert "a guess, from its spelling" in notes[0]
    assert "a guess" in plain(open_page("words", model="m", word=stem + "er").caption)
    assert w2v_core.compare("m", "m", stem + "er").guesses == ["spelling", "spelling"]
    with pytest.raises(UserError, match="is not in m"):
        w2v_core.neighbours("m", "xqzzyxq")

    assert {one.word[:7] for one in w2v_core.why("m", stem, STEMS[20]).words[0].predicts} <= set(STEMS[::20])
    assert w2v_core.compare("m", "m", stem, 3, seeds=True).a[0].recurs == 3
    assert "Blended by PCA" in w2v_core.methods("m") and "ridge regression" in w2v_core.methods("m")
    assert w2v(*(str(forms_csv) if word == "./forms.csv" else word for word in methods_line("m"))).returncode == 0
    np.testing.assert_array_equal(w2v_core.load("m again").vectors, model.vectors)


@pytest.mark.parametrize("engine", ["fused", "torch"])
def test_spelling_is_left_out_where_it_tells_nothing(topics_csv, engine):
    notes = []
    w2v_core.train(topics_csv, name="m", engine=engine, on_note=notes.append, **BEST)
    assert topic_purity(w2v_core.load("m")) == 1
    assert "spelling is left out" in notes[-1] and "Spelling was left out" in w2v_core.methods("m")
    with pytest.raises(UserError, match="is not in m"):
        w2v_core.neighbours("m", "detectve")
