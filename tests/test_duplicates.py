"""Copies of a document are counted, and are one source."""

import numpy as np

import w2v_core
from tests.helpers import corpus_from, plan_from, topic_documents
from w2v_core.corpus.parts import drawn


def test_copies_are_counted_and_do_not_raise_a_words_documents():
    texts = ["A rare bird.", "a rare  BIRD", "a dog", "a bird rare", "42", "43", "A rare bird."]
    found = w2v_core.inspect(texts, min_count=1, min_documents=3)
    assert (found.documents, found.duplicates, found.top_words) == (7, 2, [["a", 5]])
    assert "Of 7 documents, 2 repeat an earlier one" in found.notes[0]


def test_no_copy_of_the_held_out_text_is_trained_on(workspace):
    texts = topic_documents(1000) * 10
    plan = plan_from(workspace, texts)
    held_out = {texts[at] for at in plan.held_out}
    assert len(held_out) == len(plan.held_out) > 0
    assert sorted(texts[at] for at in plan.trained) == sorted(text for text in texts if text not in held_out)


def test_copies_are_dealt_together(workspace):
    corpus = corpus_from(workspace, texts := topic_documents(100) * 4)
    half = drawn(corpus, np.arange(400), corpus.tokens // 2)
    assert len(half) == 200 and len({texts[at] for at in half}) == 50


def test_evidence_shows_a_text_once():
    texts = ["the kraken ate the ship", "the squid ate the ship"] * 6 + topic_documents(50)
    w2v_core.train(texts, name="m", dim=8, epochs=1, min_count=1, sample=0)
    why = w2v_core.why("m", "kraken", "squid")
    assert [(one.count, one.documents) for one in why.words] == [(6, 1), (6, 1)]
    assert why.contexts[0].documents == (1, 1)
    assert sorted(one.row for one in w2v_core.search("m", "kraken", 100)) == [1, 2, *range(13, 63)]
