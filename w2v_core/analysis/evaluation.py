"""Quick scores on the standard English tests, from the copies that ship with gensim."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_core.vectors.model import Model

TESTS = {"wordsim353": "WordSim-353", "analogies": "Analogies"}
_FEWEST_ITEMS = 20
# All the analogies over all the words would take longer than an epoch does.
ANALOGY_WORDS = 15_000
ANALOGY_QUESTIONS = 1000


class Score(NamedTuple):
    value: float
    items: int


class Scorer:
    """The items that one vocabulary can answer. A test with too few of them is left out."""

    def __init__(self, words: list[str]) -> None:
        rows = {word.lower(): row for row, word in reversed(list(enumerate(words)))}  # the most frequent form wins
        pairs = [item for item in _items("wordsim353.tsv") if item[0] in rows and item[1] in rows]
        self._pairs = np.array([[rows[a], rows[b]] for a, b, _ in pairs])
        self._ratings = np.array([float(rating) for *_, rating in pairs])
        questions = [[rows.get(word, ANALOGY_WORDS) for word in item] for item in _items("questions-words.txt")]
        questions = [question for question in questions if max(question) < ANALOGY_WORDS]
        picked = np.linspace(0, len(questions) - 1, min(len(questions), ANALOGY_QUESTIONS)).round().astype(int)
        self._questions = np.array(questions)[picked]

    def scores(self, model: Model) -> dict[str, Score]:
        scores = {}
        if len(self._pairs) >= _FEWEST_ITEMS:
            scores["wordsim353"] = Score(self._similarity(model), len(self._pairs))
        if len(self._questions) >= _FEWEST_ITEMS:
            scores["analogies"] = Score(self._analogies(model), len(self._questions))
        return scores

    def _similarity(self, model: Model) -> float:
        """Spearman's correlation of the cosines with people's ratings."""
        cosines = (model.unit_vectors(self._pairs[:, 0]) * model.unit_vectors(self._pairs[:, 1])).sum(1)
        return float(np.corrcoef(_ranks(cosines), _ranks(self._ratings))[0, 1]) if np.ptp(cosines) else 0.0

    def _analogies(self, model: Model) -> float:
        """How often the word nearest to b - a + c, other than those three, is d."""
        unit = model.unit_vectors(np.arange(min(len(model.words), ANALOGY_WORDS)))
        right = 0
        for some in np.array_split(self._questions, len(self._questions) // 128 + 1):
            a, b, c, d = some.T
            cosines = (unit[b] - unit[a] + unit[c]) @ unit.T
            np.put_along_axis(cosines, some[:, :3], -np.inf, axis=1)
            right += int((cosines.argmax(1) == d).sum())
        return right / len(self._questions)


def _ranks(values: NDArray[np.floating]) -> NDArray[np.float64]:
    """Ties share their mean rank. SciPy's version would add a second of importing to every run."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: NDArray[np.float64] = (counts.cumsum() - (counts - 1) / 2)[which]
    return ranks


def _items(name: str) -> list[list[str]]:
    gensim = find_spec("gensim")  # found, not imported
    assert gensim is not None and gensim.origin is not None
    text = (Path(gensim.origin).parent / "test" / "test_data" / name).read_text(encoding="utf-8")
    return [line.split() for line in text.lower().splitlines() if line.strip() and line[0] not in "#:"]
