"""A format-1 workspace with every kind of model, and the answers that version 0.1.0 gave from it.

That version wrote all of `stored/format-1-island`, from sentences made up for the purpose. Never regenerate it.
"""

import json
import shutil

import numpy as np
import pytest
from click.testing import CliRunner

import w2v_core
from tests.helpers import ROOT, assert_holds, change_byte, methods_line, stop_at, store
from tests.pages import open_page, plain
from w2v_core import UserError, api, cli
from w2v_core.storage.migrations import migrated
from w2v_core.training.settings import Settings
from w2v_core.workspace import corpora, models

ISLAND = ROOT / "tests" / "stored" / "format-1-island"
ANSWERS = json.loads((ISLAND / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def island(workspace, monkeypatch):
    shutil.copytree(ISLAND / "workspace", workspace.root)
    monkeypatch.chdir(ISLAND)


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: " ".join(answer["command"]))
def test_each_command_prints_what_it_printed_then(answer):
    upgrade = ["--tokens=letters"] * (answer["command"][0] == "inspect")  # as the changelog says
    done = CliRunner().invoke(cli.w2v, [*answer["command"], *upgrade, "--json"], catch_exceptions=False)
    assert_holds(json.loads(done.stdout), answer["json"])


def test_the_stopped_run_resumes_to_the_vectors_of_an_unbroken_one():
    assert len(w2v_core.resume("stopped")["loss"]) == 10
    # Not exactly: another CPU may round differently.
    np.testing.assert_allclose(w2v_core.load("stopped").vectors, w2v_core.load("unstopped").vectors, atol=1e-2)


def test_stopping_behind_the_kept_vectors_keeps_them():
    """That version left this run's vectors at 80%, and its checkpoint at 20%."""
    before, curve = w2v_core.load("stopped").vectors.copy(), api.progress("stopped").curve
    assert w2v_core.resume("stopped", on_progress=stop_at(0.4)).diagnosis[0].title == "It was stopped at 80%"
    np.testing.assert_array_equal(w2v_core.load("stopped").vectors, before)
    assert api.progress("stopped").curve == curve


def test_what_never_finished_can_be_finished():
    assert w2v_core.resume("killed import").words == 12
    w2v_core.resume("cancelled")
    np.testing.assert_allclose(w2v_core.load("cancelled").vectors, w2v_core.load("whole").vectors, atol=1e-2)


def test_every_model_opens_on_the_pages():
    assert not open_page("models").error
    for model in w2v_core.list_models():
        if model.trained and model.usable:
            assert "island.csv" in plain(open_page("train", run=model.name).caption)
            assert api.replay(model).epochs[0] == 0


def test_no_stored_setting_comes_from_todays_defaults():
    for path in (ISLAND / "workspace").glob("models/**/record.json"):
        if (record := migrated("model", json.loads(path.read_text()), 1))["kind"] == "trained":
            assert set(record["settings"]) == {setting.name for setting in Settings.settings()}


def test_a_preset_or_a_value_that_is_no_longer_offered_harms_no_model(workspace):
    path = models.find(workspace, "stopped").folder / "record.json"
    path.write_text(
        path.read_text().replace('"balanced"', '"retired"').replace('"min_documents": 1', '"min_documents": 0')
    )
    assert w2v_core.resume("stopped").status == "ready"
    assert "Preset: retired" in w2v_core.methods("stopped") and not open_page("train", run="stopped").error


@pytest.mark.parametrize("file_added_again", [False, True])
def test_passages_and_resuming_outlast_a_change_of_the_cleaning(workspace, file_added_again):
    names = ["phrases", "sea", "stopped", "era 1940 to 1979"]
    ids = [corpora.text_behind(models.find(workspace, name))[1].ids.tobytes() for name in names]
    if file_added_again:
        api.remove_text(*api.list_texts())
    w2v_core.inspect("island.csv", tokens="as-is")

    assert [corpora.text_behind(models.find(workspace, name))[1].ids.tobytes() for name in names] == ids
    for answer in ANSWERS:
        if answer["command"][0] == "why":
            assert_holds(w2v_core.why(*answer["command"][1:]), answer["json"])
    w2v_core.resume("stopped")
    np.testing.assert_allclose(w2v_core.load("stopped").vectors, w2v_core.load("unstopped").vectors, atol=1e-2)


def test_a_warm_start_that_was_kept_by_name_is_never_taken_for_a_later_model(workspace):
    line = methods_line("warm")
    CliRunner().invoke(cli.w2v, line, catch_exceptions=False)
    np.testing.assert_allclose(w2v_core.load("warm again").vectors, w2v_core.load("warm").vectors, atol=1e-2)
    w2v_core.delete("warm again")
    w2v_core.delete("atlas")
    store("atlas", ["ferry", "bread"], [[1, 0], [0, 1]])
    assert methods_line("warm") == line
    with pytest.raises(UserError, match='the vectors that "atlas" had'):
        CliRunner().invoke(cli.w2v, line, catch_exceptions=False)
    before = np.array(w2v_core.load("warm").vectors)
    change_byte(models.find(workspace, "warm").result / "vectors.npy", 200)
    with pytest.raises(UserError, match="damaged"):
        w2v_core.load("warm")
    w2v_core.resume("warm")  # from the copy that it was left
    np.testing.assert_allclose(w2v_core.load("warm").vectors, before, atol=1e-2)


def test_damage_is_noticed_without_checksums(workspace):
    entry = models.find(workspace, "whole")
    change_byte(workspace.corpora / entry.run.text.corpus / "ids.int32", 403, 0x7F)
    assert w2v_core.search("whole", "bread oven", 1)[0].row % 2 == 0
    change_byte(entry.result / "vectors.npy", 128 + 4 * 8 * 20 + 3, 0x7E)
    with pytest.raises(UserError, match="damaged"):
        w2v_core.neighbours("whole", "ferry")
    assert w2v_core.resume("whole").status == "ready"
