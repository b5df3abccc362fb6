"""Scores, their noise and the verdicts on them, against SciPy, scikit-learn and chance."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import Ridge

import w2v_core
from tests.helpers import store
from w2v_core import UserError, api
from w2v_core.analysis.scoring import prediction, verdicts
from w2v_core.analysis.scoring.exam import own_test
from w2v_core.analysis.scoring.marking import Marking, behind_the_best, gap
from w2v_core.analysis.scoring.measures import Measure
from w2v_core.analysis.scoring.seed_noise import seed_margin
from w2v_core.analysis.scoring.standard import items_of
from w2v_core.corpus.readers.word_lists import Item, read_analogies, read_pairs
from w2v_core.vectors.model import Model


def rated(truth):
    return Marking(np.arange(len(truth))[None], truth)


def test_a_score_and_its_interval_are_scipys():
    chance = np.random.default_rng(0)
    truth = chance.normal(size=300).round(1)
    answers = truth + chance.normal(size=300)
    score = rated(truth).score(answers)
    theirs = stats.bootstrap(
        (answers, truth),
        lambda *both: stats.spearmanr(*both)[0],
        paired=True,
        n_resamples=400,
        rng=0,
        method="percentile",
    )
    assert score.value == pytest.approx(stats.spearmanr(answers, truth)[0])
    assert score.margin == pytest.approx(1.96 * theirs.standard_error, rel=0.2)
    assert rated(truth[:19]).score(answers[:19]).margin is None


def test_a_gap_is_rarely_called_between_equals_and_mostly_where_one_is_planted():
    chance = np.random.default_rng(0)
    truth, shared = chance.normal(size=(2, 300))
    marking = rated(truth)

    def model(noise):
        return marking.score(truth + shared + noise * chance.normal(size=300))

    assert np.mean([gap(model(0.5), model(0.5)).beyond_noise for _ in range(200)]) < 0.09
    assert (
        np.mean([any(one.beyond_noise for one in behind_the_best([model(0.5) for _ in range(8)])) for _ in range(40)])
        < 0.1
    )
    assert np.mean([gap(model(0.5), model(2)).beyond_noise for _ in range(40)]) > 0.9


def test_analogies_that_share_a_pair_are_not_counted_as_independent():
    units = np.array(list(itertools.permutations(range(40), 2))).T
    right = (units[1] % 2).astype(float)  # so there are really 40 items, not 1,560
    assert Marking(units).score(right).margin == pytest.approx(1.96 * 0.5 / 40**0.5, rel=0.2)
    half = Marking(units).half()
    assert half.sum() == 780 and not set(units[1, half]) & set(units[1, ~half])


def test_the_seed_margin_of_two_values_is_that_of_a_t_test():
    first, second = [0.40, 0.41, 0.39], [0.37, 0.39, 0.36]
    low, high = stats.ttest_ind(first, second).confidence_interval()
    assert seed_margin({("a",): first, ("b",): second}) == pytest.approx((high - low) / 2)
    assert seed_margin({("a",): [0.4], ("b",): [0.3]}) is None


def test_of_two_settings_only_the_one_with_a_planted_effect_matters():
    chance, said = np.random.default_rng(0), []
    for _ in range(200):
        scores = {(a, b): list(0.4 + 0.06 * (a == "2") + chance.normal(0, 0.01, 3)) for a in "259" for b in "12"}
        said.append(" ".join(verdicts.of_grid(["window", "dim"], scores, Measure.MEAN, seed_margin(scores))))
    assert np.mean(["Window matters: the score is 0.4" in one and "with 2 and" in one for one in said]) > 0.95
    assert np.mean(["dimensions matters" in one for one in said]) < 0.05


def test_a_lower_loss_is_the_better_one():
    scores = {("8",): [2.50, 2.51], ("64",): [2.30, 2.31]}
    assert "2.305 with 64 and 2.505 with 8" in verdicts.of_grid(["dim"], scores, Measure.LOSS, 0.05)[0]


def test_the_scorecard_tells_a_planted_gap_from_noise():
    pairs, chance = items_of("simlex999"), np.random.default_rng(0)
    alone = {word for word, count in pd.Series([w for p in pairs for w in p.words]).value_counts().items() if count < 3}
    used, vectors = set(), {}
    for pair in pairs:
        if alone.issuperset(pair.words) and not used & set(pair.words):
            used |= set(pair.words)
            angle = np.arccos(pair.rating / 10)
            vectors |= {pair.words[0]: [1, 0], pair.words[1]: [np.cos(angle), np.sin(angle)]}
    words = [*["the", "of", "and"], *vectors]
    table = np.array([[1, 1]] * 3 + list(vectors.values()))
    for name, noise in (("a", 0.1), ("b", 0.1), ("rough", 1)):
        store(name, words, table + noise * chance.normal(size=table.shape))
    (said,) = [one for one in api.gap_sentences(w2v_core.evaluate("a", "b", "rough")) if one.startswith("SimLex")]
    close, far = said.split("; ")
    assert "within noise" in close and '"rough"' in far and "more than noise" in far


def test_each_document_is_predicted_as_if_it_had_been_left_out(monkeypatch):
    monkeypatch.setattr(prediction, "_STRENGTHS", [0.1])
    chance = np.random.default_rng(0)
    features, targets = stats.zscore(chance.normal(size=(30, 5))), stats.zscore(chance.normal(size=(30, 1)))
    theirs = [
        Ridge(3, fit_intercept=False).fit(np.delete(features, at, 0), np.delete(targets, at)).predict(features[[at]])[0]
        for at in range(30)
    ]
    np.testing.assert_allclose(prediction._left_out(features, targets)[:, 0], theirs, atol=1e-9)


def test_an_unrated_pair_scores_one_over_its_place():
    angles = np.array([0, 1, 3, 7, 15, 31]) / 20
    model = Model.of("m", list("abcdef"), np.stack([np.cos(angles), np.sin(angles)], 1).astype(np.float32))
    test = own_test([Item(("A", other)) for other in "bcdefz"], [model])
    np.testing.assert_allclose(test.answers(0, model), [1, 1 / 2, 1 / 3, 1 / 4, 1 / 5])


@pytest.mark.parametrize(
    "text",
    [
        "tiger,cat,7.5\nNew York,city,2",
        "tiger, cat, 7,5\nNew York, city, 2",
        "Word 1;Word 2;Note\r\ntiger;cat;7,5\r\n;;\r\nNew York;city;2\r\n",
        "My pairs, May\n\n# rated by me\ntiger\tcat\tN\t7.5\t1\nNew York\tcity\tN\t2.0\t1",
        ',first,second,score\n0,"tiger","cat",7.5\n1, "New York", city, 2',
        'tiger  cat  7,5\n"New York" city 2\ntiger cat 7,5',
    ],
)
def test_pairs_are_read_as_people_save_them(text):
    assert read_pairs(text.splitlines()) == [Item(("tiger", "cat"), 7.5), Item(("New York", "city"), 2)]


def test_unrated_pairs_analogies_and_a_workbook_are_read(tmp_path):
    assert read_pairs(["word1,word2", "Auto,Wagen", "See,Meer"]) == [Item(("Auto", "Wagen")), Item(("See", "Meer"))]
    assert read_analogies([": family", "a;b;c;d", "boy;girl;son;daughter"]) == [
        Item(("boy", "girl", "son", "daughter"))
    ]
    assert read_analogies(["boy : girl :: son : daughter"]) == [Item(("boy", "girl", "son", "daughter"))]
    frame = pd.DataFrame({"one": ["tiger", "king"], "other": ["cat", "queen"], "score": [7.5, 8]})
    frame.to_excel(path := tmp_path / "pairs.xlsx", index=False)
    for source in (path, frame, frame.to_numpy().tolist()):
        assert read_pairs(api.lines_of_test(source)) == [Item(("tiger", "cat"), 7.5), Item(("king", "queen"), 8)]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["a,x,1", "b,y,2", "c,z", "d,w,4"], 'Line 3 of the test is "c,z"'),
        (["a,x,0,89", "b,y,0,5"], "may be a decimal one"),
        (["a,x,1", "b,y,1"], "the same rating"),
        (["one", "two"], "No line of the test fits"),
        ([f"a{at},b,1" for at in range(20_001)], "may have 20,000 items"),
    ],
)
def test_a_line_that_does_not_fit_is_named(lines, message):
    with pytest.raises(UserError, match=message):
        read_pairs(lines)
