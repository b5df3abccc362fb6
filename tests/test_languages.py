"""Other languages, lemmas, and tokens that are no words."""

import pytest

import w2v_core
from tests.helpers import w2v, write_csv
from tests.pages import labelled, open_page, rerun
from w2v_core import UserError, api

SMALL = {"dim": 8, "epochs": 1, "min_count": 1, "sample": 0}
GERMAN = [
    "Der König und die Königin gingen in den Garten, und die Kinder spielten am Computer.",
    "Die Häuser der Stadt waren alt, und der Professor las das Internet im Hotel.",
    "Das Kind ging mit dem Doktor in das Haus, und der Student sah den Film.",
]


def marked(passage):
    return passage.text[slice(*passage.word_span)]


def test_stop_words_follow_the_language():
    found = w2v_core.inspect(GERMAN, remove_stop_words=True, min_count=1)
    words = set(dict(found.top_words))
    assert found.language == "de" and "könig" in words and not words & {"der", "die", "und"}
    assert "der" in dict(w2v_core.inspect(GERMAN, remove_stop_words=True, language="en", min_count=1).top_words)


def test_english_tests_do_not_judge_another_language(trained):
    english = "computer keyboard internet professor doctor student money bank cash tiger cat"
    w2v_core.train([*GERMAN * 5, english], name="de", **SMALL)
    results = w2v_core.evaluate("de", on_note=(notes := []).append)
    assert {one.score for one in results} == {None} and "in German" in notes[0] and notes[0] in w2v_core.methods("de")
    assert not {"der", "und"} & {one.word for one in w2v_core.map("de", 300, method="pca")}
    w2v_core.train([*GERMAN * 5, english], name="en", language="en", **SMALL)
    assert w2v_core.evaluate("en", "de")[0].score == w2v_core.evaluate("en")[0].score is not None


def test_lemmas_are_looked_up_and_highlighted_as_written():
    w2v_core.train(GERMAN, name="m", lemmas=True, **SMALL)
    assert "haus" in w2v_core.load("m") and "häuser" not in w2v_core.load("m")
    assert w2v_core.neighbours("m", "Häuser") == w2v_core.neighbours("m", "haus")
    assert {marked(one) for one in api.uses("m", "haus", 5).passages} == {"Häuser", "Haus"}
    with pytest.raises(UserError, match="no lemmas for this language: Thai"):
        w2v_core.inspect(GERMAN, lemmas=True, language="th")


@pytest.mark.parametrize(
    ("texts", "typed", "word", "written", "settings"),
    [
        (
            ["İnsan denizi sever ve her insan suya bakar.", "Işık sabah gelir ve akşam gider."],
            "IŞIK",
            "ışık",
            "Işık",
            {},
        ),
        (["Un homme boit de l'eau claire près de la mer.", "Il parle d'amour."], "l'eau", "eau", "eau", {}),
        (["学生在图书馆看书。", "老师在学校教学生。"], "图书馆", "图书馆", "图书馆", {}),
        (["<p>The <b>king's</b> men</p>", "the ri-\nver"], "King's", "king", "king", {}),
        (["the mp3 player", "the radio"], "MP3", "mp", "mp", {"tokens": "letters"}),
        (["C++ and C#", "C and D"], "C#", "C#", "C#", {"tokens": "as-is"}),
    ],
)
def test_a_typed_word_is_cleaned_as_the_corpus_was(texts, typed, word, written, settings):
    w2v_core.train(texts, name="m", **SMALL, **settings)
    assert api.look_up("m", typed).word == word
    assert marked(api.uses("m", word, 1).passages[0]) == written


def test_a_query_is_cut_as_the_text_was():
    w2v_core.train(["学生在图书馆看书。", "老师在学校教学生。", "图书馆在学校旁边。"], name="m", **SMALL)
    assert w2v_core.search("m", "学校图书馆") == w2v_core.search("m", ["学校", "图书馆"])


def test_codes_are_refused_with_the_way_to_take_them(tmp_path):
    file = write_csv(tmp_path / "walks.csv", [f"{at % 7} SKU{at % 5} {at % 3}" for at in range(60)])
    assert "add --tokens as-is" in w2v("inspect", file, "--column=Plot").stderr
    assert "SKU0" in w2v("inspect", file, "--column=Plot", "--tokens=as-is").stdout
    app = rerun(labelled(open_page("data").selectbox, "Text column").set_value("Plot"))
    app = rerun(labelled(app.button, "Make each of them a word").click())
    assert labelled(app.metric, "Distinct words").value == "12"
    assert labelled(rerun(labelled(app.selectbox, "Text").set_value("sample")).selectbox, "Tokens").value == "words"
