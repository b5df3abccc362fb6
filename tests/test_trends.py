import json

import pandas as pd
import pytest

import w2v_core
from tests.grouped import TOPICS, planted_table, trained_on
from tests.helpers import w2v
from tests.pages import markup, open_page, plain
from w2v_core import UserError


@pytest.fixture
def table():
    scraps = pd.DataFrame({"year": [1875, None], "side": ["", "A "], "text": ["a cell", "one undated cell"]})
    trained_on(table := pd.concat([planted_table(), scraps], ignore_index=True))
    return table


def test_each_decade_has_its_counts_neighbours_senses_and_closeness(table):
    done = w2v("trend", "m", "cell", "--by", "year", "--step", 10, "--near", TOPICS[1][0], "--json")
    first, *rows = json.loads(done.stdout)
    assert "no year are left out: 1" in done.stderr
    assert (first["label"], first["too_little_text"], first["neighbours"], first["senses"]) == ("1870s", True, [], None)
    assert [row["group"] for row in rows] == list(range(1910, 1990, 10))
    for row in rows:
        own, late = table[table.year // 10 * 10 == row["group"]], row["group"] >= 1950
        words = " ".join(own.text).split()
        assert (row["documents"], row["tokens"], row["count"]) == (len(own), len(words), words.count("cell"))
        assert (
            row["low"] < row["per_million"] == pytest.approx(1e6 * row["count"] / len(words))
            and row["per_million"] < row["high"]
        )
        assert set(row["neighbours"][:3]) <= {*TOPICS[late], "saloon"}
        assert max(row["senses"]) > 0.9 and (row["senses"][0] > 0.5) == (late == (rows[-1]["senses"][0] > 0.5))
    assert max(row["closeness_high"] for row in rows[:4]) < min(row["closeness_low"] for row in rows[4:])

    along = w2v_core.trend("m", "cell", "side", axis=f"{TOPICS[0][0]} - {TOPICS[1][0]}")
    assert [(one.group, one.documents) for one in along] == [("a", 401), ("b", 400)]
    assert along[0].closeness_high < 0 < along[1].closeness_low


def test_lists_sums_filters_and_mistakes(table):
    cell, steady, both = (w2v_core.trend("m", words, "side") for words in ("cell", "steady", "cell + steady"))
    assert w2v_core.trend("m", "Cell, steady", "side") == [*cell, *steady]
    assert [one.count for one in both] == [one.count + other.count for one, other in zip(cell, steady, strict=True)]
    assert steady[0].high < steady[1].low
    only = w2v_core.trend("m", "cell", "side", part={"column": "genre", "values": ["western"]})
    assert [one.documents for one in only] == table[table.genre == "Western"].side.value_counts().tolist()
    assert len({frozenset(row) for row in w2v_core.trend("m", "cell, steady", near="saloon").rows()}) == 1
    for options, message in [
        ({"step": 0}, "above 0"),
        ({"part": {"column": "year", "high": 1700}}, "No document meets"),
        ({"by": "genre", "step": 5}, "takes no `step`"),
        ({"by": "nothing"}, "no column"),
        ({"near": "steady", "axis": "cell - steady"}, "only one"),
    ]:
        with pytest.raises(UserError, match=message):
            w2v_core.trend("m", "cell", **options)


def test_the_page_says_what_changed_and_where_the_text_is_too_little(table):
    app = open_page("words", about="time", word="cell", towards="steady")
    assert "too little text to tell" in markup(app) and "**100%** in the 1980s" in plain(app.markdown)
    assert "is most frequent in **b**" in plain(open_page("words", about="time", word="steady", over="side").markdown)
    assert "nowhere in the text" in plain(open_page("words", about="time", word="zzzz").warning)
