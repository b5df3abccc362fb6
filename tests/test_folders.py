"""Many files as one text, and reading a file another way than was guessed."""

import pytest

import w2v_core
from tests.helpers import letters, methods_line, plan_from, topic_documents, w2v
from tests.pages import labelled, open_page, plain, rerun
from tests.saved_files import HEADER, RECORDS, ROWS, json_lines, saved, workbook, zipped
from w2v_core import UserError, api
from w2v_core.workspace import tables


@pytest.fixture(params=["folder", "zip"])
def packed(request, tmp_path):
    def packed(files):
        if request.param == "zip":
            (path := tmp_path / "works.zip").write_bytes(zipped({f"works/{name}": one for name, one in files.items()}))
            return path
        for name, content in files.items():
            (path := tmp_path / "works" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "works"

    return packed


def rows_of(table):
    return [list(table.row(at).values()) for at in range(table.record.rows)]


def test_each_text_is_a_document_and_what_is_left_out_is_named(packed, workspace):
    files = {"sea/a.txt": "one, two\nthree, four", "b.TXT": "a café".encode("utf-16"), "sea/deep/17": "five"}
    others = {"README.md": "about", "cover.png": b"\x89PNG", ".DS_Store": b"\0", "__MACOSX/._a.txt": b"\0"}
    table = tables.add_file(workspace, packed(files | others))
    assert table.columns == ["Text", "File", "Folder"] and table.text_column == "Text"
    assert rows_of(table) == [
        ["a café", "b.TXT", "works"],
        [files["sea/a.txt"], "a.txt", "sea"],
        ["five", "17", "sea/deep"],
    ]
    notes = " ".join(table.record.notes)
    assert "README.md" in notes and "cover.png" in notes and "MACOSX" not in notes and "DS_Store" not in notes


def test_tables_with_the_same_columns_are_joined(packed, workspace):
    turned = saved([[name.upper() for name in HEADER[::-1]], ROWS[2][::-1]], delimiter="\t")
    table = tables.add_file(
        workspace, packed({"a.csv": saved([HEADER, *ROWS[:2]]), "b.tsv": turned, "c.csv": "x,y\n1,2"})
    )
    assert rows_of(table) == [
        [*row, name, "works"] for row, name in zip(ROWS, ["a.csv", "a.csv", "b.tsv"], strict=True)
    ]
    assert "other columns: " in table.record.notes[1] and "c.csv" in table.record.notes[1]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": saved(), "b.csv": saved() + "1,2,3,4\n"}, r"b\.csv: Row 5"),
        ({"a.txt": "fine", "b.txt": "déjà été\n".encode() + b"\xe9"}, r"b\.txt: Line 2 holds bytes"),
        ({"a.pdf": "x", "b.docx": "y"}, r"only .*a\.pdf"),
        ({f"{at}.txt": "x" for at in range(11)}, "over 10 files"),
        ({f"{at}.txt": "x" * 600 for at in range(2)}, "which is the limit"),
    ],
)
def test_a_bad_folder_is_refused_with_its_cause(packed, workspace, monkeypatch, files, message):
    monkeypatch.setattr("w2v_core.packed.MAX_FILES", 10)
    monkeypatch.setattr("w2v_core.packed.MAX_UNPACKED", 1000)
    with pytest.raises(UserError, match=message):
        w2v_core.inspect(packed(files))
    assert not list(workspace.tables.glob("*"))


@pytest.mark.parametrize(
    "files",
    [
        {"metadata.csv": saved(), "changelog": "first", "notes": "hi"},
        {"movies.csv": saved(), "ratings.csv": "user,film,stars\n" + "1,2,3\n" * 5000},
        {"plots.tab": saved(delimiter="\t"), "MANIFEST.TXT": "plots.tab"},
        {"part-00000": json_lines(RECORDS[:2]), "part-00001": json_lines(RECORDS[2:]), "_SUCCESS": ""},
    ],
    ids=lambda files: next(iter(files)),
)
def test_the_text_is_found_beside_other_files(packed, files):
    found = w2v_core.inspect(packed(files))
    assert (found.column, found.documents) == ("Plot", 3)


def test_a_zips_paths_are_only_names(tmp_path, workspace):
    (file := tmp_path / "odd.zip").write_bytes(zipped({"../../up.txt": "one", f"{tmp_path}/root.txt": "two"}))
    assert [row[1::-1] for row in rows_of(tables.add_file(workspace, file))] == [["up.txt", "one"], ["root.txt", "two"]]
    assert not list(tmp_path.parent.rglob("up.txt")) and not (tmp_path / "root.txt").exists()


def test_a_changed_folder_is_read_afresh(packed):
    assert w2v_core.inspect(packed({"a.txt": "one", "b.txt": "two"})).tokens == 2
    assert w2v_core.inspect(packed({"a.txt": "one", "b.txt": "two three"})).tokens == 3


def test_a_long_book_is_cut_for_training_and_is_one_source(workspace):
    books = [" ".join([*topic_documents(4000)[at::2], letters(at)] * 2) for at in range(2)]
    plan = plan_from(workspace, books)
    assert plan.corpus.documents == plan.corpus.document_counts.max() == 2
    assert plan.lengths.sum() == plan.corpus.tokens and 1000 <= plan.lengths.min() <= plan.lengths.max() < 1100
    assert len(plan.held_out) == plan.corpus.tokens // 100 // 1000


def test_what_was_guessed_can_be_chosen_and_the_methods_line_repeats_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.txt").write_bytes("".join(f"x#{text} Ørsted\n" for text in topic_documents()).encode("cp865"))
    flags = ["--encoding=cp865", "--separator=#", "--header"]
    assert w2v("train", tmp_path / "t.txt", "--name=m", "--epochs=1", *flags).returncode == 0
    assert "ørsted" in w2v_core.load("m") and "x" not in w2v_core.load("m")
    assert "Read with: encoding cp865, separator #, with a header" in w2v_core.methods("m")
    assert set(flags) < set(methods_line("m"))
    found = w2v_core.inspect("t.txt", encoding="cp865", separator="#", header=False)
    assert (found.documents, found.encoding, found.header) == (400, "cp865", False)
    with pytest.raises(UserError, match='no encoding "rot13"'):
        w2v_core.inspect("t.txt", encoding="rot13")


def test_data_reads_an_upload_another_way(tmp_path, workspace):
    (file := tmp_path / "two.xlsx").write_bytes(workbook([HEADER, *ROWS], [["Note"], ["a short one"], ["and another"]]))
    api.add_upload(file, api.Reading(), workspace=workspace)
    file.unlink()
    app = open_page("data")
    assert labelled(app.metric, "Documents").value == "3" and 'Only the sheet "Sheet"' in plain(app.caption)
    app = rerun(labelled(app.selectbox, "Sheet").set_value("Sheet1"))
    assert labelled(app.metric, "Documents").value == "2"
    app = rerun(labelled(app.selectbox, "Header").set_value(False))
    assert labelled(app.metric, "Documents").value == "3"
    assert [(text.name, text.chosen) for text in api.list_texts()] == [
        ("two.xlsx", api.Reading(None, None, False, "Sheet1"))
    ]
