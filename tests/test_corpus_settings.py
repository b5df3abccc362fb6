import random

import pytest

import w2v_core
from tests.helpers import corpus_from, documents_of, letters, plan_from, topic_documents, write_csv
from w2v_core import UserError


def with_names(count):
    """Each document has a character of its own, named six times."""
    return [f"{text} {f'{letters(at)} ' * 6}" for at, text in enumerate(topic_documents(count, 100))]


def test_case_can_be_kept(workspace):
    corpus = corpus_from(workspace, ["Bill's bill, McCoy. ÉMILE"], keep_case=True)
    assert documents_of(corpus) == [["Bill", "bill", "McCoy", "ÉMILE"]]


def test_words_that_go_together_are_joined_and_chance_pairs_are_not(workspace):
    chance = random.Random(0)
    documents = [
        f"{text} {chance.choice(['New York.', 'Statue of Liberty', 'new', ''])} {text}"
        for text in topic_documents(400, 8)
    ]
    corpus = corpus_from(workspace, [*documents, "", "42"], phrases=True)
    assert {word for word in corpus.words if "_" in word} == {"new_york", "statue_of_liberty"}
    assert corpus.counts[corpus.words.index("new_york")] == sum("York" in text for text in documents)
    assert [" ".join(words).replace("_", " ") for words in documents_of(corpus)] == [
        " ".join(words) for words in documents_of(corpus_from(workspace, [*documents, "", "42"]))
    ]


def test_stop_words_go_in_any_case(workspace):
    plan = plan_from(workspace, ["The fire and the ship"] * 9, keep_case=True, remove_stop_words=True)
    assert plan.vocabulary.words == ["fire", "ship"]


def test_one_documents_names_are_left_out_by_default_and_the_reason_is_given(tmp_path):
    result = w2v_core.train(write_csv(tmp_path / "a.csv", with_names(1000)), name="m", epochs=1, dim=8)
    assert (result["settings"]["min_documents"], result["vocabulary"]) == (5, 26)
    with pytest.raises(UserError, match="occurs 6 times, but in only 1 of the documents, and the minimum was 5"):
        w2v_core.neighbours("m", letters(3))


@pytest.mark.parametrize(
    ("documents", "settings", "vocabulary"),
    [
        (with_names(20), {}, 46),
        ([f"{letters(at)} the " * 6 for at in range(1000)], {}, 1001),
        (with_names(1000), {"min_count": 1}, 1026),
    ],
    ids=["few documents", "documents that share few words", "a minimum count of one"],
)
def test_the_default_minimum_of_documents_empties_no_corpus(tmp_path, documents, settings, vocabulary):
    assert w2v_core.inspect(write_csv(tmp_path / "a.csv", documents), **settings)["vocabulary"] == vocabulary


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"min_documents": 4}, "in 4 of the 3 documents. Lower"), ({"remove_stop_words": True}, "without the stop words")],
)
def test_a_setting_that_empties_the_vocabulary_is_named(workspace, settings, message):
    with pytest.raises(UserError, match=message):
        plan_from(workspace, ["to be or not to be"] * 3, **settings)
