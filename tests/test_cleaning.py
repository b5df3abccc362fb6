import unicodedata
from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import w2v_core
from tests.helpers import corpus_from, documents_of, write_csv
from tests.properties import seeded
from w2v_core.corpus import table
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.words.rules import rules_for


def tokenise(text, keep_case=False, language="en", number=4):
    rules = rules_for(number, Cleaning(language=language, keep_case=keep_case))
    return [rules.fold(word) for piece in rules.pieces(pa.array([text]))[0].as_py() for word in rules.words_in(piece)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("well-known.\nThe end[3]", "well known the end"),
        ("the king's men, the KING’S men and the kings' men", "the king men the king men and the kings men"),
        ("don't don’t 'quoted' O'Neil O'Shea's", "don't don't quoted o'neil o'shea"),
        ("one.Two,three—four/five", "one two three four five"),
        ("left[1]right fled.[citation needed] Then[a][Note 2][who?] he", "left right fled then he"),
        ("she told [her] sister", "she told her sister"),
        ("in the 1920s, on the 2nd, 3 ½ miles", "in the on the miles"),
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
    assert tokenise(text) == tokenise(text, number=2) == words.split()


def test_the_letters_rules_stay_as_they_were_released():
    assert tokenise("H1N1 five_six l'eau <h2>Tea</h2>", number=2) == ["h", "n", "five", "six", "l'eau", "h", "tea", "h"]


@pytest.mark.parametrize(
    ("text", "words", "language"),
    [
        ("H1N1, B12, CO₂, 3D and COVID-19 in 1_000 or the 90's¹", "h1n1 b12 co2 3d and covid in or the", "en"),
        ("new_york _very_ học_sinh __label__good a__b", "new_york very học_sinh a b", "en"),
        ("L'eau, qu’il boit aujourd'hui jusqu'à", "l eau qu il boit aujourd'hui jusqu à", "fr"),
        ("dell'amore un'altra", "dell amore un altra", "it"),
        ("l'eau D'Arcy c'mon o'clock м'ясо", "l eau d'arcy c'mon o'clock м'ясо", "en"),
        ('<p class="a b">Gr<b>een</b> <a href="/x y">tea</a></p><script>var z</script>x<y', "green tea x y", "en"),
        ("<html><head><title>T</title><style>p {}</style><body><!-- no -->yes<td>sir</td>", "yes sir", "en"),
        ("if a<b and c>d, ask <name>", "if a b and c d ask name", "en"),
        ("&lt;p&gt;twice&lt;/p&gt;", "twice", "en"),
        ("govern-\nment ri-\r\n ver well-\nknown Anglo-\nSaxon", "government river well known anglo saxon", "en"),
        ("ice-\ncream or ice-cream", "ice cream or ice cream", "en"),
        (
            r"hot.\n\nThe\r\nservice\tWas caf\u00e9 don\'t C:\new \times",
            "hot the service was café don't c new times",
            "en",
        ),
        ("@tea_room42 pic.twitter.com/xYz9 bit.ly/ab a.b@c.org and/or", "tea_room42 and or", "en"),
        ('ארה"ב ארה״ב צ׳יפס שָׁלוֹם "ספר"', "ארה״ב ארה״ב צ'יפס שלום ספר", "he"),
        ("كتاب كتـــاب كِتَاب", "كتاب كتاب كتاب", "ar"),
        ("İnsan Işık İstanbul'da", "insan ışık istanbul", "tr"),
        ("学生在图书馆看书。见https://a.cn/x老师", "学生 在 图书馆 看书 见 老师", "zh"),
        ("彼は会社へ行く。", "彼 は 会社 へ 行く", "ja"),
        ("สำหรับจำนวน", "สำหรับ จำนวน", "th"),
        ("<t>a <![CDATA[<p>big world</p>]]> z</t><head>One</head>", "a big world z one", "en"),
        ("the <title> tag, or <script>.<br> more", "the title tag or script more", "en"),
        ("Ein-\nund Aus pre-\nand post-war thous‐  \nand men", "ein und aus pre and post war thousand men", "en"),
        ("\x1b[31mred\x1b[0m", "red", "en"),
        ("ฉันชอบกินข้าว", "ฉัน ชอบ กิน ข้าว", "th"),
    ],
)
def test_words_stay_whole_and_markup_goes(text, words, language):
    assert tokenise(text, language=language) == words.split()
    assert rules_for(4, Cleaning(language=language)).words_of(text) == words.split()


@seeded(300)
@given(st.text())
def test_words_hold_only_letters_and_what_belongs_to_them(text):
    for word in tokenise(text):
        assert word
        assert all(unicodedata.category(c)[0] in "LM" or c.isdecimal() or c in "_״'\u200c\u200d" for c in word)


@seeded(50)
@given(st.sampled_from('.,;:!?-–—/\\()[]{}"“”*&+=|\n\t'))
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
