"""A pack carries a model to another workspace, and is believed in nothing."""

import io
import json
import pickle
import secrets
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import w2v_core
from tests.helpers import ROOT, stop_at, store, w2v
from tests.pages import labelled, open_page, pin, plain, rerun
from tests.properties import seeded
from w2v_core import UserError, Workspace, api
from w2v_core.workspace.classroom import Classroom

INDEX = "word2vec-lab-pack.json"


@pytest.fixture
def elsewhere(tmp_path):
    return Workspace(tmp_path / "elsewhere")


@pytest.fixture
def packed(trained, tmp_path):
    pin(open_page("words", word="ship", about="passages"), "On ships")
    w2v_core.pack(trained, path := tmp_path / "lab.zip")
    return path


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def altered(path, **changes):
    """Each change is new bytes, a function of the parsed JSON, or None to leave the file out."""
    files = members(path)
    for name, change in changes.items():
        if callable(change):
            change(value := json.loads(files[name]))
            change = json.dumps(value).encode() + b"\n"
        files[name] = change
    with zipfile.ZipFile(out := path.with_name("altered.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            if content is not None:
                archive.writestr(name, content)
    return out


def npy(array):
    np.save(file := io.BytesIO(), array, allow_pickle=True)
    return file.getvalue()


def answers(name, **where):
    return [
        w2v_core.why(name, "ship", "storm", **where),
        w2v_core.differences(name, "Year", at=1950, **where),
        w2v_core.neighbours(name, "ship", **where),
        w2v_core.diagnose(name, **where),
        w2v_core.methods(name, **where),
    ]


def test_elsewhere_it_answers_as_it_did_here(packed, elsewhere, workspace):
    expected, curve = answers("topics"), api.progress("topics").curve
    shutil.rmtree(workspace.root)
    assert w2v_core.import_vectors(packed, workspace=elsewhere).name == "topics"
    assert answers("topics", workspace=elsewhere) == expected
    assert api.progress(api.find_model("topics", workspace=elsewhere)).curve == curve
    assert w2v_core.import_vectors(packed, workspace=elsewhere).name == "topics-2"
    (pinned,) = api.list_pins(workspace=elsewhere)
    assert pinned.note == "On ships" and "Film 2" in pinned.markup()
    assert len(api.list_texts(workspace=elsewhere)) == 1


def test_without_its_text_no_passage_or_title_travels_until_the_file_is_added(packed, elsewhere, topics_csv):
    pin(open_page("words", word="ship", about="time", title="Film 7"))  # left in the link by an earlier view
    done = w2v("pack", "topics", packed, "--no-text", "--force", "--json")
    assert json.loads(done.stdout) == {"name": "topics", "paths": [str(packed)], "text": False, "pins": 2}
    assert b"Film " not in b"".join(members(packed).values())
    w2v_core.import_vectors(packed, name="bare", workspace=elsewhere)
    assert w2v_core.neighbours("bare", "ship", workspace=elsewhere) == w2v_core.neighbours("topics", "ship")
    with pytest.raises(UserError, match=r"left out of its pack.*Add topics.csv"):
        w2v_core.why("bare", "ship", "storm", workspace=elsewhere)
    w2v_core.inspect(topics_csv, workspace=elsewhere)
    assert w2v_core.why("bare", "ship", "storm", workspace=elsewhere) == w2v_core.why("topics", "ship", "storm")


def test_the_command_says_what_is_inside_and_keeps_an_existing_file(trained, tmp_path):
    said = w2v("pack", trained, out := tmp_path / "a.zip").stderr
    assert "The text is inside: all 400 rows of topics.csv" in said and "Year, Title, Plot" in said
    before = out.read_bytes()
    assert "exists already" in w2v("pack", trained, out).stderr and out.read_bytes() == before


def test_a_part_a_stopped_run_and_a_warm_start_go_on_elsewhere(trained, topics_csv, tmp_path, elsewhere):
    settings = {"part": {"column": "Year", "low": 1950}, "warm_start": trained, "epochs": 8, "sample": 0}
    w2v_core.train(topics_csv, name="whole", **settings)
    w2v_core.train(topics_csv, name="half", on_progress=stop_at(0.5), **settings)
    w2v_core.import_vectors(w2v_core.pack("half", tmp_path / "a.zip").paths[0], workspace=elsewhere)
    assert w2v_core.resume("half", workspace=elsewhere).status == "ready"
    np.testing.assert_array_equal(w2v_core.load("half", workspace=elsewhere).vectors, w2v_core.load("whole").vectors)


def test_every_model_of_format_1_travels(workspace, tmp_path, elsewhere):
    shutil.copytree(ROOT / "tests/stored/format-1-island/workspace", workspace.root)
    for model in (usable := [one for one in w2v_core.list_models() if one.usable]):
        w2v_core.import_vectors(w2v_core.pack(model, tmp_path / "a.zip", force=True).paths[0], workspace=elsewhere)
        there = w2v_core.load(model.name, workspace=elsewhere)
        np.testing.assert_array_equal(there.vectors, w2v_core.load(model).vectors)
        if model.trained:
            assert w2v_core.passages(there, there.words[0]) == w2v_core.passages(model, there.words[0])
    assert len(usable) > 5


def test_pretrained_vectors_travel_without_their_path(tmp_path, elsewhere):
    store("news", "abc", np.eye(3))
    path = w2v_core.pack("news", tmp_path / "a.zip").paths[0]
    assert json.loads(members(path)[INDEX])["record"]["source"]["path"] is None
    named = altered(tmp_path / "a.zip", **{INDEX: lambda index: index["record"]["source"].update(path="/etc/passwd")})
    w2v_core.import_vectors(named, workspace=elsewhere)
    assert "passwd" not in next(elsewhere.models.glob("*/record.json")).read_text()


FAULTS = {
    "a pickle": {"vectors.npy": npy(np.array([{}], object))},
    "a bare pickle": {"outputs.npy": pickle.dumps([1])},
    "a claim of terabytes": {"counts.npy": npy(np.zeros(26, np.int64)).replace(b"(26,)", b"(9999999999999,)", 1)},
    "not numbers": {"vectors.npy": npy(np.full((26, 16), np.nan, np.float32))},
    "a missing file": {"words.json": None},
    "a word twice": {"words.json": lambda words: words.__setitem__(0, words[1])},
    "other words": {"words.json": lambda words: words.__setitem__(0, "zebra")},
    "another text": {"text.jsonl": b'["1900","A","ship ship storm storm"]\n' * 50},
    "a ragged text": {"text.jsonl": b'["1900"]\n'},
    "unknown rules": {INDEX: lambda index: index["record"]["text"].update(rules=99)},
    "a wild setting": {INDEX: lambda index: index["record"]["settings"].update(window=10**9)},
    "a newer format": {INDEX: lambda index: index.update(format=99)},
    "a bomb": {"text.jsonl": b" " * 150_000_000},
    "a link that leaves": {"pins.jsonl": lambda pin: pin.update(page="/example.test")},
}


def test_a_faulty_pack_is_refused_and_leaves_nothing(packed, elsewhere):
    for fault, changes in FAULTS.items():
        with pytest.raises(UserError, match=r"pack|can't be"):
            w2v_core.import_vectors(altered(packed, **changes), workspace=elsewhere)
        assert [path for path in elsewhere.root.rglob("*") if path.is_file() and path.suffix != ".lock"] == [], fault


@seeded(60)
@given(st.floats(0, 0.9999), st.integers(1, 255))
def test_one_changed_byte_is_refused_or_harmless(packed, tmp_path_factory, share, flipped):
    content, folder = bytearray(packed.read_bytes()), tmp_path_factory.mktemp("changed")
    content[int(share * len(content))] ^= flipped
    (folder / "a.zip").write_bytes(content)
    try:
        model = w2v_core.import_vectors(folder / "a.zip", workspace=Workspace(folder / "home"))
    except UserError:
        return
    np.testing.assert_array_equal(w2v_core.load(model).vectors, w2v_core.load("topics").vectors)


def test_no_name_in_a_pack_becomes_a_path_and_no_markup_acts(packed, elsewhere, tmp_path, topics_csv):
    def climb(index):
        index["record"].update(name="../../out")
        index["record"]["text"].update(table="../../home/tables", corpus="../../..")

    hostile = '<img src=x onerror=a()><script>b()</script><p style="background: url(/leak); color: red">kept</p>'
    blocks = [{"medium": "html", "content": hostile}, {"medium": "png", "content": '"><script>c()</script>'}]
    blocks.append({"medium": "markdown", "content": "![](/leak) [x](javascript:d()) <script>e()</script>"})
    changes = {
        INDEX: climb,
        "../../evil.txt": b"x",
        "/tmp/evil.txt": b"x",
        "pins.jsonl": lambda p: p.update(blocks=blocks),
    }
    path = altered(packed, **changes)
    before = set(tmp_path.rglob("*"))
    model = w2v_core.import_vectors(path, workspace=elsewhere)
    assert all(one.is_relative_to(elsewhere.root) for one in set(tmp_path.rglob("*")) - before)
    assert w2v_core.passages(model, "ship").count and not list(tmp_path.rglob("evil*"))
    markup = api.list_pins(workspace=elsewhere)[0].markup()
    assert "kept" in markup and not any(bad in markup for bad in ("<script", "onerror", "/leak", "href"))


def test_a_visitor_opens_a_handout_within_their_allowance(packed, elsewhere, monkeypatch):
    room = Classroom.open(elsewhere, "harbour42")
    visitor = room.workspace_for(room.join("harbour42", None))
    options = {"name": "", "limit": None, "encoding": "utf-8", "workspace": visitor}
    with pytest.raises(UserError, match="Upload it instead"):
        api.start_import(packed, upload=False, **options)
    assert w2v_core.why(api.start_import(packed, upload=True, **options), "ship", "storm").contexts
    assert w2v_core.list_models(workspace=elsewhere) == []
    monkeypatch.setattr("w2v_core.workspace.home.ALLOWANCE", 1000)
    with pytest.raises(UserError, match="allowance"):
        api.start_import(packed, upload=True, **options)


def test_a_visitor_cannot_pack_the_hosts_text(trained, workspace, tmp_path):
    room = Classroom.open(workspace, "harbour42")
    visitor = room.workspace_for(room.join("harbour42", None))
    mine = w2v_core.train(api.list_texts(workspace=visitor)[0], name="mine", epochs=1, workspace=visitor)
    assert not w2v_core.pack(mine, tmp_path / "a.zip").text and "text.jsonl" not in members(tmp_path / "a.zip")


def test_the_page_warns_before_the_download(trained):
    app = open_page("models")
    assert "The text is inside" in plain(next(one for one in app.button if one.label == "Pack").click().run().warning)


def test_a_pins_link_opens_the_same_view_elsewhere(trained, tmp_path, monkeypatch):
    app = open_page("groups")
    pin(rerun(labelled(app.number_input, "Second group from").set_value(1930)))
    w2v_core.pack(trained, path := tmp_path / "a.zip")
    monkeypatch.setenv("W2V_HOME", str(tmp_path / "elsewhere"))
    w2v_core.import_vectors(path, name="renamed")
    (pinned,) = api.list_pins(workspace=Workspace.default())
    app = open_page(pinned.page, **{key: value for key, (value,) in pinned.query.items()})
    assert labelled(app.number_input, "Second group from").value == 1930 and not app.warning


def test_a_pack_that_was_unzipped_opens_once_it_is_zipped_again(packed, tmp_path, elsewhere):
    shutil.unpack_archive(packed, folder := tmp_path / "unzipped" / "lab")
    with pytest.raises(UserError, match="Zip the folder again"):
        w2v_core.import_vectors(folder, workspace=elsewhere)
    again = shutil.make_archive(tmp_path / "again", "zip", folder.parent)
    assert w2v_core.passages(w2v_core.import_vectors(again, workspace=elsewhere), "ship").count


def test_imports_of_one_pack_at_once_all_keep_its_text(packed, elsewhere):
    with ThreadPoolExecutor(4) as threads:
        imported = list(threads.map(lambda _: w2v_core.import_vectors(packed, workspace=elsewhere), range(4)))
    assert sorted(one.name for one in imported) == ["topics", "topics-2", "topics-3", "topics-4"]
    assert [w2v_core.passages(one, "ship").count for one in imported] == [w2v_core.passages("topics", "ship").count] * 4


@pytest.mark.parametrize(
    "picture", [lambda: "A" * 9_500_000, lambda: secrets.token_urlsafe(7_100_000)], ids=["flat", "noisy"]
)
def test_a_pack_with_over_100_mb_of_pins_opens(trained, workspace, tmp_path, elsewhere, picture):
    link, model = {"show": ["replay"]}, api.find_model(trained)
    for number in range(11):
        blocks = [api.Block(api.Medium.PNG, picture())]
        api.add_pin(api.pin_of(f"View {number}", blocks, [model], "", "map", link), workspace=workspace)
    w2v_core.import_vectors(w2v_core.pack(trained, tmp_path / "a.zip").paths[0], workspace=elsewhere)
    assert [len(pin.markup()) > 9_000_000 for pin in api.list_pins(workspace=elsewhere)] == [True] * 11


def test_what_an_import_would_refuse_is_thinned_or_never_written(trained, tmp_path, elsewhere, monkeypatch):
    monkeypatch.setattr("w2v_core.workspace.packs.layout.MAX_JSON_BYTES", 5000)
    there = w2v_core.import_vectors(w2v_core.pack(trained, tmp_path / "a.zip").paths[0], workspace=elsewhere)
    assert len(members(tmp_path / "a.zip")["progress.jsonl"]) <= 5000 and api.progress(there).curve[-1].share == 1
    monkeypatch.setattr("w2v_core.workspace.packs.layout.MAX_JSON_BYTES", 100)
    with pytest.raises(UserError, match=r"may have .* in a pack"):
        w2v_core.pack(trained, tmp_path / "b.zip")
    assert not (tmp_path / "b.zip").exists()
