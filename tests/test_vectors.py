import bz2
import gzip
import io
import lzma
import math
import pickle
import re
import zipfile

import numpy as np
import pytest
from gensim.models import KeyedVectors

import w2v_core
from tests.helpers import binary_vectors, topic_documents, write_csv
from w2v_core import UserError
from w2v_core.workspace import tables

ROWS = [("</s>", [1.0, 0.0]), ("Paris", [0.6, 0.8]), ("New_York", [0.0, 2.0]), ("the", [-3.0, 0.0])]
TEXT = "".join(f"{word} {x} {y}\n" for word, (x, y) in ROWS).encode()


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def imported(tmp_path):
    def imported(content, file="vectors.bin", **options):
        (tmp_path / file).write_bytes(content)
        w2v_core.import_vectors(tmp_path / file, name="news", **options)
        return w2v_core.load("news")

    return imported


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("v.bin", binary_vectors(ROWS)),
        ("v.bin.gz", gzip.compress(binary_vectors(ROWS))),
        ("V.BIN.GZ", gzip.compress(binary_vectors(ROWS))),
        ("no-bin-in-the-name.gz", gzip.compress(binary_vectors(ROWS))),
        ("text-named.bin", b"4 2\n" + TEXT),
        ("windows.txt", (b"4 2\n" + TEXT).replace(b"\n", b"\r\n")),
        ("glove.txt", TEXT),
        ("packed-but-not-named-so.bin", gzip.compress(binary_vectors(ROWS))),
        ("unpacked-by-the-browser.gz", binary_vectors(ROWS)),
        ("fasttext.vec.zip", zipped({"README.md": b"hello", "wiki.vec": b"4 2\n" + TEXT.replace(b"\n", b" \n")})),
        ("glove.txt.bz2", bz2.compress(TEXT + b"\n\n")),
        ("glove.xz", lzma.compress(TEXT.rstrip())),
        ("from-notepad.txt", b"\xef\xbb\xbf4 2\n" + TEXT),
        ("tabs.txt", TEXT.replace(b" ", b"\t")),
        ("spaces-in-a-key.txt", TEXT.replace(b"New_York", b"New York")),
        ("r.txt", b'"V1" "V2"\n' + re.sub(rb"(?m)^(\S+)", rb'"\1"', TEXT)),
        ("named.csv", b"word,x,y\n" + TEXT.replace(b" ", b",")),
        ("pandas.csv", b",0,1\n" + TEXT.replace(b" ", b",")),
        ("pandas.tsv", b"\t0\t1\n" + TEXT.replace(b" ", b"\t")),
        ("bare.csv", TEXT.replace(b" ", b",").replace(b"New_York", b'"New York"')),
        ("nlpl.zip", zipped({"meta.json": "{}", "model.txt": b"4 2\n" + TEXT, "model.bin": binary_vectors(ROWS)})),
        ("repeats.bin", binary_vectors([*ROWS[:2], ("Paris", [9.0, 9.0]), *ROWS[2:]])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_format_gives_the_same_model(imported, file, content):
    model = imported(content, file)
    assert model.words == [word for word, _ in ROWS]
    np.testing.assert_allclose(model.vectors, [vector for _, vector in ROWS])


@pytest.mark.parametrize(("word", "encoding"), [("café", "latin-1"), ("电影", "gbk")])
@pytest.mark.parametrize("row", [b" 1 2\n", b" " + np.float32([1, 2]).tobytes()], ids=["text", "binary"])
def test_words_in_another_encoding_are_asked_about(imported, word, encoding, row):
    content = b"2 2\nsea" + row + word.encode(encoding) + row
    with pytest.raises(UserError, match="name its encoding"):
        imported(content)
    assert imported(content, encoding=encoding).words == ["sea", word]


def test_numbers_are_words_only_if_they_are_whole(imported):
    with pytest.raises(UserError, match="holds only numbers"):
        imported(b"0.1\t0.2\t0.3\n-0.4\t0.5\t0.6\n")
    assert imported(b"0 0.2 0.3\n17 0.5 0.6\n").words == ["0", "17"]


def test_a_word_is_offered_with_its_tags(imported):
    imported(b"fire_NOUN 1 2\nfire_VERB 2 1\nfire_truck 1 1\n")
    with pytest.raises(UserError, match=r'Try "fire_NOUN", "fire_VERB"\.'):
        w2v_core.neighbours("news", "fire")


def test_an_exports_name_keeps_its_letters(imported, tmp_path):
    imported(TEXT)
    w2v_core.import_vectors(tmp_path / "vectors.bin", name="../Köln: हिन्दी")
    assert w2v_core.list_models()[0].file_stem == "köln-हिन्दी"


def test_a_stored_model_is_memory_mapped(imported):
    assert isinstance(imported(binary_vectors(ROWS)).vectors.base, np.memmap)


def test_odd_keys_leave_later_rows_aligned(imported):
    model = imported(
        binary_vectors([("é".encode()[:1], [1.0, 1.0]), ("\u0085", [2.0, 2.0]), ("\u2028", [3.0, 3.0]), *ROWS])
    )
    assert model["\u0085"].tolist() == [2, 2]
    assert model["the"].tolist() == [-3, 0]


def test_a_limit_takes_the_first_words_even_of_a_cut_off_file(imported):
    assert imported(binary_vectors(ROWS, claimed=3_000_000), limit=2).words == ["</s>", "Paris"]
    with pytest.raises(UserError, match="absent from the first 2 words"):
        w2v_core.neighbours("news", "the")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"", {}, "empty"),
        (binary_vectors(ROWS, claimed=5), {}, "incomplete: it ends after 4 words"),
        (gzip.compress(binary_vectors(ROWS))[:30], {"file": "v.bin.gz"}, "incomplete"),
        (b"635969 635970\nx \x00\x00", {}, "can't be right"),
        (b"900000000 300\nx \x00\x00", {}, "Import at most the first 5,000,000"),
        (b"<!DOCTYPE html><html>", {"file": "v.bin.gz"}, "web page"),
        (pickle.dumps({}), {}, "save_word2vec_format"),
        (b"Year,Plot\n1,text\n", {}, "not a file of word vectors"),
        (binary_vectors([*ROWS, ("bad", [math.nan, 1])]), {}, r'Row 5 \("bad"\) holds NaN'),
        (b"2 2\na 1 2\nb 1\n", {}, r'Row 2 \("b"\) has 1 of 2 numbers'),
        (b"2 2\na 1 2\nb 1 x\n", {}, "damaged at row 2"),
        (b"a 1 2\nb 1 2 3\n", {}, r'Row 2 \("b"\) has 3 of 2 numbers'),
        (b"a 1 2\nb nan 2\n", {}, r'Row 2 \("b"\) holds NaN'),
        (binary_vectors(ROWS, claimed=3), {}, "more rows than the 3"),
        (gzip.compress(TEXT * 9000)[:-20], {}, "incomplete"),
        (binary_vectors(ROWS, claimed=9) + bytes(500_000), {}, "damaged at row 5"),
        (zipped({"50d.txt": TEXT, "100d.txt": TEXT}), {}, "holds 2 files"),
        (b"\xba\x16O/\x0c\x00\x00\x00", {}, "whole fastText model"),
        (binary_vectors(ROWS), {"limit": 0}, "`limit` can't be 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_and_nothing_is_stored(imported, workspace, content, options, message):
    with pytest.raises(UserError, match=message):
        imported(content, **options)
    assert not list(workspace.models.glob("*"))


def test_a_repeated_word_does_not_upset_a_limit(imported):
    rows = [(f"w{max(row, 1)}", [row, 1.0]) for row in range(20_000)]
    model = imported(binary_vectors(rows), limit=15_000)
    assert (len(model.words), model["w1"][0], model["w14999"][0]) == (14_999, 0, 14_999)


def test_words_repeated_in_a_later_block_and_a_whole_block_of_repeats(imported):
    rows = [(f"w{row % 300}", [row] * 1024) for row in range(900)]
    assert imported(binary_vectors(rows)).vectors[:, 7].tolist() == list(range(300))


def test_the_projector_pair_has_one_line_for_each_word(imported, tmp_path):
    imported(binary_vectors([("\u2028", [3.0, 3.0]), ("a\tb", [0.1, 1e-9]), *ROWS]))
    w2v_core.export("news", tmp_path / "out.tsv")
    labels = (tmp_path / "out-metadata.tsv").read_text(encoding="utf-8").splitlines()
    assert labels == ["\\u2028", "a\\tb", "</s>", "Paris", "New_York", "the"]
    np.testing.assert_array_equal(
        np.loadtxt(tmp_path / "out.tsv", np.float32, delimiter="\t"), w2v_core.load("news").vectors
    )
    (tmp_path / "out.tsv").unlink()
    with pytest.raises(UserError, match=r"out-metadata\.tsv exists"):
        w2v_core.export("news", tmp_path / "out.tsv")


def test_neighbours_by_hand(imported):
    imported(binary_vectors(ROWS))
    found = w2v_core.neighbours("news", "Paris", k=99)
    assert [row["word"] for row in found] == ["New_York", "</s>", "the"]
    assert [row["similarity"] for row in found] == pytest.approx([0.8, 0.6, -0.6])
    assert w2v_core.neighbours("news", " New York ")[0]["word"] == "Paris"


@pytest.mark.parametrize("file", ["out.bin", "out.txt", "out.bin.gz", "out.vec"])
def test_neighbours_equal_gensims_on_an_export(trained, tmp_path, file):
    w2v_core.export(trained, tmp_path / file)
    peer = KeyedVectors.load_word2vec_format(tmp_path / file, binary=".bin" in file)
    assert set(peer.index_to_key[:2]) == {"the", "and"}
    np.testing.assert_array_equal(peer.vectors, w2v_core.load(trained).vectors)
    ours, theirs = w2v_core.neighbours(trained, "beautiful"), peer.most_similar("beautiful")
    assert [row["word"] for row in ours] == [word for word, _ in theirs]
    assert [row["similarity"] for row in ours] == pytest.approx([cosine for _, cosine in theirs], abs=1e-6)


def test_an_export_replaces_a_file_only_when_told(trained, tmp_path):
    (out := tmp_path / "out.txt").write_text("precious")
    with pytest.raises(UserError, match="exists already"):
        w2v_core.export(trained, out)
    assert out.read_text() == "precious"
    w2v_core.export(trained, out, force=True)
    assert out.read_text().startswith("26 16\n")


def test_googlenews_gives_the_published_neighbours(real_data):
    w2v_core.import_vectors(real_data / "googlenews-sample.bin.gz", name="news")
    assert [(row["word"], round(row["similarity"], 4)) for row in w2v_core.neighbours("news", "beautiful", 7)] == [
        ("gorgeous", 0.8353),
        ("lovely", 0.8107),
        ("wonderful", 0.6854),
        ("fabulous", 0.6700),
        ("loveliest", 0.6613),
        ("prettiest", 0.6595),
        ("magnificent", 0.6591),
    ]


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("zeppelin", "too rare. It occurs 2 times in the text, and the minimum count was 5"),
        ("beautifull", 'absent from the text. Try "beautiful"'),
        ("practicalnlp", "absent from the text"),
        ("1920s", "whose cleaning makes no word of it"),
    ],
)
def test_a_missing_word_is_explained(tmp_path, word, message):
    w2v_core.train(write_csv(tmp_path / "a.csv", [*topic_documents(), "zeppelin the zeppelin"]), name="m", epochs=1)
    with pytest.raises(UserError, match=message):
        w2v_core.neighbours("m", word)


def test_a_model_outlives_its_corpus(trained, workspace):
    tables.delete(workspace, tables.listed(workspace)[0])
    assert not list(workspace.corpora.iterdir())
    assert len(w2v_core.neighbours(trained, "ship")) == 10
    with pytest.raises(UserError, match="absent from the text, or too rare"):
        w2v_core.neighbours(trained, "zeppelin")
