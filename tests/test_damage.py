"""One changed byte gets a message or is mended, and never gives a crash or a wrong answer."""

import hashlib

import numpy as np
import pytest
from click.testing import CliRunner

import w2v_core
from tests.helpers import binary_vectors, change_byte, letters, methods_line, store, w2v, wait_for
from tests.pages import labelled, open_page, plain, rerun
from w2v_core import UserError, api, caching, cli
from w2v_core.storage.integrity import Seal
from w2v_core.workspace import models

SMALL = {"dim": 16, "epochs": 5, "sample": 0, "device": "cpu"}


def test_a_wild_id_crashes_neither_search_nor_training(trained, topics_csv, workspace):
    for command in (
        ["search", trained, "ship"],
        ["train", topics_csv, "--name=again", *(f"--{k}={v}" for k, v in SMALL.items())],
    ):
        change_byte(next(workspace.corpora.glob("*/ids.int32")), 4003, 0x7F)
        assert w2v(*command).returncode == 0
    np.testing.assert_array_equal(w2v_core.load("again").vectors, w2v_core.load(trained).vectors)


def test_whatever_is_derived_from_a_text_is_made_again(trained, workspace):
    def answers():
        return w2v_core.why(trained, "ship", "deck"), w2v_core.search(trained, "storm")

    before = answers()
    patterns = [
        "corpora/*/*.npy",
        "corpora/*/[ws]*.json",
        "corpora/*/record.json",
        "tables/*/rows.arrow",
        "models/*/*/documents.npy",
    ]
    files = [path for pattern in patterns for path in workspace.root.glob(pattern)]
    assert len(files) >= 11
    for path in files:
        change_byte(path, path.stat().st_size * 3 // 4)
        caching.forget_all()
        assert answers() == before, path.name


def test_a_damaged_table_asks_for_its_file(trained, topics_csv, workspace):
    change_byte(next(workspace.tables.glob("*/rows.parquet")), 500)
    assert "Add topics.csv on Data again" in plain(open_page("data").warning)
    with pytest.raises(UserError, match=r"is damaged\. Add topics\.csv again"):
        w2v_core.why(trained, "ship", "deck")
    w2v_core.inspect(topics_csv)
    assert w2v_core.why(trained, "ship", "deck").passages


def test_each_file_of_a_model_is_checked_and_resume_mends_it(trained, workspace):
    before = w2v_core.neighbours(trained, "ship")
    for name in ("vectors.npy", "norms.npy", "words.json", "lexicon.npy", "outputs.npy", "counts.npy", "outcome.json"):
        path = models.find(workspace, trained).result / name
        change_byte(path, path.stat().st_size - 4)
        with pytest.raises(UserError, match=r'damaged\. To train it again: w2v_core\.resume\("topics"\)'):
            w2v_core.neighbours(trained, "ship")
        assert w2v_core.list_models()[0].status == "damaged"
        w2v_core.resume(trained)
        assert w2v_core.neighbours(trained, "ship") == before


def test_a_restored_file_is_sound_again(trained, workspace):
    path = models.find(workspace, trained).result / "vectors.npy"
    change_byte(path, 200)
    assert "w2v resume topics" in w2v("neighbours", trained, "ship").stderr
    change_byte(path, 200)
    assert w2v_core.list_models()[0].status == "ready"


@pytest.mark.parametrize(("row", "value"), [(5, 0x7E), (5, 0x7F), (0, 0x7E)], ids=["huge", "NaN", "the word asked"])
def test_a_large_model_is_not_read_at_opening_and_its_answers_are_checked(tmp_path, workspace, monkeypatch, row, value):
    (file := tmp_path / "v.bin").write_bytes(binary_vectors([(letters(at), [1.5, at, 1]) for at in range(50)]))
    w2v_core.import_vectors(file, name="large")
    before, result = w2v_core.neighbours("large", "aaaa"), models.find(workspace, "large").result
    change_byte(result / "vectors.npy", 128 + 12 * row + 3, value)
    Seal(result)._remember(Seal(result).stamp(), sound=True)  # as if no one had written to it: the disk's own fault
    with monkeypatch.context() as patch:
        patch.setattr("w2v_core.workspace.entry.READ_AT_OPENING", 10)
        patch.setattr(Seal, "verify", None)
        assert len(w2v_core.load("large")) == 50
        with pytest.raises(UserError, match=r"damaged\. To import it again"):
            w2v_core.neighbours("large", "aaaa")
    rerun(labelled(open_page("models").button, "Mend").click())
    wait_for(lambda: api.find_model("large").usable)
    assert w2v_core.neighbours("large", "aaaa") == before


def test_an_import_is_not_mended_from_a_file_that_has_changed(tmp_path, workspace):
    (file := tmp_path / "v.bin").write_bytes(binary_vectors([("a", [1, 0])]))
    w2v_core.import_vectors(file, name="v")
    change_byte(models.find(workspace, "v").result / "vectors.npy", 130)
    file.write_bytes(binary_vectors([("a", [0, 1])]))
    with pytest.raises(UserError, match=r"v\.bin has changed"):
        w2v_core.resume("v")
    with pytest.raises(UserError, match="already a model"):
        w2v_core.import_vectors(file, name="v")
    w2v_core.delete("v")
    w2v_core.import_vectors(file, name="v")
    assert w2v_core.load("v")["a"].tolist() == [0, 1]


def test_a_warm_start_is_known_by_its_vectors_and_not_by_its_name(topics_csv, workspace, monkeypatch):
    def repeated():
        return CliRunner().invoke(cli.w2v, methods_line("m"), catch_exceptions=False)

    monkeypatch.chdir(topics_csv.parent)
    words, vectors = ["ship", "bread", "crime"], [[1, 0], [0, 1], [1, 1]]
    store("start", words, vectors)
    assert hashlib.sha256(binary_vectors(list(zip(words, vectors, strict=True)))).hexdigest() in w2v_core.methods(
        "start"
    )
    for name, seed in (("m", 1), ("second seed", 2)):
        w2v_core.train(topics_csv, name=name, warm_start="start", seed=seed, **SMALL)
    w2v_core.delete("start")
    store("start", words, [[0, 5], [1, 0], [-1, 1]])

    w2v_core.compare("m", "start", "ship", seeds=True)
    second = models.find(workspace, "m").repeats()[0].load()
    np.testing.assert_array_equal(second.vectors, w2v_core.load("second seed").vectors)
    with pytest.raises(UserError, match='the vectors that "start" had'):
        repeated()
    store("another name", words, vectors)
    repeated()
    np.testing.assert_array_equal(w2v_core.load("m again").vectors, w2v_core.load("m").vectors)
