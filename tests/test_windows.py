"""The main job under Windows's rule for open files, imitated on Linux."""

import subprocess
import sys
import threading

import pytest
from playwright.sync_api import expect

import w2v_core
from tests.browser import browser_page, choose, enter, needs_chromium, running_app, visit
from tests.helpers import ROOT, binary_vectors, stand_in, w2v, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's table of open files")

NOTEBOOK = """
import os, signal, sys
import pytest
import w2v_core as lab
from w2v_core import api

def stop(progress):
    if progress.share > 0.3:
        signal.raise_signal(signal.SIGINT)

file, vectors, small = *sys.argv[1:], dict(dim=16, epochs=5, sample=0, phrases=True)
with open(file), pytest.raises(PermissionError):
    os.rename(file, file + "x")  # the rule is in force
lab.train(file, name="m", on_progress=stop, **small)
lab.passages("m", "ship"), lab.search("m", "ship"), lab.senses("m", "ship")
assert lab.resume("m").status == "ready"
assert lab.differences("m", "Year", at=1950).tested and lab.trend("m", "ship")
halves = lab.split(file, name="s", by="Year", at=1950, **small)
lab.import_vectors(vectors, name="news")
lab.compare(*halves), lab.compare("m", "news", "ship", seeds=True)
for _ in range(2):
    lab.export("m", vectors + ".txt", force=True)
lab.sweep(file, name="sweep", vary={"window": [1, 2]}, seeds=1, **small), lab.list_runs()
for name in (lab.rename("m", "n"), lab.rename("sweep", "t"), "news", *halves):
    lab.delete(name)
api.remove_text(api.list_texts()[0])
"""


@pytest.fixture
def vectors(tmp_path, monkeypatch):
    stand_in(monkeypatch, f"import windows_rule; windows_rule.impose({str(tmp_path)!r})")
    (path := tmp_path / "news.bin").write_bytes(binary_vectors([("ship", [1, 0]), ("deck", [1, 1]), ("soup", [0, 1])]))
    return path


def test_a_notebook_leaves_nothing_behind(vectors, topics_csv, workspace):
    done = subprocess.run(
        [sys.executable, "-c", NOTEBOOK, topics_csv, vectors], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert [path for kind in ("models", "tables", "corpora") for path in (workspace.root / kind).iterdir()] == []


def test_a_moments_refusal_is_waited_out_and_a_lasting_one_is_explained(vectors):
    w2v_core.import_vectors(vectors, name="news")
    holder = "import sys, w2v_core; model = w2v_core.load('news'); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", holder], cwd=ROOT, stdin=-1, stdout=-1) as other:
        other.stdout.readline()
        assert "A file is in use" in w2v("delete", "news", "--yes").stderr and len(w2v_core.load("news")) == 3
        threading.Timer(1.5, other.stdin.close).start()
        assert w2v("delete", "news", "--yes").returncode == 0


@needs_chromium
def test_the_pages(vectors, topics_csv, workspace):
    with running_app(workspace) as server, browser_page(server) as page:
        page.goto("/data")
        expect(page.get_by_test_id("stMetric").filter(has_text="Tokens")).to_be_visible()
        page.locator("input[type=file]").set_input_files(topics_csv)
        expect(page.get_by_test_id("stMetric").filter(has_text="Tokens10,000")).to_be_visible()
        visit(page, "Train")
        page.get_by_role("button", name="Start").click()
        wait_for(lambda: any(one.status == "ready" for one in w2v_core.list_models()))
        visit(page, "Words")
        enter(page, "Word or phrase", "ship")
        choose(page, "Passages")
        expect(page.locator(".w2v-lines mark").first).to_have_text("ship")
        tabs = [page.context.browser.new_page() for _ in range(2)]  # which stay open on the model
        for tab, link, shown in zip(tabs, ("map", "groups"), ("text=words of", "text=No difference"), strict=True):
            tab.goto(f"{server}/{link}")
            expect(tab.locator(shown).first).to_be_visible()
        visit(page, "Models")
        page.get_by_role("button", name="Delete").first.click()
        page.get_by_role("button", name="Delete for good").click()
        wait_for(lambda: not list(workspace.models.iterdir()), 30)
        visit(page, "Data")
        page.get_by_text("Remove", exact=True).click()
        page.get_by_role("button", name="Remove the file").click()
        wait_for(lambda: [path.name for path in workspace.tables.iterdir()] == ["sample"], 30)
