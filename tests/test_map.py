import json
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, trustworthiness

import w2v_core
from tests.helpers import TOPICS, letters, store
from tests.pages import open_page, plain, rerun
from w2v_core import UserError, api
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.maps.clusters import clusters
from w2v_core.analysis.maps.projection import Method, frequent_words, placed, project
from w2v_core.ui.labels import label_boxes
from w2v_core.ui.map import layouts
from w2v_core.ui.map.colouring import by_frequency
from w2v_core.ui.map.figure import Drawing, map_figure
from w2v_core.ui.printing import Printable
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
    assert sorted(frequent_words(model, 300, Listing(), stop_words=False)) == sorted(PLANTED)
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


@pytest.mark.parametrize("count", [60, 600])
def test_a_map_reports_progress_and_is_as_trustworthy_as_scikit_learns(cloud, count):
    shares, unit = [], cloud.unit_vectors(slice(count))
    ours = project(cloud, cloud.words[:count], Method(perplexity=10), shares.append)
    assert len(shares) > 5 and shares == sorted(shares) and shares[-1] == 1
    theirs = TSNE(perplexity=10, random_state=0).fit_transform(unit)
    assert ours.trustworthiness > trustworthiness(unit, theirs, n_neighbors=10) - 0.03


def test_three_dimensions_are_pcas_alone(trained):
    assert w2v_core.map(trained, 10, dims=3) == w2v_core.map(trained, 10, dims=3, method="pca")
    with pytest.raises(UserError, match="two dimensions only"):
        w2v_core.map(trained, 10, dims=3, method="tsne")


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ("a b\r\nc  d\n\n", ["a", "b", "c", "d"]),
        ("new york\na b\nc", ["new_york", "a", "b", "c"]),
        ("a b, c, d, new, york", ["c", "d", "new", "york"]),
    ],
)
def test_a_pasted_list_may_have_spaces_and_line_breaks(pasted, words):
    store("m", ["a", "b", "c", "d", "new", "york", "new_york"], np.eye(7))
    assert w2v_core.map("m", pasted, method="pca").words == words


def test_a_lasso_of_chosen_words_closes_when_the_model_changes(trained):
    store("other", PLANTED, np.eye(24))
    app = open_page("map", show="chosen", model=trained)
    app.session_state["lassoed"] = ["ship", "deck"]
    assert "2 in the lasso" in plain(rerun(app).markdown)
    assert "in the lasso" not in plain(rerun(app.selectbox(key="model").select("other")).markdown)


def test_a_cached_map_redraws_without_recomputing(trained, monkeypatch):
    def dots(**query):
        return json.loads(open_page("map", show="chosen", **query).get("plotly_chart")[0].proto.spec)["data"][0]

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
    texts = set(ElementTree.fromstring(Printable("A map", [], lambda: map_figure(drawing)).file("svg")).itertext())
    assert texts >= {"</s>", "<script>", "a&b", "\ufffd"}


def test_a_replay_goes_from_noise_to_the_final_clusters_densest_at_the_start(trained, workspace):
    model = w2v_core.load(trained)
    kept = snapshots.Snapshots.read(models.find(workspace, trained).folder, 26, 16)
    assert (kept.epochs[0], kept.epochs[-1]) == (0, 5) and np.median(kept.epochs) < 1.25
    np.testing.assert_allclose(kept.vectors[-1], model.unit_vectors(slice(None)), atol=1e-3)
    replay = api.replay(trained)
    frames = replay.frames[:, [model.rows[word] for word in PLANTED]]
    assert nearest_is_of_the_same_topic(frames[0]) < 0.6 and nearest_is_of_the_same_topic(frames[-1]) == 1
    np.testing.assert_allclose(replay.frames[-1], replay.end.points)
    assert {one.word for one in api.follow(trained, "ship").lists[-1][:5]} == set(TOPICS[2][1:])


def test_snapshots_keep_to_their_budget(topics_csv, workspace, monkeypatch):
    monkeypatch.setattr(snapshots, "BUDGET", 10_000)
    w2v_core.train(topics_csv, name="long", dim=16, epochs=200, sample=0, device="cpu")
    assert 5000 < (models.find(workspace, "long").folder / "snapshots.f16").stat().st_size <= 10_000
