"""The maps of every word and of every document, without a browser."""

import json
import random
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import NearestNeighbors

import w2v_core
from tests.helpers import ROOT, TOPICS, letters, planted_words, store, wait_for
from tests.pages import open_page, scene
from w2v_core import UserError, api, caching
from w2v_core.analysis.graph import nearest_rows
from w2v_core.analysis.maps import words as mapped_words
from w2v_core.workspace import atlases, models


def settled(ask):
    wait_for(lambda: ask().share == 1)
    return ask()


@pytest.mark.parametrize(("size", "k"), [(5, 4), (130, 7), (700, 24)])
def test_the_graph_is_scikit_learns(size, k):
    unit = np.random.default_rng(size).normal(size=(size, 12)).astype(np.float32)
    unit /= np.linalg.norm(unit, axis=1, keepdims=True)
    distances, rows = NearestNeighbors(n_neighbors=k, metric="cosine").fit(unit).kneighbors()
    graph = nearest_rows(unit, k)
    assert (graph.rows == rows).all()
    np.testing.assert_allclose(graph.cosines, 1 - distances, atol=1e-5)


def test_planted_topics_become_regions_that_are_named_by_their_own_words():
    topic_of = planted_words("planted")
    found, large = w2v_core.map("planted"), api.word_map("planted")
    assert [one.word for one in found] == list(topic_of) and found.kept > 0.3
    assert np.mean([topic_of[one.word] == topic_of[one.region.split(", ")[0]] for one in found]) > 0.97
    coarse, fine = large.regions.of_point
    assert len(set(fine)) == len(set(zip(coarse, fine, strict=True))) > 2 * len(set(coarse))


def test_the_command_maps_every_word_unless_told_otherwise(trained):
    def printed(*flags):
        command = [sys.executable, "-m", "w2v_core", "map", trained, "--json", *flags]
        return json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)

    assert len(whole := printed("--all")) == 26 and list(whole[0]) == ["word", "x", "y", "region"]
    assert whole == w2v_core.map(trained)


def test_a_large_pretrained_model_is_mapped_in_part_and_says_so(monkeypatch):
    monkeypatch.setattr(mapped_words, "_MOST_PRETRAINED", 100)
    words, notes = list(planted_words("planted")), []
    assert w2v_core.map("planted", on_note=notes.append).words == words[:100]
    assert notes == ["The map has the 100 most frequent of the 1,800 words."]
    asked = scene(open_page("map", find=words[500]))["asked"]
    assert "not among the 100 words on the map" in asked["note"]
    assert [row[0] for row in asked["lists"][0]] == [one.word for one in w2v_core.neighbours("planted", words[500])]


@pytest.mark.parametrize("listing", [{}, {"min_count": 1}, {"hide_names": True}], ids=str)
def test_the_maps_lists_are_those_of_every_other_page(listing):
    chance, words = random.Random(0), [letters(at) if at % 8 != 7 else letters(at).title() for at in range(1500)]
    texts = [" ".join(["so", *chance.choices(words, [1 / (at + 9) for at in range(1500)], k=60)]) for _ in range(2000)]
    w2v_core.train(texts, name="m", dim=12, epochs=1, min_count=2, min_documents=1)
    found = settled(lambda: api.word_map("m", **listing))
    assert listing or len(set(found.floors)) > 2
    for row in range(0, len(found.labels), 23):
        theirs = w2v_core.neighbours("m", found.labels[row], **listing)
        np.testing.assert_allclose(found.lists.cosines[row], [one.similarity for one in theirs], atol=1e-5)
        assert found.floors[row] == theirs.min_count
    assert sorted(w2v_core.map("m", **listing).words) == sorted(found.labels[row] for row in found.shown)
    assert (len(found.shown) < 0.9 * len(found.labels)) == ("hide_names" in listing)


