"""Senses in context, removing a direction, the exercises, and the text that a lesson takes."""

import random

import numpy as np
import pytest

import w2v_core
from tests.helpers import TOPICS, in_gensim, letters, store, topic_documents, write_csv
from tests.pages import labelled, open_page, plain, rerun
from w2v_core import UserError, api
from w2v_core.api import lessons
from w2v_core.api.lessons import Need
from w2v_core.lessons import debiasing, experiments
from w2v_core.vectors.model import Model
from w2v_core.workspace.classroom import Classroom


@pytest.fixture
def ambiguous(tmp_path):
    """`bar` belongs to two topics."""
    chance = random.Random(1)
    documents = [
        " ".join(word if at % 4 < 2 or chance.random() > 0.1 else "bar" for word in text.split())
        for at, text in enumerate(topic_documents(800))
    ]
    w2v_core.train(write_csv(tmp_path / "bar.csv", documents), name="m", dim=16, epochs=5, sample=0, device="cpu")
    return api.find_model("m")


def test_each_sense_and_each_sentence_gets_its_own_topic(ambiguous):
    found = lessons.in_context(ambiguous, "bar")
    assert sorted(sorted(words[:6]) for words in found.sense_neighbours) == sorted(map(sorted, TOPICS[2:]))
    for topic, sentence in ((2, "The sailor saw a bar, and the storm."), (3, "cheese soup bar butter")):
        assert found.sense_neighbours[found.of_sentence(sentence)[0]][0] in TOPICS[topic]
    for sentence, message in (("no such word", "has the word"), ("zebra bar", "knows none")):
        with pytest.raises(UserError, match=message):
            found.of_sentence(sentence)


def removal(seed, planted):
    """Words in 100 clusters. Where it is `planted`, a cluster's words lean alike; else each leans by a coin."""
    chance = np.random.default_rng(seed)
    clusters = np.arange(3000) % 100
    vectors = chance.normal(size=(100, 50))[clusters] + chance.normal(size=(3000, 50))
    vectors[:, 0] = chance.normal(size=3000) + planted * 2 * chance.normal(size=100)[clusters]
    vectors[0], vectors[1] = -np.eye(50)[0], np.eye(50)[0]
    words = ["he", "she", *map(letters, range(2, 3000))]
    return debiasing.removal(Model.of("m", words, vectors.astype(np.float32)), [("he", "she")], words[2:9])


def test_neighbours_tell_a_planted_leaning_and_not_one_by_coin_toss():
    assert not any(removal(seed, planted=False).shows for seed in range(40))
    found = removal(0, planted=True)
    assert found.shows and found.recovered > 0.95 and found.after == pytest.approx([0] * 7, abs=1e-6)


def test_the_exercises_agree_with_gensim(ambiguous, workspace):
    def check(key, *given):
        return api.check_answer(key, ambiguous, given, workspace=workspace)

    peer = in_gensim(w2v_core.load("m"))
    assert check("senses", "bar").solved and not check("senses", "police").solved
    assert check("opposite", "ship", "jail", "Storm").solved and not check("opposite", "ship", "storm", "jail").solved
    assert f"{peer.similarity('ship', 'storm'):.3f}" in check("own", "Why?", "ship", "jail", "storm").verdict
    ranked = [word for word, _ in peer.most_similar(["ship", "jail"], ["deck"])]
    for at, works, fails in ((0, True, False), (2, False, False), (3, False, True)):
        assert [check(key, "ship - deck + jail", ranked[at]).solved for key in ("works", "fails")] == [works, fails]
    word = api.word_to_guess(ambiguous, None)
    wrong = check("guess", peer.most_similar(word, topn=20)[-1][0])
    assert not wrong.solved and (second := api.word_to_guess(ambiguous, wrong)) != word
    assert "1 of 2 right" in check("guess", peer.most_similar(second)[0][0]).verdict
    for key, given, message in (
        ("opposite", ["ship", "ship", "jail"], "different"),
        ("works", ["ship + deck", "jail"], "takes one away"),
        ("fails", ["ship - deck + jail", "zebra"], "zebra"),
        ("senses", [" "], "Fill in"),
    ):
        with pytest.raises(UserError, match=message):
            check(key, *given)


def test_answers_outlast_a_reload_and_make_one_page(ambiguous, workspace):
    app = open_page("learn", lesson="exercises")
    labelled(app.text_input, "Word").set_value("bar")
    assert "Solved" in plain(rerun(labelled(app.button, "Check").click()).success)
    rerun(open_page("learn", lesson="exercises").text_area[0].set_value("Both, <b>I think</b>"))
    page = api.answers_page("Ada <i>", workspace=workspace)
    assert all(part in page for part in ("Ada &lt;i&gt;", "1 of 6", "Both, &lt;b&gt;I think", "2 senses", "bar.csv"))


def test_a_lesson_passes_over_a_model_that_does_not_suit(trained, workspace):
    w2v_core.train(topic_documents(9000), name="unlabelled", dim=8, epochs=1)

    def taken(need, wanted=None, where=workspace):
        found = lessons.material(where, wanted, need)
        return found.own and found.own.name, found.passed_over

    assert taken(Need()) == ("unlabelled", "") and taken(Need(), trained) == (trained, "")
    assert taken(Need(labels=True), "unlabelled")[1] == '"unlabelled" has no column to predict'
    assert taken(Need(tokens=100_000), trained)[0] == "unlabelled"
    assert taken(Need(tokens=100_000, labels=True)) == (None, "")
    w2v_core.delete("unlabelled")
    room = Classroom.open(workspace, "harbour42")
    assert taken(Need(), where=room.workspace_for(room.join("harbour42", None))) == (None, "")


def test_too_little_text_has_some_held_out(workspace):
    sample = lessons.sample_material(workspace)
    plan = experiments._plan(workspace, sample._table, sample._corpus, experiments.EXPERIMENTS["text"].trial)
    assert len(plan.held_out)


def test_lesson_3_keeps_its_example_with_its_steps():
    app = rerun(labelled(open_page("learn", lesson="3").selectbox, "Predict").set_value("dog"))
    rerun(labelled(app.button, "Step").click())
    for query in ({"lesson": "4", "topic": "code"}, {"lesson": "3"}):
        app.session_state["lesson"], app.session_state["topic"] = query["lesson"], "code"
        rerun(app)
    assert "predict **dog**" in plain(app.markdown) and "Step 1" in plain(app.markdown)


def test_a_tiny_model_gets_a_message_in_the_lesson_on_bias():
    with pytest.raises(UserError, match="too few frequent words"):
        debiasing.removal(store("abc", "abc", np.eye(3)), [("a", "b")], ["c"])
