"""The package as a notebook uses it, and that the pages and the commands agree with it."""

import copy
import json
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from gensim.models.doc2vec import TaggedDocument

import w2v_core
from tests.helpers import ROOT, TOPICS, store, topic_documents, w2v, write_csv
from tests.pages import labelled, markup, open_page, plain, rerun
from w2v_core import UserError

SMALL = {"dim": 16, "epochs": 5, "sample": 0, "device": "cpu"}
WEAT = {"x": "police crime jail thief", "y": "bread soup oven cheese", "a": "detective", "b": "butter"}


@pytest.mark.parametrize(
    "given",
    [
        pd.read_csv,
        lambda file: pd.read_csv(file)["Plot"],
        lambda file: topic_documents(),
        lambda file: (text.split() for text in topic_documents()),
        lambda file: np.array([text.split() for text in topic_documents()]),
        lambda file: pd.read_csv(file).to_dict("records"),
        lambda file: [TaggedDocument(text.split(), [at]) for at, text in enumerate(topic_documents())],
    ],
    ids=["DataFrame", "Series", "strings", "token lists", "array", "records", "tagged"],
)
def test_text_in_memory_gives_the_files_vectors(trained, topics_csv, given):
    w2v_core.train(given(topics_csv), name="m", **SMALL)
    np.testing.assert_array_equal(w2v_core.load("m").vectors, w2v_core.load(trained).vectors)


def test_a_dataframe_keeps_its_other_columns_and_skips_its_gaps():
    frame = pd.DataFrame({"Title": "Up", 7: topic_documents(), "Date": pd.Timestamp("1999-02-01")})
    frame.loc[3, 7], frame.loc[:199, "Date"] = None, pd.NaT
    assert w2v_core.inspect(frame).skipped == 1
    assert w2v_core.train(frame, name="m", column=7, part={"column": "date", "low": 1999}, **SMALL).tokens == 5000
    assert w2v_core.search("m", "ship")[0].document == "Up (1999)"


def test_token_lists_are_taken_as_given_and_the_methods_line_repeats_them():
    data = [[*text.split(), "H1N1", "New York", 42, "it's"] for text in topic_documents()]
    w2v_core.train(data, name="m", **SMALL)
    assert set(w2v_core.load("m")) - {*np.ravel(TOPICS), "the", "and"} == {"H1N1", "New_York", "42", "it's"}
    passages = w2v_core.why("m", "New York", "42").passages
    assert [one.text[slice(*one.word_span)] for one in passages[:2]] == ["New_York", "42"]
    exec(next(line.strip() for line in w2v_core.methods("m").splitlines() if "w2v_core.train(data" in line))
    np.testing.assert_array_equal(w2v_core.load("m again").vectors, w2v_core.load("m").vectors)
    w2v_core.train(data, name="joined", phrases=True, **SMALL)
    passages = w2v_core.why("joined", "42_it's", "H1N1 New York").passages
    assert [one.text[slice(*one.word_span)] for one in passages[:2]] == ["42 it's", "H1N1 New_York"]


def test_a_dataframes_column_of_token_lists_is_taken_as_given():
    frame = pd.DataFrame({"Plot": [f"{text} C++" for text in topic_documents()]})
    frame["Tokens"] = frame["Plot"].str.split()
    for column, word in (("Tokens", "C++"), ("Plot", "c")):
        assert [word, 400] in w2v_core.inspect(frame, column=column).top_words


def test_what_a_call_returned_never_stands_for_a_later_model_of_its_name(topics_csv, tmp_path):
    run = w2v_core.train(topics_csv, name="m", **SMALL)
    w2v_core.export(run, tmp_path / "m.bin")
    imported = w2v_core.import_vectors(tmp_path / "m.bin", name="i")
    loaded = w2v_core.load(run)
    assert w2v_core.train(topics_csv, name="warm", warm_start=loaded, **SMALL).settings["warm_start"] == "m"
    for name in "mi":
        w2v_core.delete(name)
        w2v_core.train(topics_csv, name=name, seed=5, **SMALL)
    for stale in (run, loaded, imported):
        with pytest.raises(UserError, match="has been deleted"):
            w2v_core.delete(stale)
    assert len(w2v_core.list_models()) == 3
    np.testing.assert_array_equal(loaded[["ship", "soup"]][1], loaded["soup"])


def test_a_model_is_short_to_print_and_goes_on_in_gensim(trained):
    model = w2v_core.load(trained)
    assert (repr(model), len(model)) == ("<Model 'topics': 26 words, 16 dimensions>", 26)
    keyed = model.to_gensim()
    assert [word for word, _ in keyed.most_similar("ship")] == [one.word for one in w2v_core.neighbours(model, "ship")]
    assert keyed.get_vecattr("ship", "count") == " ".join(topic_documents()).split().count("ship")
    keyed.unit_normalize_all()
    keyed.add_vectors(["new"], [np.ones(16)])
    assert len(model) == 26 and not np.allclose(model["ship"], keyed["ship"])


