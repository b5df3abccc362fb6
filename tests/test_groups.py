"""Differences between groups of documents, as users get them."""

import csv
import io
import json

import numpy as np
import pandas as pd
import pytest

import w2v_core
from tests.grouped import GROUPS, TOPICS, plain_texts, planted_table, put, trained_on
from tests.helpers import store, w2v
from tests.pages import labelled, markup, open_page, plain, rerun
from w2v_core import UserError

PLANTED = {"cell", "stated", "ledger", "saloon"}


@pytest.fixture
def table():
    trained_on(table := planted_table())
    return table


def named(found):
    return {row["word"] for row in found.rows() if row["differs"]}


def test_planted_changes_lead_with_their_neighbours_counts_and_passages(table):
    done = w2v("differences", "m", "--by", "SIDE", "--value", "A", "--value", "b", "--json")
    found = json.loads(done.stdout)
    assert {row["word"] for row in found["words"][:4]} == PLANTED and found["found"] <= 6 < 90 < found["tested"]
    effects = [row["effect"] for row in found["words"] if row["differs"]]
    assert effects == sorted(effects, reverse=True)

    cell = next(row for row in found["words"] if row["word"] == "cell")
    assert (
        0.7 < cell["effect_low"] < cell["effect"] < cell["effect_high"] and cell["q"] < 1e-6 and cell["cautions"] == []
    )
    for side, name in enumerate("ab"):
        own = table[table.side == name]
        words = " ".join(own.text).split()
        assert cell["per_million"][side] == pytest.approx(1e6 * words.count("cell") / len(words))
        assert set(cell["neighbours"][side][:3] + cell["contexts"][side]) <= {*TOPICS[side], "saloon"}
        assert all(
            one["text"] in table.text[one["row"] - 1] and one["row"] - 1 in own.index for one in cell["passages"][side]
        )

    rows = list(csv.DictReader(io.StringIO(w2v("differences", "m", "--by=year", "--at=1950", "--csv").stdout)))
    assert {row["counts in 1950 to 1989"] for row in rows if "cell" in row.values()} == {str(cell["counts"][1])}


def test_frequency_names_phrases_sources_and_other_columns_are_told_apart(table):
    found = w2v_core.differences("m", **GROUPS)
    assert "steady" not in named(found) and found.more_frequent[1][0].word == "steady"
    assert 2.5 < found.more_frequent[1][0].frequency_ratio < 6

    assert "sky" not in {row["word"] for row in found.rows()}  # a name in b only
    assert "sky" in named(w2v_core.differences("m", **GROUPS, names=True))

    cautions = {one.word: one.cautions for one in found.words}
    assert cautions["stated"] == ["rests on the phrase “as stated within yonder gazette”"]
    assert cautions["ledger"][0] == "rests on author “Ames”"

    others = {one.column: one for one in found.also_differ}
    assert not others["year"].can_hold and others["genre"].can_hold
    shares = (table.genre == others["genre"].value).groupby(table.side).mean()
    assert others["genre"].shares == pytest.approx(shares.tolist())
    held = w2v_core.differences("m", **GROUPS, hold="Genre")
    assert named(held) & PLANTED == PLANTED - {"saloon"} and "genre" not in [one.column for one in held.also_differ]


def test_every_way_to_choose_the_same_groups_gives_the_same_answer(table):
    def answer(**groups):
        (one,) = w2v_core.differences("m", words="cell", **groups).words
        return one.effect, one.q

    early, late = {"column": "year", "high": 1949}, {"column": "side", "has": "b"}
    ways = [{"by": "year", "at": 1950}, {"by": "side", "values": ["a"]}, {"parts": [early, late]}, {"parts": [early]}]
    assert [answer(**way) for way in ways] == [answer(**GROUPS)] * 4
    assert answer(by="side", values=["b", "a"]) == pytest.approx(answer(**GROUPS), rel=1e-3)
    narrowed = w2v_core.differences("m", **GROUPS, part={"column": "genre", "values": ["western"]})
    assert [one.documents for one in narrowed.groups] == table[table.genre == "Western"].side.value_counts().tolist()

    notes = []
    asked = w2v_core.differences("m", **GROUPS, words=["steady", "zzzz", "gazette", "cell"], on_note=notes.append)
    assert [(one.word, one.differs, one.q is None) for one in asked.words] == [
        ("cell", True, False),
        ("steady", False, False),
        ("gazette", False, True),
    ]
    assert "zzzz" in notes[0] and "too rare to test" in notes[1]

    store("news", ["a", "b"], np.eye(2))
    for model, groups, message in [
        ("m", {"by": "side"}, "Choose two groups"),
        ("m", {"by": "year", "at": "1950"}, "Give a number"),
        ("m", {"by": "text", "values": ["a"]}, "^.{50,700}$"),
        ("m", {"by": "year", "at": 1800}, "leaves one side empty"),
        ("m", {"by": "side", "values": ["a", "A"]}, "documents in common: 400"),
        ("m", {"by": "title", "values": ["Film 1"]}, "and a test needs 10"),
        ("m", GROUPS | {"hold": "year"}, "column that is held"),
        ("m", GROUPS | {"words": "zzzz"}, "nowhere in the text"),
        ("news", GROUPS, "news"),
    ]:
        with pytest.raises(UserError, match=message):
            w2v_core.differences(model, **groups)


