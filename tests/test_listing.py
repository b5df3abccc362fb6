"""Which words a list of neighbours holds, and the guesses for what a model lacks."""

import json
import random
from collections import Counter

import numpy as np
import pytest

import w2v_core
from tests.helpers import TOPICS, in_gensim, letters, store, w2v, wait_for, write_csv
from tests.pages import labelled, markup, open_page, plain, rerun
from w2v_core import UserError, api

COMMON = [letters(at) for at in range(600)]
RARE = [f"rare{letters(at)}" for at in range(100)]
NAMES = ["Frodo", "Gandalf"]


@pytest.fixture(scope="module")
def documents():
    """About 120,000 tokens, for a floor of 10. Each rare word is used six times, beside one group of common ones."""
    chance = random.Random(0)
    texts = [chance.choices(COMMON[at % 30 :: 30], k=20) for at in range(6000)]
    for at, word in enumerate(RARE):
        for text in chance.sample(texts[at % 30 :: 30], 6):
            text[chance.randrange(20)] = word
    for text in texts[1:600:30]:
        text[10:10] = ["Smith"] * 2
    texts += [["and", *NAMES, "and", *NAMES][: 5 + at % 2] for at in range(4)]
    return list(map(" ".join, texts))


@pytest.fixture
def model(documents):
    w2v_core.train(documents, name="m", dim=32, epochs=10, sample=0, min_documents=1, device="cpu")
    return w2v_core.load("m")


def words(rows):
    return [row["word"] for row in rows]


def test_the_floor_is_gensims_restrict_vocab_and_one_lifts_it(model, documents):
    counts, keyed = Counter(" ".join(documents).lower().split()), in_gensim(model)
    notes, often = [], sum(count >= 10 for count in counts.values())
    found = w2v_core.neighbours("m", COMMON[0], 25, on_note=notes.append)
    assert words(found) == [word for word, _ in keyed.most_similar(COMMON[0], topn=25, restrict_vocab=often)]
    assert [row.count for row in found] == [counts[word] for word in words(found)]
    assert found.min_count == 10 and "10 times or more" in notes[0]
    every = json.loads(w2v("neighbours", "m", COMMON[0], "-k", 25, "--min-count", 1, "--json").stdout)
    assert words(every) == [word for word, _ in keyed.most_similar(COMMON[0], topn=25)]
    assert set(words(every)) & set(RARE)
    with pytest.raises(UserError, match="occurs 9,999 times"):
        w2v_core.neighbours("m", COMMON[0], min_count=9999)
    with pytest.raises(UserError, match="min_count"):
        w2v_core.neighbours("m", COMMON[0], min_count=0)

    assert words(w2v_core.neighbours("m", "frodo"))[0] in ("gandalf", "and")
    assert "gandalf" in words(w2v_core.neighbours("m", "frodo", 3))  # as rare as he is
    assert len(w2v_core.neighbours("m", COMMON[0], 650)) == 650  # a list is never short for the floor's sake
    assert "smith" in words(w2v_core.neighbours("m", COMMON[1], 21))
    assert "smith" not in words(w2v_core.neighbours("m", COMMON[1], 21, hide_names=True))


def test_every_list_has_the_same_floor(model):
    word, rare = COMMON[0], set(RARE)
    store("other", model.words, np.array(model.vectors))
    api.watch("m", word)
    asked = {
        "analogy": lambda **how: words(w2v_core.analogy("m", f"{word} + {COMMON[30]}", 25, **how)),
        "compare": lambda **how: words(w2v_core.compare("m", "other", word, 25, **how).a),
        "map": lambda **how: words(w2v_core.map("m", around=[word], each=25, method="pca", **how)),
    }
    for ask in asked.values():
        assert not rare & set(ask()) and rare & set(ask(min_count=1))
    assert api.watched("m")[word] == w2v_core.neighbours("m", word, 5)
    assert not rare & {one.word for frame in api.follow("m", word).lists for one in frame}
    pretrained = w2v_core.compare("m", "other", word, 25).b
    assert words(pretrained) == words(w2v_core.neighbours("m", word, 25, min_count=1))
    assert {row.count for row in pretrained} == {None}
    hoped = api.solve("m", word, expected=RARE[0])
    assert hoped.expected_hidden and hoped.expected_rank <= 21

    app = open_page("compare", model="m", other="other", word=word, k="25")
    assert "Only words seen 10 times or more" in plain(app.caption)
    assert f'data-action="word0" data-value="{RARE[0]}"' not in markup(app)
    app = rerun(labelled(app.toggle, "List rare words").set_value(True))
    assert f'data-action="word0" data-value="{RARE[0]}"' in markup(app)


def test_a_run_that_is_going_on_follows_the_floor_too(documents, tmp_path):
    run = api.start_training(write_csv(tmp_path / "a.csv", documents), name="m", epochs=10_000, min_documents=1)
    try:
        api.watch(run, COMMON[0])
        found = wait_for(lambda: api.watched(run)[COMMON[0]])
        assert found.min_count == 10 and min(row.count for row in found) >= 10
        wait_for(lambda: api.watched(run, min_count=1)[COMMON[0]].min_count == 1)
    finally:
        api.stop(run)
        wait_for(lambda: not api.find_model("m").active)


def test_a_phrase_gets_neighbours_from_its_uses_or_else_its_words():
    chance = random.Random(0)
    texts = [chance.choices(TOPICS[at % 4], k=24) for at in range(600)]
    for text in texts[3:240:4]:  # a dish, though neither word is food
        text[12:12] = ["lovely", "anchor"]
    w2v_core.train(list(map(" ".join, texts)), name="m", dim=16, epochs=5, sample=0, device="cpu")
    notes = []
    used = w2v_core.neighbours("m", "Lovely anchor", 3, on_note=notes.append)
    assert set(words(used)) <= set(TOPICS[3]) and {row.guess for row in used} == {"uses"}
    assert "a guess, from its 60 uses" in notes[0]
    unused = w2v_core.neighbours("m", "sailor thief", 10)
    assert set(words(unused)) == {*TOPICS[1], *TOPICS[2]} - {"sailor", "thief"} and unused[0]["guess"] == "words"
    api.watch("m", "lovely anchor,")
    assert [found[:3] for found in api.watched("m").values()] == [used]
    with pytest.raises(UserError, match=r'"anchr" is not in m.*Try "lovely anchor"'):
        w2v_core.neighbours("m", "lovely anchr")
    with pytest.raises(UserError, match='Try "sailor"'):  # plain word2vec knows no spelling
        w2v_core.neighbours("m", "sailr")


def test_a_pretrained_model_guesses_a_phrase_and_no_single_word():
    store("news", ["serial", "killer", "murderer", "cereal"], [[1, 0, 0], [0, 1, 0], [1, 1, 0], [0, 0, 1]])
    assert w2v_core.neighbours("news", "serial killer", 1) == [
        {"word": "murderer", "similarity": pytest.approx(1), "guess": "words"}
    ]
    with pytest.raises(UserError, match="absent from the file's 4 words"):
        w2v_core.neighbours("news", "practicalnlp")
