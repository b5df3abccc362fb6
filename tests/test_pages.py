import json

import numpy as np
import pytest

import w2v_core
from tests.helpers import binary_vectors, wait_for
from tests.pages import labelled, markup, open_page, plain, rerun
from w2v_core import api
from w2v_core.ui.labels import place_callouts, place_labels
from w2v_core.ui.state import page
from w2v_core.workspace import models, tables

NEWS = [("beautiful", [1, 0]), ("Lovely", [1, 0.1]), ("</s>", [1, 0.2]), ("<b>x</b>", [1, 0.3]), ("Ship", [0, 1])]


@pytest.fixture
def news(tmp_path):
    (tmp_path / "news.bin").write_bytes(binary_vectors(NEWS))
    return w2v_core.import_vectors(tmp_path / "news.bin", name="news")["name"]


def upload(app, name, content):
    return rerun(app.file_uploader[0].set_value((name, content, "text/csv")))


def figures(app):
    return {metric.label: metric.value for metric in app.metric}


@pytest.mark.parametrize("name", ["map", "groups", "compare", "analogies", "models"])
def test_an_empty_workspace_says_what_is_missing(name):
    assert "no model yet" in plain(open_page(name).info)


def test_one_click_trains_on_the_sample(workspace):
    rerun(labelled(open_page("home").button, "Train on the sample").click())
    (entry,) = models.entries(workspace)
    api.stop(entry.name, api.welcome_model())
    assert (entry.name, entry.run.text.table) == ("sample", "sample")
    assert entry.watched_words()[:2] == ["war", "tax"]
    wait_for(lambda: not models.find(workspace, "sample").active)


def test_an_upload_is_counted_and_its_column_can_be_changed(topics_csv):
    app = upload(open_page("data"), "topics.csv", topics_csv.read_bytes())
    assert figures(app) == {
        "Documents": "400",
        "Duplicates": "0",
        "Rows skipped": "0",
        "Tokens": "10,000",
        "Distinct words": "26",
        "Vocabulary": "26",
    }
    app = rerun(labelled(app.number_input, "Minimum count").set_value(1000))
    assert figures(app)["Vocabulary"] == "2"
    assert "removes 24 words" in plain(app.markdown)
    assert figures(rerun(labelled(app.selectbox, "Text column").set_value("Title")))["Tokens"] == "400"
    assert "holds no words" in plain(rerun(labelled(app.selectbox, "Text column").set_value("Year")).error)


def test_a_bad_upload_leaves_the_chosen_text_in_place(trained):
    app = upload(open_page("data"), "empty.csv", b"")
    assert "The file is empty" in plain(app.error)
    assert figures(app)["Documents"] == "400"


@pytest.mark.parametrize(
    ("label", "value", "message"),
    [("Window", 0, "from 1 to 50"), ("Minimum count", 5000, "No word reaches the minimum count of 5,000")],
)
def test_a_bad_setting_is_explained_and_starts_nothing(trained, label, value, message):
    app = rerun(labelled(open_page("train").number_input, label).set_value(value))
    app = rerun(labelled(app.button, "Start").click())
    assert message in plain(app.error)
    assert len(w2v_core.list_models()) == 1


def test_the_form_follows_the_preset_and_starts_what_it_shows(trained, workspace):
    app = rerun(open_page("train").segmented_control(key="preset").set_value("tutorial"))
    assert labelled(app.number_input, "Learning rate").value == 0.003
    app = rerun(labelled(app.number_input, "Dimensions").set_value(12))
    rerun(labelled(app.button, "Start").click())
    wait_for(lambda: not models.find(workspace, "topics-2").active)
    entry = models.find(workspace, "topics-2")
    assert (entry.run.settings.engine, entry.load().dim) == ("textbook", 12)


def test_compare_marks_shared_neighbours_and_shows_words_as_text(trained, news):
    app = open_page("compare", whole="true")
    assert app.query_params["word"] in ("beautiful", ["beautiful"])
    assert markup(app).count('"w2v-marked"') == 2 * markup(app).count("<line ") > 0
    assert "&lt;b&gt;x&lt;/b&gt;" in markup(app) and "<b>x" not in markup(app)


def test_compare_explains_a_missing_word_and_a_suggestion_fills_it_in(trained, news):
    assert plain(open_page("compare", word="practicalnlp").warning).count("absent") == 2
    app = rerun(labelled(open_page("compare", word="shipp").button, "ship").click())
    assert "ship</bdi></b> in topics" in markup(app) and "Ship</bdi></b> in news" in markup(app)