def test_coin_tosses_name_nothing_though_documents_are_copied():
    random, texts = np.random.default_rng(0), list(map(" ".join, plain_texts()))
    coins = {f"coin {at}": np.where(random.random(800) < (0.5, 0.1)[at % 2], "a", "b") for at in range(20)}
    table = pd.DataFrame({"text": texts, **coins})
    trained_on(pd.concat([table, *[table[:100]] * 3]))
    lists = dict(zip("xyab", (TOPICS[at][:4] for at in range(4)), strict=True))
    found = [w2v_core.differences("m", by, values=["a", "b"], k=1) for by in coins]
    assert sum(one.found > 0 for one in found) <= 2
    assert sum(any(one.more_frequent) for one in found) <= 2
    assert sum(bool(one.also_differ) for one in found) <= 2
    gaps = [w2v_core.weat("m", by=by, values=["a", "b"], **lists)[0] for by in coins]
    assert sum(one.low <= 0 <= one.high for one in gaps) >= 17
    assert all(one.differs == ("can't show" not in one.verdict) for one in gaps)


def test_documents_of_one_speaker_count_as_one():
    random, texts = np.random.default_rng(0), plain_texts(600)
    habits = random.integers(8, size=(40, 10))  # each speaker has a topic of their own for each of ten words
    for at, text in enumerate(texts):
        for word in random.choice(10, 3, replace=False):
            put(text, f"habit{word}", habits[at % 40, word], random)
        put(text, "cell", at % 2, random)
    table = pd.DataFrame({"text": map(" ".join, texts), "speaker": [f"s{at % 40}" for at in range(600)]})
    trained_on(table.assign(side=["a", "b"] * 300, blank=["x", "y", ""] * 200))
    found = w2v_core.differences("m", **GROUPS)
    assert found.unit == "speaker" and "20 against 20" in found.remarks[0]
    assert "cell" in named(found) and not any(word.startswith("habit") for word in named(found))
    assert sum(word.startswith("habit") for word in named(w2v_core.differences("m", **GROUPS, unit="document"))) > 5

    rest = w2v_core.differences("m", "blank", values="x")
    assert [one.documents for one in rest.groups] == [200, 200] and "neither group: 200" in rest.remarks[0]


def test_a_bias_planted_in_one_group_is_found_whatever_the_seed():
    random, texts, jobs, kin = (
        np.random.default_rng(0),
        plain_texts(),
        ["clerk", "judge", "pilot"],
        ["aunt", "niece", "twin"],
    )
    for at, text in enumerate(texts):
        side = int(random.integers(2))
        put(text, random.choice([jobs, kin][side]), side if at % 2 else int(random.integers(2)), random)
    table = pd.DataFrame({"text": map(" ".join, texts), "side": ["a", "b"] * 400})
    lists = {"x": jobs, "y": kin, "a": TOPICS[0][:4], "b": TOPICS[1][:4]}
    for found in w2v_core.weat(*(trained_on(table, f"m{seed}", seed=seed) for seed in (1, 2)), **lists, **GROUPS):
        assert found.low > 0 and found.verdict.endswith("is stronger in b than in a.")
        assert abs(found.effect_sizes[0]) < 1 < found.effect_sizes[1]
    (swapped,) = w2v_core.weat("m2", **lists, by="side", values=["b", "a"])
    assert (swapped.high, swapped.p_value) == pytest.approx((-found.low, found.p_value), abs=1e-4)


def test_compare_takes_its_verdict_from_the_same_test_and_never_from_seeds(table):
    a, b = (trained_on(table, side, part={"column": "side", "values": [side]}) for side in "ab")
    compared, found = w2v_core.compare(a, b, k=500), w2v_core.differences("m", **GROUPS)
    assert [one.word for one in compared.most_different[:4]] == [one.word for one in found.words[:4]]
    assert {one.word for one in compared.most_different if one.beyond_noise} - {"sky"} <= named(found)
    assert w2v_core.compare(a, b, "steady").against_noise.beyond_noise is False
    assert w2v_core.compare("m", b, "cell").against_noise.beyond_noise is True  # a part against the rest
    assert "its use differs" in plain(open_page("compare", model=a, other=b, word="cell").markdown)

    other = trained_on(table[table.side == "b"], "another file")
    for pair in ((a, other), ("m", trained_on(table, "again", seed=2))):
        whole = w2v_core.compare(*pair, k=500, seeds=pair[0] == a)
        assert whole.found is None and {one.beyond_noise for one in whole.most_different} == {None}


def test_the_page_lists_the_words_and_holds_a_column(table):
    app = open_page("groups", by="side")
    assert ">cell<" in markup(app) and ">saloon<" in markup(app) and "also differ in" in plain(app.markdown)
    app = rerun(labelled(app.button, ":primary[Hold genre fixed]").click())
    assert ">cell<" in markup(app) and ">saloon</bdi></button>" not in markup(app)
    assert ">steady<" in markup(open_page("groups", by="side", ask="frequency"))
    assert "too few of these" in plain(open_page("groups", by="side", ask="bias").error)
    assert "Choose the first group" in plain(open_page("groups", by="(any)").info)


def test_a_text_with_no_columns_says_so():
    w2v_core.train(list(map(" ".join, plain_texts(100))), name="m", dim=8, epochs=1, device="cpu")
    assert "no other column" in plain(open_page("groups").info)
    assert "no column" in plain(open_page("words", about="time").info)
    with pytest.raises(UserError, match="no other column"):
        w2v_core.trend("m", TOPICS[0][0])
