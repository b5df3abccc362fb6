"""Real processes, killed at seeded points or starved of disk."""

import json
import os
import random
import signal
import subprocess
import sys
from copy import deepcopy

import numpy as np
import pytest

import w2v_core
from tests.helpers import ROOT, binary_vectors, plan_from, topic_documents, w2v, wait_for
from tests.pages import labelled, open_page, plain, rerun
from w2v_core import UserError, Workspace, api
from w2v_core.storage.files import sweep
from w2v_core.training.engine import Engine
from w2v_core.training.loop import Trainer
from w2v_core.workspace import models, tables
from w2v_core.workspace.jobs import queue
from w2v_core.workspace.records import Status
from w2v_core.workspace.snapshots import Snapshots

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")
LONG = {"epochs": 400, "sample": 0, "dim": 64, "device": "cpu"}
# The w2v command, which kills itself at the Nth time that it opens a stored file to write, or renames or removes one.
DIES_AT = """
import os, sys
from w2v_core.cli import main
left, home = int(sys.argv.pop(1)), os.environ["W2V_HOME"]
def hook(event, arguments):
    global left
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) or event in ("os.rename", "shutil.rmtree")
    if writes and str(arguments[0]).startswith(home) and (left := left - 1) < 0:
        os.kill(os.getpid(), 9)
sys.addaudithook(hook)
main()
"""


def flags(settings):
    return [f"--{name}={value}" for name, value in settings.items()]


def ended_by(number, share, workspace, *arguments):
    """Start the command, and signal it once its run has got this far."""
    with subprocess.Popen(
        [sys.executable, "-m", "w2v_core", *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | {"W2V_CHECKPOINT_SECONDS": "0.02"},
    ) as process:

        def there():
            assert process.poll() is None
            return any(run.curve and run.curve[-1].share >= share for run in queue.waiting(workspace))

        wait_for(there, pause=0.005)
        process.send_signal(number)
    return models.find(workspace, "m")


def test_a_run_that_is_killed_and_stopped_resumes_to_the_very_same_vectors(topics_csv, workspace):
    unbroken = w2v_core.train(topics_csv, name="unbroken", **LONG)
    first, second = sorted(random.Random(7).uniform(0.05, 0.6) + apart for apart in (0, 0.15))
    killed = ended_by(signal.SIGKILL, first, workspace, "train", topics_csv, "--name", "m", *flags(LONG))
    assert killed.status is Status.INTERRUPTED and (killed.folder / "checkpoint.npz").exists()
    stopped = ended_by(signal.SIGINT, second, workspace, "resume", "m")
    assert stopped.status is Status.STOPPED and stopped.load()

    rerun(labelled(open_page("train", run="m").button, "Resume").click())
    wait_for(lambda: not models.find(workspace, "m").active)
    done = models.find(workspace, "m")
    assert done.load().vectors.tobytes() == w2v_core.load("unbroken").vectors.tobytes()
    assert [epoch.epoch_loss for epoch in done.epochs] == pytest.approx(unbroken["loss"])
    film = Snapshots.read(done.folder, 26, 64)
    assert film.epochs == sorted(set(film.epochs)) and not (done.folder / "checkpoint.npz").exists()
    assert "nothing to resume" in w2v("resume", "m").stderr


@pytest.mark.parametrize(
    "settings",
    [
        {"engine": "fused"},
        {"engine": "torch", "architecture": "cbow"},
        {"engine": "textbook"},
        {"engine": "textbook", "gradients": "dense"},
    ],
    ids=str,
)
def test_every_engine_goes_on_exactly_from_any_report(workspace, monkeypatch, settings):
    monkeypatch.setattr(Engine, "block_tokens", 400)
    plan, states = plan_from(workspace, topic_documents(), dim=8, epochs=2, **settings), []
    whole = Trainer(plan)
    for _ in whole.run():
        states.append(deepcopy(whole.checkpoint()))
    within = [state for state in states if state.position.block and state.position.step]
    for state in (within[0], within[-1], next(state for state in states if state.position == (1, 0, 0))):
        (resumed := Trainer(plan)).restore(state)
        list(resumed.run())
        np.testing.assert_array_equal(resumed.inputs(), whole.inputs())


def test_a_kill_during_any_write_damages_nothing_that_was_stored(trained, topics_csv, workspace, tmp_path):
    (vectors := tmp_path / "news.bin").write_bytes(binary_vectors([("a", [1, 0]), ("b", [0, 1])]))
    before, chance = w2v_core.load(trained).vectors.copy(), random.Random(1)
    commands = [("import", vectors, "--name", f"news{at}") for at in range(30)]
    points = [*range(0, 30, 2), *chance.sample(range(14), 4), *chance.sample(range(8, 70), 3)]
    commands[15:] = [("inspect", topics_csv, "--keep-case")] * 4
    commands += [("train", topics_csv, "--name", f"run{at}", "--epochs=1", "--device=cpu") for at in range(3)]
    deaths = 0
    for point, command in zip(points, commands, strict=True):
        ended = subprocess.run(
            [sys.executable, "-c", DIES_AT, str(point), *map(str, command)], cwd=ROOT, capture_output=True
        )
        deaths += ended.returncode == -9
        for entry in models.entries(workspace):
            assert entry.status is not Status.DAMAGED and (not entry.usable or entry.load())
    assert deaths >= 12
    np.testing.assert_array_equal(w2v_core.load(trained).vectors, before)
    assert w2v_core.inspect(topics_csv, keep_case=True)["tokens"] == 10_000
    assert list(workspace.models.glob(".*"))
    sweep(workspace.models, seconds=0)
    assert not list(workspace.models.glob(".*"))


def test_a_full_disk_ends_a_run_with_a_message_and_it_resumes(trained, topics_csv, workspace):
    import resource

    def fills_at(size):
        return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    settings = {"dim": 1024, "epochs": 2, "sample": 0, "device": "cpu", "engine": "torch"}
    for command in (("train", topics_csv, "--name", "m", *flags(settings)), ("inspect", topics_csv, "--keep-case")):
        done = w2v(*command, preexec_fn=fills_at(100_000 if command[0] == "train" else 1000))
        assert done.returncode == 1 and "The disk is full" in done.stderr and "Traceback" not in done.stderr
    assert {row["name"]: row["status"] for row in w2v_core.list_models()} == {"m": "failed", trained: "ready"}
    w2v_core.resume("m")
    w2v_core.train(topics_csv, name="unbroken", **settings)
    np.testing.assert_array_equal(w2v_core.load("m").vectors, w2v_core.load("unbroken").vectors)


def test_runs_take_turns_in_order_and_a_killed_one_holds_up_nobody(workspace, topics_csv):
    def start(name):
        return models.find(workspace, api.start_training(topics_csv, name=name, epochs=1, dim=4).name)

    command = [
        sys.executable,
        "-m",
        "w2v_core",
        "train",
        str(topics_csv),
        "--name=m",
        "--epochs=10000",
        "--dim=512",
        "--sample=0",
    ]
    with subprocess.Popen(command, cwd=ROOT) as first:
        try:
            wait_for(lambda: queue.waiting(workspace))
            later = [start("second"), start("third")]
            assert [queue.ahead_of(entry) for entry in later] == [1, 2]
            assert "Number 2 in the queue" in plain(open_page("models").caption)  # a new server finds them
        finally:
            first.kill()
    wait_for(lambda: not queue.waiting(workspace))
    second, third = ((entry.again().result / "outcome.json").stat().st_mtime for entry in later)
    assert second < third
    assert [row["status"] for row in w2v_core.list_models()] == ["ready", "ready", "interrupted"]


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        ("result/vectors.npy", lambda content: content[:200]),
        ("result/vectors.npy", lambda content: bytes(len(content))),
        ("result/words.json", lambda content: b"[]".ljust(len(content))),
        ("result/outcome.json", lambda content: b"[]"),
        ("record.json", lambda content: b'{"format": 1}'),
        ("record.json", lambda content: content.replace(b'"dim": 16', b'"dim": "x"')),
    ],
)
def test_one_corrupt_model_is_reported_and_the_others_open(trained, topics_csv, workspace, file, damage):
    w2v_core.train(topics_csv, name="bad", dim=16, epochs=1)
    path = models.find(workspace, "bad").folder / file
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(UserError, match="damaged"):
        w2v_core.neighbours("bad", "ship")
    for page in ("train", "models", "learn"):
        open_page(page)
    assert "Trustworthiness" in plain(open_page("map", show="chosen", model=trained).markdown)
    w2v_core.delete("bad")
    assert [row["name"] for row in w2v_core.list_models()] == [trained]


