import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from scipy.stats import ortho_group, percentileofscore

import w2v_core
from tests.helpers import corpus_from, in_gensim, letters, store, topic_documents, w2v, write_csv
from tests.properties import seeded
from w2v_core import UserError
from w2v_core.analysis.matching import SharedWords, form_of
from w2v_core.analysis.neighbours import highest, rank_of
from w2v_core.workspace import models, seeds, tables

WORDS = [letters(number) for number in range(600)]
VECTORS = np.random.default_rng(0).standard_normal((600, 12))


@pytest.fixture
def original():
    return store("original", WORDS, VECTORS)


def at_angles(name, degrees):
    radians = np.radians(list(degrees.values()))
    return store(name, degrees, np.stack([np.cos(radians), np.sin(radians)], 1))


@seeded(60)
@given(some.integers(0, 3000), some.integers(1, 12), some.integers(0, 99))
def test_the_highest_are_those_of_a_full_sort(size, k, seed):
    values = np.random.default_rng(seed).choice([-np.inf, *range(size // 2)], size).astype(np.float32)
    expected = [at for at in sorted(range(size), key=lambda at: -values[at]) if values[at] > -np.inf][:k]
    assert highest(values, k) == expected
    assert [rank_of(values, at) for at in expected] == list(range(1, len(expected) + 1))


@pytest.mark.parametrize("dim", [12, 30])
def test_a_rotated_copy_differs_in_no_word(original, dim):
    turned = np.pad(VECTORS, ((0, 0), (0, dim - 12))) @ ortho_group.rvs(dim, random_state=1)
    store("copy", WORDS[::-1], 3 * turned[::-1])
    result = w2v_core.compare("original", "copy")
    assert (result["shared_words"], result["compared_words"], result["mean_overlap"]) == (600, 600, 1)


def test_two_swapped_words_top_the_most_different(original):
    swapped = VECTORS.copy()
    swapped[[7, 300]] = swapped[[300, 7]]
    store("swapped", WORDS, swapped)
    done = w2v("compare", "original", "swapped", "--json")
    first, second, third, *_ = json.loads(done.stdout)["most_different"]
    assert {first["word"], second["word"]} == {WORDS[7], WORDS[300]}
    assert second["overlap"] < 0.5 and third["overlap"] >= 0.98


def test_overlaps_equal_those_of_gensims_lists(original):
    other = store("other", WORDS, VECTORS + np.random.default_rng(1).standard_normal(VECTORS.shape) / 2)
    peers = in_gensim(original), in_gensim(other)
    for row in w2v_core.compare("original", "other")["most_different"]:
        a, b = ({word for word, _ in peer.most_similar(row["word"], topn=50)} for peer in peers)
        assert row["overlap"] == len(a & b) / 50
    for one in w2v_core.compare("original", "other", WORDS[0])["a"]:
        assert one["other_rank"] == peers[1].rank(WORDS[0], one["word"])


def test_ranks_and_overlap_by_hand():
    at_angles("a", {"x": 0, "mine": 5, "p": 10, "q": 20, "r": 30})
    at_angles("b", {"x": 0, "theirs": 5, "R": 10, "p": 20, "q": 30})

    def lists(**options):
        found = w2v_core.compare("a", "b", "x", 2, **options)
        return [[(one["word"], one["other_rank"]) for one in found[side]] for side in "ab"], found["overlap"]

    assert lists() == ([[("p", 2), ("q", 3)], [("R", 3), ("p", 1)]], 0.5)
    assert lists(whole_vocabulary=True) == ([[("mine", None), ("p", 3)], [("theirs", None), ("R", 4)]], 0)


def test_the_usual_spelling_ignores_the_starts_of_sentences(workspace):
    text = 'Then we met in Paris. Then Bill paid. "Then" a bill came, then Bill met Bill at NASA with McCoy.'
    corpus = corpus_from(workspace, [text, "Later the King met the king and the King"])
    spelled = dict(zip(corpus.words, corpus.spellings, strict=True))
    expected = ["then", "Paris", "Bill", "NASA", "McCoy", "Later", "king"]
    assert [spelled[word.lower()] for word in expected] == expected
    assert corpus.capitals[corpus.words.index("bill")] == pytest.approx(0.75)


@pytest.fixture
def cased(tmp_path):
    """A corpus that mostly writes Paris, New York and apple, beside vectors that have both cases of each."""
    documents = [f"{text} Paris {text} New York {text} apple" for text in topic_documents(length=5)]
    w2v_core.train(write_csv(tmp_path / "a.csv", documents), name="films", phrases=True, dim=8, epochs=1)
    words = ["paris", "NEW_YORK", "Apple", "new_york", "Paris", "New_York", "apple", "ship", "bread", "crime"]
    return w2v_core.load("films"), store("news", words, VECTORS[:10])


@pytest.mark.parametrize(
    ("typed", "forms"),
    [
        ("paris", ["paris", "Paris"]),
        ("new york", ["new_york", "New_York"]),
        ("apple", ["apple", "apple"]),
        ("Apple", ["apple", "Apple"]),
        ('"paris"', ["paris", "paris"]),
    ],
)
def test_a_lower_cased_word_takes_the_case_that_the_corpus_mostly_uses(cased, typed, forms):
    assert w2v_core.compare("films", "news", typed)["forms"] == forms
    assert w2v_core.compare("news", "films", typed)["forms"] == forms[::-1]


def test_names_are_matched_by_case_and_hidden_by_default(cased):
    shared = SharedWords.of(*cased)
    assert {shared.word(at, 1) for at in range(len(shared))} == {"Paris", "New_York", "apple", "ship", "bread", "crime"}
    listed = [{row["word"] for row in w2v_core.compare("films", "news", names=on)["most_different"]} for on in (0, 1)]
    assert listed[1] - listed[0] == {"paris", "new_york"}


def test_two_cased_models_match_each_form_once():
    a, b = (
        store("a", ["Bill", "bill", "May", "may"], VECTORS[:4]),
        store("b", ["bill", "Bill", "may", "z", "Z"], VECTORS[:5]),
    )
    assert SharedWords.of(a, b).rows.tolist() == [[0, 1, 3], [1, 0, 2]]
    assert [form_of(b, word) for word in ("MAY", "Bill", "absent")] == ["may", "Bill", None]


def test_models_with_nothing_in_common_say_so(original, trained):
    with pytest.raises(UserError, match="too few words in common: 0"):
        w2v_core.compare("original", trained)


def test_against_a_pretrained_model_a_word_is_ranked_among_words_as_frequent(original):
    noise = np.random.default_rng(1).standard_normal(VECTORS.shape) * np.linspace(0.05, 1, 600)[:, None]
    noise[20] *= 40
    store("other", WORDS, VECTORS + noise)
    rows = {row.word: row for row in w2v_core.compare("original", "other", k=600).most_different}
    assert {(row.beyond_noise, row.q) for row in rows.values()} == {(None, None)}
    for at, peers in ((20, WORDS[:300]), (400, WORDS[250:550])):
        one = w2v_core.compare("original", "other", WORDS[at]).against_noise
        expected = percentileofscore([rows[word].overlap for word in peers], one.overlap, kind="mean") / 100
        assert one.percentile == rows[WORDS[at]].percentile == pytest.approx(expected)
    assert rows[WORDS[20]].percentile < 0.1


def test_seeds_show_steadiness_and_leave_out_the_pairs_own(trained, tmp_path, workspace):
    moved = [text.replace("ship", "_").replace("soup", "ship").replace("_", "soup") for text in topic_documents()]
    small = {"dim": 16, "epochs": 5, "sample": 0, "device": "cpu"}
    w2v_core.train(write_csv(tmp_path / "moved.csv", moved), name="moved", **small)
    assert w2v_core.compare(trained, "moved", "ship", 5).against_noise.noise_overlap is None
    ship = w2v_core.compare(trained, "moved", "ship", 5, seeds=True)
    assert [one["recurs"] for one in ship["a"]] == [3] * 5
    assert [ship["against_noise"][key] for key in ("overlap", "noise_overlap", "beyond_noise")] == [0, 1, None]
    assert w2v_core.compare(trained, "moved", "ship", 1)["against_noise"] == ship["against_noise"]
    assert {row["word"] for row in w2v_core.compare(trained, "moved", k=2)["most_different"]} == {"ship", "soup"}
    assert len(w2v_core.list_models()) == 2

    w2v_core.train(tmp_path / "moved.csv", name="second", seed=2, **small)
    pair = [models.find(workspace, name) for name in ("moved", "second")]
    np.testing.assert_array_equal(pair[0].repeats()[0].load().vectors, pair[1].load().vectors)
    assert w2v_core.compare("moved", "second", "ship").seeds == [2, 0]
    w2v_core.compare("moved", "second", seeds=True)
    assert [[run.run.settings.seed for run in seeds.finished_repeats(one, pair)] for one in pair] == [[3, 4, 5]] * 2


def test_seeds_need_the_text(trained, original, workspace):
    tables.delete(workspace, tables.listed(workspace)[0])
    with pytest.raises(UserError, match=r"was removed.*trained elsewhere.*Add topics"):
        w2v_core.compare(trained, "original", seeds=True)
