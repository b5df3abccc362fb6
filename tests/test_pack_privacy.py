"""A pack gives away nothing that it doesn't say it holds. All that must stay at home is marked with "secret"."""

import json
import random
import shutil
import zipfile

import numpy as np
import pandas as pd
import pytest

import w2v_core
from tests.helpers import TOPICS, letters, stop_at, store, w2v
from tests.pages import download, labelled, open_page, pin, plain, press, rerun
from tests.test_packs import altered, members, npy
from w2v_core import UserError, Workspace, api

CONSENT = {"column": "Consent", "values": ["yes"]}
SMALL = {"dim": 12, "epochs": 4, "sample": 0, "device": "cpu"}


def survey(path, marked=lambda consents: not consents):
    """Every cell of a marked row has the mark, and its answer has a word that is too rare for a vector."""
    chance, rows = random.Random(0), []
    for at in range(360):
        mark = "secret" if marked(consents := at % 3 > 0) else "open"
        words = chance.choices([*TOPICS[at % 4], "the", "and"], k=14)
        words[7:7] = [mark + letters(at)]
        # The words of this phrase occur together only in the rows that don't consent, but for a few.
        words += ["Iron", "Gate"] if not consents or at % 60 == 1 else ["snake_case"]
        title, email = f"{mark.title()} title {at}", f"{mark}{at % 9}@example.org"
        rows.append([title, email, "yes" if consents else "no", 1900 + at % 80, " ".join(words) + "."])
    pd.DataFrame(rows, columns=["Title", "Email", "Consent", "Year", "Answer"]).to_csv(path, index=False)
    return path


def everything_in(pack):
    with zipfile.ZipFile(pack) as archive:
        return b"".join(map(archive.read, archive.namelist())).lower()


@pytest.fixture
def elsewhere(tmp_path):
    return Workspace(tmp_path / "elsewhere")


@pytest.fixture
def file(tmp_path):
    return survey(tmp_path / "survey.csv")


@pytest.mark.parametrize(
    "choices",
    [{}, {"phrases": True}, {"phrases": True, "keep_case": True, "lemmas": True}, {"part": CONSENT | {"tokens": 2000}}],
    ids=str,
)
def test_only_the_rows_that_were_learned_travel_and_they_answer_as_before(file, tmp_path, elsewhere, choices):
    def answers(name, **where):
        return [
            w2v_core.why(name, "ship", "storm", **where),
            w2v_core.passages(name, "iron gate", **where),
            w2v_core.trend(name, "ship", "Year", **where),
            w2v_core.search(name, "bread", **where),
            w2v_core.methods(name, **where),
        ]

    options = {"part": CONSENT, "min_count": 2, **SMALL, **choices}
    w2v_core.train(file, name="whole run", **options)
    w2v_core.train(file, name="m", on_progress=stop_at(0.5), **options)
    assert ("iron_gate" in map(str.lower, w2v_core.load("m").words)) == ("phrases" in choices)
    pack = w2v_core.pack("m", tmp_path / "a.zip").paths[0]
    assert b"secret" not in everything_in(pack)
    assert members(pack)["text.jsonl"].count(b"\n") == api.find_model("m").run.text.documents

    w2v_core.import_vectors(pack, workspace=elsewhere)
    assert answers("m", workspace=elsewhere) == answers("m")
    third = Workspace(tmp_path / "third")
    handed_on = w2v_core.pack("m", tmp_path / "b.zip", all_rows=True, workspace=elsewhere).paths[0]
    assert answers(w2v_core.import_vectors(handed_on, workspace=third)) == answers("m")
    shutil.rmtree(elsewhere.corpora)  # it must be made again from what came in the pack
    w2v_core.resume("m", workspace=elsewhere)
    np.testing.assert_array_equal(w2v_core.load("m", workspace=elsewhere).vectors, w2v_core.load("whole run").vectors)


def test_all_rows_asks_for_the_rest_and_an_excerpt_never_stands_in_for_them(file, tmp_path, elsewhere):
    w2v_core.train(file, name="m", part=CONSENT, **SMALL)
    said = w2v("pack", "m", tmp_path / "a.zip").stderr
    assert "only the 240 rows of survey.csv" in said and "Title, Email, Consent, Year, Answer." in said
    assert "the other 120 rows, add --all-rows" in said
    assert "all 360 rows" in w2v("pack", "m", tmp_path / "b.zip", "--all-rows").stderr
    assert "Leave out --all-rows" in w2v("pack", "m", tmp_path / "c.zip", "--all-rows", "--no-text").stderr
    for name in ("a.zip", "b.zip"):
        w2v_core.import_vectors(tmp_path / name, workspace=elsewhere)
    sizes = {text.name: w2v_core.inspect(text).documents for text in api.list_texts(workspace=elsewhere)}
    assert {text.text_column for text in api.list_texts(workspace=elsewhere)} == {"Answer"}
    assert sizes == {"survey.csv": 360, "survey.csv (240 rows from a pack)": 240}


