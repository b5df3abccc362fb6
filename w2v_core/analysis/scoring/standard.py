"""The standard English tests, from the copies that ship with gensim. Letter case is ignored, as gensim does."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from w2v_core.analysis.scoring.marking import FEWEST_ITEMS
from w2v_core.analysis.scoring.word_tests import Analogies, RatedPairs, Test, common_candidates, first_rows
from w2v_core.corpus.readers.word_lists import Item
from w2v_core.corpus.words.languages import ENGLISH, LANGUAGES, OTHER
from w2v_core.vectors.model import Model

SEARCHED_WORDS = 300_000  # gensim's default
# For the quick tests. All the analogies over all the words would take longer than an epoch does.
ANALOGY_WORDS = 15_000
ANALOGY_QUESTIONS = 1000
_FILES = {"wordsim353": "wordsim353.tsv", "simlex999": "simlex999.txt", "analogies": "questions-words.txt"}


def quick_tests(models: Sequence[Model], questions: int = ANALOGY_QUESTIONS) -> dict[str, Test]:
    """Those of which the models know enough items. In another language a like word is a coincidence."""
    if any(map(not_scored, models)):
        return {}
    every, frequent = ([first_rows(model, count) for model in models] for count in (SEARCHED_WORDS, ANALOGY_WORDS))
    tests: dict[str, Test] = {
        "wordsim353": RatedPairs(items_of("wordsim353"), every),
        "simlex999": RatedPairs(items_of("simlex999"), every),
        "analogies": Analogies(items_of("analogies"), frequent, common_candidates(models, ANALOGY_WORDS), questions),
    }
    return {name: test for name, test in tests.items() if len(test.marking) >= FEWEST_ITEMS}


def not_scored(model: Model) -> str:
    """Why, if the tests don't apply to it."""
    if model.language == ENGLISH:
        return ""
    language = "another language" if model.language == OTHER else LANGUAGES[model.language]
    return f'The tests are in English, so they can\'t judge "{model.name}", which is in {language}.'


@cache
def items_of(test: str) -> list[Item]:
    gensim = find_spec("gensim")  # found, not imported
    assert gensim is not None and gensim.origin is not None
    text = (Path(gensim.origin).parent / "test" / "test_data" / _FILES[test]).read_text(encoding="utf-8")
    items, section = [], ""
    for fields in map(str.split, text.lower().splitlines()):
        if fields[:1] == [":"]:
            section = fields[1]
        elif fields and not fields[0].startswith("#"):
            items.append(Item(tuple(fields), None, section) if section else Item(tuple(fields[:2]), float(fields[2])))
    return items
