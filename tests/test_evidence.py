import csv
import json
import shlex

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as some

import w2v_core
from tests.helpers import TOPICS, documents_of, topic_documents, w2v, write_csv
from tests.properties import seeded
from tests.test_cleaning import tokenise
from w2v_core import UserError, cli
from w2v_core.corpus.metadata import label
from w2v_core.corpus.records import Part
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.words.rules import rules_for
from w2v_core.corpus.words.spans import Spans
from w2v_core.workspace import corpora, models, tables

SMALL = {"dim": 16, "epochs": 5, "sample": 0, "device": "cpu"}
# What is written, and the stretches of it that are words.
WRITTEN = [
    ("Café,", ["Café"]),
    ("“cafe\u0301”", ["cafe\u0301"]),
    ("fled.[citation needed]needed", ["fled", "needed"]),
    ("end[3]", ["end"]),
    ("well-known.Well", ["well", "known", "Well"]),
    ("king’s", ["king"]),
    ("don’t", ["don’t"]),
    ("https://king.test/end", []),
    ("1920s", []),
    ("a<br />br", ["a", "br"]),
    ("ﬁne", ["ﬁne"]),
    ("😀İzmir", ["İzmir"]),
    ("caf&eacute;!", ["caf&eacute;"]),
    ("हिन्दी।", ["हिन्दी"]),
]


@seeded(60)
@given(
    some.lists(some.tuples(some.sampled_from(WRITTEN), some.sampled_from([" ", "\n", "\xa0", " \r\n "])), max_size=8)
)
def test_each_token_is_found_where_it_was_written(parts):
    text, expected = "", []
    for (written, words), space in parts:
        at = 0
        for word in words:
            at = written.index(word, at) if word != "br" and word != "needed" else written.rindex(word)
            expected.append((len(text) + at, len(text) + at + len(word)))
            at += len(word)
        text += written + space
    spans = Spans(text, tokenise(text, number=2), rules_for(2, Cleaning(language="en")))
    assert [spans.of(at, at) for at in range(len(expected))] == expected
    rules = rules_for(4, Cleaning(language="en"))
    spans = Spans(shown := rules.visible(text), tokens := tokenise(text), rules)
    assert [tokenise(shown[slice(*spans.of(at, at))]) for at in range(len(tokens))] == [[token] for token in tokens]


@pytest.fixture
def planted(tmp_path):
    """Two words that are both "locked", in rows after a blank one."""
    filler = topic_documents(200)
    first = [
        f"{text}.[1] In New\nYork,[citation needed] a cafe\u0301’s door was locked; {text}" for text in filler[:12]
    ]
    second = [f"{text}. They locked the PRISON. {text}" for text in filler[:9]]
    documents = ["", *first, *second, "zeppelin ship " * 6, *filler]
    w2v_core.train(write_csv(tmp_path / "a.csv", documents), name="m", min_documents=1, **SMALL)
    return documents


def test_why_gives_the_shared_contexts_and_passages_as_they_are_in_the_file(planted):
    found = json.loads(w2v("why", "m", "café", "Prison", "--json").stdout)
    assert found["contexts"][0] == {"word": "locked", "counts": [12, 9], "documents": [12, 9], "rests_on_few": False}
    assert [(one["count"], one["documents"], one["rests_on_few"]) for one in found["words"]] == [
        (12, 12, False),
        (9, 9, False),
    ]
    for passage, written in zip(found["passages"], ["cafe\u0301", "PRISON"], strict=False):
        row = passage["row"] - 1
        assert passage["text"] in planted[row] and passage["document"] == f"Film {row} ({1900 + row})"
        assert [passage["text"][slice(*passage[key])] for key in ("word_span", "context_span")] == [written, "locked"]


def test_a_word_from_one_document_is_flagged_and_predictions_come_from_the_outputs(planted):
    rare, common = w2v_core.why("m", "zeppelin", "ship")["words"]
    assert (rare["documents"], rare["rests_on_few"], common["rests_on_few"]) == (1, True, False)
    model, best = w2v_core.load("m"), common["predicts"][0]
    assert best["word"] in [*TOPICS[2], "zeppelin"]
    assert best["probability"] == pytest.approx(
        1 / (1 + np.exp(-model.outputs[model.rows[best["word"]]] @ model["ship"])), abs=1e-5
    )


def test_a_phrase_is_highlighted_whole(tmp_path):
    documents = [f"{text} New\nYork[2] {text} harbour" for text in topic_documents(100, 6)]
    w2v_core.train(write_csv(tmp_path / "a.csv", documents), name="m", phrases=True, **SMALL)
    passages = w2v_core.why("m", "new york", "harbour")["passages"]
    assert [one["text"][slice(*one["word_span"])] for one in passages[:2]] == ["New\nYork", "harbour"]
    with pytest.raises(UserError, match=r'joined into phrases\. Try "new_york"'):
        w2v_core.why("m", "York", "harbour")