def test_a_row_with_no_text_stays_at_home(file, tmp_path, elsewhere):
    table = pd.read_csv(file)
    table.loc[table.Consent == "no", "Answer"] = ""
    w2v_core.train(table, name="m", column="Answer", **SMALL)
    assert b"secret" not in everything_in(pack := w2v_core.pack("m", tmp_path / "a.zip").paths[0])
    assert w2v_core.passages(w2v_core.import_vectors(pack, workspace=elsewhere), "ship") == w2v_core.passages(
        "m", "ship"
    )


def test_an_excerpt_with_other_tokens_or_wild_row_numbers_is_refused(file, tmp_path, elsewhere):
    w2v_core.train(file, name="m", part=CONSENT, **SMALL)
    w2v_core.pack("m", pack := tmp_path / "a.zip")
    with zipfile.ZipFile(pack) as archive:
        ids, rows = (np.load(archive.open(name)) for name in ("token_ids.npy", "row_numbers.npy"))
    for changes in (
        {"token_ids.npy": npy(ids[::-1])},
        {"token_ids.npy": npy(ids + 10_000)},
        {"token_words.json": None},
        {"row_numbers.npy": npy(rows * 10**12)},
        {"row_numbers.npy": npy(rows[1:])},
    ):
        with pytest.raises(UserError, match="pack"):
            w2v_core.import_vectors(altered(pack, **changes), workspace=elsewhere)
        assert api.list_texts(workspace=elsewhere) == []


def test_the_page_packs_what_its_switches_say(file, tmp_path):
    w2v_core.train(file, name="m", part=CONSENT, **SMALL)
    app = press(open_page("models"), "Pack")
    assert "These columns go with it: Title, Email, Consent, Year, Answer." in plain(app.warning)
    (tmp_path / "a.zip").write_bytes(download(app, "Download with the text"))
    rerun(labelled(app.toggle, "Add the 120 rows that the model did not learn from").set_value(True))
    (tmp_path / "b.zip").write_bytes(download(app, "Download with the text"))
    assert [b"secret" in everything_in(tmp_path / name) for name in ("a.zip", "b.zip")] == [False, True]


LISTS = {f"list_0_{at}": ", ".join(topic[:3]) for at, topic in enumerate(TOPICS)}
FROM_VECTORS = [
    ("train", {"run": "m", "form": "open"}),
    ("map", {"show": "chosen", "find": "ship"}),
    ("compare", {"view": "word", "word": "ship", "k": "7", "other": "news"}),
    ("compare", {"view": "models", "other": "news"}),
    ("analogies", {"task": "sum", "sum": "ship - deck + soup", "other": "news"}),
    ("analogies", {"task": "bias", "other": "news", **LISTS}),
    ("learn", {"lesson": "1", "trio": "ship, deck, soup"}),
]
FROM_THE_TEXT = [
    *(("words", {"about": view, "word": "ship"}) for view in ("senses", "passages", "documents")),
    ("words", {"about": "documents", "near": "document"}),
    ("words", {"about": "time", "word": "ship", "over": "Email"}),
    *(("groups", {"ask": view, "by": "Email"}) for view in ("use", "frequency")),
]
# Other views, and other texts, leave such choices in a page's URL.
LEFT_IN_THE_URL = {
    "sentence": "the secret ship",
    "query": "",
    "a_later_key": "secret",
    "part_abcdef_1_values": "secret",
}


def pin_every_view():
    for number, (page, query) in enumerate([*FROM_VECTORS, *FROM_THE_TEXT]):
        pin(open_page(page, model="m", **LEFT_IN_THE_URL, **query), f"Task {number}")


def pins_in(pack):
    return [json.loads(line) for line in members(pack)["pins.jsonl"].splitlines()]


def has_its_result(pin):
    return "not in the pack" not in pin["blocks"][0]["content"]


