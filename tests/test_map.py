import json
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

import w2v_core
from tests.helpers import TOPICS, letters, store
from tests.pages import open_page
from w2v_core.analysis import tsne
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.maps.clusters import clusters
from w2v_core.analysis.maps.projection import Method, frequent_words, placed, project
from w2v_core.analysis.maps.replay import neighbours_over_time, steady_frames
from w2v_core.ui.labels import label_boxes
from w2v_core.ui.map import layouts
from w2v_core.ui.map.colouring import by_frequency
from w2v_core.ui.map.exports import as_svg
from w2v_core.ui.map.figure import Drawing
from w2v_core.workspace import models, snapshots

PLANTED = [word for topic in TOPICS for word in topic]


def nearest_is_of_the_same_topic(points):
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(1)[:, 1]
    return (nearest // 6 == np.arange(24) // 6).mean()


@pytest.fixture
def cloud():
    return store("cloud", map(letters, range(600)), np.random.default_rng(0).standard_normal((600, 8)))


def test_planted_topics_come_out_as_clusters_named_by_their_own_words(trained):
    model = w2v_core.load(trained)
    assert sorted(frequent_words(model, 300, stop_words=False)) == sorted(PLANTED)
    found = clusters(model, PLANTED, 4)
    assert sorted(map(sorted, found.members)) == sorted(map(sorted, TOPICS))
    assert all(any(set(name.split(", ")) < set(topic) for topic in TOPICS) for name in found.names)


@pytest.mark.parametrize("method", [Method(), Method(seed=3), Method("pca", 3)], ids=str)
def test_a_map_keeps_planted_topics_together(trained, method):
    model = w2v_core.load(trained)
    projection = project(model, PLANTED, method)
    assert projection.perplexity == (None if method.name == "pca" else 7)
    assert nearest_is_of_the_same_topic(projection.points) == 1
    without = project(model, PLANTED[1:], method)
    assert np.linalg.norm(without.points - placed(model, without, PLANTED[:1]), axis=1).argmin() < 5


def test_pca_is_scikit_learns_and_a_flat_cloud_is_wholly_trustworthy(cloud):
    ours = project(cloud, cloud.words, Method("pca", 3))
    np.testing.assert_allclose(abs(ours.points), abs(PCA(3).fit_transform(cloud.unit_vectors(slice(None)))), atol=1e-3)
    flat = store("flat", cloud.words, np.pad(cloud.vectors[:, :2], ((0, 0), (0, 6))))
    assert project(flat, flat.words, Method("pca")).trustworthiness == pytest.approx(1, abs=1e-4)
    assert ours.trustworthiness < 0.9


def test_a_slow_map_reports_progress_and_is_scikit_learns(cloud, monkeypatch):
    monkeypatch.setattr(tsne, "QUICK_POINTS", 10)
    shares = []
    ours = project(cloud, cloud.words[:40], Method(perplexity=5), shares.append)
    assert len(shares) > 5 and shares == sorted(shares)
    theirs = TSNE(perplexity=5, random_state=0).fit_transform(cloud.unit_vectors(slice(40)))
    np.testing.assert_allclose(ours.points, theirs, atol=1e-3)


def test_a_cached_map_redraws_without_recomputing(trained, monkeypatch):
    def dots(**query):
        return json.loads(open_page("map", **query).get("plotly_chart")[0].proto.spec)["data"][0]

    first = dots(words="10")
    monkeypatch.setattr("w2v_core.analysis.maps.projection.project", None)
    assert dots(words="10", find="ship")["x"] == first["x"]


def test_no_two_labels_overlap(cloud):
    layout = layouts.Layout(w2v_core.map("cloud", 600, method="pca", stop_words=True), (800, 400))
    centres, halves = label_boxes(cloud.words, layout.pixels(layout.projection.points), layout.sides, layout.font_size)
    shown = [at for at, side in enumerate(layout.sides) if side]
    touching = (abs(centres[shown, None] - centres[shown]) < halves[shown, None] + halves[shown]).all(2)
    assert touching.sum() == len(shown) > 50


def test_the_svg_holds_odd_words_as_text():
    model = store("odd", ["</s>", "<script>", "a&b", "\x01"], np.eye(4) + np.arange(4))
    layout = layouts.Layout(w2v_core.map("odd", model.words, method="pca"), (800, 400))
    drawing = Drawing(layout, by_frequency(layout.projection), ["</s>"], layout.projection.points[:1])
    texts = {element.text for element in ElementTree.fromstring(as_svg(drawing)) if element.tag.endswith("text")}
    assert texts >= {"</s>", "<script>", "a&b", "\ufffd"}


def test_the_film_goes_from_noise_to_the_final_clusters_densest_at_the_start(trained, workspace):
    model = w2v_core.load(trained)
    kept = snapshots.Snapshots.read(models.find(workspace, trained).folder, 26, 16)
    assert (kept.epochs[0], kept.epochs[-1]) == (0, 5) and np.median(kept.epochs) < 1.25
    np.testing.assert_allclose(kept.vectors[-1], model.unit_vectors(slice(None)), atol=1e-3)
    frames = steady_frames(kept.vectors[:, [model.rows[w] for w in PLANTED]], project(model, PLANTED, Method()).points)
    assert nearest_is_of_the_same_topic(frames[0]) < 0.6 and nearest_is_of_the_same_topic(frames[-1]) == 1
    assert set(neighbours_over_time(kept.vectors, model, model.rows["ship"], 5, Listing())[-1]) == set(TOPICS[2][1:])


def test_snapshots_keep_to_their_budget(topics_csv, workspace, monkeypatch):
    monkeypatch.setattr(snapshots, "BUDGET", 10_000)
    w2v_core.train(topics_csv, name="long", dim=16, epochs=200, sample=0, device="cpu")
    assert 5000 < (models.find(workspace, "long").folder / "snapshots.f16").stat().st_size <= 10_000
