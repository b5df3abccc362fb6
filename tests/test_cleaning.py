import unicodedata
from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import w2v_core
from tests.helpers import corpus_from, documents_of, write_csv
from tests.properties import seeded
from w2v_core import UserError
from w2v_core.corpus import table
from w2v_core.corpus.cleaning import lower_case, pieces, words_in


def tokenise(text, keep_case=False):
    words = [word for piece in pieces(pa.array([text]))[0].as_py() for word in words_in(piece)]
    return words if keep_case else list(map(lower_case, words))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("well-known.\nThe end[3]", "well known the end"),
        ("the king's men, the KING’S men and the kings' men", "the king men the king men and the kings men"),
        ("don't don’t 'quoted' O'Neil O'Shea's", "don't don't quoted o'neil o'shea"),
        ("one.Two,three—four/five_six", "one two three four five six"),
        ("left[1]right fled.[citation needed] Then[a][Note 2][who?] he", "left right fled then he"),
        ("she told [her] sister", "she told her sister"),
        ("in the 1920s, on the 2nd, 3 ½ miles, abc123def", "in the on the miles abc def"),
        ("Jr.'s 007's car", "jr car"),
        (unicodedata.normalize("NFD", "Café Ångström"), "café ångström"),
        (
            "ﬁne ＷＩＤＥ Brand™name hy\u00adphen no\u00a0break zero\u200bwidth",
            "fine wide brand name hyphen no break zero width",
        ),
        ("İstanbul Straße МОСКВА", "istanbul straße москва"),
        ("हिन्दी भाषा। தமிழ் மொழி", "हिन्दी भाषा தமிழ் மொழி"),
        ("می\u200cخواهم 👩\u200d💻 ok", "می\u200cخواهم ok"),
        ("good.<br /><br />Bad &amp; ugly caf&eacute;", "good bad ugly café"),
        ("see https://t.co/abc or (www.example.org/x) now", "see or now"),
        ("1999 -- !!!", ""),
    ],
)
def test_text_becomes_these_words(text, words):
    assert tokenise(text) == words.split()


@seeded(300)
@given(st.text())
def test_words_hold_only_letters_and_their_marks(text):
    for word in tokenise(text):
        assert word
        assert all(unicodedata.category(c)[0] in "LM" or c in "'\u200c\u200d" for c in word)


@seeded(50)
@given(st.sampled_from('.,;:!?-–—/\\()[]{}"“”*&+=_|0\n\t'))
def test_no_mark_glues_words_together(mark):
    assert tokenise(f"left{mark}right") == ["left", "right"]


def test_counts_match_a_count_by_hand_across_batches(workspace, monkeypatch):
    monkeypatch.setattr(table, "_BATCH_ROWS", 2)
    corpus = corpus_from(workspace, ["b a b.", "", "c b, a", "42", "d-d d", " ", "a"])
    assert documents_of(corpus) == [["b", "a", "b"], ["c", "b", "a"], [], ["d", "d", "d"], ["a"]]
    assert (corpus.documents, corpus.record.skipped, corpus.tokens) == (5, 2, 10)
    assert corpus.words == ["a", "b", "d", "c"]
    assert corpus.counts.tolist() == [3, 3, 3, 1]
    assert corpus.document_counts.tolist() == [3, 2, 1, 1]
    assert corpus.rows.tolist() == [0, 2, 3, 4, 6]


def test_the_minimum_count_keeps_words_at_exactly_that_count(tmp_path):
    result = w2v_core.inspect(write_csv(tmp_path / "a.csv", ["five " * 5 + "four " * 4]), min_count=5)
    assert result["top_words"] == [["five", 5]]
    assert (result["tokens"], result["vocabulary"], result["dropped_tokens"]) == (9, 1, 4)


@pytest.mark.parametrize(
    "text", ["我们今天下午去公园散步，然后回家吃晚饭。", "彼は毎朝公園を散歩してから会社へ行きます。"]
)
def test_unspaced_text_must_be_split_first(workspace, text):
    with pytest.raises(UserError, match="Split it into words first"):
        corpus_from(workspace, [text] * 3)


def test_chinese_that_is_split_is_read(workspace):
    assert documents_of(corpus_from(workspace, ["我们 今天 去 公园。"])) == [["我们", "今天", "去", "公园"]]


def test_real_plots_keep_no_citation_marks_or_possessives(real_data):
    result = w2v_core.inspect(real_data / "plots-kaggle-rows.csv.xz", min_count=1)
    assert (result["column"], result["documents"]) == ("Plot", 5989)
    assert 1_850_000 < result["tokens"] < 2_000_000
    assert Counter(dict(result["top_words"])).most_common(1)[0][0] == "the"
    assert "s" not in dict(result["top_words"])


def test_the_sample_is_there_offline():
    result = w2v_core.inspect()
    assert result["column"] == "text"
    assert round(result["tokens"] / 1e6, 1) == 2.0
    assert "American Presidency Project" in result["notes"][0]
