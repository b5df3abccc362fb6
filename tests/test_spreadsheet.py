import csv
import io

from hypothesis import example, given
from hypothesis import strategies as some

from tests.properties import seeded
from w2v_core.spreadsheet import csv_bytes


def cells(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator))


def test_words_and_numbers_are_left_as_they_are():
    rows = [{"word": "café, bar", "cosine": -0.25, "rank": None, "near": ["a", "b"]}]
    assert cells(csv_bytes(rows)) == [["word", "cosine", "rank", "near"], ["café, bar", "-0.25", "", "a b"]]


@seeded(60)
@example("=HYPERLINK(1)")
@example("a;=1+1")
@given(some.text("=+-@a1;,\t\r\n \"'", max_size=8))
def test_no_cell_would_run_as_a_formula(text):
    for separator in ",;\t":
        for row in cells(csv_bytes([{text: text, "near": [text]}]), separator):
            assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)
