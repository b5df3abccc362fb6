"""The standard English tests, from the copies that ship with gensim. Letter case is ignored, as gensim does."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.words.languages import ENGLISH, LANGUAGES, OTHER
from w2v_core.results import Result
from w2v_core.vectors.model import Model

TESTS = {"wordsim353": "WordSim-353", "analogies": "Analogies"}  # those taken during a run
LABELS = {**TESTS, "simlex999": "SimLex-999"}
SEARCHED_WORDS = 300_000  # gensim's default
_FEWEST_ITEMS = 20
_FEWEST_PAIRS = 3
# During a run, all the analogies over all the words would take longer than an epoch does.
ANALOGY_WORDS = 15_000
ANALOGY_QUESTIONS = 1000
_FILES = {"wordsim353": "wordsim353.tsv", "simlex999": "simlex999.txt", "analogies": "questions-words.txt"}
_CANDIDATES_AT_ONCE = 2048
_QUESTIONS_AT_ONCE = 64

Item = tuple[str, ...]  # two words and their rating, or an analogy's four words and its category


class Score(NamedTuple):
    value: float
    items: int


class Evaluation(Result, keys={"item_count": "items"}):
    model: str
    test: str  # a category of the analogies is "analogies/family"
    score: float | None  # None if too few items are known
    item_count: int  # that every model knows; the score is on these
    coverage: float  # the share of the test's items that this model knows
    total: int

    @property
    def label(self) -> str:
        return LABELS.get(self.test) or re.sub(r".*/(gram\d-)?", "", self.test).replace("-", " ")


def scorecard(models: Sequence[Model], only: Sequence[str] = tuple(_FILES)) -> list[Evaluation]:
    """Every model sits the same test: the items that all know, with answers chosen among the words that all know."""
    tests = {test: _items(test) for test in only}
    vocabularies = [_first_rows(model, SEARCHED_WORDS) for model in models]
    common = set.intersection(*(list(map(set, filter(None, vocabularies))) or [set()]))
    results = []
    for model, rows in zip(models, vocabularies, strict=True):
        for test, items in tests.items():
            known = np.array([all(word in rows for word in item[:-1]) for item in items])
            asked = np.array([common.issuperset(item[:-1]) for item in items]) & known
            chosen = [item for item, ask in zip(items, asked, strict=True) if ask]
            if test != "analogies":
                score = _similarity(model, rows, chosen) if len(chosen) >= _FEWEST_PAIRS else None
                results.append(_evaluation(model, test, score, len(chosen), known))
                continue
            candidates = [row for row, word in enumerate(model.words[:SEARCHED_WORDS]) if word.lower() in common]
            right = np.zeros(len(items), np.bool_)
            right[asked] = _answered(model, rows, chosen, np.array(candidates, np.intp))
            categories = np.array([f"{test}/{item[-1]}" for item in items])
            for name in [test, *dict.fromkeys(categories.tolist())]:
                part = (categories == name) | (name == test)
                count = int(asked[part].sum())
                score = float(right[part].sum() / count) if count else None
                results.append(_evaluation(model, name, score, count, known[part]))
    return results


def not_scored(model: Model) -> str:
    """Why, if the tests don't apply to it."""
    if model.language == ENGLISH:
        return ""
    language = "another language" if model.language == OTHER else LANGUAGES[model.language]
    return f'The tests are in English, so they can\'t judge "{model.name}", which is in {language}.'


def whole_wordsim(model: Model) -> float:
    """WordSim-353 on all its pairs, so that a small vocabulary counts against a model. Unknown pairs get its median."""
    rows, pairs = _first_rows(model, SEARCHED_WORDS), _items("wordsim353")
    known = np.array([first in rows and second in rows for first, second, _ in pairs])
    if known.sum() < _FEWEST_PAIRS:
        return 0.0
    found = _cosines(model, rows, list(compress(pairs, known)))
    cosines = np.full(len(pairs), np.median(found))
    cosines[known] = found
    return _spearman(cosines, pairs)


