import itertools
import json
import random
import signal

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.stats import spearmanr

import w2v_core
from tests.helpers import TOPICS, stop_at, topic_documents, wait_for
from tests.pages import labelled, markup, open_page, plain, rerun
from w2v_core import UserError, api, cli
from w2v_core.training.grid import checked_grid
from w2v_core.workspace.classroom import Classroom

SMALL = {"dim": 16, "epochs": 3, "sample": 0, "device": "cpu"}
WORDS = [word for topic in TOPICS for word in topic]
PAIRS = [(a, b, int(i // 6 == j // 6)) for (i, a), (j, b) in itertools.combinations(enumerate(WORDS), 2)]


def figures(sweep):
    return [[run["scores"] for run in row.runs] for row in sweep]


def test_a_setting_that_ruins_a_run_matters_and_no_model_is_left(topics_csv, workspace):
    found = w2v_core.sweep(topics_csv, name="s", vary={"lr": [0.05, 1e-6]}, pairs=PAIRS, watch="ship", **SMALL)
    assert [(row.name, row.settings["lr"], [run["seed"] for run in row.runs]) for row in found] == [
        ("s lr=1e-06", 1e-6, [1, 2, 3]),
        ("s lr=0.05", 0.05, [1, 2, 3]),
    ]
    assert found.best is found[1] and found.verdict[0].startswith("Learning rate matters: the score is 0.7")
    assert set(found[1].neighbours["ship"]) == set(TOPICS[2]) - {"ship"}
    assert found[1].spread["own_pairs"] == pytest.approx(
        np.std([one["own_pairs"] for one in figures(found)[1]], ddof=1)
    )
    assert w2v_core.list_models() == [] and not list(workspace.sweeps.rglob("*.np[yz]"))
    assert w2v_core.load_sweep("s") == found and len(pd.DataFrame(found)) == 2


def test_the_seed_itself_does_not_matter(topics_csv):
    chance = random.Random(0)
    pairs = [(a, b, chance.random()) for a, b, _ in PAIRS]
    found = w2v_core.sweep(topics_csv, name="s", vary={"seed": "1 2 3"}, pairs=pairs, **SMALL)
    assert len({run["seed"] for row in found for run in row.runs}) == 9
    assert "makes no difference" in found.verdict[0]


def test_a_kept_model_is_the_run_that_was_scored(topics_csv):
    vary = {"window": [1, 4], "architecture": ["skipgram", "cbow"]}
    found = w2v_core.sweep(topics_csv, name="s", vary=vary, seeds=1, pairs=PAIRS[::3], keep="best", **SMALL)
    assert [row.settings["lr"] for row in found] == [0.05, 0.075] * 2 and "may be luck" in found.verdict[0]
    assert [model.name for model in w2v_core.list_models()] == found.kept == [found.best.name]
    keyed = w2v_core.load(found.best.name).to_gensim()
    expected = spearmanr([keyed.similarity(a, b) for a, b, _ in PAIRS[::3]], [alike for *_, alike in PAIRS[::3]])[0]
    assert found.best.scores["own_pairs"] == pytest.approx(expected, abs=1e-4)


def test_it_stops_resumes_and_is_deleted_as_one(topics_csv, workspace):
    asked = {"vary": {"window": [2, 4]}, "seeds": 2, "pairs": PAIRS, **SMALL}
    seen, stop = [], stop_at(0.5)
    stopped = w2v_core.sweep(
        topics_csv, name="s", on_note=seen.append, on_progress=lambda p: "Run 2" in seen[-1] and stop(p), **asked
    )
    assert (stopped.status, stopped.done) == ("stopped", 2) and 0.5 < stopped.share < 1
    shares = []
    resumed = w2v_core.resume("s", on_progress=lambda progress: shares.append(progress.share))
    assert shares[0] > 0.5 and figures(resumed) == figures(w2v_core.sweep(topics_csv, name="unbroken", **asked))
    with pytest.raises(UserError, match="already a model or a sweep named"):
        w2v_core.train(topics_csv, name="s")
    with pytest.raises(UserError, match="is a sweep, which holds no vectors"):
        w2v_core.neighbours("s", "ship")
    w2v_core.delete(w2v_core.rename("s", "t"))
    assert [one.name for one in w2v_core.list_sweeps()] == ["unbroken"] and len(list(workspace.sweeps.iterdir())) == 1


def test_losses_are_ranked_only_where_they_measure_the_same():
    text, asked = topic_documents(3000), {"seeds": 1, "language": "de", **SMALL, "epochs": 1}
    by_loss = w2v_core.sweep(text, name="rate", vary={"lr": [1e-5, 0.05]}, **asked)
    assert by_loss.measure == "held_out_loss" and by_loss.best.varied == {"lr": 0.05}
    unranked = w2v_core.sweep(text, name="noise", vary={"negatives": [1, 5]}, **asked)
    assert (unranked.best, unranked.verdict, [row.scores for row in unranked]) == (None, [], [{}, {}])
    assert "loss" not in json.dumps(unranked)
    with pytest.raises(UserError, match="negatives changes what it measures"):
        w2v_core.sweep(text, name="x", vary={"negatives": [1, 5]}, score="held_out_loss", **asked)


def test_a_column_is_predicted_where_it_was_planted_and_not_by_coin_toss():
    chance = random.Random(0)
    table = pd.DataFrame({"text": topic_documents(), "Topic": list("abcd") * 100})
    table["Coin"] = [chance.choice("ht") for _ in range(400)]
    table["Amount"] = [100 * (at % 4) + chance.randrange(50) for at in range(400)]
    scores = {
        column: w2v_core.sweep(table, name=column, vary={"min_count": [1, 2]}, seeds=1, predict=column, **SMALL)[
            0
        ].scores
        for column in ("topic", "Coin", "Amount")
    }
    assert scores["topic"]["column"] > 0.98 and scores["Coin"]["column"] < 0.58 and scores["Amount"]["column"] > 0.85


def test_a_run_that_diverges_leaves_the_others(topics_csv, monkeypatch):
    from w2v_core.training.loop import Trainer

    start = Trainer._starting_tables
    monkeypatch.setattr(Trainer, "_starting_tables", lambda *a: [x / (x.shape[1] != 4) for x in start(*a)])
    found = w2v_core.sweep(
        topics_csv, name="s", vary={"dim": [4, 8]}, seeds=1, pairs=PAIRS, keep="all", epochs=1, sample=0
    )
    assert found.verdict == ["With dim=4, 1 of 1 runs diverged."] and found.kept == ["s dim=8"]
    assert "diverged" in markup(open_page("train", run="s"))


def test_a_search_leaves_given_settings_alone_and_reports_on_items_that_it_did_not_choose_by(topics_csv):
    def after_six(note):
        if note.startswith("Run 6"):
            signal.raise_signal(signal.SIGINT)

    near = [(a, b) for topic in TOPICS for a, b in itertools.permutations(topic, 2)]
    found = w2v_core.sweep(topics_csv, name="s", search=300, pairs=PAIRS, on_note=after_six, **SMALL)
    assert (
        len(found) == 6
        and found[0].varied == {}
        and {(row.settings["dim"], row.settings["epochs"]) for row in found} == {(16, 3)}
    )
    assert len({json.dumps(row.settings) for row in found}) == 6
    assert found.best.scores["own_pairs"] == max(row.scores["own_pairs"] for row in found)
    assert f"{found.best.held_back:.3f}" in " ".join(found.verdict) and f"{len(PAIRS) // 2} items" in " ".join(
        found.verdict
    )
    assert "Keep as a model" in markup(open_page("train", run="s"))
    with pytest.raises(UserError, match="so it needs 40"):
        w2v_core.sweep(topics_csv, name="x", search=300, pairs=near[:30], **SMALL)


def test_a_search_keeps_to_its_budget(topics_csv, monkeypatch):
    from w2v_core.workspace.jobs import sweeping

    replace = sweeping.replace
    monkeypatch.setattr(sweeping, "replace", lambda ended, **times: replace(ended, seconds=10, train_seconds=10))
    found = w2v_core.sweep(topics_csv, name="s", search=45, pairs=PAIRS, dim=16, sample=0, device="cpu")
    assert found.status == "ready" and 2 <= len(found) <= 4


@pytest.mark.parametrize(
    ("vary", "expected"),
    [
        ({"Window": " 10, 2 5,"}, {"window": [2, 5, 10]}),
        ({"min-count": np.array([2, 5]), "lr": "0,01; 5e-2"}, {"min_count": [2, 5], "lr": [0.01, 0.05]}),
        (
            {"architecture": "Skip-gram,CBOW", "phrases": "off, ON"},
            {"architecture": ["skipgram", "cbow"], "phrases": [False, True]},
        ),
    ],
)
def test_values_are_read_as_people_type_them(vary, expected):
    assert checked_grid(vary) == expected


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({}, "Give either `vary`"),
        ({"vary": {"window": "5,5"}}, "two different values"),
        ({"vary": {"window": "2,500"}}, "Window can't be 500"),
        ({"vary": {"lr": "0,01, 0,05"}}, "a number with a comma"),
        ({"vary": {"vector_size": [2, 4]}}, 'Use "dim"'),
        ({"vary": {"dim": range(2, 12), "window": range(1, 11)}}, "100 combinations"),
        ({"vary": {"min_count": [1, 9999]}}, "With min_count=9999: No word reaches"),
        (
            {"vary": {"dim": [2, 4]}, "pairs": [("x", "y", 1), ("ship", "deck", 2)]},
            "only 1 of 2 can be asked. The vocabulary lacks: x, y.",
        ),
        ({"vary": {"dim": [2, 4]}, "predict": "Title"}, "needs two values with 20 documents"),
        ({"vary": {"dim": [2, 4]}, "dim": 8}, "both set and varied"),
        ({"search": 60}, "Give a test of your own"),
        ({"search": 1, "pairs": PAIRS, "epochs": 5000}, "a search needs at least"),
    ],
)
def test_a_sweep_that_cannot_work_is_refused_and_leaves_nothing(topics_csv, asked, message):
    with pytest.raises(UserError, match=message):
        w2v_core.sweep(topics_csv, name="s", device="cpu", **asked)
    assert w2v_core.list_sweeps() == []


def test_the_command(topics_csv, tmp_path):
    def w2v(*arguments):
        return CliRunner().invoke(cli.w2v, list(map(str, arguments)), catch_exceptions=False).stdout

    (analogies := tmp_path / "a.txt").write_text("\n".join(" ".join(four) for t in TOPICS for four in (t[:4], t[2:])))
    rows = json.loads(
        w2v(
            "sweep",
            topics_csv,
            "--name=s",
            "--vary",
            "window=2,5",
            "--analogies",
            analogies,
            "--seeds=2",
            "--epochs=1",
            "--json",
        )
    )
    assert [(row["name"], row["settings"]["window"], list(row["scores"])) for row in rows] == [
        (f"s window={window}", window, ["own_analogies"]) for window in (2, 5)
    ]
    assert json.loads(w2v("rename", "s", "t", "--json"))["name"] == "t"
    assert "Seeds alone explain" in w2v("runs", "t") and "sweep" in w2v("list")


def test_a_visitors_sweep_is_one_bounded_piece_of_work_and_their_own(topics_csv, workspace):
    room = Classroom.open(workspace, "harbour42")
    ann, ben = (room.workspace_for(room.join("harbour42", None)) for _ in range(2))
    text, request = api.add_text(topics_csv, workspace=ann), api.SweepRequest({"window": [20, 30]}, seeds=10)
    long = {"epochs": 10_000, "sample": 0, "device": "cpu"}
    with pytest.raises(UserError, match="a visitor's turn is 10 min"):
        api.start_sweep(text, request, dim=1024, **long)
    with pytest.raises(UserError, match="a visitor's turn is 10 min"):
        api.start_sweep(text, api.SweepRequest(search=601, pairs=PAIRS), **SMALL)
    sweep = api.start_sweep(text, request, name="s", dim=16, **long)
    try:
        with pytest.raises(UserError, match='Your run "s" is still'):
            api.start_training(text, **SMALL)
        with pytest.raises(UserError, match="is training on"):
            api.remove_text(text)
        assert w2v_core.list_sweeps(workspace=ben) == [] and len(api.visitors_runs(workspace=workspace)) == 1
    finally:
        api.stop(sweep)
    wait_for(lambda: api.find_model(sweep).resumable)


def test_the_page_starts_a_sweep_folds_its_form_and_shows_the_verdict(trained):
    pairs = "\n".join(f"{a};{b};{alike}" for a, b, alike in PAIRS[::9])
    app = open_page(
        "train",
        preset="quick",
        epochs="3",
        sample="0",
        mode="sweep",
        score="own_pairs",
        pairs=pairs,
        vary="lr",
        values_lr="1e-6, 0.05",
    )
    assert "6 runs. About" in plain(app.markdown) and "on 31 of 31 items" in plain(app.caption)
    rerun(labelled(app.button, "Start").click())
    wait_for(lambda: w2v_core.list_sweeps()[0].status == "ready")
    assert "Learning rate matters" in plain(rerun(app).markdown) and not app.number_input
    assert markup(app).count("<polyline") == 6
    assert "A sweep on topics.csv" in plain(open_page("models").caption)


def test_a_damaged_sweep_harms_no_page_and_can_be_deleted(trained, topics_csv, workspace):
    w2v_core.sweep(topics_csv, name="s", vary={"window": [1, 2]}, seeds=1, **SMALL)
    next(workspace.sweeps.glob("*/record.json")).write_text("{")
    assert not open_page("train").error and "is damaged" in plain(open_page("models").caption)
    w2v_core.delete(w2v_core.list_sweeps()[0].name)
    assert w2v_core.list_sweeps() == []
