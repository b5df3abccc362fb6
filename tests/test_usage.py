"""Senses, the concordance, and searching by a sentence."""

import csv
import io
import json
import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

import w2v_core
from tests.helpers import TOPICS, corpus_from, documents_of, topic_documents, w2v, write_csv
from tests.pages import labelled, markup, open_page, plain, rerun
from tests.properties import seeded
from w2v_core import UserError, api
from w2v_core.analysis.concordance import find
from w2v_core.analysis.documents import DocumentVectors
from w2v_core.analysis.use_clusters import clustered
from w2v_core.training.blending import unit

SMALL = {"dim": 16, "epochs": 5, "sample": 0, "device": "cpu"}


@pytest.fixture
def documents(tmp_path):
    """A cell is in 150 documents about crime and in 50 about ships. A coin is in half of those about food."""
    chance, texts = random.Random(0), [text.split() for text in topic_documents(800)]
    for text in [*texts[1:600:4], *texts[2:200:4]]:
        text.insert(chance.randrange(25), "cell")
    for text in chance.sample(texts[3::4], 100):
        text.insert(chance.randrange(25), "coin")
    texts[5].append("“Serial\nkiller,” =she said; <zeppelin & serial killer")
    texts[6].append("serial")
    texts[7].insert(0, "killer")
    w2v_core.train(write_csv(tmp_path / "a.csv", joined := list(map(" ".join, texts))), name="m", **SMALL)
    return joined


def test_planted_senses_are_found_with_their_shares_and_a_word_with_one_shows_one(documents):
    found = json.loads(w2v("senses", "m", "Cell", "--json").stdout)
    assert [sense["share"] for sense in found] == [0.75, 0.25]
    for sense, topic in zip(found, (1, 2), strict=True):
        assert set(sense["words"]) == set(TOPICS[topic])
        assert {(one["row"] - 1) % 4 for one in sense["passages"]} == {topic}
        assert all(one["text"] in documents[one["row"] - 1] for one in sense["passages"])
    assert [len(w2v_core.senses("m", word)) for word in ("coin", "ship", "thief")] == [1, 1, 1]
    assert [len(w2v_core.senses("m", "cell", count)) for count in (1, 3)] == [1, 3]
    assert w2v_core.senses("m", "zeppelin", 4).too_few
    with pytest.raises(UserError, match="from 1 to 8"):
        w2v_core.senses("m", "cell", 9)

    app = open_page("words", word="cell")
    assert "fall into **2 senses**" in plain(app.markdown) and "75%" in markup(app)
    app = rerun(labelled(app.selectbox, "Number of senses").select("3"))
    assert markup(app).count("<section>") == 3
    assert "**one sense**" in plain(rerun(labelled(app.text_input, "Word or phrase").input("coin")).markdown)


@pytest.mark.parametrize("count", [1, 2, 10, 30, 100, 1000])
def test_uses_that_differ_only_by_chance_make_one_cluster(count):
    for seed in range(10):
        chance = np.random.default_rng(seed)
        points = unit((chance.normal(size=80) + 2 * chance.normal(size=(count, 80))).astype(np.float32))
        assert not clustered(points).any()


def test_every_passage_is_counted_paged_filtered_and_exported(documents):
    rows = [at + 1 for at, text in enumerate(documents) for _ in re.findall(r"\bcell\b", text)]
    found = json.loads(w2v("passages", "m", "cell", "-k", 7, "--page", 2, "--json").stdout)
    assert found["count"] == 200 and [one["row"] for one in found["passages"]] == rows[7:14]
    assert found["passages"][0]["document"] == f"Film {rows[7] - 1} ({1900 + rows[7] - 1})"
    early = w2v_core.passages("m", "cell", 999, part={"column": "year", "high": 1909})
    assert [one.row for one in early.passages] == [row for row in rows if (row - 1) % 100 < 10]
    assert w2v_core.passages("m", "cell", page=99).passages == []

    printed = w2v("passages", "m", "serial", "killer", "--csv").stdout.removeprefix("\ufeff")
    first, second = csv.DictReader(io.StringIO(printed))  # none from the end of one document into the next
    assert (first["match"], first["Year"], first["document"]) == ("Serial killer", "1905", "Film 5 (1905)")
    assert first["after"] == ",” =she said; <zeppelin & serial killer" and second["after"] == ""
    whole = api.document("m", 6, "serial killer")
    assert [whole.text[slice(*mark)] for mark in whole.marks] == ["Serial\nkiller", "serial killer"]
    for phrase, message in (("killer serial", "is nowhere in the text"), ("42", "makes no word"), (" ", "No word")):
        with pytest.raises(UserError, match=message):
            w2v_core.passages("m", phrase)

    app = open_page("words", word="cell", about="passages", page="14")
    assert "occurs **200 times**" in plain(app.markdown) and markup(app).count("<mark") == 5
    app = rerun(labelled(app.text_input, "Word or phrase").input("zeppelin"))  # too rare for the model
    assert "&lt;<" not in plain(app.markdown) and "zeppelin</mark> &amp; serial" in markup(app)


def test_a_phrase_is_found_however_its_words_were_joined(workspace):
    chance = random.Random(0)
    pieces = [
        "new york",
        "new york city",
        "york",
        "new",
        "old town",
        "city",
        *(word for topic in TOPICS for word in topic),
    ]
    texts = [" ".join(chance.choices(pieces, k=12)) for _ in range(100)] + [f"a{at} b{at} " * 2 for at in range(400)]
    corpus = corpus_from(workspace, texts, phrases=True)
    assert any("new_york" in document for document in documents_of(corpus))

    @seeded(60)
    @given(some.lists(some.sampled_from(["new", "york", "city", "old", "town", "ship"]), min_size=1, max_size=3))
    def check(words):
        pattern = rf"(?=\b{' '.join(words)}\b)"
        assert find(corpus, words).documents.tolist() == [
            at for at, text in enumerate(texts) for _ in re.findall(pattern, text)
        ]

    check()


def test_search_takes_a_sentence_and_its_cosines_are_those_of_the_weighted_means(documents, workspace):
    notes = []
    found = w2v_core.search("m", "A sailor's storm, at sea; (the HARBOUR!)", 5, on_note=notes.append)
    assert found == w2v_core.search("m", ["sailor", "storm", "the", "harbour"], 5)
    assert notes == ["Not in m, so left out: a, at, sea"]
    with pytest.raises(UserError, match='Try "sailor"'):
        w2v_core.search("m", "sailr,")

    model = w2v_core.load("m")
    weights = dict(zip(model.words, 1e-3 / (1e-3 + model.counts / model.counts.sum()), strict=True))

    def mean(text):
        words = [word for word in text.split() if word in model]
        return np.average(model.units_of(words), 0, [weights[word] for word in words])

    common = mean(" ".join(documents))
    query, best = (unit(mean(text) - common) for text in ("sailor storm the harbour", documents[found[0].row - 1]))
    assert found[0].similarity == pytest.approx(query @ best, abs=1e-4)
    assert "Film" in markup(open_page("words", about="documents", query="A sailor, and a storm."))


def test_memory_that_runs_out_is_explained(trained, monkeypatch):
    monkeypatch.setattr(DocumentVectors, "lengths", lambda self: np.empty(1 << 60, np.int8))
    with pytest.raises(UserError, match="The memory ran out"):
        w2v_core.search(trained, "ship")
    assert "The memory ran out" in plain(open_page("words", about="documents").error)