class Scorer:
    """Quick scores for one vocabulary as its vectors change. A test with too few known items is left out."""

    def __init__(self, model: Model) -> None:
        self._rows = rows = _first_rows(model, SEARCHED_WORDS)
        self._pairs = [item for item in _items("wordsim353") if item[0] in rows and item[1] in rows]
        known = [q for q in _items("analogies") if all(rows.get(word, ANALOGY_WORDS) < ANALOGY_WORDS for word in q[:4])]
        picked = np.linspace(0, len(known) - 1, min(len(known), ANALOGY_QUESTIONS)).round().astype(int)
        self._questions = [known[at] for at in picked]

    def scores(self, model: Model) -> dict[str, Score]:
        scores = {}
        if len(self._pairs) >= _FEWEST_ITEMS:
            scores["wordsim353"] = Score(_similarity(model, self._rows, self._pairs), len(self._pairs))
        if len(self._questions) >= _FEWEST_ITEMS:
            right = _answered(model, self._rows, self._questions, np.arange(min(len(model.words), ANALOGY_WORDS)))
            scores["analogies"] = Score(float(right.mean()), len(right))
        return scores


def _evaluation(model: Model, test: str, score: float | None, asked: int, known: NDArray[np.bool_]) -> Evaluation:
    coverage = float(known.mean())
    return Evaluation(model=model.name, test=test, score=score, item_count=asked, coverage=coverage, total=len(known))


def _first_rows(model: Model, count: int) -> dict[str, int]:
    """The row of each lower-cased word's most frequent form. In another language a like word is a coincidence."""
    if model.language != ENGLISH:
        return {}
    return {word.lower(): row for row, word in reversed(list(enumerate(model.words[:count])))}


def _similarity(model: Model, rows: dict[str, int], pairs: list[Item]) -> float:
    return _spearman(_cosines(model, rows, pairs), pairs)


def _cosines(model: Model, rows: dict[str, int], pairs: list[Item]) -> NDArray[np.floating]:
    first, second = (model.unit_vectors([rows[pair[side]] for pair in pairs]) for side in (0, 1))
    return np.asarray((first * second).sum(1))


def _spearman(cosines: NDArray[np.floating], pairs: list[Item]) -> float:
    """The rank correlation with people's ratings."""
    ratings = np.array([float(pair[2]) for pair in pairs])
    return float(np.corrcoef(_ranks(cosines), _ranks(ratings))[0, 1]) if np.ptp(cosines) and np.ptp(ratings) else 0.0


def _answered(
    model: Model, rows: dict[str, int], questions: list[Item], candidates: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """Whether the candidate nearest to b - a + c, other than those three, is d.

    The 19,544 questions use only 905 words, so each word's cosines are found once and then added up.
    """
    words = {word: at for at, word in enumerate(dict.fromkeys(word for q in questions for word in q[:3]))}
    a, b, c = np.array([[words[word] for word in q[:3]] for q in questions], np.intp).reshape(-1, 3).T
    unit = model.unit_vectors([rows[word] for word in words])
    asked_as = np.array([words.get(model.words[row].lower(), -1) for row in candidates.tolist()])
    best, answers = np.full(len(questions), -np.inf, np.float32), np.zeros(len(questions), np.intp)
    for start in range(0, len(candidates), _CANDIDATES_AT_ONCE):
        block = slice(start, start + _CANDIDATES_AT_ONCE)
        plus = unit @ model.unit_vectors(candidates[block]).T  # (words, block)
        minus = -plus
        inputs = np.flatnonzero(asked_as[block] >= 0)
        plus[asked_as[block][inputs], inputs] = minus[asked_as[block][inputs], inputs] = -np.inf
        for first in range(0, len(questions), _QUESTIONS_AT_ONCE):
            some = slice(first, first + _QUESTIONS_AT_ONCE)
            sums = plus[b[some]]
            sums += minus[a[some]]
            sums += plus[c[some]]
            top = sums.argmax(1)
            peaks = sums[np.arange(len(top)), top]
            answers[some] = np.where(peaks > best[some], candidates[block][top], answers[some])
            best[some] = np.maximum(peaks, best[some])
    return np.array([model.words[row].lower() == q[3] for row, q in zip(answers, questions, strict=True)], np.bool_)


def _ranks(values: NDArray[np.floating]) -> NDArray[np.float64]:
    """Ties share their mean rank. SciPy's version would add a second of importing to every run."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: NDArray[np.float64] = (counts.cumsum() - (counts - 1) / 2)[which]
    return ranks


@cache
def _items(test: str) -> list[Item]:
    gensim = find_spec("gensim")  # found, not imported
    assert gensim is not None and gensim.origin is not None
    text = (Path(gensim.origin).parent / "test" / "test_data" / _FILES[test]).read_text(encoding="utf-8")
    items, category = [], list[str]()
    for fields in map(str.split, text.lower().splitlines()):
        if fields[:1] == [":"]:
            category = fields[1:]
        elif fields and not fields[0].startswith("#"):
            items.append((*fields, *category))
    return items
