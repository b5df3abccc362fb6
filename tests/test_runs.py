"""Runs in real processes, and what the workspace keeps."""

import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest

import w2v_core
from tests.helpers import ROOT, TOPICS, w2v, wait_for
from w2v_core import UserError, api
from w2v_core.workspace import models, tables
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.jobs import control
from w2v_core.workspace.records import Status

ENDLESS = {"epochs": 10_000, "sample": 0, "dim": 256, "window": 20}


@pytest.fixture
def launch(workspace, topics_csv):
    launched = []

    def launch(name, **settings):
        launched.append(api.start_training(topics_csv, name=name, min_count=1, device="cpu", **settings))
        return lambda: models.find(workspace, name)

    yield launch
    api.stop(*launched)


@pytest.fixture
def command_line_run(workspace, topics_csv):
    flags = [f"--{name}={value}" for name, value in ENDLESS.items()]
    command = [sys.executable, "-m", "w2v_core", "train", str(topics_csv), "--name", "m", "--json", *flags]
    if os.name != "posix":
        pytest.skip("needs POSIX signals")
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        wait_for(lambda: any(entry.epochs for entry in models.entries(workspace)))
        yield process
        process.kill()


def test_a_worker_gives_the_same_vectors_as_the_command_line(launch, topics_csv):
    run = launch("page", dim=16, epochs=3)
    w2v_core.train(topics_csv, name="cli", dim=16, epochs=3, min_count=1, device="cpu")
    wait_for(lambda: not run().active)
    assert run().status is Status.READY
    assert run().load().vectors.tobytes() == w2v_core.load("cli").vectors.tobytes()


def test_a_run_reports_follows_the_watched_words_and_stops_with_a_usable_model(launch, workspace):
    run = launch("long", **ENDLESS)
    wait_for(lambda: run().epochs)
    assert run().status is Status.RUNNING
    assert run().curve[-1].seconds_left > 0
    api.watch("long", "bread, unheard")
    watched = wait_for(lambda: "bread" in (lists := run().curve[-1].neighbours) and lists)
    assert watched["bread"][0][0] in TOPICS[3] and watched["unheard"] == []
    with pytest.raises(UserError, match="Stop it first"):
        w2v_core.delete("long")
    with pytest.raises(UserError, match="Stop that run"):
        tables.delete(workspace, tables.listed(workspace)[0])

    waiting = launch("second", epochs=1)
    assert waiting().status is Status.QUEUED
    control.stop(waiting())
    wait_for(lambda: waiting().status is Status.CANCELLED)

    control.stop(run())
    wait_for(lambda: run().status is Status.STOPPED)
    assert w2v_core.neighbours("long", "ship")[0]["word"] in TOPICS[2]


def test_a_killed_run_shows_as_interrupted(command_line_run):
    assert w2v_core.list_models()[0]["status"] == "running"
    command_line_run.kill()
    command_line_run.wait()
    assert w2v_core.list_models()[0]["status"] == "interrupted"
    with pytest.raises(UserError, match="has no vectors"):
        w2v_core.load("m")


def test_ctrl_c_keeps_the_model(command_line_run):
    command_line_run.send_signal(signal.SIGINT)
    assert json.loads(command_line_run.communicate(timeout=60)[0])["status"] == "stopped"
    assert command_line_run.returncode == 130
    assert np.isfinite(w2v_core.load("m").vectors).all()


def test_reusing_a_name_never_overwrites(trained, topics_csv):
    before = w2v_core.load(trained).vectors.copy()
    with pytest.raises(UserError, match='already a model or a sweep named "topics"'):
        w2v_core.train(topics_csv, name=" topics", seed=2)
    np.testing.assert_array_equal(w2v_core.load(trained).vectors, before)


@pytest.mark.parametrize("name", ["../../outside", "a/b\\c", "CON", "模型", "<b>*x*</b>", "."])
def test_a_name_is_text_and_never_a_path(topics_csv, workspace, name):
    w2v_core.train(topics_csv, name=name, epochs=1, dim=4)
    assert [row["name"] for row in w2v_core.list_models()] == [name]
    assert models.find(workspace, name).folder.resolve().parent == workspace.models.resolve()
    w2v_core.delete(name)
    assert not list(workspace.models.iterdir())


@pytest.mark.parametrize(("record", "message"), [("{", "can't be read"), ('{"format": 1}', "damaged")])
def test_an_unreadable_model_leaves_the_others_usable(trained, workspace, record, message):
    (folder := workspace.models / "broken").mkdir()
    (folder / "record.json").write_text(record)
    assert {row["name"]: row["status"] for row in w2v_core.list_models()} == {"topics": "ready", "broken": "damaged"}
    assert message in Entry(workspace, folder).problem
    w2v_core.delete("broken")
    assert len(w2v_core.list_models()) == 1


def test_the_command_line_does_the_main_job(topics_csv, tmp_path):
    def result(*arguments):
        done = w2v(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    counted = result("inspect", topics_csv)
    assert [counted[key] for key in ("column", "documents", "skipped", "tokens", "vocabulary")] == [
        "Plot",
        400,
        0,
        10_000,
        26,
    ]
    run = result(
        "train", topics_csv, "--name", "m", "--architecture", "CBOW", "--dim", 16, "--epochs", 4, "--sample", 0
    )
    assert (run["name"], run["tokens"], len(run["loss"])) == ("m", 10_000, 4)
    assert {"device", "engine", "train_seconds"} <= set(run)
    assert {row["word"] for row in result("neighbours", "m", "ship", "-k", 5)} == set(TOPICS[2][1:])
    result("export", "m", tmp_path / "m.bin")
    assert result("import", tmp_path / "m.bin", "--name", "copy", "--limit", 20) == {
        "name": "copy",
        "words": 20,
        "dim": 16,
    }
    result("delete", "m", "--yes")
    assert [(row["name"], row["kind"], row["status"]) for row in result("list")] == [("copy", "pretrained", "ready")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["inspect", "nowhere.csv"], "no file nowhere.csv"),
        (["train", "--name", "m", "--window", "0"], "from 1 to 50"),
        (["train", "--name", "m", "--dim", "many"], "not a valid integer"),
        (["train"], "--name"),
        (["neighbours", "nobody", "word"], 'no model "nobody"'),
        (["import", ".", "--name", "m"], "is a folder"),
    ],
)
def test_a_mistake_gets_one_line_and_a_failing_status(arguments, message):
    done = w2v(*arguments)
    assert done.returncode != 0
    assert (done.stdout, len(done.stderr.splitlines())) == ("", 1)
    assert message in done.stderr
