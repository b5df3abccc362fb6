import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

import w2v_core
from tests.helpers import plan_from, topic_documents
from w2v_core.analysis.scoring.standard import quick_tests
from w2v_core.training.estimate import estimate, work
from w2v_core.vectors.model import Model


def test_scores_equal_gensims(real_data):
    news = KeyedVectors.load_word2vec_format(real_data / "googlenews-sample.bin.gz", binary=True)
    words = [word for word in news.index_to_key if word.islower()][:4000]
    peer = KeyedVectors(300)
    peer.add_vectors(words, news[words])
    model = Model.of("news", words, peer.vectors)
    scores = {name: test.marking.score(test.answers(0, model)) for name, test in quick_tests([model], 10**6).items()}
    accuracy, sections = peer.evaluate_word_analogies(datapath("questions-words.txt"))
    assert scores["analogies"][:2] == (
        pytest.approx(accuracy),
        len(sections[-1]["correct"] + sections[-1]["incorrect"]),
    )
    assert scores["wordsim353"].value == pytest.approx(
        peer.evaluate_word_pairs(datapath("wordsim353.tsv"))[1][0], abs=1e-4
    )


def test_a_vocabulary_that_knows_too_few_items_gets_no_score():
    model = Model.of("m", ["tiger", "cat", "zzz"], np.eye(3, dtype=np.float32))
    assert quick_tests([model]) == {}


def test_each_epoch_is_scored_and_training_on_the_sample_beats_chance():
    reports = []
    w2v_core.train(name="m", dim=64, epochs=4, device="cpu", on_progress=reports.append)
    scored = [report for report in reports if report.scores]
    assert [report.epoch for report in scored] == [1, 2, 3, 4]
    assert scored[-1].scores["wordsim353"][0] > 0.2
    assert scored[-1].scores["analogies"][0] > max(0.02, scored[0].scores["analogies"][0])


def test_a_warm_start_is_scored_before_its_first_step(real_data):
    w2v_core.import_vectors(real_data / "googlenews-sample.bin.gz", name="news")
    reports = []
    w2v_core.train(name="m", warm_start="news", epochs=1, device="cpu", on_progress=reports.append)
    assert reports[0].share == 0 and reports[0].scores["wordsim353"][0] > 0.5


def test_the_estimate_follows_earlier_runs_of_the_same_engine_and_device(workspace):
    done, longer, other = (
        plan_from(workspace, topic_documents(), **values)
        for values in ({"epochs": 2}, {"epochs": 6}, {"epochs": 2, "engine": "textbook"})
    )
    guess = estimate(
        longer.settings, work(longer), [(other.settings, work(other), 999), (done.settings, work(done), 10)]
    )
    assert (guess.seconds, str(guess)) == (pytest.approx(30), "About 30 s of training, going by earlier runs.")
    assert not estimate(other.settings, work(other), [(done.settings, work(done), 10)]).measured_here


@pytest.mark.parametrize(
    ("values", "shared"),
    [
        ({}, 16),
        ({"window": 2}, 16),
        ({"window": 11}, 32),  # 12 contexts a word, where the default has 6
        ({"negatives": 15}, 48),
        ({"architecture": "cbow", "window": 11}, 32),
        ({"window": 50, "negatives": 64}, 256),
    ],
)
def test_a_shared_negative_stands_in_for_no_more_noise_words_than_at_the_defaults(workspace, values, shared):
    assert plan_from(workspace, topic_documents(), **values).settings.shared_negatives == shared
