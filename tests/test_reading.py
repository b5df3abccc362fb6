import bz2
import csv
import gzip
import json
import lzma
import textwrap

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import documents_of
from tests.properties import seeded
from tests.saved_files import HEADER, RECORDS, ROWS, json_lines, parquet, saved, strict, workbook, zipped
from w2v_core import UserError
from w2v_core.corpus.settings import Cleaning
from w2v_core.workspace import corpora, tables

WORDS = [
    "a café owner tired of luck sails north nobody follows",
    "the twins don't speak then a letter comes from home",
    "rain floods the mine and the night shift digs its way out",
]


@pytest.fixture
def add(workspace, tmp_path):
    def add(content):
        (tmp_path / "films.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tables.add_file(workspace, tmp_path / "films.csv")

    return add


@pytest.fixture
def read(workspace, add):
    return lambda content, column=None: [
        " ".join(words) for words in documents_of(corpora.corpus_of(workspace, add(content), column, Cleaning()))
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
    "header in capitals": saved([[name.upper() for name in HEADER], *ROWS]),
    "workbook": workbook([HEADER, *ROWS]),
    "workbook with a title, notes and gaps": workbook(
        [["My films"], ["Exported", "2024-05-01"], [], HEADER, ROWS[0], [" "], *ROWS[1:]]
    ),
    "workbook with two header rows": workbook([["Film", None, "Story"], HEADER, *ROWS]),
    "workbook with a line break in a name": workbook([["Release\nYear", *HEADER[1:]], *ROWS]),
    "workbook that starts at C3": workbook([[], [], *([None, None, *row] for row in (HEADER, *ROWS))]),
    "workbook with a sheet of notes first": workbook([["About"], ["Three films"]], [HEADER, *ROWS]),
    "workbook with no header": workbook(ROWS),
    "workbook with Excel's carriage returns": workbook(
        [HEADER, *([c.replace("\n", "_x000D_\n") for c in row] for row in ROWS)]
    ),
    "workbook in a zip": zipped({"films.xlsx": workbook([HEADER, *ROWS]), "README.txt": "about"}),
    "Parquet": parquet(RECORDS),
    "Parquet in a zip": zipped({"films.parquet": parquet(RECORDS)}),
    "Parquet with lists of tokens": parquet([{"Plot": row[2].split()} for row in ROWS]),
    "JSON Lines": json_lines(RECORDS),
    "JSON Lines with gaps, packed": gzip.compress(json_lines(RECORDS).replace("\n", "\r\n \r\n").encode()),
    "JSON Lines whose fields vary": json_lines([{"plot": ROWS[0][2]}, *RECORDS[1:]]),
    "JSON list": json.dumps(RECORDS),
    "JSON list from PowerShell": json.dumps(RECORDS, indent=2, ensure_ascii=False).encode("utf-16"),
    "JSON list with a BOM and NaN": json.dumps([one | {"Score": float("nan")} for one in RECORDS]).encode("utf-8-sig"),
    "JSON list in a wrapper": json.dumps({"count": 3, "films": [{"film": one} for one in RECORDS]}, indent=1),
    "JSON list of strings": json.dumps([row[2] for row in ROWS]),
    "JSON with half an emoji": json.dumps([one | {"Plot": one["Plot"] + " \ud83d"} for one in RECORDS]),
    "zip with a codebook": zipped(
        {"films.jsonl": json_lines(RECORDS), "codebook.csv": "a,b\nc,d", "~$films.xlsx": "x"}
    ),
    "zip with Kaggle's metadata": zipped({"films.csv": saved(), "dataset-metadata.json": '{"title": "My films"}'}),
    "JSON of titles and texts": json.dumps({row[1]: row[2] for row in ROWS}),
    "JSON list deep in a response": json.dumps({"status": "OK", "response": {"docs": RECORDS}}),
    "JSON strings in a wrapper": json.dumps({"name": "films", "texts": [row[2] for row in ROWS]}),
    "JSON Lines of strings": json_lines(row[2] for row in ROWS),
    "Mac Roman": saved().encode("mac-roman"),
    "single quotes": saved(ROWS, quotechar="'", quoting=csv.QUOTE_ALL),
    "JSON by column": pd.DataFrame(RECORDS).to_json(),
    "JSON by row": pd.DataFrame(RECORDS).to_json(orient="index"),
    "JSON split": pd.DataFrame(RECORDS).to_json(orient="split"),
    "JSON with a schema": pd.DataFrame(RECORDS).to_json(orient="table"),
    "JSON of lists": json.dumps(pd.DataFrame(RECORDS).to_dict("list")),
    "JSON of splits": json.dumps({"train": [row[2] for row in ROWS[:2]], "test": [ROWS[2][2]]}),
    "JSON of tokens": json.dumps([row[2].split() for row in ROWS]),
    "JSON Lines of tokens": json_lines(row[2].split() for row in ROWS),
    "one column with bare commas": "Plot\n" + "".join(f'"{r[2]}"\n' if "\n" in r[2] else f"{r[2]}\n" for r in ROWS),
    "a question for a header": saved(
        [["When", "What happens in it? Please explain in detail."], *(["5/1/2026 9:10 AM", row[2]] for row in ROWS)]
    ),
    "names and links": saved([["Cast", "Story"], *(["Ann" + " https://example.org/ann" * 9, r[2]] for r in ROWS)]),
    "WikiExtractor": "".join(f'<doc id="{row[0]}" title="{row[1]}">\n{row[2]}\n</doc>\n' for row in ROWS),
    "Strict Open XML": strict(workbook([HEADER, *ROWS])),
    "Parquet with a far date": parquet([one | {"Date": pa.scalar(5_000_000, pa.date32())} for one in RECORDS]),
    "header repeated": saved([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "questions under the header": saved(
        [HEADER, ["Which year?", "Its name", "What happens?"], ['{"ImportId":"a"}'] * 3, *ROWS]
    ),
    "an unknown year first": saved([HEADER, ["unknown", *ROWS[0][1:]], *ROWS[1:]]),
    "indented lines": "".join("\t" * bool(at) + row[2].replace("\n", " ") + "\n" for at, row in enumerate(ROWS)),
    "long links": saved([[*HEADER, "Image"], *([*row, "https://example.org/" + "poster" * 40] for row in ROWS)]),
}


@pytest.mark.parametrize("variant", SAME_AS_CLEAN)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, variant):
    assert read(SAME_AS_CLEAN[variant]) == WORDS


@pytest.mark.parametrize("variant", ["workbook", "Parquet", "JSON Lines", "JSON list"])
def test_typed_cells_come_out_as_a_csv_has_them(add, variant):
    assert add(SAME_AS_CLEAN[variant]).row(1) == dict(zip(HEADER, ROWS[1], strict=True))


def test_a_wrapped_book_is_read_by_paragraph(read):
    paragraphs = [" ".join([words] * 9) for words in WORDS]
    assert read("\n\n".join(textwrap.fill(one, 70) for one in paragraphs)) == paragraphs


def test_text_with_no_line_breaks_is_cut_between_words(add, workspace):
    corpus = corpora.corpus_of(workspace, add("anarchism originated " * 500_000), None, Cleaning())
    assert (corpus.words, corpus.tokens) == (["anarchism", "originated"], 1_000_000)


@pytest.mark.parametrize(
    "make",
    [
        lambda: gzip.compress(b"a,b\n" * 1_000_000),
        lambda: zipped({"a.csv": "a,b\n" * 1_000_000}),
        lambda: zipped({"[Content_Types].xml": " " * 4_000_000}),
        lambda: parquet([{"Plot": "word " * 2000}] * 500),
    ],
    ids=["gzip", "zip", "workbook", "Parquet"],
)
def test_a_file_that_swells_past_the_limit_is_refused(add, workspace, monkeypatch, make):
    monkeypatch.setattr("w2v_core.packed._ANY_RATIO", 1_000_000)
    with pytest.raises(UserError, match="far more than real text"):
        add(make())
    assert not list(workspace.tables.glob("*"))


@pytest.mark.parametrize(
    ("file", "documents"),
    [("excel-empty-rows.csv", 40), ("no-header.tsv", 200), ("pipes-no-header.csv", 6), ("other-columns.csv", 20)],
)
def test_files_as_their_owners_saved_them(read, real_data, file, documents):
    if not (path := real_data.parent / "inputs" / file).exists():
        pytest.skip("there is no inputs folder beside W2V_TEST_DATA")
    found = read(path.read_bytes())
    assert len(found) == documents and sum(map(len, found)) > 50 * documents


def test_other_columns_are_kept(add):
    assert add(saved()).row(1) == dict(zip(HEADER, ROWS[1], strict=True))


def test_a_column_can_be_chosen_in_any_case(read):
    assert read(saved(), " title") == ["fog", "two three", "null"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_deep_in_the_file_is_read_right(read, encoding):
    rows = [HEADER, *[["1950", "Fog", "plain words only here"]] * 30_000, ROWS[0]]
    assert read(saved(rows).encode(encoding))[-1] == WORDS[0]


def test_a_first_comma_deep_in_plain_text_is_text(read):
    assert read("plain words only on this line of the text\n" * 9000 + "at last, one\n")[-1] == "at last one"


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
    assert len(tables.listed(workspace)) == 1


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
        (zipped({"[Content_Types].xml": ""}), "not an Excel workbook"),
        (json_lines(RECORDS) + '{"Plot": "cut o', "Line 4 is not valid JSON"),
        (json.dumps(RECORDS)[:-9], "Line 1 is not valid JSON"),
        ('{"Plot": {"0": "a b", "1": "c d"}, "Title": "Two films"}', "not one list of records"),
        ("[]", "no records"),
        ("\n".join(map(repr, RECORDS)), "Line 1 is not valid JSON"),
        (json.dumps(ROWS), "fields have no names"),
        (json_lines(ROWS), "fields have no names"),
        ("{\\rtf1 hello}", "RTF or PDF"),
        ("# exported today\n" + json_lines(RECORDS), "JSON under a title"),
        (f"```json\n{json.dumps(RECORDS, indent=1)}\n```", "JSON under a title"),
        ('{"a":' * 100_000, "nested too deeply"),
        (json_lines({f"k{at}": "x"} for at in range(3000)), "over 2,000 columns"),
        (parquet(RECORDS)[:-30], "Parquet file is damaged"),
        (workbook([HEADER, *ROWS])[:-30], "damaged or incomplete"),
        (workbook([]), "workbook is empty"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old Excel file"),
        (saved().encode() + b"1980,Fog,caf\xe9 au lait", "Line 6 holds bytes that are not utf-8 text"),
        ("<!DOCTYPE html><html>Sign in</html>", "web page"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(add, workspace, content, message):
    with pytest.raises(UserError, match=message):
        add(content)
    assert not list(workspace.tables.glob("*"))


def test_a_missing_column_lists_the_others(read):
    with pytest.raises(UserError, match=r'no column "Story" in films\.csv\. Choose one of: "Year", "Title", "Plot"'):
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
        assert list(table.row(table.record.rows - 1)) == table.columns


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
    assert [list(table.row(at).values()) for at in range(table.record.rows)] == rows