def test_an_unreadable_text_is_reported(trained, workspace):
    (tables.listed(workspace)[0].folder / "record.json").write_text('{"format": 1}')
    assert "can't be read" in plain(open_page("data").warning)
    assert w2v_core.neighbours(trained, "ship")


@pytest.mark.parametrize("file", ["tables/*/rows.parquet", "corpora/*/ids.int32"])
def test_a_damaged_text_is_named_and_mended_by_its_file(trained, topics_csv, workspace, file):
    os.truncate(next(workspace.root.glob(file)), 100)
    if file.startswith("tables"):
        with pytest.raises(UserError, match=r"topics\.csv is damaged"):
            w2v_core.why(trained, "ship", "deck")
        w2v_core.inspect(topics_csv)
    assert w2v_core.why(trained, "ship", "deck")["passages"]


def test_an_interrupted_run_needs_its_text_but_not_its_warm_start(trained, topics_csv, workspace):
    ended_by(signal.SIGKILL, 0.05, workspace, "train", topics_csv, "--name=m", f"--warm-start={trained}", *flags(LONG))
    w2v_core.delete(trained)
    tables.delete(workspace, tables.listed(workspace)[0])
    with pytest.raises(UserError, match=r"Add topics\.csv again"):
        w2v_core.resume("m")
    tables.add_file(Workspace.default(), topics_csv)
    assert json.loads(w2v("resume", "m", "--json").stdout)["status"] == "ready"
