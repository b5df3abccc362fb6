"""The table of runs, and renaming."""

import numpy as np
import pytest

import w2v_core
from tests.helpers import methods_line, stop_at
from tests.pages import open_page, plain
from w2v_core import UserError, api
from w2v_core.ui.run_charts import settled_top
from w2v_core.workspace.classroom import Classroom


def test_the_table_ranks_runs_on_one_text_and_calls_a_seed_noise(trained):
    usual = {"dim": 64, "epochs": 4, "device": "cpu"}
    first = w2v_core.train(name="first", **usual)
    w2v_core.train(name="second", seed=2, **usual)
    w2v_core.train(name="poor", lr=0.001, **usual)
    table = w2v_core.list_runs()
    rows = {row.name: row for row in table}
    assert {rows["first"].standing, rows["second"].standing} == {"best", "within noise"}
    assert (rows["poor"].standing, rows[trained].standing, rows[trained].scores) == ("lower", None, {})
    assert rows["first"].scores == pytest.approx(first.scores | {"mean": np.mean(list(first.scores.values()))})
    assert rows["poor"].settings["lr"] == 0.001 and "window" not in rows["poor"].settings
    assert rows["first"].bytes > 2 * 4 * 64 * first.vocabulary and 0.02 < rows["first"].margins["mean"] < 0.1
    app = open_page("train", runs="table")
    assert table.verdicts[0] in plain(app.markdown) and list(app.dataframe[0].value["Run"]) == list(rows)


def test_a_renamed_model_keeps_all_but_its_name(topics_csv):
    w2v_core.train(topics_csv, name="old", epochs=8, sample=0, on_progress=stop_at(0.5))
    w2v_core.train(topics_csv, name="warm", warm_start="old", epochs=1)
    before, listed = w2v_core.load("old").vectors.copy(), api.find_model("old")
    assert w2v_core.rename("old", " ../New  name ").name == "../New name"
    np.testing.assert_array_equal(w2v_core.load("../New name").vectors, before)
    pinned = next(flag for flag in methods_line("warm") if "warm-start" in flag).partition("=")[2]
    assert w2v_core.train(topics_csv, name="old", warm_start=pinned, epochs=1).settings["warm_start"] == "../New name"
    assert w2v_core.resume("../New name").status == "ready" and w2v_core.passages("../New name", "ship").count
    with pytest.raises(UserError, match="deleted or renamed"):
        w2v_core.delete(listed)


def test_a_rename_that_cannot_be_done_changes_nothing(trained, topics_csv, workspace):
    w2v_core.train(topics_csv, name="other", epochs=1)
    room = Classroom.open(workspace, "harbour42")
    visitor = room.workspace_for(room.join("harbour42", None))
    for name, where, message in (
        ("other", None, "already a model"),
        (" ", None, "needs a name"),
        ("x", visitor, "host's"),
    ):
        with pytest.raises(UserError, match=message):
            w2v_core.rename(trained, name, workspace=where)
    assert [model.name for model in w2v_core.list_models()] == ["other", trained]


def test_the_loss_axis_leaves_out_the_first_plunge_and_nothing_later():
    plunge = [(0, 4.16), (0.02, 3.5), (0.1, 3), (0.5, 2.7), (1, 2.6), (3, 2.5), (5, 2.4)]
    assert 2.7 < settled_top([plunge]) < 3
    assert settled_top([[(x, 4.16 + x) for x, _ in plunge]]) is None


def test_the_small_map_keeps_each_topic_together(trained):
    api.watch(trained, "ship, bread")
    places = api.watched_map(trained)
    ship, bread = (np.array(places[word][:2]) for word in ("ship", "bread"))
    for near, far, words in ((ship, bread, ("sailor", "deck", "storm")), (bread, ship, ("soup", "oven", "butter"))):
        assert all(np.hypot(*(near - places[word][:2])) < np.hypot(*(far - places[word][:2])) / 2 for word in words)


def test_a_run_that_knows_too_few_words_leaves_the_others_their_scores():
    whole = w2v_core.train(name="whole", dim=16, epochs=1, device="cpu")
    w2v_core.train(name="few", dim=16, epochs=1, min_count=5000, device="cpu")
    few, scored = w2v_core.list_runs()
    assert few.scores == {} and scored.scores["wordsim353"] == pytest.approx(whole.scores["wordsim353"])
