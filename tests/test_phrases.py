"""The phrases are gensim's."""

import random

import pandas as pd
import pytest
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases

from tests.helpers import corpus_from, documents_of, letters


def assert_as_gensim(workspace, texts):
    plain = documents_of(corpus_from(workspace, texts))
    peer = Phrases(plain, min_count=10, threshold=0.6, scoring="npmi", connector_words=ENGLISH_CONNECTOR_WORDS).freeze()
    expected = [peer[words] if words else [] for words in plain]
    corpus = corpus_from(workspace, texts, phrases=True)
    assert documents_of(corpus) == expected != plain
    assert set(corpus.words) == {word for words in expected for word in words}


@pytest.mark.parametrize("seed", range(3))
def test_chains_connectors_and_edges(workspace, monkeypatch, seed):
    monkeypatch.setattr("w2v_core.corpus.table._BATCH_ROWS", 97)
    monkeypatch.setattr("w2v_core.corpus.phrases._COUNTED_AT_ONCE", 3000)
    parts = ["New York City Hall", "York City", "bank of the west", "bank the of west", "of", "the", "ha ha ha", "7"]
    choose = random.Random(seed).choices
    assert_as_gensim(
        workspace, [" ".join(choose(parts + list(map(letters, range(60))), k=at % 23)) for at in range(900)]
    )


def test_real_plots(workspace, real_data):
    assert_as_gensim(workspace, pd.read_csv(real_data / "plots-kaggle-rows.csv.xz")["Plot"].tolist()[:1500])