def test_without_its_text_a_pack_holds_none_of_it(tmp_path, workspace):
    w2v_core.train(survey(tmp_path / "survey.csv", marked=lambda consents: True), name="m", **SMALL)
    store("news", words := w2v_core.load("m").words, np.random.default_rng(0).normal(size=(len(words), 8)))
    pin_every_view()
    app = press(open_page("learn", lesson="2"), "Take one from the text")
    pin(rerun(app.selectbox(key="lesson").set_value("1")))
    pin(press(open_page("compare", model="m", word="ship"), "Passages"))  # the page's
    app = press(open_page("compare", model="m", word="ship"), "Passages")
    rerun([one for one in app.button if one.label == "Pin to the report"][-1].click())  # the dialog's
    assert "secret" in api.report_text("", workspace=workspace)

    said = []
    pack = w2v_core.pack("m", tmp_path / "a.zip", text=False, on_note=said.append).paths[0]
    assert b"secret" not in everything_in(pack)
    pins = pins_in(pack)
    assert list(map(has_its_result, pins)) == [True] * len(FROM_VECTORS) + [False] * len(FROM_THE_TEXT) + [
        True,
        True,
        False,
    ]
    assert f"For {len(FROM_THE_TEXT) + 1} pins, only your note and a link go in" in said[0]
    senses = pins[len(FROM_VECTORS)]
    assert senses["note"] == f"Task {len(FROM_VECTORS)}"
    assert senses["query"] == {"model": ["m"], "about": ["senses"], "word": ["ship"]}


def test_with_its_text_every_pin_travels_whole_and_opens_the_same_view(file, tmp_path, workspace, monkeypatch):
    w2v_core.train(file, name="m", part=CONSENT, **SMALL)
    store("news", words := w2v_core.load("m").words, np.random.default_rng(0).normal(size=(len(words), 8)))
    pin_every_view()
    here = api.list_pins(workspace=workspace)
    pack = w2v_core.pack("m", tmp_path / "a.zip").paths[0]
    assert b"secret" not in everything_in(pack) and all(map(has_its_result, pins_in(pack)))
    for before, packed in zip(here, pins_in(pack), strict=True):
        lost = {key for key in before.query.keys() - packed["query"].keys() if key not in LEFT_IN_THE_URL}
        assert not lost - {"tool"} or packed["page"] == "train", before.title  # Train's form is no part of its result


def test_a_pin_shows_no_other_model_or_run_of_a_text_that_stays_at_home(file, tmp_path):
    w2v_core.train(file, name="secret model", min_count=1, **SMALL)
    w2v_core.train(file, name="twin", part=CONSENT, seed=2, **SMALL)
    w2v_core.train(file, name="m", part=CONSENT, **SMALL)
    for other in ("twin", "secret model"):
        pin(open_page("compare", model="m", other=other, word="ship", whole="true"))
    key = f"only_{api.list_texts()[0].key[:6]}_1_values"  # left by a filter on the whole text
    pin(open_page("words", model="m", about="passages", word="ship", **{key: "secret3@example.org"}))
    pack = w2v_core.pack("m", tmp_path / "a.zip").paths[0]
    assert b"secret" not in everything_in(pack) and list(map(has_its_result, pins_in(pack))) == [True, False, True]
    assert all(map(has_its_result, pins_in(w2v_core.pack("m", tmp_path / "b.zip", all_rows=True).paths[0])))


@pytest.mark.parametrize(
    ("page", "link", "needs"),
    [
        ("map", {"show": "words", "colour": "region"}, "nothing"),
        ("map", {"show": "words", "colour": "by Email"}, "the text"),
        ("map", {"show": "documents", "colour": "region"}, "the text"),
        ("train", {"runs": "table"}, "more than a pack holds"),
        ("compare", {"view": "a view that is not listed"}, "more than a pack holds"),
    ],
)
def test_a_picture_goes_in_only_with_what_its_view_is_known_to_need(trained, workspace, tmp_path, page, link, needs):
    query, picture = {key: [value] for key, value in link.items()}, [api.Block(api.Medium.PNG, "a legend")]
    api.add_pin(api.pin_of("View", picture, [api.find_model(trained)], "", page, query), workspace=workspace)
    packs = (w2v_core.pack(trained, tmp_path / f"{text}.zip", text=text).paths[0] for text in (False, True))
    kept = [has_its_result(*pins_in(pack)) for pack in packs]
    assert kept == {"nothing": [True, True], "the text": [False, True], "more than a pack holds": [False, False]}[needs]