def test_thirty_visitors_share_one_layout_which_is_stored_and_mended(workspace, monkeypatch):
    planted_words("planted")
    go, made, lay_out = threading.Event(), [], atlases.atlas_of
    monkeypatch.setattr(atlases, "atlas_of", lambda *given: made.append(go.wait()) or lay_out(*given))
    visitors = [w2v_core.Workspace(workspace.visitors / str(at), workspace) for at in range(30)]
    with ThreadPoolExecutor(30) as pool:
        first = list(pool.map(lambda own: api.word_map("planted", workspace=own), visitors))
    go.set()
    assert {(one.share, one.points.shape) for one in first} == {(0, (1800, 2))}  # a picture before any t-SNE
    points = w2v_core.map("planted").points
    caching.forget_all()
    assert (api.word_map("planted").points == points).all() and len(made) == 1

    path = models.find(workspace, "planted").result / "word_map.npz"
    path.write_bytes(path.read_bytes()[:-1] + b"x")
    caching.forget_all()
    assert (w2v_core.map("planted").points == points).all() and len(made) == 2


def test_a_map_is_not_stored_with_a_later_model_of_the_same_name(workspace, monkeypatch):
    planted_words("m")
    begun, go, lay_out = threading.Event(), threading.Event(), atlases.atlas_of
    monkeypatch.setattr(atlases, "atlas_of", lambda *given: begun.set() or (go.wait() and lay_out(*given)))
    layout = atlases.of_words(models.find(workspace, "m"))
    begun.wait()
    w2v_core.delete("m")
    store("m", "abcde", np.eye(5))
    go.set()
    assert layout._result.exception() and w2v_core.map("m").words == list("abcde")


def test_a_layout_that_fails_says_so_and_is_tried_again(trained, monkeypatch):
    faults, lay_out = [MemoryError()], atlases.atlas_of

    def failing(*given):
        if faults:
            raise faults.pop()
        return lay_out(*given)

    monkeypatch.setattr(atlases, "atlas_of", failing)
    with pytest.raises(UserError, match="memory"):
        w2v_core.map(trained)
    assert len(w2v_core.map(trained)) == 26


@pytest.mark.parametrize(
    "vectors", [np.ones((9, 3)), np.zeros((600, 3)), np.arange(4)[:, None], np.eye(4)], ids=np.shape
)
def test_odd_vectors_still_give_a_map(vectors):
    store("odd", map(letters, range(len(vectors))), vectors)
    assert np.isfinite(w2v_core.map("odd").points).all()
    assert scene(open_page("map"))["share"] == 1


def test_documents_of_one_topic_lie_together_in_regions_named_for_it(trained):
    found = settled(lambda: api.document_map(trained))
    topics = (found.rows - 1) % 4
    assert found.labels[list(found.rows).index(3)] == "Film 2 (1902)"
    assert (topics[found.lists.rows] == topics[:, None]).all()
    names = [found.regions.all[region].words[0] for region in found.regions.of_point[0]]
    assert np.mean([name in TOPICS[topic] for name, topic in zip(names, topics, strict=True)]) > 0.95
    assert (api.documents_by_column(trained, "year").of_point == 1900 + (found.rows - 1) % 100).all()


def test_words_are_coloured_by_what_was_planted_and_not_by_a_coin():
    chance, rows = random.Random(0), []
    for at in range(900):
        origin = chance.choice(["Peru", "Peru", "Chad", "Fiji"])
        own = chance.choices(range(300), k=8)  # each comes in a burst, as a character's name does
        words = [letters(one) for one in chance.choices(own, k=60)] + ["llama"] * (origin == "Peru" and at % 3 == 0)
        rows.append({"Year": 1900 + at % 90, "Origin": origin, "Coin": chance.choice("HT"), "Plot": " ".join(words)})
    w2v_core.train(table := pd.DataFrame(rows), name="m", column="Plot", dim=8, epochs=1)
    words, origins = w2v_core.load("m").words, api.words_by_column("m", "Origin")
    assert origins.names[origins.of_point[words.index("llama")]] == "Peru"
    assert Counter(origins.of_point >= 0)[True] == 1 and (api.words_by_column("m", "Coin").of_point == -1).all()
    expected = [table.Year[table.Plot.str.contains(word)].mean() for word in words[:20]]
    np.testing.assert_allclose(api.words_by_column("m", "Year").of_point[:20], expected)


def test_a_word_that_another_model_uses_otherwise_is_coloured_least_alike():
    words = list(planted_words("a"))
    vectors = np.array(w2v_core.load("a").vectors)
    vectors[7] = vectors[8]  # of another topic
    store("b", words[::-1], vectors[::-1])
    percentiles = api.words_by_likeness("a", "b").of_point
    assert np.nanargmin(percentiles) == 7
    assert percentiles[7] == w2v_core.compare("a", "b", words[7]).against_noise.percentile
