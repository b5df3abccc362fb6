import bz2
import csv
import gzip
import io
import lzma
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import documents_of
from tests.properties import seeded
from w2v_core import UserError
from w2v_core.workspace import corpora

HEADER = ["Year", "Title", "Plot"]
ROWS = [
    ["1950", "Fog", 'A café owner, tired of "luck", sails north; nobody follows.'],
    ["1961", "Two, Three", "The twins don’t speak.\nThen a letter comes from home."],
    ["1972", "Null", "Rain floods the mine and the night shift digs its way out."],
]
WORDS = [
    "a café owner tired of luck sails north nobody follows",
    "the twins don't speak then a letter comes from home",
    "rain floods the mine and the night shift digs its way out",
]


def saved(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def add(workspace, tmp_path):
    def add(content):
        (tmp_path / "films.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return corpora.add_file(workspace, tmp_path / "films.csv")

    return add


@pytest.fixture
def read(workspace, add):
    return lambda content, column=None: [
        " ".join(words) for words in documents_of(corpora.corpus_of(workspace, add(content), column, {}))
    ]


SAME_AS_CLEAN = {
    "clean": saved(),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "pipes": saved(delimiter="|"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "backslashed quotes": saved().replace('""', '\\"'),
    "CRLF": saved(lineterminator="\r\n"),
    "CR": saved().replace("\n", "\r"),
    "mixed line ends": saved([HEADER, ROWS[0]], lineterminator="\r\n") + saved(ROWS[1:]),
    "BOM": saved().encode("utf-8-sig"),
    "Windows-1252": saved().encode("cp1252"),
    "UTF-16": saved(delimiter="\t").encode("utf-16"),
    "gzip": gzip.compress(saved().encode()),
    "bzip2": bz2.compress(saved().encode()),
    "xz": lzma.compress(saved().encode()),
    "zip": zipped({"films.csv": saved(), "README.txt": "about", "__MACOSX/._films.csv": "junk"}),
    "sep line": "sep=;\n" + saved(delimiter=";"),
    "title": "My films\n\n" + saved(),
    "padded title": "My films,,\n,,\n" + saved(),
    "export notes": "Exported by,Ada\nDate,2024-05-01\n\n" + saved(),
    "two header rows": "Film,,Story\n" + saved(),
    "blank rows": saved([HEADER, ROWS[0], [], ["  "], ["", "", ""], *ROWS[1:], *[["", "", ""]] * 50]),
    "trailing separator": saved([[*row, ""] for row in (HEADER, *ROWS)]),
    "trailing separator on data only": saved([HEADER, *([*row, ""] for row in ROWS)]),
    "unusual names": saved([["Jahr", "Titel", "Handlung"], *ROWS]),
    "values that look like names": saved([["Jahr", "Art", "Inhalt"], *([row[0], "review", row[2]] for row in ROWS)]),
    "repeated names": saved([["x", "x", "Plot"], *ROWS]),
    "index column": saved([["", *HEADER], *([at, *row] for at, row in enumerate(ROWS))]),
    "no header": saved(ROWS),
    "no header and no numbers": saved([row[1:] for row in ROWS]),
    "title and no header": "My films\n" + saved(ROWS),
    "one column": saved([row[2:] for row in (HEADER, *ROWS)]),
    "one column and no header": saved([row[2:] for row in ROWS]),
    "lines of text": "\n".join(row[2].replace("\n", " ") for row in ROWS),
    "long links": saved([[*HEADER, "Image"], *([*row, "https://example.org/" + "poster" * 40] for row in ROWS)]),
}


@pytest.mark.parametrize("variant", SAME_AS_CLEAN)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, variant):
    assert read(SAME_AS_CLEAN[variant]) == WORDS


def test_other_columns_are_kept(add):
    assert add(saved()).row(1) == dict(zip(HEADER, ROWS[1], strict=True))


def test_a_column_can_be_chosen_in_any_case(read):
    assert read(saved(), " title") == ["fog", "two three", "null"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_deep_in_the_file_is_read_right(read, encoding):
    rows = [HEADER, *[["1950", "Fog", "plain words only here"]] * 30_000, ROWS[0]]
    assert read(saved(rows).encode(encoding))[-1] == WORDS[0]


def test_a_very_long_cell_is_read_whole(read):
    assert read(saved([HEADER, ["1950", "Long", "word " * 40_000 + "end"], *ROWS]))[0] == "word " * 40_000 + "end"


def test_quotation_marks_in_an_unquoted_tsv_are_text(read):
    content = 'id\ttext\n1\t"Run," she says\n2\t"He stays\n3\tand he waits\n4\tfor the end"\n'
    assert read(content) == ["run she says", "he stays", "and he waits", "for the end"]


def test_stray_quotes_in_a_tsv_swallow_no_rows(read):
    assert read('id\ttext\n1\t"He stays\n2\tand he waits\n3\tfor the end"\n') == [
        "he stays",
        "and he waits",
        "for the end",
    ]


def test_a_backslash_before_a_closing_quote_is_text(read):
    assert read(saved([HEADER, ["1950", "A, B\\", "it is saved, in C:\\new\\"], ROWS[2]])) == [
        "it is saved in c new",
        WORDS[2],
    ]


def test_the_same_file_is_stored_once(add, workspace):
    assert add(saved()).key == add(saved()).key
    assert len(corpora.tables(workspace)) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "The file is empty"),
        (" \n\n", "The file is empty"),
        (",,\n,,\n", "The file is empty"),
        ("Year,Title,Plot\n", "no rows under it"),
        (saved() + "1980,Extra,one field,too many\n", r"Row 5 \(line 6\) has 4 fields where the table has 3"),
        (saved([HEADER, ["1", "a", "b", "c"], *ROWS]), "Row 2 has 4 fields"),
        (
            "title,plot\nFog,He sails, and drowns\nSun,She stays, and thrives\n",
            "names 2 columns, but row 2 and most others have 3",
        ),
        (saved() + "1980,Short\n", "Row 5 .* has 2 fields"),
        (saved([HEADER]) + '1940,Open,"never closed\n' + saved(ROWS), "Row 2 has a double quote that is not closed"),
        (saved() + '1980,Open,"never closed\n', "Row 5 .* double quote"),
        (gzip.compress(saved().encode())[:-20], "damaged or incomplete"),
        (zipped({"a.csv": saved(), "b.csv": saved()}), "holds 2 .csv files"),
        (zipped({"[Content_Types].xml": ""}), "Save the sheet as CSV"),
        ("<!DOCTYPE html><html>Sign in</html>", "web page"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(add, workspace, content, message):
    with pytest.raises(UserError, match=message):
        add(content)
    assert not list(workspace.tables.iterdir())


def test_a_missing_column_lists_the_others(read):
    with pytest.raises(UserError, match=r'no column "Story"\. Choose one of: "Year", "Title", "Plot"'):
        read(saved(), "Story")


def test_a_column_of_numbers_is_refused(read):
    with pytest.raises(UserError, match='"Year" holds no words'):
        read(saved(), "Year")


@seeded(300)
@given(st.lists(st.sampled_from([*',,;|\t"\n\n 1', "text", "two words", "sep="])).map("".join))
def test_any_text_is_read_or_refused_in_plain_words(add, content):
    try:
        table = add(content)
    except UserError as error:
        assert str(error).endswith(".")
    else:
        assert list(table.row(table.rows - 1)) == table.columns


@seeded(150)
@given(
    st.lists(
        st.lists(st.text('ab ,;|"\n', max_size=12).map("w{}".format), min_size=2, max_size=2), min_size=1, max_size=6
    ),
    st.sampled_from(",;\t"),
)
def test_what_a_csv_writer_saved_comes_back_cell_for_cell(add, cells, separator):
    rows = [[str(at), *row] for at, row in enumerate(cells)]
    table = add(saved([HEADER, *rows], delimiter=separator))
    assert [list(table.row(at).values()) for at in range(table.rows)] == rows
