"""Numbers are read by column, and parts are chosen by several columns."""

import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import w2v_core
from tests.helpers import methods_line, topic_documents, w2v
from tests.pages import labelled, open_page, plain, rerun
from w2v_core import cli
from w2v_core.corpus.numbers import numbers_in

NAN = float("nan")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ([" 1970 ", "1971.0", "c. 1972", "1973-05-01", "1/5/1974", "May 1, 1975", "1.5.1976", "", "unknown"],
         [*range(1970, 1977), NAN, NAN]),
        (["19700501", "20100512"], [1970, 2010]),
        (["20100512", "350000", "99"], [20100512, 350000, 99]),
        (["$2500", "$1,999", "-$3.50", "$2.5M"], [2500, 1999, -3.5, 2.5e6]),
        (["1.234", "7,5", "1.000.000 €", "2 500"], [1234, 7.5, 1e6, 2500]),
        (["1.234", "7.5", "1e3", "12%"], [1.234, 7.5, 1000, 12]),
        (["1,234", "2,010"], [1234, 2010]),
        (["995 €", "1.200 €"], [995, 1200]),
        (["0.125", "1.200", "3"], [0.125, 1.2, 3]),
        (["Wed Oct 10 20:19:24 +1000 2018", "20190105.0"], [2018, 2019]),
        (["1,234", "7,5"], [1.234, 7.5]),
        (["2001: A Space Odyssey", "Alien", "Up"], None),
    ],
)  # fmt: skip
def test_numbers_and_dates_as_people_write_them(cells, numbers):
    np.testing.assert_equal(numbers_in(cells), numbers)


def test_pandas_milliseconds_are_dates_in_a_column_named_so():
    cells = [str(pd.Timestamp(day).value // 10**6) for day in ("1955-06-01", "2001-12-31")]
    assert numbers_in(cells, "Release date").tolist() == [1955, 2001]


@pytest.fixture
def films(tmp_path):
    genres = ["horror", "Horror comedy", "comedy/horror", "horrorcore", "drama"]
    frame = pd.DataFrame({"Year": [1900 + at % 101 for at in range(2000)], "Genre": genres * 400})
    frame = frame.assign(Origin=["American", "British"] * 1000, Plot=topic_documents(2000))
    frame.to_csv(tmp_path / "films.csv", index=False)
    wanted = (frame.Year >= 1970) & (frame.Origin == "American") & frame.Genre.isin(genres[:3])
    return tmp_path / "films.csv", int(wanted.sum())


def test_conditions_combine_alike_in_every_way_in(films, monkeypatch):
    file, expected = films
    part = [
        {"column": "genre", "has": "horror"},
        {"column": "Year", "low": 1970},
        {"column": "Origin", "values": "american"},
    ]
    assert w2v_core.inspect(file, part=part).documents == expected
    assert w2v_core.inspect(file, part={"column": "Genre", "values": "horror"}).documents == 400
    flags = [
        "--where",
        "Genre",
        "has",
        "horror",
        "--where",
        "Year",
        "from",
        "1970",
        "--where",
        "Origin",
        "is",
        "American",
    ]
    assert json.loads(w2v("inspect", file, *flags, "--json").stdout)["documents"] == expected

    app = rerun(labelled(open_page("data").selectbox, "Choose by").set_value("Year"))
    app = rerun(labelled(app.number_input, "From").set_value(1970))
    for by, value in (("Origin", "american"), ("Genre", "horror")):
        app = rerun([box for box in app.selectbox if box.label == "And by"][-1].set_value(by))
        app = rerun(app.multiselect[-1].set_value([value]))
    app = rerun(app.segmented_control[-1].set_value("has"))
    assert f"Origin american, Genre with horror: {expected} of" in plain(app.markdown)

    monkeypatch.chdir(file.parent)
    w2v_core.train(file, name="m", part=[part[0] | {"tokens": 2000}, *part[1:]], dim=8, epochs=1)
    CliRunner().invoke(cli.w2v, methods_line("m"), catch_exceptions=False)
    np.testing.assert_array_equal(w2v_core.load("m again").vectors, w2v_core.load("m").vectors)