def test_documents_are_found_by_words_and_by_another_document(trained):
    assert {row["row"] % 4 for row in w2v_core.search(trained, "sailor storm", 50)} == {3}
    like = w2v_core.search(trained, like="FILM 1", k=50)
    assert {row["row"] % 4 for row in like} == {2} and 2 not in [row["row"] for row in like]


def test_evidence_returns_when_a_removed_file_is_added_again(trained, workspace, topics_csv):
    tables.delete(workspace, tables.listed(workspace)[0])
    with pytest.raises(UserError, match=r"Add topics\.csv again"):
        w2v_core.why(trained, "ship", "deck")
    tables.add_file(workspace, topics_csv)
    assert w2v_core.why(trained, "ship", "deck")["passages"]


def test_a_document_is_labelled_by_what_the_file_has():
    assert label({"movieTitle": "Up", "release_date": "2009-05-29", "Plot": "x"}, 4, "Plot") == "Up (2009)"
    assert label({"Plot": "x"}, 4, "Plot") == "Row 5"


@pytest.fixture
def genres(tmp_path):
    """Early and late documents. "cell" goes with the police in the early ones and with ships in the late."""
    rows = []
    for at, text in enumerate(topic_documents(1200)):
        late = at >= 400
        text = text.replace("storm" if late else "thief", "cell", 2)
        rows.append([f"{1975 if late else 1950 + at % 20}-01-31", ["Horror", " horror", "comedy"][at % 3], text])
    with (path := tmp_path / "genres.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["Date", "Genre", "Plot"], *rows])
    return path, rows


@pytest.mark.parametrize(
    ("part", "wanted"),
    [
        (Part("genre", ["HORROR"]), lambda row: row[1] != "comedy"),
        (Part("Date", low=1960, high=1969), lambda row: row[0].startswith("196")),
    ],
)
def test_a_part_holds_just_its_documents(genres, workspace, part, wanted):
    table = tables.add_file(workspace, genres[0])
    corpus = corpora.part_of(workspace, table, corpora.corpus_of(workspace, table, None, Cleaning()), part)
    expected = [row[2].split() for row in genres[1] if wanted(row)]
    assert documents_of(corpus) == expected
    assert corpus.counts.tolist() == sorted(
        (sum(one.count(word) for one in expected) for word in corpus.words), reverse=True
    )
    assert [table.row(at)["Plot"].split() for at in corpus.rows] == expected


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ({"column": "Genre", "values": ["western"]}, 'No document has "western".*"horror", "comedy"'),
        ({"column": "Date", "low": 1950, "high": 1950}, "too small to train on: 500 tokens in 20"),
        ({"column": "Genre", "low": 1}, "does not hold numbers"),
        ({"column": "Genre"}, "either some values"),
    ],
)
def test_a_part_that_cannot_be_trained_on_says_why(genres, part, message):
    with pytest.raises(UserError, match=message):
        w2v_core.train(genres[0], name="m", part=part)


def test_parts_that_were_only_tried_do_not_pile_up(genres, workspace):
    w2v_core.train(genres[0], name="m", part={"column": "Date", "high": 1969}, **SMALL)
    for year in range(1955, 1965):
        w2v_core.inspect(genres[0], part={"column": "Date", "high": year})
    assert len(list(workspace.corpora.iterdir())) <= 6
    assert (workspace.corpora / models.find(workspace, "m").run.text.corpus).exists()


def test_a_word_with_two_senses_tops_the_changed_list_and_the_methods_line_repeats_a_half(
    genres, workspace, monkeypatch
):
    names = w2v_core.split(genres[0], name="films", by="date", at=1970, **SMALL)
    assert names == ["films 1950 to 1969", "films 1970 to 1975"] and len(w2v_core.list_models()) == 2
    first, second = (models.find(workspace, name) for name in names)
    assert [run.run.text.tokens for run in [first, second]] == [10_000] * 2 and not first.repeats()
    changed = w2v_core.compare(*names)["most_different"]
    assert (changed[0]["word"], changed[0]["overlap"]) == ("cell", 0) and changed[0]["beyond_noise"]

    note = w2v_core.methods(names[1])
    assert second.run.text.sha256 in note and "Seed: 1" in note and "torch 2" in note
    monkeypatch.chdir(genres[0].parent)
    line = next(line for line in note.splitlines() if line.startswith("  w2v train"))
    assert CliRunner().invoke(cli.w2v, shlex.split(line)[1:]).exit_code == 0
    np.testing.assert_array_equal(w2v_core.load(f"{names[1]} again").vectors, second.load().vectors)