def test_results_are_typed_and_go_into_pandas_and_json(trained):
    results = {
        "word similarity count": w2v_core.neighbours(trained, "ship"),
        "model test score items coverage total margin behind noise": w2v_core.evaluate(trained),
        "name kind status words dim problem source column": w2v_core.list_models(),
        "document row similarity opening": w2v_core.search(trained, ["ship", "storm"]),
        "word x y region": w2v_core.map(trained, method="pca"),
        "word across up": w2v_core.axes(trained, ["ship", "soup"], "police - bread"),
        "title advice severity": w2v_core.diagnose(trained),
        "word counts documents rests_on_few": w2v_core.why(trained, "ship", "deck").contexts,
        "model effect_size low high p_value exact verdict names leanings": w2v_core.weat(trained, **WEAT),
    }
    for columns, rows in results.items():
        assert list(pd.DataFrame(rows).columns) == list(json.loads(json.dumps(rows))[0]) == columns.split()
        key = columns.split()[0]
        assert rows[0][key] == getattr(rows[0], key)
    near = results["word similarity count"]
    assert pickle.loads(pickle.dumps(near))[0].word == copy.deepcopy(near)[0]["word"] == near[0].word


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: w2v_core.train(name="m", vector_size=9), "no keyword `vector_size`. Use `dim`"),
        (lambda: w2v_core.train(name="m", windows=9), "Use `window`"),
        (lambda: w2v_core.train(name="m", workers=4), "Choose from: .*min_count"),
        (lambda: w2v_core.inspect(dim=9), "no keyword `dim`"),
        (lambda: w2v_core.train(), "missing a required.*name"),
        (lambda: w2v_core.train(name="m", part={"colum": "Year"}), "`part` is a dict such as"),
        (lambda: w2v_core.train(42, name="m"), "Give a file's path, a DataFrame"),
        (lambda: w2v_core.train([], name="m"), "The text is empty"),
        (lambda: w2v_core.train([["a"], "b"], name="m"), "Item 1 is not a list"),
        (lambda: w2v_core.inspect([[["a", "b"], ["c"]]]), "one flat list"),
        (lambda: w2v_core.inspect([("Up", "a plot " * 30)]), "a whole text as one token"),
        (lambda: w2v_core.inspect("a plot " * 300), "Put texts in a list"),
        (lambda: w2v_core.list_models(workspace="folder"), r"Give w2v_core\.Workspace"),
        (lambda: w2v_core.neighbours("topics", None), "`word` can't be of type NoneType"),
        (lambda: w2v_core.analogy("topics", ["ship", "deck"]), "`expression` .* Give a string"),
        (lambda: w2v_core.odd_one("topics", None), "Give a list of words"),
        (lambda: w2v_core.export("topics", None), "Give a file's path"),
        (lambda: w2v_core.train(name="m", on_progress=True), "Give a function"),
        (lambda: w2v_core.train(name="m", dim="50"), 'the text "50"'),
        (lambda: w2v_core.neighbours("topics", "ship", topn=3), "Use `k`"),
        (lambda: w2v_core.neighbours("topics", "ship", 0), "`k` can't be 0"),
        (lambda: w2v_core.compare("topics", "topics", words=0), "`words` can't be 0"),
        (lambda: w2v_core.search("topics"), "as `like`"),
        (lambda: w2v_core.split(name="m", by="year"), "`at`.*`values`"),
        (lambda: w2v_core.map("topics", method="umap"), "tsne or pca"),
        (lambda: w2v_core.weat("topics", x="ship deck", y="Deck soup", a="oven", b="jail"), "on both of two lists"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_explained_in_a_notebooks_words(trained, call, message):
    with pytest.raises(UserError, match=message) as raised:
        call()
    assert not re.search(r"--|\(-k|w2v ", str(raised.value))


def test_the_terminal_gets_flags_for_those_keywords(trained, tmp_path):
    assert "Give either --at, the number to split at, or --value," in w2v("split", "--name=m", "--by=year").stderr
    assert "-k can't be 0" in w2v("neighbours", trained, "ship", "-k", 0).stderr
    w2v_core.export(trained, out := tmp_path / "v.bin")
    assert "add --force" in w2v("export", trained, out).stderr
    with pytest.raises(UserError, match="force=True"):
        w2v_core.export(trained, out)


def test_the_new_commands_print_what_the_functions_give(trained):
    def printed(*arguments):
        assert w2v(*arguments).stdout.strip()
        return json.loads(w2v(*arguments, "--json").stdout)

    assert printed("odd-one", trained, "ship", "deck", "soup", "storm")[0]["word"] == "soup"
    placed = printed("axes", trained, "jail", "oven", "--across", "police - bread")
    assert placed[0]["across"] < 0 < placed[1]["across"]
    (found,) = printed("weat", trained, *(part for name, words in WEAT.items() for part in (f"-{name}", words)))
    assert found["p_value"] == pytest.approx(2 / 70)
    assert printed("map", trained, "--words", 12, "--method", "pca") == w2v_core.map(trained, 12, method="pca")


def test_a_sum_is_the_same_on_the_page_whatever_stands_beside_it(tmp_path):
    w2v_core.train(
        write_csv(tmp_path / "a.csv", [f"{text} Paris" for text in topic_documents()]), name="films", **SMALL
    )
    points = {
        "paris": [1, 0, 0],
        "Paris": [0, 1, 0],
        "hilton": [1, 0.1, 0],
        "Rome": [0.1, 1, 0],
        "ship": [0, 0, 1],
        "deck": [0, 0.1, 1],
    }
    store("news", points, points.values())

    def first_answer(app):
        return re.findall(r"Answer</bdi>.*?w2v-word\"><bdi>(\w+)</bdi>", markup(app))[-1]

    app = open_page("analogies", model="films", other="news", sum="paris - ship + deck")
    assert first_answer(app) == w2v_core.analogy("news", "paris - ship + deck")[0].word == "hilton"
    assert "news has both paris and Paris" in plain(app.caption)
    assert first_answer(rerun(labelled(app.button, r"Try Paris − ship \+ deck").click())) == "Rome"


def test_the_reference_names_every_verb_and_its_examples_run():
    page = (ROOT / "docs" / "notebooks.md").read_text(encoding="utf-8")
    assert [name for name in [*w2v_core.__all__, "map"] if not re.search(rf"`(w2v_core\.)?{name}\b", page)] == []
    names = {}
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(code, names)
    assert len(names["table"]) == 5
