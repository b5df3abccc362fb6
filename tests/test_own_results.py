"""What a function returns is the caller's own, and what is kept for one model doesn't depend on another."""

import gc
import json
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors

import w2v_core
from tests.grouped import GROUPS, TOPICS, planted_table, trained_on
from tests.helpers import topic_documents, write_csv
from w2v_core import api
from w2v_core.workspace import corpora, models
from w2v_core.workspace.evidence import evidence_of


def wreck(value, seen):
    """Change all that can be changed through its public parts."""
    if id(value) in seen:
        return
    seen[id(value)] = value
    attributes = [one for name, one in getattr(value, "__dict__", {}).items() if not name.startswith("_")]
    if isinstance(value, np.ndarray) and value.flags.writeable:
        value[...] = 0
    elif isinstance(value, list | dict):
        for part in [*(value.values() if isinstance(value, dict) else value), *attributes]:
            wreck(part, seen)
        value.clear()


def as_text(answer):
    attributes = {name: one for name, one in getattr(answer, "__dict__", {}).items() if not name.startswith("_")}
    return json.dumps([answer, attributes], default=lambda one: one.tolist() if hasattr(one, "tolist") else str(one))


def test_changing_an_answer_changes_no_later_one():
    table = planted_table()
    model, other = trained_on(table), trained_on(table, "other", seed=2)
    word, second = TOPICS[0][:2]
    questions = {
        "neighbours": [model, word],
        "analogy": [model, f"{word} + {second}"],
        "odd_one": [model, TOPICS[0][:4]],
        "axes": [model, TOPICS[1], f"{word} - {second}"],
        "compare": [model, other],
        "evaluate": [model],
        "diagnose": [model],
        "why": [model, word, second],
        "senses": [model, "cell"],
        "passages": [model, "cell"],
        "search": [model, "cell"],
        "trend": [model, "cell"],
        "inspect": [table],
        "list_models": [],
        "list_runs": [],
    }
    asked = [lambda name=name, given=given: getattr(w2v_core, name)(*given) for name, given in questions.items()]
    asked += [
        lambda: w2v_core.map(model),
        lambda: w2v_core.map(model, 40),
        lambda: w2v_core.compare(model, other, word),
        lambda: w2v_core.differences(model, **GROUPS),
        lambda: w2v_core.weat(model, x=TOPICS[0], y=TOPICS[1], a=TOPICS[2], b=TOPICS[3], **GROUPS),
    ]
    for ask in asked:
        expected = as_text(answer := ask())
        wreck(answer, {})
        assert as_text(ask()) == expected


def test_sorting_a_models_words_puts_none_beside_another_vector(trained, tmp_path):
    expected = {word: np.array(w2v_core.load(trained)[word]) for word in w2v_core.load(trained)}
    model = w2v_core.load(trained)
    model.words.sort()
    exported = KeyedVectors.load_word2vec_format(w2v_core.export(model, tmp_path / "a.bin").paths[0], binary=True)
    for vectors in (exported, model, model.to_gensim(), w2v_core.load(trained)):
        for word, vector in expected.items():
            np.testing.assert_array_equal(vectors[word], vector)


@pytest.mark.parametrize("change", ["delete", "rename", "remove the text"])
def test_a_visitors_change_frees_their_files_and_leaves_the_others_caches(trained, workspace, tmp_path, change):
    def kept(owner, name):
        evidence = evidence_of(entry := models.find(owner, name))
        return [entry.load(), evidence, corpora.text_behind(entry)[1], api.examples(name, workspace=owner)]

    room = api.Classroom.open(workspace, "harbour42")
    ann, ben = (room.workspace_for(room.join("harbour42", None)) for _ in range(2))
    for visitor in (ann, ben):
        file = write_csv(tmp_path / "diary.csv", topic_documents(200))
        model = w2v_core.train(file, name="mine", dim=8, epochs=2, workspace=visitor)
        w2v_core.compare(model, api.find_model(trained, workspace=visitor))
        w2v_core.trend(model, "ship"), w2v_core.differences(model, "Year", at=1950), w2v_core.search(model, "ship")
    others = [*kept(ben, "mine"), *kept(ben, trained), *kept(workspace, trained)]

    if change == "remove the text":
        api.remove_text(api.list_texts(workspace=ann)[0])
    else:
        getattr(w2v_core, change)("mine", *["renamed"] * (change == "rename"), workspace=ann)

    now = [*kept(ben, "mine"), *kept(ben, trained), *kept(workspace, trained)]
    assert all(one is before for one, before in zip(now, others, strict=True))
    freed = ann.root / ("tables" if change == "remove the text" else "models")
    assert not [line for line in mapped_files() if str(freed) in line]


def mapped_files():

    gc.collect()
    maps = Path("/proc/self/maps")
    return maps.read_text().splitlines() if maps.exists() else []
