"""No work is lost to a stop, a kill or a full disk, and nothing is left lying about."""

import os
import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest

import w2v_core
from tests.helpers import ROOT, binary_vectors, stop_at, w2v, wait_for
from tests.pages import labelled, open_page
from w2v_core import UserError, api
from w2v_core.workspace import models

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, links and limits")
RUN = {"dim": 32, "epochs": 8, "sample": 0, "device": "cpu"}
# The w2v command, which kills itself when it first renames something whose name holds the first argument.
DIES_RENAMING = """
import os, sys
from w2v_core.cli import main
name = sys.argv.pop(1)
def hook(event, paths):
    if event == "os.rename" and name in os.path.basename(paths[0]):
        os.kill(os.getpid(), 9)
sys.addaudithook(hook)
main()
"""


def killed_renaming(name, *command):
    assert subprocess.run([sys.executable, "-c", DIES_RENAMING, name, *map(str, command)], cwd=ROOT).returncode == -9


@pytest.fixture
def stopped(topics_csv):
    """Its vectors."""
    assert w2v_core.train(topics_csv, name="m", on_progress=stop_at(0.55), **RUN).status == "stopped"
    return w2v_core.load("m").vectors.copy()


@pytest.mark.parametrize("engine", ["fused", "torch", "textbook"])
def test_a_resumed_run_goes_on_from_where_it_was_stopped(topics_csv, engine):
    settings, shares = RUN | {"engine": engine, "epochs": 2}, []
    w2v_core.train(topics_csv, name="m", on_progress=stop_at(0.7), **settings)
    reached = api.find_model("m").run.share
    w2v_core.resume("m", on_progress=lambda progress: shares.append(progress.share))
    assert 0.7 <= reached < min(shares)
    w2v_core.train(topics_csv, name="unbroken", **settings)
    np.testing.assert_array_equal(w2v_core.load("m").vectors, w2v_core.load("unbroken").vectors)


def test_a_model_stays_usable_while_its_resume_waits_and_after_that_is_stopped(stopped, topics_csv):
    other = api.start_training(topics_csv, name="other", epochs=10_000, dim=256, sample=0)
    try:
        api.start_resume(api.find_model("m"))
        assert api.find_model("m").status == "queued"
        np.testing.assert_array_equal(w2v_core.load("m").vectors, stopped)
        with pytest.raises(UserError, match="is queued, so there is nothing to resume"):
            w2v_core.resume("m")
        api.stop("m")
        wait_for(lambda: not api.find_model("m").active)
    finally:
        api.stop(other)
    assert (api.find_model("m").status, api.find_model("m").problem) == ("stopped", None)
    np.testing.assert_array_equal(w2v_core.load("m").vectors, stopped)
    assert w2v_core.resume("m").status == "ready"


def test_a_resume_that_fills_the_disk_or_is_killed_leaves_the_model(stopped, workspace):
    import resource

    done = w2v("resume", "m", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)))
    assert done.returncode == 1 and "The disk is full" in done.stderr and "earlier vectors are kept" in done.stderr
    np.testing.assert_array_equal(w2v_core.load("m").vectors, stopped)
    killed_renaming("result", "resume", "m")
    assert "Its process ended" in w2v("list").stdout
    np.testing.assert_array_equal(w2v_core.load("m").vectors, stopped)
    assert w2v_core.resume("m").status == "ready"
    left = {
        path.name for path in models.find(workspace, "m").folder.iterdir() if path.is_dir() or path.suffix == ".npz"
    }
    assert left == {"result-3"}


def test_a_stopped_run_is_not_judged_as_if_it_had_finished(stopped):
    (finding,) = w2v_core.diagnose("m")
    assert (finding.title, finding.severity) == (f"It was stopped at {api.progress('m').share:.0%}", "caution")


def test_the_terminal_says_when_a_run_went_wrong():
    printed = w2v("train", "--name=m", "--lr=100", "--epochs=1", "--dim=32").stdout
    assert "Trained" not in printed and "went wrong" in printed and "The learning rate is too high" in printed
    assert "Lower the rate from 100" in w2v("diagnose", "m").stdout


@pytest.mark.parametrize("again", ["resume", "repeat"])
def test_a_killed_import_can_be_resumed_or_repeated(tmp_path, workspace, again):
    (file := tmp_path / "v.bin").write_bytes(binary_vectors([("a", [1, 0]), ("b", [0, 2])]))
    killed_renaming("result", "import", file, "--name=v")
    assert w2v_core.list_models()[0].status == "interrupted"
    done = w2v_core.resume("v") if again == "resume" else w2v_core.import_vectors(file, name="v")
    assert done.words == 2 and w2v_core.load("v")["b"].tolist() == [0, 2]
    assert not list(workspace.models.rglob(".*"))


def test_a_killed_export_leaves_the_old_file_and_is_cleared_away(trained, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (out := folder / "v.txt").write_text("precious")
    killed_renaming("v.txt", "export", trained, out, "--force")
    assert out.read_text() == "precious" and len(os.listdir(folder)) == 2 and not list(folder.glob(".*"))
    w2v_core.list_models()
    assert os.listdir(folder) == ["v.txt"]


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_export_goes_through_a_link_and_keeps_the_mode(trained, tmp_path, link):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o640)
    link(real, out := tmp_path / "out.txt")
    w2v_core.export(trained, out, force=True)
    assert real.read_text().startswith("26 16\n") and real.samefile(out) and real.stat().st_mode & 0o777 == 0o640


def test_the_note_names_the_file_that_was_given(trained, topics_csv):
    w2v_core.train(shutil.copy(topics_csv, topics_csv.with_name("copy.csv")), name="second", epochs=1)
    assert "./copy.csv" in w2v_core.methods("second") and "topics.csv" not in w2v_core.methods("second")
    assert "./topics.csv" in w2v_core.methods(trained)


def test_resuming_a_half_finishes_the_whole_split(topics_csv):
    def interrupt(note):
        if note.startswith("Training"):
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(UserError, match=r"To carry on: w2v_core\.resume"):
        w2v_core.split(topics_csv, name="s", by="Year", at=1950, epochs=1, on_note=interrupt)
    halves = w2v_core.list_models()
    assert labelled(open_page("compare", model=halves[0].name, other=halves[1].name).button, "Resume the split")
    assert w2v_core.resume(halves[0]).status == "ready"
    assert [run.status for run in api.split_runs(*halves)] == ["ready"] * 2