@pytest.mark.parametrize(
    ("name", "query", "shown"),
    [
        ("compare", {"view": "models"}, "3 words are in both models"),
        ("compare", {"view": "models"}, "a ranking and no test"),
        ("compare", {"view": "scores"}, "SimLex-999"),
        ("compare", {"word": " "}, "Type a word"),
        ("analogies", {"sum": "ship - lovely + beautiful", "expected": "deck"}, "**deck** is not in news"),
        ("map", {"show": "chosen", "source_of_words": "list"}, "no words to draw"),
        (
            "map",
            {"show": "chosen", "source_of_words": "list", "listed": "ship deck zebra"},
            "at least 4 words, and there are 2",
        ),
        (
            "map",
            {"show": "chosen", "source_of_words": "around", "around": "ship", "each": "4"},
            "The 4 nearest to ship",
        ),
        ("map", {"show": "chosen", "find": "zebra"}, '"zebra" is not in topics'),
        ("map", {"show": "chosen", "method": "pca3", "dots": "frequency", "find": "ship"}, "Trustworthiness"),
        ("map", {"show": "chosen", "second": "seed"}, "seed 1"),
        ("map", {"show": "replay", "model": "news"}, "has no replay"),
        ("map", {"show": "documents", "model": "news"}, "trained elsewhere"),
        ("words", {"about": "documents", "model": "news"}, "trained elsewhere"),
        ("words", {"about": "documents", "query": "zebra"}, '"zebra" is not in topics'),
        ("words", {"about": "documents", "near": "document", "title": "film 2"}, "Like Film 2 (1902)"),
        ("words", {"about": "documents", "near": "document", "title": "zzz"}, "No document has a title"),
        ("analogies", {"sum": "ship -"}, "ends in a sign"),
        ("analogies", {"sum": "shipp - lovely"}, "Try ship"),
        ("analogies", {"task": "odd", "group": "ship lovely beautiful"}, "Ship</bdi></b> is the odd one out in news"),
        ("analogies", {"task": "odd", "group": "ship"}, "needs three words"),
        ("analogies", {"task": "axes"}, '"he" is not in topics'),
        ("analogies", {"task": "axes", "across": "ship"}, "is not a pair"),
        ("analogies", {"task": "bias"}, "too few of these words"),
    ],
)
def test_each_view_shows_its_result_or_says_what_is_wrong(trained, news, name, query, shown):
    app = open_page(name, **query)
    assert shown in plain([*app.markdown, *app.caption, *app.error, *app.warning, *app.info]) + markup(app)


def test_a_part_is_restored_from_its_link_and_cannot_be_split(trained, workspace):
    key = f"part_{tables.listed(workspace)[0].key[:6]}"
    app = open_page("data", **{key: "Year", f"{key}_0_From": "1950", f"{key}_0_To": "1974"})
    assert figures(app)["Documents"] == "100"
    assert labelled(app.button, "Split in two").disabled


def test_passages_of_one_word(trained):
    assert "ship</mark>" in markup(rerun(labelled(open_page("compare", word="ship").button, "Passages").click()))


def test_compare_offers_googlenews_when_there_is_no_pretrained_model(trained):
    assert labelled(open_page("compare").button, "Download GoogleNews (119 MB)")


def test_the_map_highlights_a_word_and_its_neighbours(trained, news):
    app = open_page("map", show="chosen", model="news", find="Ship")
    callouts = json.loads(app.get("plotly_chart")[0].proto.spec)["layout"]["annotations"]
    assert [one["text"] for one in callouts] == ["Ship", "&lt;b&gt;x&lt;/b&gt;", "&lt;/s&gt;", "Lovely", "beautiful"]
    assert "Perplexity 1 (lowered to suit 5 words)" in plain(app.markdown)


def test_deleting_asks_first(trained):
    app = rerun(labelled(open_page("models").button, "Delete").click())
    assert labelled(app.button, "Delete for good")
    assert len(w2v_core.list_models()) == 1


def test_labels_of_close_dots_go_to_different_sides_and_extra_ones_give_way():
    sides = place_labels(["word"] * 12, np.zeros((12, 2)), 12, always=2)
    assert sides[0] != sides[1] and None not in sides[:2]
    assert sides[-1] is None


def test_callouts_for_one_spot_do_not_overlap_or_leave_the_map():
    centres = place_callouts(["word"] * 11, np.full((11, 2), 20.0), 15, (900, 600)) + 20
    apart = (abs(centres[:, None] - centres) >= [32, 15]).any(2)
    assert (apart | np.eye(11, dtype=bool)).all()
    assert (centres > 0).all()


def test_train_estimates_overlays_and_warns_only_when_losses_differ_in_kind(trained, topics_csv):
    common = {"epochs": 5, "sample": 0, "device": "cpu"}
    w2v_core.train(topics_csv, name="wider", dim=32, **common)
    app = open_page("train")
    assert "About 1 s" in plain(app.markdown)
    assert "topics</bdi></b>: dimensions 16<" in markup(app) and "wider</bdi></b>: dimensions 32<" in markup(app)
    assert "lower loss" not in plain(app.caption)
    w2v_core.train(topics_csv, name="fewer", dim=32, negatives=2, **common)
    assert "differ in negatives, so a lower loss need not mean better" in plain(open_page("train").caption)


def test_a_corpus_setting_on_data_carries_over_to_train(trained):
    app = rerun(labelled(open_page("data").toggle, "Remove stop words").set_value(True))
    assert figures(app)["Vocabulary"] == "24"
    assert " 24 words on the" in plain(rerun(app.switch_page(str(page("train")))).markdown)
